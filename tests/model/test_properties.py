"""What must hold of any page."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from derev_model import Product, Review
from derev_model.tables import read_table
from tests.reviews import CHATBOT, GUSHING, HONEST, day

HARSHNESS = {"not_scored": 0, "no_signs": 0, "doubtful": 1, "suspicious": 2}
TEXTS = [*HONEST, *CHATBOT, GUSHING, "Great", "The seller tried to bribe me."]
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def reviews(texts):
    return st.builds(
        Review,
        text=texts,
        id=st.none() | st.sampled_from(["1", "2", "R1", "R2", "R3"]),
        author=st.sampled_from([None, "Amazon Customer", "buyer"]),
        rating=st.sampled_from([1, 5]),
        date=st.none() | st.integers(0, 60).map(day),
        verified=st.none() | st.booleans(),
    )


@quick
@given(
    st.lists(
        reviews(st.lists(st.sampled_from(TEXTS), min_size=1, max_size=2).map(" ".join)), max_size=30
    ),
    st.data(),
)
def test_the_order_of_the_reviews_changes_no_result(detector, page, data):
    order = data.draw(st.permutations(range(len(page))))
    product = Product(title="Wireless earbuds with case", average_rating=4.5, rating_count=40)
    given_so, shuffled = (
        detector.analyze(one, product) for one in (page, [page[at] for at in order])
    )

    def results(analysis):
        return [result.model_dump(exclude={"repeat"}) for result in analysis.reviews]

    assert given_so.summary == shuffled.summary
    assert [results(given_so)[at] for at in order] == results(shuffled)


def verdicts_by_purchase(detector, page):
    first, *others = page
    return [
        HARSHNESS[
            detector.analyze([first.model_copy(update={"verified": verified}), *others])
            .reviews[0]
            .verdict
        ]
        for verified in (True, None, False)
    ]


@quick
@given(
    st.lists(
        reviews(st.sampled_from(TEXTS)), min_size=1, max_size=12, unique_by=lambda one: one.text
    )
)
def test_a_confirmed_purchase_is_never_judged_more_harshly(detector, page):
    found = verdicts_by_purchase(detector, page)
    assert found == sorted(found)


def test_shuffling_a_long_real_history_changes_nothing(detector, samples):
    table = read_table(samples / "data" / "recent.csv.gz")
    rows = zip(table.reviews, table.product_ids, strict=True)
    history = [review for review, product in rows if product == "B0D3X39378"]
    shuffled = random.Random(0).sample(history, len(history))
    before, after = detector.analyze(history), detector.analyze(shuffled)
    assert before.summary == after.summary
    assert before.summary.grade in "DF"
    assert {one.id: one for one in before.reviews} == {one.id: one for one in after.reviews}
