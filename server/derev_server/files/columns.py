"""The columns that we add to each row, and those of the tables of products and reviewers."""

from collections.abc import Iterable, Mapping, Sequence

from pydantic_core import to_json

from derev_model.schema import Analysis, Page, ReviewResult
from derev_model.tables.sheet import Row
from derev_server.files.campaigns.signs import Sign
from derev_server.files.sorting import numbered

# Each column with its type in Parquet.
ADDED = {
    "derev_verdict": "VARCHAR",
    "derev_score": "DOUBLE",
    "derev_machine_written": "BOOLEAN",
    "derev_machine_score": "DOUBLE",
    "derev_reasons": "VARCHAR",
    "derev_reason_codes": "VARCHAR",
    "derev_duplicate_group": "VARCHAR",
    "derev_product": "VARCHAR",
    "derev_repeat": "BOOLEAN",
    "derev_campaigns": "VARCHAR",
    "derev_language": "VARCHAR",
}
SUMMARY = {
    "product_id": "VARCHAR",
    "product_title": "VARCHAR",
    "grade": "VARCHAR",
    "read": "BIGINT",
    "scored": "BIGINT",
    "suspicious": "BIGINT",
    "doubtful": "BIGINT",
    "machine_written": "BIGINT",
    "duplicate_groups": "BIGINT",
    "rating_count": "BIGINT",
    "average_rating": "DOUBLE",
    "adjusted_rating": "DOUBLE",
    "reasons": "VARCHAR",
    "merged": "BIGINT",
    "in_campaigns": "BIGINT",
}
REVIEWERS = {
    "reviewer": "VARCHAR",
    "name": "VARCHAR",
    "products": "BIGINT",
    "reviews": "BIGINT",
    "campaigns": "VARCHAR",
    "suspicious": "BIGINT",
    "doubtful": "BIGINT",
    "unverified": "BIGINT",
    "repeated_texts": "BIGINT",
    "average_rating": "DOUBLE",
    "first_date": "DATE",
    "last_date": "DATE",
    "maybe_several_people": "BOOLEAN",
    "product_ids": "VARCHAR",
}
#: A product with fewer reviews is ranked after all others, since one flag would put it first.
FEWEST_RANKED = 5
_BETWEEN_REASONS = " | "


def result_line(row: int, product: str, result: ReviewResult, signs: Iterable[Sign]) -> str:
    """The values of ADDED, keyed by the row's number."""
    values = (
        result.verdict,
        result.score,
        result.machine_written,
        result.machine_score,
        _BETWEEN_REASONS.join([reason.message for reason in result.reasons]),
        " ".join([reason.code for reason in result.reasons]),
        # The analysis counts each product's groups from 1, and a file has many products.
        result.duplicate_group and f"{product}#{result.duplicate_group}",
        product,
        result.repeat,
        " ".join([sign.campaign for sign in signs]) or None,
        result.language,
    )
    return _line(row, values)


def refused_line(row: int, product: str, code: str, message: str) -> str:
    """As `result_line`, for a row that cannot be given to the model."""
    values = dict.fromkeys(ADDED) | {
        "derev_verdict": "not_scored",
        "derev_reasons": message,
        "derev_reason_codes": code,
        "derev_product": product,
    }
    return _line(row, list(values.values()))


def _line(row: int, values: Sequence[object]) -> str:
    return f"{numbered(row)}\t{to_json(values).decode()}"


def summary_row(name: str, page: Page, analysis: Analysis, signs: Mapping[int, object]) -> Row:
    """`signs` has the positions of the reviews that are part of a campaign."""
    groups = {result.duplicate_group for result in analysis.reviews} - {None}
    values = dict(analysis.summary) | {
        "product_id": name,
        "product_title": page.product and page.product.title,
        "duplicate_groups": len(groups),
        "reasons": [reason.message for reason in analysis.summary.reasons],
        "in_campaigns": sum(not analysis.reviews[at].repeat for at in signs),
    }
    return {column: values[column] for column in SUMMARY}


def concern_key(summary: Row) -> str:
    """Sorts the worst first: by a grade below A, then by the share of flags."""
    # The ten imagined clean reviews keep two flags in five from outranking thirty in a hundred.
    share = (summary["suspicious"] + summary["doubtful"] / 2) / (summary["read"] + 10)
    grade = {"F": 0, "D": 1, "C": 2, "B": 3}.get(summary["grade"], 4)
    tier = grade if summary["read"] >= FEWEST_RANKED else 5
    size = numbered(10**11 - summary["read"])
    return f"{tier}{2 - share:.6f}{size}{to_json(summary['product_id']).decode()}"


def with_joined_reasons(summary: Row) -> Row:
    """A table has one cell for all of a product's reasons."""
    return summary | {"reasons": _BETWEEN_REASONS.join(summary["reasons"])}
