"""Brings a manifest of an earlier format up to date as it is read. No file changes."""

import json
from pathlib import Path
from typing import Any

from derev_model.folder.manifest import FORMAT
from derev_model.text.tagger import TABLES_FILE

_FORMAT_1_SCORERS = {"fake": "wording", "machine": "machine_text"}
#: Format 1 did not record a scorer's tagger. It is known for the two scorers that shipped then,
#: which a folder still holds if only its tagger was retrained.
_SHIPPED_GRAPHS = (
    "fd99ac834c2054d5cd04e2293f758d70ca834603e7df82d8b3c52d175d4fb55a",
    "5ea5546647796a7fff54046632f31c2db4c723ba8c57f662e9610b16ecb512a1",
)
_SHIPPED_TAGGER = "65601b3c3e19ca3fb98488d2e138430d508ab55b856da2c41072386c13d83ebb"
_FORMAT_1_SIGN_WEIGHTS = {"weak": 0.7, "strong": 2.5}
_PRODUCT_MODEL = Path(__file__).with_name("format_1_product.json")


def migrated(content: dict[str, Any]) -> dict[str, Any]:
    if content["format"] == FORMAT:
        return content
    files, scorers = content["files"], []
    for name, kind in _FORMAT_1_SCORERS.items():
        is_shipped = files[f"{name}.onnx"] in _SHIPPED_GRAPHS
        tagger = _SHIPPED_TAGGER if is_shipped else files[TABLES_FILE]
        scorers.append(
            content[name] | {"name": name, "kind": kind, "language": "en", "tagger": tagger}
        )
    scorers[0]["sign_weights"] = _FORMAT_1_SIGN_WEIGHTS
    # Format 1 had no product model. One reads levels, which mean the same under any scorer.
    product = json.loads(_PRODUCT_MODEL.read_bytes())
    return content | {"format": FORMAT, "scorers": scorers, "product": product}
