"""One text on several products."""

from math import log10

from derev_server.files.campaigns.database import Database

#: Word triples that a text needs for a match to be no coincidence. More rows need more.
_FEWEST_TRIPLES = 3
_TRIPLES_PER_DECADE = 1.75
#: Two texts are compared if they share one of this many pairs of neighbours in their sketches.
_BANDS = 6
_SHARED_SKETCH = 0.5
#: A writer who came this long before all others may be the one whom they copied.
_ORIGINAL_LEAD_DAYS = 30
#: Honest people repeat themselves on a few things, or on all the things of one order.
_OWN_TEXT_PRODUCTS = 4
_OWN_TEXT_DAYS = 3


def find_texts(database: Database, rows: int) -> None:
    """Make the tables `texts` (each row's family of near-copies) and `text_signs`."""
    needed = _FEWEST_TRIPLES + _TRIPLES_PER_DECADE * log10(rows)
    database.run(f"""
        CREATE VIEW sketches AS FROM sketched WHERE triples >= {needed};
        CREATE TABLE bands AS
        SELECT DISTINCT sketch_hash, hash(sketch[band], sketch[band + 1]) AS key
        FROM sketches, range(1, {_BANDS + 1}) AS bands(band) WHERE band < len(sketch);

        -- Each text is compared with the first of its band alone, which keeps the work linear.
        CREATE TABLE candidates AS
        SELECT DISTINCT sketch_hash AS one, other
        FROM bands JOIN (
            SELECT key, min(sketch_hash) AS other FROM bands GROUP BY key HAVING count(*) > 1
        ) USING (key) WHERE one <> other;

        CREATE TABLE compared AS
        SELECT DISTINCT sketch_hash, sketch FROM sketches
        WHERE sketch_hash IN (SELECT unnest([one, other]) FROM candidates);
        CREATE TABLE similar_texts AS
        SELECT one, other FROM candidates
        JOIN compared AS a ON a.sketch_hash = one JOIN compared AS b ON b.sketch_hash = other
        WHERE len(list_intersect(a.sketch, b.sketch))
            >= {_SHARED_SKETCH} * greatest(len(a.sketch), len(b.sketch));
        DROP TABLE bands; DROP TABLE candidates; DROP TABLE compared;
    """)
    database.connect("similar_texts", into="text_families")
    database.run(f"""
        -- A rival's one-star copy of praise is not of one campaign with that praise.
        CREATE TABLE texts AS
        SELECT row, product, account, date, posting, verified, triples,
            hash(coalesce(component, sketch_hash), is_critical) AS family,
            coalesce(account, date::VARCHAR, '') AS writer
        FROM traces LEFT JOIN text_families ON node = sketch_hash
        WHERE triples >= {needed};
        DELETE FROM texts WHERE family IN (
            SELECT family FROM texts GROUP BY family
            HAVING min(hash(product)) = max(hash(product)) OR min(posting) = max(posting)
        );

        CREATE TABLE writers AS
        SELECT family, writer, min(date) AS first, bool_and(verified) AS verified,
            least(count(DISTINCT product), count(DISTINCT posting)) AS products,
            count(DISTINCT date) AS days, bool_or(account IS NOT NULL) AS is_named
        FROM texts GROUP BY family, writer;

        CREATE TABLE families AS
        SELECT *, row_number() OVER (ORDER BY writers DESC, products DESC, family) AS number
        FROM (
            SELECT family, least(count(DISTINCT product), count(DISTINCT posting)) AS products,
                count(DISTINCT date) AS days, min(triples) AS triples
            FROM texts GROUP BY family
        ) JOIN (
            SELECT family, count(*) AS writers, count_if(is_named) AS named,
                count_if(verified IS NOT false) AS maybe_verified,
                min(first) FILTER (turn > 1) AS second
            FROM (
                SELECT *, row_number() OVER (PARTITION BY family ORDER BY first) AS turn
                FROM writers
            ) GROUP BY family
        ) USING (family);

        CREATE TABLE text_signs AS
        WITH judged AS (
            SELECT texts.row, texts.product, number, writers, named,
                families.products AS all_products, writers.products AS own_products,
                -- Two names on one day are mostly one account that was renamed between scrapes.
                (writers > 2 AND all_products > 2)
                    OR (writers > 1 AND families.days > 1 AND families.triples >= {2 * needed})
                    AS is_shared,
                coalesce(second - first > {_ORIGINAL_LEAD_DAYS}
                    OR (first <= second AND writers.verified AND maybe_verified = 1), false)
                    AS is_original,
                own_products >= {_OWN_TEXT_PRODUCTS} AND writers.days >= {_OWN_TEXT_DAYS} AS is_own
            FROM texts JOIN writers USING (family, writer) JOIN families USING (family)
        )
        SELECT row, product, 'TEXT_ACROSS_PRODUCTS' AS kind, number,
            named > 2 AND all_products > 2 AS is_strong, writers, all_products AS products
        FROM judged WHERE is_shared AND NOT is_original
        UNION ALL
        SELECT row, product, 'OWN_TEXT_ACROSS_PRODUCTS', number, false, 1, own_products
        FROM judged WHERE is_own AND (is_original OR NOT is_shared);
    """)
