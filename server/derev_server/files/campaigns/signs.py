"""What the comparison across products found on one review."""

from typing import NamedTuple

from derev_model.evidence.kinds import Evidence, Kind, Strength


class Sign(NamedTuple):
    """`kind` names a kind of evidence. The reviews of one campaign share its `number`."""

    kind: str
    number: int
    is_strong: bool
    writers: int
    products: int

    @property
    def is_group(self) -> bool:
        return Kind[self.kind] == Kind.REVIEWER_GROUP

    @property
    def campaign(self) -> str:
        return f"{'reviewers' if self.is_group else 'text'}#{self.number}"

    def evidence(self) -> Evidence:
        strength = Strength.STRONG if self.is_strong else Strength.WEAK
        return Evidence(Kind[self.kind], self.products, strength, values={"writers": self.writers})
