import random
from itertools import pairwise

import duckdb

from derev_server.files.campaigns.database import Database


def test_each_node_of_a_long_chain_reaches_its_least():
    nodes = random.Random(0).sample(range(10, 500), 490)
    edges = [*pairwise(nodes), (3, 2)]
    database = Database(duckdb.connect())
    database.run(f"CREATE TABLE edges AS FROM (VALUES {str(edges)[1:-1]}) AS e(one, other)")
    database.connect("edges", into="reached")
    assert dict(database.rows("FROM reached")) == dict.fromkeys(nodes, 10) | {2: 2, 3: 2}
