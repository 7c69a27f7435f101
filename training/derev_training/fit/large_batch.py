"""A whole corpus as one batch. It is tagged piece by piece, as tagging takes 100 bytes a token."""

from collections.abc import Sequence
from dataclasses import fields

import numpy as np

from derev_model.features.batch import Batch
from derev_model.features.cues import Cues
from derev_model.scorers.batching import batch_of
from derev_model.text.preparing import Prepared
from derev_model.text.tagger import Tagger
from derev_model.text.tokens import Tokens
from derev_training.fit.selection import CHUNK_ROWS, chunks


def large_batch(texts: Sequence[Prepared], cues: Cues, language: str, tagger: Tagger) -> Batch:
    if len(texts) <= CHUNK_ROWS:
        return batch_of(texts, cues, language, tagger)
    pieces = [
        batch_of([texts[row] for row in rows], cues.take(rows), language, tagger).tokens
        for rows in chunks(len(texts))
    ]
    columns = {
        field.name: np.concatenate([getattr(piece, field.name) for piece in pieces])
        for field in fields(Tokens)
        if field.name not in ("words", "offsets")
    }
    columns["tags"] = columns["tags"].astype(np.uint8)
    words = [word for piece in pieces for word in piece.words]
    offsets = np.cumsum(np.concatenate([[0], *(piece.lengths for piece in pieces)]))
    return Batch(Tokens(words=words, offsets=offsets, **columns), cues, texts)
