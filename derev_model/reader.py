"""Judges each review alone, in batches of any products."""

from collections.abc import Iterator, Sequence

from derev_model.calibration import Strength
from derev_model.cues import Cues
from derev_model.evidence.finding import Finding, Reading
from derev_model.evidence.incentives import incentives
from derev_model.evidence.machine_text import MachineText
from derev_model.evidence.shingles import shingles
from derev_model.evidence.wording import Wording
from derev_model.features.sample import Sample
from derev_model.folder.reading import Folder
from derev_model.schema import MAX_REVIEW_CHARACTERS, Reason, Review
from derev_model.text.cleaning import clean
from derev_model.text.language import is_english
from derev_model.text.splitting import split
from derev_model.text.tagger import Tagger

#: Enough to hide numpy's cost for each call, and few enough to stay in the processor's cache.
_BATCH_CHARACTERS = 40_000
_TOO_SHORT = Finding(Reason(code="too_short", message="It is too short to judge by its wording."))
_NOT_ENGLISH = Finding(
    Reason(
        code="not_english", message="It does not seem to be English, so its wording was not judged."
    )
)


class Reader:
    def __init__(self, folder: Folder) -> None:
        self.tagger = Tagger(folder.files)
        self._wording = Wording(folder.classifier("fake"), folder.manifest.fake.calibration)
        self._machine = MachineText(
            folder.classifier("machine"), folder.manifest.machine.calibration
        )
        self._cluster_days = folder.manifest.fake.features.cluster_days

    def read(self, reviews: Sequence[Review], products: Sequence[int]) -> Iterator[Reading]:
        """`products` numbers each review's product."""
        cues = Cues.of(reviews, products, self._cluster_days)
        start = size = 0
        for stop, review in enumerate(reviews, start=1):
            size += len(review.text) + 20
            if size >= _BATCH_CHARACTERS or stop == len(reviews):
                yield from self._read_batch(reviews[start:stop], cues.take(slice(start, stop)))
                start, size = stop, 0

    def _read_batch(self, reviews: Sequence[Review], cues: Cues) -> Iterator[Reading]:
        # Cleaning spells out ligatures, which can make a text many times longer.
        split_texts = [split(clean(review.text)[:MAX_REVIEW_CHARACTERS]) for review in reviews]
        sample = Sample(self.tagger.tag_words(split_texts), cues)
        scores = self._wording.classifier.score(sample)
        machine_scores = self._machine.classifier.score(sample)
        lengths, english = sample.tokens.word_counts.tolist(), is_english(sample.tokens).tolist()
        for row, (review, hashes) in enumerate(zip(reviews, shingles(sample.tokens), strict=True)):
            plain, words = " ".join(split_texts[row]), lengths[row]
            log_odds, machine_log_odds, machine_strength = None, None, Strength.NONE
            if not english[row] and (words > 3 or not plain.isascii()):
                findings = [_NOT_ENGLISH]
            elif not english[row] or words < self._wording.calibration.bands[0]:
                findings = [_TOO_SHORT]
            else:
                log_odds, findings = self._wording.judge(review, sample, scores, row, words)
                machine_log_odds, machine_strength, machine_findings = self._machine.judge(
                    review, sample, machine_scores, row, words
                )
                findings += machine_findings
            findings += incentives(review, split_texts[row])
            yield Reading(
                review,
                plain,
                words,
                english[row],
                hashes,
                log_odds,
                machine_log_odds,
                machine_strength,
                findings,
            )
