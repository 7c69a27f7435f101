"""An SVM as an ONNX graph over sparse features."""

from typing import NamedTuple

import numpy as np

from derev_model.arrays import Floats, Ints
from derev_model.features.batch import Batch
from derev_model.features.space import FeatureSpace, Vectors
from derev_model.graph import open_graph


class Margins(NamedTuple):
    vectors: Vectors
    #: One for each review. Above zero is the fake side.
    values: Floats
    #: What each entry of the vectors adds to its margin. Only a linear graph gives them.
    effects: Floats | None = None


class Classifier:
    def __init__(self, space: FeatureSpace, graph: bytes) -> None:
        self.space = space
        self.graph = graph
        self._session = open_graph(graph)

    def score(self, batch: Batch) -> Margins:
        return self.run(self.space.transform(batch))

    def run(self, vectors: Vectors) -> Margins:
        return Margins(vectors, *self._session.run(None, vectors._asdict()))

    def effects(self, margins: Margins, review: int) -> tuple[Ints, Floats]:
        """A review's columns, ascending, and how far its margin would fall without each."""
        vectors = margins.vectors
        entries = (vectors.rows == review).nonzero()[0]
        columns = vectors.columns[entries]
        if margins.effects is not None:
            return columns, margins.effects[entries]
        left_out, kept = (~np.eye(len(entries), dtype=bool)).nonzero()
        gates = vectors.gates[np.full(len(entries), review)]
        without = Vectors(left_out, columns[kept], vectors.values[entries][kept], gates)
        return columns, margins.values[review] - self.run(without).values
