from math import isnan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derev_model import Review
from derev_model.features.cues import cluster, nickname, unverified
from tests.reviews import day

quick = settings(max_examples=100, derandomize=True, deadline=None)


def test_a_vine_review_is_never_an_unknown_purchase():
    assert unverified(Review(text="", verified=False)) == 1
    assert unverified(Review(text="", verified=True)) == 0
    assert isnan(unverified(Review(text="", verified=False, vine=True)))
    assert isnan(unverified(Review(text="")))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Amazon Customer", 1),
        ("reader_77", 1),
        ("First Last", 0),
        ("\u0418\u043c\u044f \u0424\u0430\u043c\u0438\u043b\u0438\u044f", 0),
        ("\u59d3\u540d", np.nan),
        (" ", np.nan),
        (None, np.nan),
    ],
)
def test_a_nickname_is_told_by_shape_and_not_by_script(name, expected):
    np.testing.assert_equal(nickname(name), expected)


@quick
@given(st.lists(st.tuples(st.none() | st.integers(0, 30), st.sampled_from(["a", "b", None]))))
def test_a_cluster_is_another_review_of_the_product_within_two_days(rows):
    reviews = [Review(text="", date=None if offset is None else day(offset)) for offset, _ in rows]
    dated = [(at, *row) for at, row in enumerate(rows) if None not in row]
    expected = np.full(len(rows), np.nan)
    for at, offset, product in dated:
        expected[at] = any(o != at and p == product and abs(d - offset) <= 2 for o, d, p in dated)
    np.testing.assert_equal(cluster(reviews, [product for _, product in rows], 2), expected)
