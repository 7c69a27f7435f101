# /// script
# dependencies = ["onnx", "onnxruntime", "torch", "transformers"]
# ///
"""Writes DistilBERT as ONNX, for `benchmarks.speed`: `uv run benchmarks/export_distilbert.py DIR`.

It is quantised to 8 bits, as browser extensions ship it. Its two-class head is untrained, which
does not change its speed. It has an environment of its own because spaCy would import PyTorch,
and so load more slowly than its users see.
"""

import os
import sys
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

MODEL = "distilbert/distilbert-base-uncased"


def main(folder: Path) -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from onnxruntime.quantization import quantize_dynamic

    AutoTokenizer.from_pretrained(MODEL).save_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(MODEL, attn_implementation="eager")
    torch.onnx.export(
        model.eval(),
        (torch.ones((1, 8), dtype=torch.int64),),
        folder / "float.onnx",
        input_names=["input_ids"],
        dynamic_axes={"input_ids": {1: "tokens"}},
        dynamo=False,
    )
    quantize_dynamic(folder / "float.onnx", folder / "model.onnx")
    (folder / "float.onnx").unlink()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
