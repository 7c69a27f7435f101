"""py3langid, with its model cut down to what `derev-train identifier` keeps of it."""

from array import array
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

MODEL_FILE = "identifier.npz"
#: More than this tells no more.
_MOST_CHARACTERS = 400


def language_scores(cleaned: str) -> dict[str, float]:
    """Each language's log likelihood. Nothing, if the text has no feature that the model knows."""
    ranked = _identifier().rank(f" {cleaned[:_MOST_CHARACTERS]} ")
    return dict(ranked) if ranked[0][1] > ranked[-1][1] else {}


@cache
def _identifier() -> Any:
    """Loaded by the first text that is not plainly English."""
    from py3langid.langid import LanguageIdentifier

    with np.load(Path(__file__).parent / "data" / MODEL_FILE) as model:
        languages = model["languages"].tolist()
        return LanguageIdentifier(
            model["weights"].astype(np.float32),
            np.zeros(len(languages), np.float32),
            languages,
            array("H", model["moves"].tobytes()),
            model["features"].tolist(),
            tk_row=model["rows"].tolist(),
        )
