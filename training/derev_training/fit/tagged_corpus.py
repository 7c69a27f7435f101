"""A corpus tagged, grouped and split, ready to be fitted on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from derev_model.arrays import Bools, Floats, Ints, Keys
from derev_model.features.batch import Batch
from derev_model.scorers.batching import TAGGED_LANGUAGE, batch_of, ruled_text
from derev_model.text.tagger import Tagger
from derev_training.data import splitting
from derev_training.data.corpus import Corpus
from derev_training.fit.selection import Candidates
from derev_training.recipes import Recipe


@dataclass(frozen=True)
class TaggedCorpus:
    corpus: Corpus
    recipe: Recipe
    seed: int
    batch: Batch
    tagger: Tagger
    language: str = TAGGED_LANGUAGE

    @classmethod
    def of(cls, corpus: Corpus, tagger: Tagger, recipe: Recipe, seed: int) -> Self:
        cues = corpus.cues(recipe.features.cluster_days)
        texts = [ruled_text(row.review, intern=True)[0] for row in corpus.rows]
        return cls(corpus, recipe, seed, batch_of(texts, cues, TAGGED_LANGUAGE, tagger), tagger)

    @cached_property
    def labels(self) -> Floats:
        return self.corpus.labels

    @cached_property
    def sources(self) -> Ints:
        return np.array([row.source for row in self.corpus.rows])

    @cached_property
    def scorable(self) -> Bools:
        """The rows that would get a text score. No others are learned or calibrated on."""
        in_language = np.array([text.language == self.language for text in self.batch.texts], bool)
        fewest = self.recipe.false_flags.bands[0]
        scorable: Bools = in_language & (self.batch.tokens.word_counts >= fewest)
        return scorable

    @cached_property
    def fingerprints(self) -> Keys:
        return splitting.fingerprints_of(text.tokens for text in self.batch.texts)

    @cached_property
    def split(self) -> splitting.Split:
        return splitting.split_corpus(self.corpus, self.fingerprints, self.seed)

    @cached_property
    def candidates(self) -> Candidates:
        """Counted on every row, which only bounds the list: each fit applies its own floor."""
        floor = self.recipe.selection.min_occurrences
        return Candidates.of(self.batch.tokens, self.recipe.features, floor)

    def rows(self, *parts: int) -> Ints:
        """The scorable rows of these parts of the split."""
        return (np.isin(self.split.parts, parts) & self.scorable).nonzero()[0]
