"""From the traces of all reviews to the signs on some."""

from collections.abc import Iterator
from pathlib import Path

from derev_server.files.campaigns.database import database_of
from derev_server.files.campaigns.groups import find_groups
from derev_server.files.campaigns.signs import Sign
from derev_server.files.campaigns.texts import find_texts


def search(traces: Path, count: int) -> Iterator[tuple[str, int, Sign]]:
    """Each sign with its review's product and row, in no order. `count` is that of the traces."""
    with database_of(traces) as database:
        find_texts(database, count)
        find_groups(database)
        for product, row, *sign in database.rows(f"""
            SELECT product, row, {", ".join(Sign._fields)}
            FROM (FROM text_signs UNION ALL FROM group_signs)
        """):
            yield product, row, Sign(*sign)
