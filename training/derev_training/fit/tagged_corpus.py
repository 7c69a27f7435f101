"""A corpus tagged, grouped and split, ready to be fitted on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from derev_model.arrays import Bools, Floats, Ints, Keys
from derev_model.evidence.kinds import Evidence
from derev_model.features.batch import Batch
from derev_model.scorers.batching import TAGGED_LANGUAGE, ruled_text
from derev_model.text.ngrams import NgramKind
from derev_model.text.preparing import Prepared
from derev_model.text.tagger import Tagger
from derev_training.data import splitting
from derev_training.data.corpus import Corpus
from derev_training.fit.large_batch import large_batch
from derev_training.fit.selection import Candidates
from derev_training.recipes import Recipe


@dataclass(frozen=True)
class TaggedCorpus:
    corpus: Corpus
    recipe: Recipe
    seed: int
    batch: Batch
    tagger: Tagger
    #: Only rows in this language are learned from.
    language: str = TAGGED_LANGUAGE
    #: What the rules found in each row.
    ruled: Sequence[list[Evidence]] = ()
    #: The votes of DeRev's own signs on every row, once `signs.with_signs` has added them.
    signs: dict[str, Floats] = field(default_factory=dict, kw_only=True)

    @classmethod
    def of(
        cls, corpus: Corpus, tagger: Tagger, recipe: Recipe, seed: int, language: str | None = None
    ) -> Self:
        """Unless a language is given, it is that of most rows that are long enough to score."""
        pairs = [ruled_text(row.review, intern=True) for row in corpus.rows]
        texts, ruled = [text for text, _ in pairs], [found for _, found in pairs]
        language = language or _commonest_language(texts, recipe.false_flags.bands[0])
        if language != TAGGED_LANGUAGE:
            recipe = _without_tagger(recipe)
        batch = large_batch(texts, corpus.cues(recipe.features.cluster_days), language, tagger)
        return cls(corpus, recipe, seed, batch, tagger, language, ruled)

    def take(self, rows: Ints) -> Self:
        ruled = [self.ruled[row] for row in rows.tolist()]
        signs = {name: votes[rows] for name, votes in self.signs.items()}
        corpus, batch = self.corpus.take(rows), self.batch.take(rows)
        return replace(self, corpus=corpus, batch=batch, ruled=ruled, signs=signs)

    def languages(self) -> Counter[str]:
        """How many rows are in each."""
        return Counter(text.language for text in self.batch.texts if text.language)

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
        split = splitting.split_corpus(self.corpus, self.fingerprints, self.seed)
        if self.recipe.false_flags.set_aside:
            return split
        is_reported = split.parts == splitting.REPORT
        return replace(split, parts=np.where(is_reported, splitting.REPORT, splitting.FIT))

    @cached_property
    def candidates(self) -> Candidates:
        """Counted on every row, which only bounds the list: each fit applies its own floor."""
        floor = self.recipe.selection.min_occurrences
        return Candidates.of(self.batch.tokens, self.recipe.features, floor)

    def rows(self, *parts: int) -> Ints:
        """The scorable rows of these parts of the split."""
        return (np.isin(self.split.parts, parts) & self.scorable).nonzero()[0]


def _commonest_language(texts: Sequence[Prepared], fewest: int) -> str:
    counts = Counter(t.language for t in texts if t.language and len(t.tokens) >= fewest)
    return max(sorted(counts), key=counts.__getitem__, default=TAGGED_LANGUAGE)


def _without_tagger(recipe: Recipe) -> Recipe:
    """Words stand in for lemmas, what needs tags goes, and no lexicon tells names from words."""
    given, quotas = recipe.features.ngrams, recipe.selection.quotas
    words: NgramKind = "word" if "word" in given else "lemma"
    sources: dict[NgramKind, NgramKind] = {"word": words, "char": "char"}
    ngrams = {kind: given[old] for kind, old in sources.items() if old in given} or {"word": [1]}
    quotas = {kind: quotas[old] for kind, old in sources.items() if old in quotas}
    features = recipe.features.model_copy(update={"ngrams": ngrams, "hide_names": False})
    selection = recipe.selection.model_copy(update={"quotas": quotas})
    return recipe.model_copy(update={"features": features, "selection": selection})
