"""The table of the reviewers who appear under several products."""

from collections.abc import Generator, Iterable
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path

from pydantic_core import to_json

from derev_model.tables.sheet import Row
from derev_server.files.campaigns.database import database_of
from derev_server.files.columns import REVIEWERS

#: The columns that list several values, with what stands between those.
_LISTS = {"name": " | ", "campaigns": " ", "product_ids": " | "}
_LISTED = 30
_FIGURES = [column for column in REVIEWERS if column not in _LISTS]
_RESULTS = {"row": "BIGINT", "derev_verdict": "VARCHAR", "derev_campaigns": "VARCHAR"}
_TABLES = """
    CREATE TABLE several AS
    SELECT account AS reviewer, count(*) AS products
    FROM (SELECT DISTINCT account, product FROM traces) GROUP BY account HAVING products > 1;
    CREATE TABLE listings AS
    FROM traces JOIN several ON reviewer = account LEFT JOIN results USING (row);
    DROP TABLE traces;

    -- Of one review's verdicts under several variants, the harshest counts.
    CREATE TABLE postings AS
    SELECT reviewer, products, date, text_hash, triples, bool_or(is_bare_name) AS is_bare_name,
        max(rating) AS rating, bool_or(verified) AS verified,
        max(CASE derev_verdict WHEN 'suspicious' THEN 2 WHEN 'doubtful' THEN 1 END) AS concern
    FROM listings GROUP BY reviewer, products, date, text_hash, triples;

    CREATE TABLE figures AS
    SELECT reviewer, products, bool_or(is_bare_name) AS maybe_several_people, count(*) AS reviews,
        count(*) FILTER (concern = 2) AS suspicious, count(*) FILTER (concern = 1) AS doubtful,
        count(*) FILTER (NOT verified) AS unverified,
        count(*) FILTER (triples > 0) - count(DISTINCT text_hash) FILTER (triples > 0)
            AS repeated_texts,
        round(avg(rating), 2) AS average_rating, min(date) AS first_date, max(date) AS last_date
    FROM postings GROUP BY reviewer, products;

    CREATE TABLE lists AS
    SELECT DISTINCT reviewer, 'product_ids' AS listed, product AS value FROM listings;
    INSERT INTO lists SELECT DISTINCT reviewer, 'name', name FROM listings WHERE name <> '';
    INSERT INTO lists
    SELECT DISTINCT reviewer, 'campaigns', unnest(string_split(derev_campaigns, ' ')) FROM listings;
"""


def reviewer_rows(traces: Path, results: Iterable[Row]) -> Generator[Row]:
    """`results` has our columns for every row of the input, in order."""
    saved = traces.with_name("results.jsonl")
    with saved.open("wb") as file:
        for row, result in enumerate(results):
            if result["derev_campaigns"] or result["derev_verdict"] in ("suspicious", "doubtful"):
                file.write(to_json(result | {"row": row}) + b"\n")
    with database_of(traces) as database:
        database.view("results", saved, _RESULTS)
        database.run(_TABLES)
        rows = database.rows(f"""
            SELECT {", ".join(_FIGURES)}, listed, value FROM figures JOIN lists USING (reviewer)
            ORDER BY reviewer NOT IN (SELECT reviewer FROM lists WHERE listed = 'campaigns'),
                2 * suspicious + doubtful DESC, products DESC, reviewer, listed, value
        """)
        for figures, entries in groupby(rows, lambda row: row[:-2]):
            reviewer = dict.fromkeys(REVIEWERS) | dict(zip(_FIGURES, figures, strict=True))
            for column, values in groupby(entries, itemgetter(-2)):
                reviewer[column] = _LISTS[column].join(row[-1] for row in islice(values, _LISTED))
            yield reviewer
