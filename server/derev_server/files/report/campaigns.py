"""The campaigns among the reviews that a report shows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from derev_server.files.report.sections import ProductSection, ReportedReview


@dataclass(frozen=True)
class Campaign:
    """`members` has its reviews under their products' names."""

    name: str
    is_group: bool
    members: dict[str, list[ReportedReview]]

    @property
    def reviews(self) -> list[ReportedReview]:
        return [one for reviews in self.members.values() for one in reviews]


def campaigns_in(products: Sequence[ProductSection]) -> list[Campaign]:
    """Groups of reviewers first, and the largest of each kind first."""
    found: dict[tuple[bool, int], Campaign] = {}
    for product in products:
        for one in product.flagged:
            for sign in one.signs:
                new = Campaign(sign.campaign, sign.is_group, defaultdict(list))
                campaign = found.setdefault((not sign.is_group, sign.number), new)
                campaign.members[product.summary["product_id"]].append(one)
    return [found[key] for key in sorted(found)]
