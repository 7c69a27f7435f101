"""The compact tagger: Penn-style tags from an ONNX graph, lemmas from a table."""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256

import numpy as np

from derev_model.arrays import Ints
from derev_model.graph import open_graph
from derev_model.text import lexicon
from derev_model.text.language import STOP, shape_of
from derev_model.text.preparing import prepare
from derev_model.text.tokens import UNLISTED, Tokens

GRAPH_FILE, TABLES_FILE = "tagger.onnx", "tagger.json"
#: A tag depends on this many tokens to each side, so as much padding keeps reviews apart.
REACH = 2
#: Few enough for the network's layers to stay in the processor's cache.
_TOKENS_A_RUN = 512
_NO_LEXICON = lexicon.Lexicon([], {})


def padded(inputs: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """The network's input with padding around each review, and each token's row in it."""
    rows = np.arange(len(inputs)) + REACH * np.arange(1, len(lengths) + 1).repeat(lengths)
    spaced = np.zeros((len(inputs) + REACH * (len(lengths) + 1), inputs.shape[1]), np.int32)
    spaced[rows] = inputs
    return spaced, rows


def _end_to_end(reviews: Iterable[list[str]]) -> tuple[list[str], Ints]:
    words: list[str] = []
    ends = [0]
    for review in reviews:
        words += review
        ends.append(len(words))
    return words, np.array(ends)


def untagged(reviews: Iterable[list[str]]) -> Tokens:
    """For a language that has no tagger. A word is its own lemma, and only stops have a tag."""
    words, offsets = _end_to_end(reviews)
    described = _NO_LEXICON.describe(words)
    keys = described[:, lexicon.KEY].copy()
    is_stop = np.frombuffer(shape_of(words).encode(), np.uint8) == ord(STOP)
    return Tokens(
        words=words,
        offsets=offsets,
        word_keys=keys,
        lemma_keys=keys,
        tags=np.zeros(len(words), np.intp),
        tag_keys=is_stop * np.uint32(lexicon.FULL_STOP),
        letters=described[:, lexicon.LETTERS].copy(),
        ranks=np.full(len(words), UNLISTED, np.int32),
    )


class Tagger:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        """Open the tagger among a model folder's files."""
        tables = json.loads(files[TABLES_FILE])
        self.checksum = sha256(files[TABLES_FILE]).hexdigest()
        self.tag_names: list[str] = tables["tags"]
        self.lexicon = lexicon.Lexicon(tables["words"], tables["lemmas"])
        self._session = open_graph(files[GRAPH_FILE])
        self._tag_keys = np.array([lexicon.word_key(tag) for tag in self.tag_names], np.uint32)
        self._lemma_columns = lexicon.FIRST_LEMMA + np.array(
            [lexicon.LEMMA_CLASSES.index(lexicon.lemma_class(tag)) for tag in self.tag_names]
        )

    def tag(self, texts: Iterable[str]) -> Tokens:
        """Tag a whole corpus of raw texts."""
        return self.tag_words(prepare(text, intern=True).read_tokens() for text in texts)

    def tag_words(self, reviews: Iterable[list[str]]) -> Tokens:
        words, offsets = _end_to_end(reviews)
        described = self.lexicon.describe(words)
        tags = self._tags(described[:, lexicon.INPUTS], offsets[1:] - offsets[:-1])
        ranks = described[:, 0].astype(np.int32) - (1 + lexicon.BUCKETS)
        return Tokens(
            words=words,
            offsets=offsets,
            word_keys=described[:, lexicon.KEY].copy(),
            lemma_keys=described[np.arange(len(words)), self._lemma_columns[tags]],
            tags=tags,
            tag_keys=self._tag_keys[tags],
            letters=described[:, lexicon.LETTERS].copy(),
            ranks=np.where(ranks >= 0, ranks, UNLISTED),
        )

    def lemmas(self, tokens: Tokens, span: slice = slice(None)) -> list[str]:
        """The lemmas as strings, for people to read."""
        classes = [lexicon.lemma_class(tag) for tag in self.tag_names]
        pairs = zip(tokens.words[span], tokens.tags[span].tolist(), strict=True)
        return [self.lexicon.lemma(word, classes[tag]) for word, tag in pairs]

    def _tags(self, inputs: Ints, lengths: Ints) -> Ints:
        spaced, rows = padded(inputs, lengths)
        tags = np.zeros(len(spaced), np.intp)
        for start in range(REACH, len(spaced) - REACH, _TOKENS_A_RUN):
            window = spaced[start - REACH : start + _TOKENS_A_RUN + REACH]
            scores = self._session.run(None, {"spelling": window})[0]
            tags[start : start + len(scores)] = scores.argmax(axis=1)
        return tags[rows]
