"""What a file leaves open, as a question that a page can put to the user."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from derev_model.errors import DerevError


@dataclass(frozen=True)
class Choice:
    """One answer, and the `Options` that give it."""

    label: str
    columns: Mapping[str, str] = field(default_factory=dict)
    day_first: bool | None = None


class Ambiguous(DerevError):
    """The message names the command's options. `question` and `choices` name none."""

    def __init__(self, message: str, question: str = "", choices: Sequence[Choice] = ()) -> None:
        super().__init__(message)
        self.question, self.choices = question, list(choices)
