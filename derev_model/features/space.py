"""The one featuriser, for training and serving alike."""

from functools import partial
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from derev_model.arrays import Bools, Floats, Ints, Keys, counted
from derev_model.features.batch import Batch
from derev_model.features.cues import CLUSTER_DAYS
from derev_model.features.measures import GATES, MEASURES, Measure, measure
from derev_model.features.vocabulary import Vocabulary
from derev_model.text.ngrams import NgramKind, Ngrams, ngrams


def _among(known: dict[str, Measure], name: str) -> str:
    if name not in known:
        raise ValueError(f"{name!r} is none of {', '.join(known)}")
    return name


class FeatureSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    ngrams: dict[
        NgramKind, Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(min_length=1)]
    ] = Field(min_length=1)
    hide_names: bool = True
    #: "tfidf" is (1 + log count) x idf at unit length; "counts" leaves the counts raw.
    weighting: Literal["tfidf", "counts"] = "tfidf"
    measures: list[Annotated[str, AfterValidator(partial(_among, MEASURES))]] = []
    gates: list[Annotated[str, AfterValidator(partial(_among, GATES))]] = Field(
        default=["always"], min_length=1
    )
    cluster_days: int = Field(default=CLUSTER_DAYS, ge=0)

    def ngrams_of(self, batch: Batch) -> list[Ngrams]:
        return [
            found
            for kind, sizes in self.ngrams.items()
            for found in batch.shared(
                (kind, *sizes, self.hide_names),
                partial(ngrams, batch.tokens, kind, sizes, hide_names=self.hide_names),
            )
        ]

    def measures_of(self, batch: Batch) -> Floats:
        """Reviews by measures."""
        columns = [measure(batch, name) for name in self.measures]
        return np.array(columns, float).reshape(len(self.measures), len(batch)).T


class Vectors(NamedTuple):
    """A sparse matrix of reviews by features, the n-grams' entries first, and the gates."""

    rows: Ints
    columns: Ints
    values: Floats
    gates: Floats

    def only(self, reviews: Bools) -> Self:
        """With the entries of these reviews alone. The other reviews stay, as empty rows."""
        kept = reviews.take(self.rows).nonzero()[0]
        return type(self)(self.rows[kept], self.columns[kept], self.values[kept], self.gates)


class Occurrences(NamedTuple):
    """Where one review's chosen n-grams stand, counted from its first token."""

    columns: Ints
    starts: Ints
    widths: Ints


class FeatureSpace:
    """The chosen n-grams, then the measures, one column each."""

    def __init__(
        self, settings: FeatureSettings, keys: Keys, idf: Floats, centres: Floats, scales: Floats
    ) -> None:
        self.settings = settings
        self.arrays: dict[str, Any] = {
            "keys": keys,
            "idf": idf,
            "centres": centres,
            "scales": scales,
        }
        self.ngram_count = len(keys)
        self.width = len(keys) + len(settings.measures)
        self._vocabulary = Vocabulary(keys)
        self._idf, self._centres, self._scales = idf, centres, scales

    def transform(self, batch: Batch) -> Vectors:
        rows, columns, values = batch.shared(self, partial(self._weighted_ngrams, batch))
        measures = (self.settings.measures_of(batch) - self._centres) * self._scales
        measures[np.isnan(measures)] = 0
        cell_rows, cell_columns = np.divmod(np.arange(measures.size), measures.shape[1])
        return Vectors(
            rows=np.concatenate([rows, cell_rows]),
            columns=np.concatenate([columns, cell_columns + self.ngram_count]),
            values=np.concatenate([values, measures.ravel()], dtype=np.float32),
            gates=np.array([GATES[name](batch) for name in self.settings.gates], np.float32).T,
        )

    def occurrences(self, batch: Batch, review: int) -> Occurrences:
        span = batch.tokens.span(review)
        keys, starts, widths = [], [], []
        for found in self.settings.ngrams_of(batch):
            inside = slice(*found.starts.searchsorted((span.start, span.stop)))
            keys.append(found.keys[inside])
            starts.append(found.starts[inside])
            widths.append(found.width)
        chosen, columns = self._vocabulary.find(np.concatenate(keys))
        return Occurrences(
            columns,
            np.concatenate(starts)[chosen] - span.start,
            np.repeat(widths, [len(part) for part in keys])[chosen],
        )

    def _weighted_ngrams(self, batch: Batch) -> tuple[Ints, Ints, Floats]:
        found = self.settings.ngrams_of(batch)
        chosen, columns = self._vocabulary.find(np.concatenate([part.keys for part in found]))
        starts = np.concatenate([part.starts for part in found]).take(chosen)
        bits = self.ngram_count.bit_length()
        cells: Ints = batch.tokens.owners.take(starts) << bits | columns
        # Narrow numbers are sorted twice as fast.
        cells, counts = counted(cells.astype(np.min_scalar_type(len(batch) << bits)))
        rows, columns = cells >> bits, cells & (1 << bits) - 1
        if self.settings.weighting == "counts":
            return rows, columns, counts.astype(np.float32)
        values = (1 + np.log(counts.astype(np.float32))) * self._idf.take(columns)
        return rows, columns, values / np.sqrt(np.bincount(rows, values * values)).take(rows)
