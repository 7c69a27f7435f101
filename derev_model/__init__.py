"""Reviews in, verdicts out."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from derev_model.errors import DerevError

if TYPE_CHECKING:
    from derev_model.detector import Detector
    from derev_model.schema import Analysis, Page, Product, Review

__all__ = ["Analysis", "DerevError", "Detector", "Page", "Product", "Review"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that `--help` does not wait for numpy and onnxruntime."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "detector" if name == "Detector" else "schema"
    return getattr(import_module(f"{__name__}.{module}"), name)
