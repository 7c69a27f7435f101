"""Spells n-grams out. A model holds only their hashes, so the words come from its training text."""

import numpy as np

from derev_model.arrays import Ints, Keys
from derev_model.features.batch import Batch
from derev_model.features.space import FeatureSettings, Vectors
from derev_model.features.vocabulary import Vocabulary
from derev_model.scorers.classifier import Classifier
from derev_model.text.ngrams import NgramKind, Ngrams
from derev_model.text.tagger import Tagger
from derev_model.text.tokens import Tokens
from derev_training.fit.selection import chunks

#: Stands for every word that `hide_names` hides.
NAME = "<name>"
_IN_WORDS = ("word", "lemma")
_SHOWN = 15
#: The weightiest in words are looked for among this many on each side, and their gates are
#: averaged over as many reviews.
_CONSIDERED = 1000


def ngram_names(
    keys: Keys, settings: FeatureSettings, batch: Batch, tagger: Tagger
) -> dict[int, tuple[NgramKind, str]]:
    """The kind and text of those of these sorted keys that the batch holds, by their position."""
    vocabulary = Vocabulary(keys)
    names: dict[int, tuple[NgramKind, str]] = {}
    for rows in chunks(len(batch)):
        piece = batch.take(rows)
        for found in settings.ngrams_of(piece):
            places, columns = vocabulary.find(found.keys)
            columns, first = np.unique(columns, return_index=True)
            for column, at in zip(columns.tolist(), places[first].tolist(), strict=True):
                if column not in names:
                    text = _spelled(found, at, piece.tokens, tagger, settings.hide_names)
                    names[column] = found.kind, text
        if len(names) == len(keys):
            break
    return names


def weightiest_ngrams(
    classifier: Classifier, batch: Batch, rows: Ints, tagger: Tagger
) -> dict[str, list[str]]:
    """The runs of words that push an average one of these rows furthest to each side."""
    space, sample = classifier.space, batch.take(rows[:: len(rows) // _CONSIDERED + 1])
    count, gates = space.ngram_count, space.transform(sample).gates.mean(axis=0)
    # One review for each n-gram, which holds it once and nothing else, and then an empty one.
    each = np.arange(count, dtype=np.int64)
    lone = Vectors(each, each, np.ones(count, np.float32), np.tile(gates, (count + 1, 1)))
    margins = classifier.run(lone).values
    weights = margins[:-1] - margins[-1]

    order = np.argsort(weights, kind="stable")
    columns = np.union1d(order[:_CONSIDERED], order[-_CONSIDERED:])
    in_words = {kind: sizes for kind, sizes in space.settings.ngrams.items() if kind in _IN_WORDS}
    settings = space.settings.model_copy(update={"ngrams": in_words or space.settings.ngrams})
    totals: dict[str, float] = {}
    most = batch.take(rows[:: len(rows) // (10 * _CONSIDERED) + 1])
    for at, (_, text) in ngram_names(space.arrays["keys"][columns], settings, most, tagger).items():
        # A word and the lemma spelled like it nearly always occur together.
        totals[text] = totals.get(text, 0) + float(weights[columns[at]])
    ranked = sorted(totals, key=lambda text: (totals[text], text))
    return {
        "fake": [text for text in ranked[::-1][:_SHOWN] if totals[text] > 0],
        "genuine": [text for text in ranked[:_SHOWN] if totals[text] < 0],
    }


def _spelled(found: Ngrams, at: int, tokens: Tokens, tagger: Tagger, hide_names: bool) -> str:
    first = int(found.starts[at])
    span = slice(first, first + found.width)
    if found.kind == "char":
        letter = at - int(found.starts.searchsorted(first))
        return f"_{tokens.words[first]}_"[letter : letter + found.size]
    if found.kind == "pos":
        return " ".join(tagger.tag_names[tag] for tag in tokens.tags[span])
    is_inflected = (
        found.kind == "lemma" and (tokens.lemma_keys[span] != tokens.word_keys[span]).any()
    )
    words = tagger.lemmas(tokens, span) if is_inflected else tokens.words[span]
    shown = tokens.listed[span] | (not hide_names)
    return " ".join(word if is_shown else NAME for word, is_shown in zip(words, shown, strict=True))
