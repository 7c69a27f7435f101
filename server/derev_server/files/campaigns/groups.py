"""Reviewers who meet on more products, within weeks, than chance allows.

Two reviewers meet when they review one product within `WINDOW_DAYS`, both or neither with a
complaint. Suppose that `a`'s reviews have `n` other reviews that near, and that `b` wrote `m` of
the file's `N` reviews, `k` of them in meetings with `a`. The reviews outside those meetings say how
busy `b` is, so chance gives `x = n (m - k + 1) / N` meetings, and `k` or more with a probability
below `x^k / k!`.
"""

from derev_server.files.campaigns.database import Database

WINDOW_DAYS = 21
_FEWEST_MEETINGS = 3
#: Two who meet often may share a household.
_FEWEST_MEMBERS = 3
#: How many of all the file's pairs of reviewers may be linked by chance: this number, or this
#: share of the links (Benjamini and Hochberg's rule), without which a large group hides itself.
_CHANCE_LINKS = 0.5
_CHANCE_SHARE = 0.01
#: Bounds that keep the work linear: how many later reviewers of a product each one is tried with,
#: and the products past which a name is no one person's.
_NEIGHBOURS = 15
_MOST_PRODUCTS = 1000


def find_groups(database: Database) -> None:
    """Make the table `group_signs`. Needs the tables of `find_texts`."""
    database.run(f"""
        -- Vine sends its reviewers the same products at the same time.
        -- A bare name counts as one person only where it also repeats its own text.
        CREATE TABLE dated AS
        SELECT row, traces.product, traces.date, traces.posting, is_critical,
            coalesce(writers.products > 1, false) AS is_pasted,
            CASE WHEN traces.account IS NULL THEN NULL
                WHEN NOT is_bare_name THEN hash(traces.account)
                WHEN is_pasted THEN hash(traces.account, family) END AS person
        FROM traces LEFT JOIN texts USING (row) LEFT JOIN writers USING (family, writer)
        WHERE traces.date IS NOT NULL AND NOT vine;

        CREATE TABLE people AS
        SELECT person, count(DISTINCT posting) AS postings, avg(near) * postings AS near
        FROM dated JOIN (
            SELECT product, date, sum(count(*)) OVER (
                PARTITION BY product ORDER BY date - DATE '2000-01-01'
                RANGE BETWEEN {WINDOW_DAYS} PRECEDING AND {WINDOW_DAYS} FOLLOWING
            ) - 1 AS near
            FROM dated GROUP BY product, date
        ) USING (product, date)
        WHERE person IN (
            SELECT person FROM dated GROUP BY person HAVING count(*) >= {_FEWEST_MEETINGS}
        )
        GROUP BY person
        HAVING least(postings, count(DISTINCT product)) >= {_FEWEST_MEETINGS}
            AND count(DISTINCT product) <= {_MOST_PRODUCTS};

        CREATE TABLE visits AS
        SELECT *, row_number() OVER (PARTITION BY place ORDER BY date, posting) AS turn
        FROM (
            SELECT person, hash(product, is_critical) AS place,
                min(date) AS date, arg_min(posting, (date, posting)) AS posting
            FROM dated SEMI JOIN people USING (person) GROUP BY ALL
        );

        CREATE TABLE tried AS
        SELECT least(a.person, b.person) AS one, greatest(a.person, b.person) AS other
        FROM (SELECT *, turn + range AS later FROM visits, range(1, {_NEIGHBOURS + 1})) AS a
        JOIN visits AS b ON b.place = a.place AND b.turn = a.later
        WHERE b.date - a.date <= {WINDOW_DAYS}
        GROUP BY ALL HAVING count(*) > 1;

        CREATE TABLE meetings AS
        WITH visited AS MATERIALIZED (FROM tried JOIN visits ON person = one)
        SELECT one, other, a.place, a.posting AS ones, b.posting AS others
        FROM visited AS a JOIN visits AS b ON b.person = other AND b.place = a.place
        WHERE abs(b.date - a.date) <= {WINDOW_DAYS};

        -- One review that is listed under several variants makes one meeting.
        CREATE TABLE chances AS
        SELECT one, other, met * ln(
            greatest(a.near * (b.postings - met + 1), b.near * (a.postings - met + 1)) / total
        ) - lgamma(met + 1) + ln(pairs) AS log_pairs_by_chance
        FROM (
            SELECT one, other, least(count(DISTINCT ones), count(DISTINCT others)) AS met
            FROM meetings GROUP BY ALL HAVING met >= {_FEWEST_MEETINGS}
        )
        JOIN people AS a ON a.person = one JOIN people AS b ON b.person = other,
        (SELECT count(DISTINCT posting) AS total FROM dated),
        (SELECT count(*) * (count(*) - 1) / 2 AS pairs FROM people);

        CREATE TABLE links AS
        SELECT one, other FROM chances WHERE log_pairs_by_chance <= (
            SELECT max(log_pairs_by_chance) FROM (
                FROM chances QUALIFY log_pairs_by_chance <= ln(greatest(
                    {_CHANCE_LINKS}, {_CHANCE_SHARE} * count(*) OVER (ORDER BY log_pairs_by_chance)
                ))
            )
        );

        -- One busy reviewer meets strangers who do not meet each other. In a group, they do.
        CREATE TABLE linked_once AS
        SELECT person FROM (SELECT unnest([one, other]) AS person FROM links)
        GROUP BY person HAVING count(*) = 1;
        DELETE FROM links WHERE one IN (FROM linked_once) OR other IN (FROM linked_once);
    """)
    database.connect("links", into="members")
    database.run(f"""
        CREATE TABLE group_signs AS
        WITH involved AS (
            SELECT dated.*, component FROM dated JOIN members ON node = person
            WHERE posting IN (
                SELECT unnest([ones, others]) FROM meetings SEMI JOIN links USING (one, other)
            )
        ), groups AS (
            SELECT component, count(DISTINCT person) AS writers,
                count(DISTINCT product) AS products,
                row_number() OVER (ORDER BY writers DESC, products DESC, component) AS number
            FROM involved GROUP BY component HAVING writers >= {_FEWEST_MEMBERS}
        )
        SELECT row, product, 'REVIEWER_GROUP' AS kind, number, is_pasted AS is_strong,
            writers, products
        FROM involved JOIN groups USING (component);
    """)
