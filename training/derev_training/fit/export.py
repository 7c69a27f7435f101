"""Exports an SVM with skl2onnx, gives its graph sparse inputs, and checks the result."""

import warnings

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from skl2onnx import to_onnx
from skl2onnx.common.data_types import FloatTensorType
from sklearn.svm import LinearSVC

from derev_model.arrays import Floats, Ints
from derev_model.errors import DerevError
from derev_model.features.batch import Batch
from derev_model.scorers.classifier import Classifier
from derev_training.fit.svm import FittedSvm

_OPSETS = {"": 17, "ai.onnx.ml": 2}
_TOLERANCE = 2e-3
_node = helper.make_node


def export(fitted: FittedSvm, check_on: Batch) -> Classifier:
    """The classifier as it will be served, once it is seen to give scikit-learn's signed scores."""
    width, gates = fitted.space.width, len(fitted.space.settings.gates)
    with warnings.catch_warnings(action="ignore", category=FutureWarning):  # about SVC.probA_
        dense = to_onnx(
            fitted.estimator,
            initial_types=[("features", FloatTensorType([None, width * gates]))],
            target_opset=_OPSETS,
            name="svm",
        )
    is_linear = isinstance(fitted.estimator, LinearSVC)
    graph = _sparse_linear(dense, gates) if is_linear else _sparse_kernel(dense, width)
    classifier = Classifier(fitted.space, graph)
    gap = np.abs(classifier.score(check_on).values - fitted.margins(check_on)).max()
    if not gap <= _TOLERANCE:
        raise DerevError(f"The export failed: onnxruntime and scikit-learn differ by {gap:.4f}.")
    return classifier


def _sparse_linear(dense: onnx.ModelProto, gates: int) -> bytes:
    """The same sum as skl2onnx's LinearClassifier, over the features that a review has.

    Dense, each review would be a row of hundreds of thousands of numbers.
    """
    (linear,) = (node for node in dense.graph.node if node.op_type == "LinearClassifier")
    weights, intercepts = (
        np.array(helper.get_node_attr_value(linear, name), np.float32).reshape(2, -1)[1]
        for name in ("coefficients", "intercepts")
    )
    nodes = [
        _node("Gather", ["weights", "columns"], ["entry_weights"]),
        _node("Gather", ["gates", "rows"], ["entry_gates"]),
        _node("Mul", ["entry_weights", "entry_gates"], ["gated"]),
        _node("ReduceSum", ["gated", "last_axis"], ["weight"], keepdims=0),
        _node("Mul", ["weight", "values"], ["effects"]),
        _node("Expand", ["intercept", "reviews"], ["start"]),
        _node("ScatterElements", ["start", "rows", "effects"], ["margins"], reduction="add"),
    ]
    constants = {"weights": weights.reshape(gates, -1).T.copy(), "intercept": intercepts}
    return _model(nodes, constants, ["margins", "effects"])


def _sparse_kernel(dense: onnx.ModelProto, width: int) -> bytes:
    """skl2onnx's graph, behind nodes that spread the entries into a dense matrix."""
    (svm,) = (node for node in dense.graph.node if node.op_type == "SVMClassifier")
    nodes = [
        _node("Concat", ["reviews", "width"], ["shape"], axis=0),
        _node("ConstantOfShape", ["shape"], ["zeros"]),
        _node("Unsqueeze", ["rows", "last_axis"], ["row_column"]),
        _node("Unsqueeze", ["columns", "last_axis"], ["column_column"]),
        _node("Concat", ["row_column", "column_column"], ["cells"], axis=1),
        _node("ScatterND", ["zeros", "cells", "values"], ["features"]),
        *list(dense.graph.node)[: list(dense.graph.node).index(svm) + 1],
        # For a binary SVC the first column is decision_function, and the second its negative.
        _node("Gather", [svm.output[1], "first"], ["margins"], axis=1),
    ]
    return _model(nodes, {"width": np.array([width]), "first": np.array(0)}, ["margins"])


def _model(
    nodes: list[onnx.NodeProto], constants: dict[str, Floats | Ints], outputs: list[str]
) -> bytes:
    info = helper.make_tensor_value_info
    constants = {"last_axis": np.array([-1]), **constants}
    graph = helper.make_graph(
        [_node("Shape", ["gates"], ["reviews"], end=1), *nodes],
        "svm",
        [
            info("rows", TensorProto.INT64, ["entries"]),
            info("columns", TensorProto.INT64, ["entries"]),
            info("values", TensorProto.FLOAT, ["entries"]),
            info("gates", TensorProto.FLOAT, [None, None]),
        ],
        [info(name, TensorProto.FLOAT, [None]) for name in outputs],
        [numpy_helper.from_array(value, name) for name, value in constants.items()],
    )
    opsets = [helper.make_opsetid(*opset) for opset in _OPSETS.items()]
    return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())
