"""Letters of other scripts that pass for Latin ones, and hide a text from a program."""

import re
import tomllib
from pathlib import Path

_TABLE = tomllib.loads((Path(__file__).parent / "data/look_alikes.toml").read_text("utf-8"))
_TO_LATIN = {ord(other): latin for latin, others in _TABLE.items() for other in others}
_LOOK_ALIKE = re.compile(f"[{''.join(_TABLE.values())}]")
_LATIN_LETTERS = "a-zA-Z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u017f"
_LATIN = re.compile(f"[{_LATIN_LETTERS}]")
#: Letters of the alphabets, and the unseen characters that may be slipped between them.
_WORD = re.compile(
    f"[{_LATIN_LETTERS}{''.join(_TABLE.values())}\u0300-\u058f\u00ad\u200b-\u200d\u2060]+"
)
#: Greek, Cyrillic or Armenian that passes for no Latin letter, as in most real words of those.
_UNLIKE = re.compile("[\u0370-\u058f]")
#: This many mixed words are no slip of the keyboard, whatever else the text holds.
_MANY_MIXED = 3


def fold_look_alikes(text: str) -> str:
    """With Latin letters in place of look-alikes, one for one. Real Russian or Greek stays."""
    mixed, whole = _disguised_words(text)
    if not mixed and not whole:
        return text
    letters = list(text)
    for start, stop in mixed + whole:
        letters[start:stop] = text[start:stop].translate(_TO_LATIN)
    return "".join(letters)


def mixed_words(text: str) -> list[tuple[int, int]]:
    """Where Latin words hold look-alike letters."""
    return _disguised_words(text)[0]


def _disguised_words(text: str) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The words that are partly look-alikes and those that are wholly, if the text is Latin."""
    if text.isascii() or not _LOOK_ALIKE.search(text):
        return [], []
    mixed: list[tuple[int, int]] = []
    whole: list[tuple[int, int]] = []
    latin = foreign = 0
    for word in _WORD.finditer(text):
        folded = word[0].translate(_TO_LATIN)
        if _UNLIKE.search(folded):
            foreign += 1
        elif folded == word[0]:
            latin += 1
        else:
            (mixed if _LATIN.search(word[0]) else whole).append(word.span())
    is_latin = len(mixed) >= _MANY_MIXED or latin + len(mixed) > 2 * foreign + (not mixed)
    return (mixed, whole) if is_latin else ([], [])
