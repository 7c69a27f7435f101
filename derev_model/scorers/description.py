"""Says in plain terms what kind of text an English review is, by what it holds and lacks."""

from collections.abc import Sequence


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PRAISE = _words(
    """amazing awesome beautiful best excellent fantastic good gorgeous great happy impressed
    incredible love loved loves nice outstanding perfect perfectly pleased satisfied superb
    wonderful"""
)
_DETAIL = _words(
    """two three four five six ten twice minute minutes hour hours day days daily night nights week
    weeks month months year years since ago after when while because used using wore worn washed
    tried tested installed took put use uses wear wearing fit fits size length wash clean cleans
    holds keeps charge charges taste tastes smell smells"""
)
_DRAWBACK = _words("but however although though except wish unfortunately issue problem cons not")
_URGING = _words("recommend recommended")
#: Words whose part in a flag a shopper can see for themselves.
PRAISING_WORDS = _PRAISE | _URGING | _words("absolutely definitely highly quality really super")


def description(tokens: Sequence[str]) -> str:
    """The form of the message that is true of these tokens."""
    words = set(tokens)
    if len(words & _PRAISE) < 2 or not words.isdisjoint(_DRAWBACK) or "n't" in words:
        return "wording"
    if words.isdisjoint(_DETAIL) and not any(map(str.isdigit, words)):
        return "general_praise"
    return "wording" if words.isdisjoint(_URGING) else "urging"
