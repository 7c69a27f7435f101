"""The columns that we add to each row, and those of the summary."""

from pydantic_core import to_json

from derev_model.messages import catalogue
from derev_model.schema import Analysis, Reason, ReviewResult
from derev_model.tables.sheet import Row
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
}
_BETWEEN_REASONS = " | "


def result_line(row: int, product: str | None, result: ReviewResult) -> str:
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
    )
    return f"{numbered(row)}\t{to_json(values).decode()}"


def refused(code: str, message: str) -> ReviewResult:
    """The result of a row that cannot be given to the model."""
    return ReviewResult(
        id=None,
        verdict="not_scored",
        label=catalogue().labels["not_scored"],
        caveat=message,
        score=None,
        machine_written=None,
        machine_score=None,
        duplicate_group=None,
        reasons=[Reason(code=code, message=message)],
    )


def summary_row(product: str, title: str | None, analysis: Analysis) -> Row:
    groups = {result.duplicate_group for result in analysis.reviews} - {None}
    values = dict(analysis.summary) | {
        "product_id": product,
        "product_title": title,
        "duplicate_groups": len(groups),
        "reasons": [reason.message for reason in analysis.summary.reasons],
    }
    return {name: values[name] for name in SUMMARY}


def concern_key(summary: Row) -> str:
    """Sorts the worst first: by a grade below A, then by the share of flags."""
    flags = summary["suspicious"] + (summary["doubtful"] + summary["machine_written"]) / 2
    # The ten imagined clean reviews keep one flag in two from outranking thirty in a hundred.
    share = flags / (summary["read"] + 10)
    grade = {"F": 0, "D": 1, "C": 2, "B": 3}.get(summary["grade"], 4)
    size = numbered(10**11 - summary["read"])
    return f"{grade}{2 - share:.6f}{size}{to_json(summary['product_id']).decode()}"


def with_joined_reasons(summary: Row) -> Row:
    """A table has one cell for all of a product's reasons."""
    return summary | {"reasons": _BETWEEN_REASONS.join(summary["reasons"])}
