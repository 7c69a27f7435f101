"""Several reviews as the classifiers see them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from derev_model.arrays import Ints
from derev_model.features.cues import Cues
from derev_model.text.tokens import Tokens

T = TypeVar("T")


@dataclass(frozen=True)
class Batch:
    tokens: Tokens
    cues: Cues
    _shared: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.tokens)

    def take(self, rows: Ints) -> "Batch":
        return Batch(self.tokens.take(rows), self.cues.take(rows))

    def shared(self, name: Hashable, compute: Callable[[], T]) -> T:
        """Work out something once, though several classifiers ask for it."""
        if name not in self._shared:
            self._shared[name] = compute()
        return cast(T, self._shared[name])
