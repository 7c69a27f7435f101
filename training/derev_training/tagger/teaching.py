"""Teaches a tagger on some reviews and examines it on others."""

import json
import time
from collections.abc import Sequence
from itertools import chain

import numpy as np
from rich.progress import Progress

from derev_model.text import lexicon
from derev_model.text.cleaning import clean
from derev_model.text.splitting import split
from derev_model.text.tagger import GRAPH_FILE, TABLES_FILE, Tagger, padded
from derev_training.tagger import network, tables
from derev_training.tagger.teacher import annotate, load_teacher


def teach(texts: Sequence[str], seed: int, progress: Progress) -> dict[str, bytes]:
    """The tagger's files."""
    reviews = [split(clean(text)) for text in texts]
    lesson = annotate(load_teacher(), progress.track(reviews, description="Asking spaCy"))
    words = list(chain.from_iterable(reviews))
    listed = tables.common_words(texts, reviews)
    lemmas = tables.irregular_lemmas(listed, words, lesson)
    tag_names, tags = np.unique(lesson.tags, return_inverse=True)

    described = lexicon.Lexicon(listed, lemmas).describe(words)
    inputs, rows = padded(described[:, lexicon.INPUTS], np.array([len(r) for r in reviews]))
    answers = np.full(len(inputs), -1)
    answers[rows] = tags
    pupil = network.Network(1 + lexicon.BUCKETS + len(listed), len(tag_names), seed)
    task = progress.add_task("Teaching the tagger", total=network.EPOCHS)
    pupil.fit(inputs, answers, lambda: progress.advance(task))

    content = {"tags": tag_names.tolist(), "words": listed, "lemmas": lemmas}
    return {GRAPH_FILE: pupil.to_onnx(inputs.shape[1]), TABLES_FILE: json.dumps(content).encode()}


def examine(tagger: Tagger, texts: Sequence[str]) -> dict[str, float]:
    """Agreement with the teacher, and the speed of both on the same tokens."""
    reviews = [split(clean(text)) for text in texts]
    lesson = annotate(load_teacher(), reviews)
    started = time.perf_counter()
    tokens = tagger.tag_words(reviews)
    seconds = time.perf_counter() - started
    return {
        "tokens": len(tokens.words),
        "tags": float(np.mean(np.array(tagger.tag_names)[tokens.tags] == lesson.tags)),
        "lemmas": float(np.mean(np.array(tagger.lemmas(tokens), object) == lesson.lemmas)),
        "speedup": lesson.seconds / seconds,
    }
