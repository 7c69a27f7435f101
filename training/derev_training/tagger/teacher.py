"""spaCy's `en_core_web_sm`, given the same lower-cased tokens as its student."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from derev_model.errors import DerevError

if TYPE_CHECKING:
    from spacy.language import Language

TEACHER = "en_core_web_sm"


@dataclass(frozen=True)
class Annotations:
    """The teacher's answers, one entry a token."""

    tags: list[str]
    lemmas: list[str]


def load_teacher() -> "Language":
    import spacy

    try:
        return spacy.load(TEACHER, exclude=["parser", "ner"])
    except OSError as error:
        raise DerevError(
            f"spaCy's {TEACHER} is not installed. Run: python -m spacy download {TEACHER}"
        ) from error


def annotate(teacher: "Language", reviews: Iterable[list[str]]) -> Annotations:
    from spacy.tokens import Doc

    tags: list[str] = []
    lemmas: list[str] = []
    for doc in teacher.pipe((Doc(teacher.vocab, words=words) for words in reviews), batch_size=32):
        tags += [token.tag_ for token in doc]
        lemmas += [token.lemma_.lower() for token in doc]
    return Annotations(tags, lemmas)
