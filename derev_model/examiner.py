"""Examines each review alone, in batches of any products."""

from collections.abc import Iterator, Sequence

import numpy as np

from derev_model.evidence.examined import Examined
from derev_model.evidence.kinds import Evidence, Kind
from derev_model.evidence.phrasebook import RULED_LANGUAGES
from derev_model.evidence.word_pairs import word_pairs
from derev_model.features.batch import Batch
from derev_model.features.cues import Cues
from derev_model.folder.manifest import ScorerPart
from derev_model.folder.reading import Folder
from derev_model.schema import Page, Review
from derev_model.scorers.batching import TAGGED_LANGUAGE, batch_of, ruled_text
from derev_model.scorers.protocol import Scorer, open_scorer
from derev_model.text.tagger import Tagger

#: Enough to hide numpy's cost for each call, and few enough to stay in the processor's cache.
_BATCH_CHARACTERS = 40_000


class Examiner:
    def __init__(self, folder: Folder) -> None:
        self.tagger = Tagger(folder.files)
        self._folder = folder
        self._scorers: dict[str, Scorer] = {}
        # Another language's scorers are opened when it is first met.
        for part in folder.manifest.scorers:
            if part.language == TAGGED_LANGUAGE:
                self._scorer(part)
        parts = folder.manifest.scorers
        self._fewest_words = min((part.calibration.bands[0] for part in parts), default=0)
        self._cluster_days = max((part.features.cluster_days for part in parts), default=0)

    def examine_pages(self, pages: Sequence[Page]) -> Iterator[list[Examined]]:
        # A margin's last bit depends on its place in a batch, so the order given must not set that.
        orders = [_in_order_of_text(page.reviews) for page in pages]
        reviews = [
            page.reviews[at] for page, order in zip(pages, orders, strict=True) for at in order
        ]
        products = [number for number, page in enumerate(pages) for _ in page.reviews]
        examined = self._in_batches(reviews, products)
        for order in orders:
            found = dict(zip(order, examined, strict=False))
            yield [found[at] for at in range(len(order))]

    def _in_batches(self, reviews: Sequence[Review], products: Sequence[int]) -> Iterator[Examined]:
        cues = Cues.of(reviews, products, self._cluster_days)
        start = size = 0
        for stop, review in enumerate(reviews, start=1):
            size += len(review.text) + 20
            if size >= _BATCH_CHARACTERS or stop == len(reviews):
                yield from self._examine(reviews[start:stop], cues.take(slice(start, stop)))
                start, size = stop, 0

    def _examine(self, reviews: Sequence[Review], cues: Cues) -> Iterator[Examined]:
        texts, ruled = zip(*map(ruled_text, reviews), strict=True)
        by_language: dict[str | None, list[int]] = {}
        for row, text in enumerate(texts):
            by_language.setdefault(text.language, []).append(row)
        examined: dict[int, Examined] = {}
        for language, rows in by_language.items():
            own_cues = cues if len(rows) == len(texts) else cues.take(np.array(rows))
            batch = batch_of([texts[row] for row in rows], own_cues, language, self.tagger)
            own_reviews, own_ruled = [reviews[row] for row in rows], [ruled[row] for row in rows]
            results = self.examine_batch(own_reviews, batch, own_ruled, language)
            examined.update(zip(rows, results, strict=True))
        return map(examined.__getitem__, range(len(reviews)))

    def examine_batch(
        self,
        reviews: Sequence[Review],
        batch: Batch,
        ruled: Sequence[list[Evidence]],
        language: str | None,
    ) -> Iterator[Examined]:
        """For reviews of one language that are already in a batch, with what the rules found."""
        counts, pairs = batch.tokens.word_counts.tolist(), word_pairs(batch.tokens)
        for row, scored in enumerate(self._score(batch, language)):
            text, found = batch.texts[row], scored + ruled[row]
            tokens = " ".join(text.tokens)
            yield Examined(reviews[row], tokens, counts[row], text.language, pairs[row], found)

    def _score(self, batch: Batch, language: str | None) -> list[list[Evidence]]:
        """What the scorers find in each review, and why its wording was not judged if so."""
        words = batch.tokens.word_counts.tolist()
        found: list[list[Evidence]] = [[] for _ in words]
        parts = [part for part in self._folder.manifest.scorers if part.language == language]
        for part in parts:
            rows = [row for row, count in enumerate(words) if count >= part.calibration.bands[0]]
            for row, evidence in self._scorer(part).score(batch, rows) if rows else ():
                found[row].append(evidence)
        has_wording = any(part.kind == "wording" for part in parts)
        for listed, count in zip(found, words, strict=True):
            if not listed and (has_wording or count < self._fewest_words):
                listed.append(Evidence(Kind.TOO_SHORT))
            elif not has_wording and language != TAGGED_LANGUAGE:
                listed.append(Evidence(Kind.NOT_ENGLISH, language in RULED_LANGUAGES))
        return found

    def _scorer(self, part: ScorerPart) -> Scorer:
        """Two threads may both open one, which does no harm."""
        if part.name not in self._scorers:
            self._scorers[part.name] = open_scorer(self._folder, part)
        return self._scorers[part.name]


def _in_order_of_text(reviews: Sequence[Review]) -> list[int]:
    return sorted(range(len(reviews)), key=lambda at: (reviews[at].text, reviews[at].id or ""))
