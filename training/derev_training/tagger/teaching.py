"""Teaches a tagger on some reviews and measures it on others."""

import json
from collections.abc import Sequence
from itertools import chain

import numpy as np
from rich.progress import Progress

from derev_model.errors import DerevError
from derev_model.folder.manifest import Part
from derev_model.text import lexicon
from derev_model.text.cleaning import clean
from derev_model.text.splitting import split
from derev_model.text.tagger import GRAPH_FILE, TABLES_FILE, Tagger, padded
from derev_training.data.corpus import Corpus
from derev_training.data.splitting import FIT, REPORT, fingerprints, split_corpus
from derev_training.tagger import network, tables
from derev_training.tagger.teacher import annotate, load_teacher

FEWEST_WORDS = 20_000
_MOST_REVIEWS, _MOST_REPORTED = 60_000, 2000


def fit_tagger(corpus: Corpus, seed: int, progress: Progress) -> tuple[Part, dict[str, bytes]]:
    """Teaches on the fit rows, and measures on the report rows."""
    texts = corpus.texts
    parts = split_corpus(corpus, fingerprints(texts), seed).parts
    shuffled = np.random.default_rng(seed).permutation(len(texts))
    fit_texts, report_texts = (
        [texts[at] for at in shuffled[parts[shuffled] == part][:most]]
        for part, most in ((FIT, _MOST_REVIEWS), (REPORT, _MOST_REPORTED))
    )
    if (words := sum(len(text.split()) for text in fit_texts)) < FEWEST_WORDS or not report_texts:
        raise DerevError(
            f"Too little text to teach a tagger: {words:,} words to fit on, of {FEWEST_WORDS:,}."
        )
    files = teach(fit_texts, seed, progress)
    notes = agreement(Tagger(files), report_texts)
    return Part(seed=seed, trained_on=corpus.files, notes=notes), files


def teach(texts: Sequence[str], seed: int, progress: Progress) -> dict[str, bytes]:
    """The tagger's files."""
    reviews = [split(clean(text)) for text in texts]
    annotations = annotate(load_teacher(), progress.track(reviews, description="Asking spaCy"))
    words = list(chain.from_iterable(reviews))
    listed = tables.common_words(texts, reviews)
    lemmas = tables.irregular_lemmas(listed, words, annotations)
    tag_names, tags = np.unique(annotations.tags, return_inverse=True)

    described = lexicon.Lexicon(listed, lemmas).describe(words)
    inputs, rows = padded(described[:, lexicon.INPUTS], np.array([len(r) for r in reviews]))
    answers = np.full(len(inputs), -1)
    answers[rows] = tags
    student = network.Network(1 + lexicon.BUCKETS + len(listed), len(tag_names), seed)
    task = progress.add_task("Teaching the tagger", total=network.EPOCHS)
    student.fit(inputs, answers, lambda: progress.advance(task))

    content = {"tags": tag_names.tolist(), "words": listed, "lemmas": lemmas}
    return {GRAPH_FILE: student.to_onnx(inputs.shape[1]), TABLES_FILE: json.dumps(content).encode()}


def agreement(tagger: Tagger, texts: Sequence[str]) -> dict[str, float]:
    """How many tokens there were, and the shares of tags and lemmas that are the teacher's."""
    reviews = [split(clean(text)) for text in texts]
    annotations, tokens = annotate(load_teacher(), reviews), tagger.tag_words(reviews)
    return {
        "tokens": len(tokens.words),
        "tags": round(
            float(np.mean(np.array(tagger.tag_names)[tokens.tags] == annotations.tags)), 4
        ),
        "lemmas": round(
            float(np.mean(np.array(tagger.lemmas(tokens), object) == annotations.lemmas)), 4
        ),
    }
