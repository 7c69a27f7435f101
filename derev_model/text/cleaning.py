"""Removes what must not move a verdict: the shop's labels, look-alike letters, case, markup, the
accents of Latin letters and typographic variants.
"""

import html
import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from operator import itemgetter

from derev_model.text.look_alikes import fold_look_alikes
from derev_model.text.shop_labels import blank_labels

#: The marks without which a word is another word: the vowel signs of the scripts of India and of
#: Thai and Lao, and the voicing marks of Japanese. Hebrew and Arabic are mostly written without.
NEEDED_MARKS = "\u3099\u309a" + "".join(
    mark for mark in map(chr, range(0x900, 0xF00)) if unicodedata.category(mark) in ("Mn", "Mc")
)
#: Letters before this one are Latin, or Greek, which drops its accents in capitals.
_FIRST_KEEPING_MARKS = "\u0400"

# One leading character class lets the engine skip plain text at full speed.
_SPECIAL = re.compile(
    rf"""[^\t-\r -%'-;=-Z\\-_a-~]
        (?i: (?<=&) lt; br \s{{0,9}} /? &gt;
          | (?<=&) (?:amp;){{0,3}} \#?[a-z0-9]{{1,10}} ;
          | (?<=<) /? (?:br|p|div|span|b|i|em|strong|a)
                   (?:\s[^<>=]{{0,20}}=[^<>]{{0,300}})? \s{{0,9}} /?>
          | (?<=\[) \[ (?:videoid|asin): [^\]]{{0,300}} \]\]
          | (?<![&<\[]) [{NEEDED_MARKS}\u0306\u0308\uff9e\uff9f]{{0,3}}
        )""",
    re.VERBOSE | re.ASCII,
)
_TYPOGRAPHY = {
    **dict.fromkeys("`\u00b4\u02bc\u2018\u2019\u201a\u201b\u2032", "'"),
    **dict.fromkeys("\u00ab\u00bb\u201c\u201d\u201e\u201f\u2033", '"'),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
    # Blank on screen, though Unicode files them as letters or symbols.
    **dict.fromkeys("\u115f\u1160\u3164\uffa0\u2800", ""),
    "\u0131": "i",
}
_INVISIBLE = {"Cc", "Cf", "Cs", "Mc", "Me", "Mn"}


@lru_cache(maxsize=8192)
def _plain(special: str) -> str:
    if special[0] in "&<[" and len(special) > 1:
        if special[0] != "&" or special.lower().startswith("&lt;br"):
            return " "
        entity = re.sub("^&(?:amp;)+(?=.)", "&", special.lower())
        return "".join(map(_plain, html.unescape(entity)))
    if special[0].isspace():
        return " "
    if special[0] in _TYPOGRAPHY:
        return _TYPOGRAPHY[special[0]]
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", special).casefold())
    if parts[0].isalpha() and parts[0] >= _FIRST_KEEPING_MARKS:
        return unicodedata.normalize("NFC", parts)
    return "".join(part for part in parts if unicodedata.category(part) not in _INVISIBLE)


def _unmasked(text: str) -> str:
    """Both steps keep each character's position."""
    return blank_labels(fold_look_alikes(text))


def clean(text: str) -> str:
    return _SPECIAL.sub(lambda match: _plain(match[0]), _unmasked(text)).lower()


def origins(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Where stretches of `clean(text)` came from in `text`."""
    # For each replacement: where it ends in the clean text, its length there, and its source.
    changes = [(0, 0, 0, 0)]
    for match in _SPECIAL.finditer(_unmasked(text)):
        clean_end, _, _, source_end = changes[-1]
        length = len(_plain(match[0]))
        changes.append((clean_end + match.start() - source_end + length, length, *match.span()))

    def source(at: int) -> tuple[int, int]:
        passed = bisect_right(changes, at, key=itemgetter(0))
        if passed < len(changes) and at >= changes[passed][0] - changes[passed][1]:
            return changes[passed][2:]
        clean_end, _, _, source_end = changes[passed - 1]
        return source_end + at - clean_end, source_end + at - clean_end + 1

    return [(source(start)[0], source(end - 1)[1]) for start, end in spans]
