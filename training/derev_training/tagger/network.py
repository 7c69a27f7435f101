"""The tagger's network: summed embeddings, two three-token convolutions and a softmax."""

from collections.abc import Callable
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from thinc.api import Adam, Embed, Linear, Model, Relu, fix_random_seed

from derev_model.arrays import Floats, Ints
from derev_model.text.tagger import REACH

WIDTH = 40
EPOCHS = 10
_BATCH = 1024
_RATE = 0.006
Backward = Callable[[Any], Any]


class Network:
    def __init__(self, rows: int, tags: int, seed: int) -> None:
        fix_random_seed(seed)
        self._random = np.random.default_rng(seed)
        self._embed: Model[Any, Any] = Embed(WIDTH, rows).initialize()
        self._convolutions: list[Model[Any, Any]] = [
            Relu(WIDTH, 3 * WIDTH).initialize() for _ in range(REACH)
        ]
        self._output: Model[Any, Any] = Linear(tags, WIDTH).initialize()

    def fit(self, inputs: Ints, tags: Ints, advance: Callable[[], None]) -> None:
        """`tags` is -1 on padding. `advance` is called after each epoch."""
        optimizer = Adam(_RATE, use_averages=False)
        pieces = 16
        reach = np.arange(_BATCH // pieces)
        steps = max(len(inputs) // _BATCH, 50)
        for step in range(EPOCHS * steps):
            optimizer.learn_rate = _RATE * (1 - step / (EPOCHS * steps))
            starts = self._random.integers(len(inputs), size=(pieces, 1))
            rows = (starts + reach).ravel() % len(inputs)
            # Where two pieces meet, a token has the wrong neighbours.
            whole = np.tile((reach >= REACH) & (reach < len(reach) - REACH), pieces)
            self._learn(inputs[rows], np.where(whole, tags[rows], -1)[REACH:-REACH])
            for layer in (self._embed, *self._convolutions, self._output):
                layer.finish_update(optimizer)
            if (step + 1) % steps == 0:
                advance()

    def _learn(self, inputs: Ints, tags: Ints) -> None:
        embedded, back_embed = self._embed.begin_update(inputs.ravel())
        hidden = embedded.reshape(*inputs.shape, WIDTH).sum(axis=1)
        backward: list[Backward] = []
        for layer in self._convolutions:
            change, back = layer.begin_update(np.hstack([hidden[:-2], hidden[1:-1], hidden[2:]]))
            hidden = hidden[1:-1] + change
            backward.append(back)
        scores, back_output = self._output.begin_update(hidden)
        error = np.exp(scores - scores.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        error[np.arange(len(tags)), tags] -= 1
        error[tags < 0] = 0
        gradient = back_output(error / len(tags))
        for back in reversed(backward):
            left, middle, right = np.split(back(gradient), 3, axis=1)
            wider = np.pad(gradient + middle, ((1, 1), (0, 0)))
            wider[:-2] += left
            wider[2:] += right
            gradient = wider
        back_embed(np.repeat(gradient, inputs.shape[1], axis=0))

    def to_onnx(self, columns: int) -> bytes:
        """A graph from spelling features to tag scores, for all but REACH rows at each end."""
        constants: dict[str, Floats | Ints] = {
            "embeddings": np.asarray(self._embed.get_param("E")),
            "end": np.array([np.iinfo(np.int64).max]),
            **{f"at{index}": np.array([index]) for index in (-2, -1, 0, 1, 2)},
            **{f"column{index}": np.array(index) for index in range(columns)},
        }
        node = helper.make_node
        nodes = []
        for index in range(columns):
            nodes += [
                node("Gather", ["spelling", f"column{index}"], [f"ids{index}"], axis=1),
                node("Gather", ["embeddings", f"ids{index}"], [f"vectors{index}"]),
            ]
        nodes.append(node("Sum", [f"vectors{index}" for index in range(columns)], ["hidden0"]))
        for depth, layer in enumerate([*self._convolutions, self._output]):
            constants[f"w{depth}"] = np.asarray(layer.get_param("W")).T.copy()
            constants[f"b{depth}"] = np.asarray(layer.get_param("b"))
        for depth in range(REACH):
            left, middle, right, window, linear, change = (
                f"{name}{depth}" for name in ("left", "middle", "right", "window", "sum", "change")
            )
            nodes += [
                node("Slice", [f"hidden{depth}", "at0", "at-2"], [left]),
                node("Slice", [f"hidden{depth}", "at1", "at-1"], [middle]),
                node("Slice", [f"hidden{depth}", "at2", "end"], [right]),
                node("Concat", [left, middle, right], [window], axis=1),
                node("Gemm", [window, f"w{depth}", f"b{depth}"], [linear]),
                node("Relu", [linear], [change]),
                node("Add", [middle, change], [f"hidden{depth + 1}"]),
            ]
        nodes.append(node("Gemm", [f"hidden{REACH}", f"w{REACH}", f"b{REACH}"], ["scores"]))
        graph = helper.make_graph(
            nodes,
            "tagger",
            [helper.make_tensor_value_info("spelling", TensorProto.INT32, [None, columns])],
            [helper.make_tensor_value_info("scores", TensorProto.FLOAT, [None, None])],
            [numpy_helper.from_array(value, name) for name, value in constants.items()],
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
        return bytes(model.SerializeToString())
