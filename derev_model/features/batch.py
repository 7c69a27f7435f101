"""Several reviews as the classifiers see them."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from derev_model.arrays import Ints
from derev_model.features.cues import Cues
from derev_model.text.preparing import Prepared
from derev_model.text.tokens import Tokens

T = TypeVar("T")


@dataclass(frozen=True)
class Batch:
    tokens: Tokens
    cues: Cues
    #: The texts that the tokens were read from.
    texts: Sequence[Prepared]
    #: What was worked out from the tokens alone.
    _shared: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.tokens)

    def take(self, rows: Ints) -> "Batch":
        texts = [self.texts[row] for row in rows.tolist()]
        return Batch(self.tokens.take(rows), self.cues.take(rows), texts)

    def with_cues(self, cues: Cues) -> "Batch":
        return Batch(self.tokens, cues, self.texts, self._shared)

    def shared(self, name: Hashable, compute: Callable[[], T]) -> T:
        """Work out something once, though several classifiers ask for it."""
        if name not in self._shared:
            self._shared[name] = compute()
        found: T = self._shared[name]
        return found
