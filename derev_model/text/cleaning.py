"""Removes what must not move a verdict: case, markup, accents and typographic variants."""

import html
import re
import unicodedata
from functools import lru_cache

# One leading character class lets the engine skip plain text at full speed.
_SPECIAL = re.compile(
    r"""[^\t-\r -%'-;=-Z\\-_a-~]
        (?: (?<=&) lt; br \s{0,9} /? &gt;
          | (?<=&) (?:amp;){0,3} \#?[a-z0-9]{1,10} ;
          | (?<=<) /? (?:br|p|div|span|b|i|em|strong|a) (?:\s[^<>=]{0,20}=[^<>]{0,300})? \s{0,9} /?>
          | (?<=\[) \[ (?:videoid|asin): [^\]]{0,300} \]\]
          | (?<![&<\[])
        )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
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
    if len(special) > 1:
        if special[0] != "&" or special.lower().startswith("&lt;br"):
            return " "
        entity = re.sub("^&(?:amp;)+(?=.)", "&", special.lower())
        return "".join(map(_plain, html.unescape(entity)))
    if special.isspace():
        return " "
    if special in _TYPOGRAPHY:
        return _TYPOGRAPHY[special]
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", special).casefold())
    return "".join(part for part in parts if unicodedata.category(part) not in _INVISIBLE)


def clean(text: str) -> str:
    return _SPECIAL.sub(lambda match: _plain(match[0]), text).lower()


def origins(text: str) -> list[tuple[int, int]]:
    """For each character of `clean(text)`, the start and end of what it came from."""
    spans: list[tuple[int, int]] = []
    done = 0
    for match in _SPECIAL.finditer(text):
        spans += zip(range(done, match.start()), range(done + 1, match.start() + 1), strict=True)
        spans += [match.span()] * len(_plain(match[0]))
        done = match.end()
    spans += zip(range(done, len(text)), range(done + 1, len(text) + 1), strict=True)
    return spans
