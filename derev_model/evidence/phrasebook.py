"""What the rules look for in each language, from one data file a language.

A pattern is a regular expression over a text's cleaned tokens, joined by spaces. `<name>` stands
for an entry of the file's `terms`, and ` ~5 ` for up to five tokens. A language that is written
`unspaced` is matched without the spaces.

- `topic`: a text with none of these words is not searched at all.
- `report`, `solicitation`, `disclosure`, `leftover`: see `claims.py`.
- `denial`: undoes a claim, unless a `clause_start` stands between.
- `of_others`, `other_sellers`: the claim is about someone else.
- `own_gift`: tells "I was offered this free for my honest review" from a report of a bribe.
- `personal`, `everyday`: see `short_reviews.py`.
"""

import re
import tomllib
from functools import cache, cached_property
from pathlib import Path

from derev_model.text.cleaning import clean

_FOLDER = Path(__file__).with_name("phrasebooks")
RULED_LANGUAGES = frozenset(path.stem for path in _FOLDER.glob("*.toml"))
_TERM, _GAP = re.compile(r"<([a-z_]+)>"), re.compile(r" ?~(\d+) ")
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")


class Phrasebook:
    def __init__(self, path: Path) -> None:
        # Accents are cleaned from the file as they are from reviews. Escapes such as \S stay.
        text = _NOT_ASCII.sub(lambda match: clean(match[0]), path.read_text("utf-8"))
        self._entries = tomllib.loads(text)
        self.space = "" if self._entries.get("unspaced") else " "
        self._patterns: dict[str, re.Pattern[str]] = {}

    @cached_property
    def topic(self) -> frozenset[str]:
        return self._words("topic")

    @cached_property
    def personal(self) -> frozenset[str]:
        return self._words("personal")

    @cached_property
    def everyday(self) -> frozenset[str]:
        return self._words("everyday")

    def is_on_topic(self, tokens: list[str]) -> bool:
        if self.space:
            return not self.topic.isdisjoint(tokens)
        return any(map("".join(tokens).__contains__, self.topic))

    def pattern(self, name: str) -> re.Pattern[str]:
        """Compiled when first needed, as most pages need none."""
        if name not in self._patterns:
            entry = self._entries[name]
            source = self._spelled_out(entry if isinstance(entry, str) else "|".join(entry))
            edges = (r"(?<!\S)", r"(?!\w)") if self.space else ("", "")
            self._patterns[name] = re.compile(f"(?:{source})".join(edges))
        return self._patterns[name]

    def _spelled_out(self, source: str) -> str:
        def gap(match: re.Match[str]) -> str:
            if not self.space:
                return f".{{0,{2 * int(match[1])}}}?"
            return " " * match[0].startswith(" ") + rf"(?:\S+ ){{0,{match[1]}}}?"

        terms = self._entries["terms"]
        source = _GAP.sub(gap, source)
        return _TERM.sub(lambda match: f"(?:{self._spelled_out(terms[match[1]])})", source)

    def _words(self, name: str) -> frozenset[str]:
        return frozenset(self._entries[name].split())


def phrasebook(language: str | None) -> Phrasebook:
    """English serves for a language that has none, and for a text too short to tell."""
    return _opened(language if language in RULED_LANGUAGES else "en")


@cache
def _opened(language: str) -> Phrasebook:
    return Phrasebook(_FOLDER / f"{language}.toml")
