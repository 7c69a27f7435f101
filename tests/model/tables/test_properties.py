import datetime
import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from derev_model import DerevError
from derev_model.tables.layout import Layout, Unread
from derev_model.tables.synonyms import FIELDS

quick = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
awkward = st.sampled_from([*'",;\t\n\r\\|= ', "é", "😀", "NA", "word"])
texts = st.lists(awkward | st.characters(exclude_categories=["Cc", "Cs"]), max_size=12).map("".join)
reviews = st.lists(st.tuples(texts, st.integers(1, 5)), min_size=1, max_size=8)
keys = st.sampled_from(["text", "reviews", "product", "asin", "rating", "date", "data", "0", "id"])
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=12,
)


def seen(table):
    return [(review.text, review.rating) for review in table.reviews]


@quick
@given(reviews, st.sampled_from(",;\t"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_text_comes_back_from_csv(read, as_csv, rows, delimiter, encoding):
    content = as_csv([("text", "rating"), *rows], delimiter=delimiter)
    assert seen(read(content.encode(encoding))) == rows


@quick
@given(reviews, st.booleans())
def test_any_text_comes_back_from_json_lines(read, rows, escaped):
    records = ({"text": text, "rating": rating} for text, rating in rows)
    assert seen(read("\n".join(json.dumps(one, ensure_ascii=escaped) for one in records))) == rows


@quick
@given(st.binary(max_size=60) | texts.map("text,rating,date\n".__add__) | values.map(json.dumps))
def test_any_file_gives_reviews_or_one_line(read, content):
    try:
        table = read(content)
    except DerevError as error:
        assert "\n" not in str(error)
    else:
        assert len(table.reviews) == len(table.product_ids) == len(table.rows) > 0


@quick
@given(st.dictionaries(st.sampled_from(FIELDS), values | st.text("0123456789-/., e:", max_size=14)))
def test_any_cells_make_a_valid_review_and_product(row):
    layout = Layout({name: name for name in row})
    picked = layout.pick(row)
    assert layout.review(picked, Unread()).text == picked.get("text", "")
    assert layout.product("P", [picked]).id == "P"


@quick
@given(st.dates(datetime.date(1995, 1, 1), datetime.date(2080, 1, 1)), st.booleans())
def test_a_date_comes_back_from_any_style(date, day_first):
    styles = ["%Y-%m-%d", "%B %d, %Y", "%d %b %Y", "%d/%m/%y" if day_first else "%m-%d-%Y"]
    layout = Layout({}, day_first)
    assert {layout.value("date", date.strftime(style)) for style in styles} == {date}
