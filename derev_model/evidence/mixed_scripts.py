"""Latin words with look-alike letters of another script in them, which hide a text from checks."""

from derev_model.evidence.kinds import Evidence, Kind, Strength
from derev_model.schema import Phrase
from derev_model.text.look_alikes import mixed_words

#: Units and models' names mix scripts honestly, but are short or stand alone. Someone with two
#: keyboards may slip once.
_FEWEST_LETTERS, _FEWEST_WORDS = 3, 2
_QUOTED = 3


def mixed_scripts(text: str) -> list[Evidence]:
    if not (mixed := mixed_words(text)):
        return []
    words = {text[a:b]: (a, b) for a, b in reversed(mixed) if b - a >= _FEWEST_LETTERS}
    if len(words) < _FEWEST_WORDS:
        return []
    phrases = [Phrase(start=a, end=b, text=text[a:b]) for a, b in sorted(words.values())[:_QUOTED]]
    return [Evidence(Kind.MIXED_SCRIPTS, len(words), Strength.WEAK, phrases)]
