"""Whether a language's machine-text scorer may ship, by how it does on what it has not seen."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from derev_model.arrays import Bools, Floats, Ints
from derev_model.evidence.kinds import Strength
from derev_model.scorers.calibration import Calibration
from derev_model.scorers.classifier import Classifier
from derev_training.data.splitting import random_by_group
from derev_training.evaluation.figures import share
from derev_training.evaluation.reviews import MACHINE_WORDS
from derev_training.fit.calibration import HeldOut, calibrate
from derev_training.fit.classifier import fit_exported
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.folder.figure import Figure

MOST_HUMAN_MARKED, LEAST_MACHINE_CAUGHT = 0.01, 0.6
_ROUNDS = 8


@dataclass(frozen=True)
class Gate:
    human_marked: Figure
    machine_caught: Figure

    @property
    def is_passed(self) -> bool:
        marked, caught = self.human_marked.value, self.machine_caught.value
        if marked is None or caught is None:
            return False
        return marked <= MOST_HUMAN_MARKED and caught >= LEAST_MACHINE_CAUGHT


def measure_gate(tagged: TaggedCorpus, left_out: Collection[str]) -> Gate:
    """The groups in `left_out`, and rows without weight, are neither fitted nor calibrated on.

    Each round also leaves out one prompt and an eighth of the other rows. Those other rows set
    the thresholds, and a sample is scored in the round that did not see its prompt.
    """
    rows, labels = tagged.corpus.rows, tagged.labels
    weights = np.array([row.weight for row in rows])
    is_out = np.array([row.group in left_out for row in rows])
    is_used = tagged.scorable & ~is_out & (weights > 0)
    rounds, margins, held = _rounds(tagged), np.zeros(len(rows)), []
    for number in range(_ROUNDS):
        classifier = fit_exported(
            tagged, (is_used & (rounds != number)).nonzero()[0], labels, weights
        )
        own = (is_used & (rounds == number)).nonzero()[0]
        batch = tagged.batch.take(own)
        held.append(HeldOut.of(classifier, batch, labels[own], labels[own], tagged.sources[own]))
        tested = (is_out & (rounds == number)).nonzero()[0]
        margins[tested] = classifier.score(tagged.batch.take(tested)).values
    calibration = calibrate(HeldOut.joined(held), tagged.recipe.false_flags, ["unknown"])
    marked, is_long = _is_marked(tagged, margins, calibration), _is_long(tagged)

    def named(chosen: Bools) -> str:
        return ", ".join(sorted({rows[at].group or "" for at in chosen.nonzero()[0]}))

    human, machine = is_out & tagged.scorable & (labels == 0), is_out & is_long & (labels == 1)
    return Gate(
        share(f"human reviews marked, left out: {named(human)}", marked[human]),
        share(f"machine text caught, left out: its prompt and {named(machine)}", marked[machine]),
    )


def on_unfitted_rows(
    tagged: TaggedCorpus, classifier: Classifier, calibration: Calibration
) -> list[Figure]:
    """The share that the finished scorer marks in each group of a corpus that it never saw."""
    marked = _is_marked(tagged, classifier.score(tagged.batch).values, calibration)
    groups = np.array([row.group for row in tagged.corpus.rows])
    kinds = (
        ("human reviews marked", tagged.scorable & (tagged.labels == 0)),
        ("machine text caught", _is_long(tagged) & (tagged.labels == 1)),
    )
    return [
        share(f"finished scorer, {name}: {group}", marked[chosen & (groups == group)])
        for name, chosen in kinds
        for group in np.unique(groups[chosen])
    ]


def _rounds(tagged: TaggedCorpus) -> Ints:
    """Written samples go by their prompt, and all other rows by their product or text."""
    writers = [row.generator or "" for row in tagged.corpus.rows]
    prompts = sorted({writer for writer in writers if writer.startswith("written:")})
    drawn = (_ROUNDS * random_by_group(tagged.split.groups, tagged.seed)).astype(int)
    by_prompt = {prompt: at % _ROUNDS for at, prompt in enumerate(prompts)}
    return np.array([by_prompt.get(w, other) for w, other in zip(writers, drawn, strict=True)])


def _is_long(tagged: TaggedCorpus) -> Bools:
    """A sample that is not taken for its own language counts too, as missed."""
    is_long: Bools = tagged.batch.tokens.word_counts >= MACHINE_WORDS
    return is_long


def _is_marked(tagged: TaggedCorpus, margins: Floats, calibration: Calibration) -> Bools:
    pairs = zip(margins.tolist(), tagged.batch.tokens.word_counts.tolist(), strict=True)
    strengths = np.array(
        [calibration.strength(margin, words, "unknown") for margin, words in pairs]
    )
    marked: Bools = tagged.scorable & (strengths == Strength.STRONG)
    return marked
