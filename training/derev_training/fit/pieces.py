"""Cuts long texts into pieces of a few sentences, to be learned beside the whole texts.

A whole text is often told by a few words, and the SVM then learns nothing from the rest of it.
"""

from dataclasses import replace

import numpy as np

from derev_model.arrays import Ints
from derev_model.features.batch import Batch
from derev_model.text.lexicon import FULL_STOP
from derev_model.text.tokens import Tokens

FEWEST_WORDS = 25


def with_pieces(batch: Batch, rows: Ints) -> tuple[Batch, Ints]:
    """These rows and then their pieces, and the row that each comes from."""
    cuts = _cuts(batch.tokens.take(rows))
    long = [at for at, inside in enumerate(cuts) if inside]
    twice = batch.take(np.concatenate([rows, rows[long]]))
    starts = twice.tokens.offsets[len(rows) : -1].tolist()
    added = [start + cut for start, at in zip(starts, long, strict=True) for cut in cuts[at]]
    offsets = np.sort(np.concatenate([twice.tokens.offsets, np.array(added, int)]))
    origins = np.concatenate([rows, np.repeat(rows[long], [len(cuts[at]) + 1 for at in long])])
    texts = [batch.texts[row] for row in origins.tolist()]
    return Batch(replace(twice.tokens, offsets=offsets), batch.cues.take(origins), texts), origins


def _cuts(tokens: Tokens) -> list[list[int]]:
    """For each text, the sentence ends that leave enough words on both sides, in its tokens."""
    stops = (tokens.tag_keys == FULL_STOP).nonzero()[0]
    words_before = np.concatenate([[0], np.cumsum(tokens.letters > 0)])
    offsets, bounds = tokens.offsets.tolist(), words_before[tokens.offsets].tolist()
    cuts: list[list[int]] = [[] for _ in range(len(tokens))]
    last = 0
    for stop, row, words in np.c_[stops, tokens.owners[stops], words_before[stops]].tolist():
        if min(words - max(last, bounds[row]), bounds[row + 1] - words) >= FEWEST_WORDS:
            cuts[row].append(stop + 1 - offsets[row])
            last = words
    return cuts
