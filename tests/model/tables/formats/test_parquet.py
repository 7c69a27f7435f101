import gzip

import duckdb
import pytest

from derev_model import DerevError


@pytest.fixture
def parquet(tmp_path):
    duckdb.sql("""
        SELECT 'Boils fast' AS body, 4.0::DECIMAL(2, 1) AS stars, true AS verified,
            TIMESTAMPTZ '2024-03-14 23:00:00+00' AS date, {name: 'Ann'} AS profile
    """).write_parquet(str(tmp_path / "made.parquet"))
    return (tmp_path / "made.parquet").read_bytes()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_typed_columns_are_read_whatever_the_file_is_called(read, parquet, pack):
    review = read(pack(parquet), name="it's [1].parquet").reviews[0]
    assert (review.text, review.rating, review.verified) == ("Boils fast", 4, True)
    assert (str(review.date), review.author) == ("2024-03-14", "Ann")


def test_a_file_cut_short_is_refused(read, parquet):
    with pytest.raises(DerevError, match="Parquet file is cut short"):
        read(parquet[:-20])
