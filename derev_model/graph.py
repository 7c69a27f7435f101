"""Opens ONNX graphs: with onnxruntime, or in the extension with onnxruntime-web."""

import os
import sys
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from numpy.typing import NDArray


class Session(Protocol):
    """All that both back ends offer. Tensors hold numbers or booleans."""

    def run(
        self, outputs: Sequence[str] | None, inputs: Mapping[str, NDArray[Any]], /
    ) -> list[NDArray[Any]]: ...


if sys.platform == "emscripten":
    from derev_model.web_graph import WebSession

    def open_graph(graph: bytes) -> Session:
        return WebSession(graph)

else:
    # onnxruntime reads this once, when it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"

    import onnxruntime

    onnxruntime.disable_telemetry_events()

    def open_graph(graph: bytes) -> Session:
        """A session that runs on its caller's thread, and keeps no memory after a large request."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        options.enable_mem_pattern = False
        session: Session = onnxruntime.InferenceSession(
            graph, options, providers=["CPUExecutionProvider"]
        )
        return session
