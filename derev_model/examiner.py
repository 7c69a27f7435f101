"""Examines each review alone, in batches of any products."""

from collections.abc import Iterator, Sequence
from itertools import islice

from derev_model.evidence.claims import claims
from derev_model.evidence.examined import Examined
from derev_model.evidence.kinds import Evidence, Kind
from derev_model.evidence.word_pairs import word_pairs
from derev_model.features.batch import Batch
from derev_model.features.cues import Cues
from derev_model.folder.reading import Folder
from derev_model.schema import MAX_REVIEW_CHARACTERS, Page, Review
from derev_model.scorers.protocol import open_scorer
from derev_model.text.cleaning import clean
from derev_model.text.language import is_english
from derev_model.text.splitting import split
from derev_model.text.tagger import Tagger

#: Enough to hide numpy's cost for each call, and few enough to stay in the processor's cache.
_BATCH_CHARACTERS = 40_000


class Examiner:
    def __init__(self, folder: Folder) -> None:
        self.tagger = Tagger(folder.files)
        self._scorers = [(part, open_scorer(folder, part)) for part in folder.manifest.scorers]
        self._cluster_days = max(part.features.cluster_days for part in folder.manifest.scorers)

    def examine_pages(self, pages: Sequence[Page]) -> Iterator[list[Examined]]:
        reviews = [review for page in pages for review in page.reviews]
        products = [number for number, page in enumerate(pages) for _ in page.reviews]
        examined = self._in_batches(reviews, products)
        return (list(islice(examined, len(page.reviews))) for page in pages)

    def _in_batches(self, reviews: Sequence[Review], products: Sequence[int]) -> Iterator[Examined]:
        cues = Cues.of(reviews, products, self._cluster_days)
        start = size = 0
        for stop, review in enumerate(reviews, start=1):
            size += len(review.text) + 20
            if size >= _BATCH_CHARACTERS or stop == len(reviews):
                yield from self._examine(reviews[start:stop], cues.take(slice(start, stop)))
                start, size = stop, 0

    def _examine(self, reviews: Sequence[Review], cues: Cues) -> Iterator[Examined]:
        # Cleaning spells out ligatures, which can make a text many times longer.
        split_texts = [split(clean(review.text)[:MAX_REVIEW_CHARACTERS]) for review in reviews]
        batch = Batch(self.tagger.tag_words(split_texts), cues)
        words, english = batch.tokens.word_counts.tolist(), is_english(batch.tokens).tolist()
        found: list[list[Evidence]] = [[] for _ in reviews]
        for part, scorer in self._scorers:
            fewest = part.calibration.bands[0]
            rows = [row for row, count in enumerate(words) if english[row] and count >= fewest]
            for row, evidence in scorer.score(reviews, batch, rows):
                found[row].append(evidence)
        for row, (review, pairs) in enumerate(zip(reviews, word_pairs(batch.tokens), strict=True)):
            tokens = " ".join(split_texts[row])
            if not found[row]:
                is_foreign = not english[row] and (words[row] > 3 or not tokens.isascii())
                found[row].append(Evidence(Kind.NOT_ENGLISH if is_foreign else Kind.TOO_SHORT))
            found[row] += claims(review, split_texts[row], "en")[0]
            yield Examined(
                review, tokens, words[row], "en" if english[row] else None, pairs, found[row]
            )
