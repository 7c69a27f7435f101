"""The shop's own words inside a review: buttons, notices and the video player's controls."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

_LABELS = tomllib.loads((Path(__file__).parent / "data/shop_labels.toml").read_text("utf-8"))
_BUTTONS = tuple(_LABELS["buttons"])
_LONGEST_PLAYER = 1200
_STOP = "[.\u3002]?"


def _any_of(labels: Iterable[str]) -> str:
    patterns = (re.escape(label) for label in labels)
    return "|".join(one.replace(r"\ ", r"\s+").replace("'", "['\u2019]") for one in patterns)


_CONTROLS = "|".join(
    f".{{0,{_LONGEST_PLAYER}}}?{_any_of([label])}" for label in _LABELS["player"]["closing"]
)
_PROMOTION = re.compile(f"(?:{_any_of(_LABELS['promotions'])}){_STOP}")
#: Slow to compile and seldom needed, so that is left to its first use.
_PLAYER = f"(?s)(?:{_any_of(_LABELS['player']['opening'])})(?:{_CONTROLS})?{_STOP}"
# Every branch begins with a letter, which lets the engine skip most of a text at full speed.
_LABEL = re.compile(
    f"(?:{_any_of([*_LABELS['notices'], *_LABELS['promotions'], *_LABELS['player']['opening']])})"
    + _STOP
)


def blank_labels(text: str) -> str:
    """With spaces in place of the labels, so that all else keeps its position."""
    pieces, done = [], 0
    while match := _LABEL.search(text, done):
        start, stop = (re.compile(_PLAYER).match(text, match.start()) or match).span()
        if start > done and text[start - 1] + text[stop : stop + 1] in ("[]", "()"):
            start, stop = start - 1, stop + 1
        pieces += [text[done:start], " " * (stop - start)]
        done = stop
    return _blank_buttons("".join([*pieces, text[done:]]))


def promotion_label(text: str) -> tuple[int, int] | None:
    """Where the shop says that the review was collected with a reward."""
    match = _PROMOTION.search(text)
    return match.span() if match else None


def _blank_buttons(text: str) -> str:
    end = len(text.rstrip())
    if not text.endswith(_BUTTONS, 0, end):
        return text
    while button := next((one for one in _BUTTONS if text.endswith(one, 0, end)), None):
        end -= len(button)
        while end and text[end - 1].isspace():
            end -= 1
    return text[:end].ljust(len(text))
