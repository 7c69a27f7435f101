"""The papers' tokens: words, and blocks of punctuation such as `...` or `:-)`."""

import re
from collections.abc import Sequence
from functools import cache

from derev_model.schema import Phrase
from derev_model.text.cleaning import NEEDED_MARKS, clean, origins

#: What ordinary writing needs. Emoji and other symbols make tokens apart from these.
PUNCTUATION = (
    ".,;:!?'\"()/&%$+-\u00a1\u00bf\u00a3\u00a5\u20ac\u20b9\u00b0\u060c\u061f\u0964"
    "\u3001\u3002\u300c\u300d\u300e\u300f\u30fb"
)
_ORDINARY = re.escape(PUNCTUATION)
_THAI, _HIRAGANA, _KATAKANA = "\u0e01-\u0eff", "\u3041-\u309f", "\u30a1-\u30fa\u30fc-\u30ff"
_KANJI = "\u3005\u3400-\u9fff"
_UNSPACED = _THAI + _HIRAGANA + _KATAKANA + _KANJI
#: A full stop parts from exclamation marks, which were added to a finished sentence.
_NO_WORD = rf"'(?:s|m|d|re|ve|ll)\b|\.(?=!)|[{_ORDINARY}]+|[^\w\s{_ORDINARY}]+"
# Taking the space along, and trying a-z before all letters, halves the time.
_TOKEN = re.compile(rf" ?+(n't\b|[a-z\w]++|{_NO_WORD})")
_PAST_THE_ALPHABETS = "[\u0900-\u0eff\u3000-\u9fff]"


@cache
def _token_of_any_script() -> re.Pattern[str]:
    """Scripts that have no spaces are cut into pieces about as long as their words."""
    return re.compile(
        rf"n't\b|[{_KANJI}]{{1,2}}|[{_HIRAGANA}][{_HIRAGANA}\u30fc]*|[{_KATAKANA}]+|[{_THAI}]{{1,5}}"
        rf"|(?:[^\W{_UNSPACED}][{NEEDED_MARKS}]*)+|{_NO_WORD}"
    )


def is_word(token: str) -> bool:
    """Whether it is made of letters, and not punctuation or a number."""
    if token.isalpha() or token == "n't":
        return True
    return not token.isascii() and "".join(c for c in token if c not in NEEDED_MARKS).isalpha()


def split(cleaned: str) -> list[str]:
    """Contractions part as in the Penn Treebank, whose tags are used: do + n't, it + 's."""
    is_simple = cleaned.isascii() or not re.search(_PAST_THE_ALPHABETS, cleaned)
    return (_TOKEN if is_simple else _token_of_any_script()).findall(cleaned.replace("n't", " n't"))


def locate(text: str, tokens: Sequence[str], runs: Sequence[tuple[int, int]]) -> list[Phrase]:
    """Where runs of a text's tokens (first, one past the last) stand in the text as given."""
    if not runs:
        return []
    find = clean(text).index
    end = 0
    needed = tokens[: max(stop for _, stop in runs)]
    ends = [end := find(token, end) + len(token) for token in needed]
    spans = [(ends[first] - len(tokens[first]), ends[stop - 1]) for first, stop in runs]
    return [Phrase(start=a, end=b, text=text[a:b]) for a, b in origins(text, spans)]
