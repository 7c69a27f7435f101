"""The table of the reviewers who appear under several products."""

from collections.abc import Generator, Iterable
from pathlib import Path

from pydantic_core import to_json

from derev_model.tables.sheet import Row
from derev_server.files.campaigns.database import database_of
from derev_server.files.columns import REVIEWERS

_PRODUCTS_LISTED = 30
_RESULTS = {"row": "BIGINT", "derev_verdict": "VARCHAR", "derev_campaigns": "VARCHAR"}


def reviewer_rows(traces: Path, results: Iterable[Row]) -> Generator[Row]:
    """`results` has our columns for every row of the input, in order."""
    saved = traces.with_name("results.jsonl")
    with saved.open("wb") as file:
        for row, result in enumerate(results):
            if result["derev_campaigns"] or result["derev_verdict"] in ("suspicious", "doubtful"):
                file.write(to_json(result | {"row": row}) + b"\n")
    with database_of(traces) as database:
        database.view("results", saved, _RESULTS)
        for values in database.rows(f"""
            WITH listings AS (
                FROM traces LEFT JOIN results USING (row) WHERE account IN (
                    SELECT account FROM traces GROUP BY account HAVING min(product) < max(product)
                )
            ), by_posting AS (
                -- Of one review's verdicts under several variants, the harshest counts.
                SELECT account, max(name) AS name, bool_or(is_bare_name) AS is_bare_name,
                    min(date) AS date, max(rating) AS rating, bool_or(verified) AS verified,
                    max(text_hash) AS text_hash, max(triples) AS triples,
                    CASE WHEN bool_or(derev_verdict = 'suspicious') THEN 2
                        WHEN bool_or(derev_verdict = 'doubtful') THEN 1 END AS concern
                FROM listings GROUP BY account, posting
            )
            SELECT {", ".join(REVIEWERS)} FROM (
                SELECT account, account AS reviewer, nullif(max(name), '') AS name,
                    bool_or(is_bare_name) AS maybe_several_people, count(*) AS reviews,
                    count(*) FILTER (concern = 2) AS suspicious,
                    count(*) FILTER (concern = 1) AS doubtful,
                    count(*) FILTER (NOT verified) AS unverified,
                    count(*) FILTER (triples > 0) - count(DISTINCT text_hash) FILTER (triples > 0)
                        AS repeated_texts,
                    round(avg(rating), 2) AS average_rating,
                    min(date) AS first_date, max(date) AS last_date
                FROM by_posting GROUP BY account
            ) JOIN (
                SELECT account, count(*) AS products,
                    array_to_string(min(product, {_PRODUCTS_LISTED}), ' | ') AS product_ids
                FROM (SELECT DISTINCT account, product FROM listings) GROUP BY account
            ) USING (account) LEFT JOIN (
                SELECT account, array_to_string(min(campaign, {_PRODUCTS_LISTED}), ' ') AS campaigns
                FROM (
                    SELECT DISTINCT account, unnest(string_split(derev_campaigns, ' ')) AS campaign
                    FROM listings
                ) GROUP BY account
            ) USING (account)
            ORDER BY campaigns IS NULL, 2 * suspicious + doubtful DESC, products DESC, reviewer
        """):
            yield dict(zip(REVIEWERS, values, strict=True))
