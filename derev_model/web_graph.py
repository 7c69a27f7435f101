"""Runs an ONNX graph under Pyodide, through the extension's engine/graphs.js."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import js  # type: ignore[import-not-found]
import numpy as np
from numpy.typing import NDArray
from pyodide.ffi import to_js  # type: ignore[import-not-found]

#: By ONNX's number for each type, from TensorProto.DataType.
_TYPES = {
    1: np.float32,
    2: np.uint8,
    3: np.int8,
    4: np.uint16,
    5: np.int16,
    6: np.int32,
    7: np.int64,
    9: np.bool_,
    10: np.float16,
    11: np.float64,
    12: np.uint32,
    13: np.uint64,
}
_keys = itertools.count()


class WebSession:
    """Holds no JavaScript object, since a snapshot of Python's memory could not save one."""

    def __init__(self, graph: bytes) -> None:
        self._graph = graph
        self._key = next(_keys)
        self._inputs: list[tuple[str, int]] = []
        self._outputs: list[tuple[str, int]] = []

    def run(
        self, outputs: Sequence[str] | None, inputs: Mapping[str, NDArray[Any]], /
    ) -> list[NDArray[Any]]:
        if not js.graphs.has(self._key):
            self._inputs, self._outputs = js.graphs.open(self._key, to_js(self._graph)).to_py()
        # numpy's own integers, such as indices, have 32 bits here where the graph expects 64.
        tensors = [
            (kind, inputs[name].shape, inputs[name].astype(_TYPES[kind], copy=False).tobytes())
            for name, kind in self._inputs
        ]
        results = js.graphs.run(self._key, to_js(tensors)).to_py()
        arrays: dict[str, NDArray[Any]] = {
            name: np.frombuffer(content, _TYPES[kind]).reshape(shape)
            for (name, _), (kind, shape, content) in zip(self._outputs, results, strict=True)
        }
        return [arrays[name] for name in outputs or arrays]
