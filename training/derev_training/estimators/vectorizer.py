"""From texts or reviews to DeRev's sparse features."""

from collections.abc import Iterable
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from derev_model.errors import DerevError
from derev_model.folder.reading import read_folder
from derev_model.schema import Review
from derev_model.scorers.batching import TAGGED_LANGUAGE
from derev_model.text.tagger import Tagger
from derev_training.data.corpus import Corpus, Row
from derev_training.fit.ngram_names import ngram_names
from derev_training.fit.svm import feature_blocks, space_of
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.recipes import Recipe, load_recipe


class ReviewVectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A column for every n-gram that is frequent enough, and then one for each measure.

    Texts are cleaned, split and tagged as DeRev does when it scores them. No label is read, so
    choosing among the columns is left to a later step. The recipe's gates are not applied, and
    the measure `cluster` is 0 throughout, as a list of reviews names no products.

    Args:
        recipe: The name of a shipped recipe, a TOML file, or a `Recipe`. It gives the kinds of
            n-gram, their weighting and the measures.
        min_occurrences: How often an n-gram must occur. By default, as the recipe says.
        language: The reviews' language. Only English has lemmas and parts of speech.
    """

    def __init__(
        self,
        recipe: str | Recipe = "default",
        *,
        min_occurrences: int | None = None,
        language: str = TAGGED_LANGUAGE,
    ) -> None:
        self.recipe = recipe
        self.min_occurrences = min_occurrences
        self.language = language

    def fit(self, reviews: Iterable[str | Review], y: object = None) -> Self:
        self._fit(self._tagged(reviews))
        return self

    def fit_transform(self, reviews: Iterable[str | Review], y: object = None) -> sparse.csr_array:
        tagged = self._tagged(reviews)
        self._fit(tagged)
        return self._matrix(tagged)

    def transform(self, reviews: Iterable[str | Review]) -> sparse.csr_array:
        check_is_fitted(self)
        return self._matrix(self._tagged(reviews))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """Such as "word:highly recommend", "pos:RB VBP", "char:_lov" and "measure:log_length"."""
        check_is_fitted(self)
        return np.array(self.names_, object)

    def _tagged(self, reviews: Iterable[str | Review]) -> TaggedCorpus:
        if isinstance(reviews, str | Review):
            raise DerevError("Give a list of texts or reviews, and not a single one.")
        rows = [Row(one if isinstance(one, Review) else Review(text=one)) for one in reviews]
        if not rows:
            raise DerevError("There are no reviews.")
        recipe = load_recipe(self.recipe) if isinstance(self.recipe, str) else self.recipe
        recipe = recipe.for_rows(len(rows))
        if self.min_occurrences is not None:
            selection = recipe.selection.model_copy(
                update={"min_occurrences": self.min_occurrences}
            )
            recipe = recipe.model_copy(update={"selection": selection})
        return TaggedCorpus.of(Corpus(rows, []), _shipped_tagger(), recipe, 0, self.language)

    def _fit(self, tagged: TaggedCorpus) -> None:
        candidates, rows = tagged.candidates, np.arange(len(tagged.corpus))
        if not len(candidates.keys):
            raise DerevError("No n-gram occurs often enough. Lower min_occurrences.")
        holders = np.concatenate([piece.sign().sum(axis=0) for piece in candidates.counts])
        self.space_ = space_of(tagged, rows, candidates.keys, holders, len(rows))
        settings = self.space_.settings
        names = ngram_names(self.space_.arrays["keys"], settings, tagged.batch, tagged.tagger)
        self.names_ = [":".join(names[column]) for column in range(self.space_.ngram_count)]
        self.names_ += [f"measure:{name}" for name in settings.measures]

    def _matrix(self, tagged: TaggedCorpus) -> sparse.csr_array:
        batch = tagged.batch
        blocks = feature_blocks(self.space_, batch, np.arange(len(batch)), batch.cues)
        return sparse.vstack([features for features, _ in blocks], format="csr")


@cache
def _shipped_tagger() -> Tagger:
    return Tagger(read_folder().files)
