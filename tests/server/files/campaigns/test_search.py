import csv
import random

import pytest

from tests.campaigns import ordinary, paste_campaign, row, text_for

FIRST_NAMES = "John Mike Sarah Chris Mary David Linda Bob Lisa Tom Anna Mark".split()  # noqa: SIM905
TEXT = text_for("shared")
JAPANESE = "この商品はとても使いやすくて毎朝のコーヒーが楽しみになりました"


@pytest.fixture
def found(score, save):
    """The campaigns of each of some rows. The ordinary rows beside them must get none."""

    def found(rows, among=180):
        scored = score(save(rows + ordinary(among))).rows
        assert not any(one["derev_campaigns"] for one in scored[len(rows) :])
        flagged = [one["derev_verdict"] for one in scored if one["derev_campaigns"]]
        assert set(flagged) <= {"suspicious", "doubtful"}
        return [one["derev_campaigns"] for one in scored[: len(rows)]]

    return found


def shared(texts, day=lambda at: at, author="Sam Roe {}"):
    return [row(author.format(at), at, day(at), text) for at, text in enumerate(texts)]


@pytest.mark.parametrize("among", [0, 180])
@pytest.mark.parametrize("own_text", [True, False])
def test_twelve_accounts_on_six_products_are_one_group(found, own_text, among):
    assert all("reviewers#1" in one for one in found(paste_campaign(own_text=own_text), among))


def test_a_group_is_found_though_some_of_its_reviews_share_a_day(found):
    chance = random.Random(1)
    rows = paste_campaign(day=lambda *_: chance.randrange(10))
    assert all("reviewers#1" in one for one in found(rows))


def test_a_large_group_does_not_hide_itself(found):
    chance = random.Random(0)
    rows = [
        row(f"Pat Doe {at}", product, chance.randrange(14), text_for((at, product)))
        for at in range(60)
        for product in range(4)
    ]
    assert found(rows, among=300) == ["reviewers#1"] * 240


def test_a_group_moves_the_grade_and_is_named_in_the_summary(score, save, folder):
    score(save(paste_campaign() + ordinary(30)), "--summary", "products.csv")
    for product in csv.DictReader((folder / "products.csv").read_text("utf-8-sig").splitlines()):
        assert (product["in_campaigns"], product["suspicious"]) == ("12", "12")
        assert product["grade"] in ("C", "D", "F")
        assert "other products" in product["reasons"]


@pytest.mark.parametrize(
    "texts",
    [
        [TEXT] * 6,
        [TEXT.replace(" ", f" Item{at} ", 1).upper() + "!" * at for at in range(6)],
        [JAPANESE] * 6,
    ],
    ids=["exact", "edited", "without spaces"],
)
@pytest.mark.parametrize("day", [lambda at: at, lambda _: 0], ids=["over days", "on one day"])
def test_one_text_by_six_accounts_on_six_products_is_found(found, texts, day):
    assert found(shared(texts, day)) == ["text#1"] * 6


def test_one_text_under_a_placeholder_name_is_found(found):
    assert found(shared([TEXT] * 6, author="Amazon Customer")) == ["text#1"] * 6


@pytest.mark.parametrize(
    "text",
    [
        "Great product, works as described",
        "The media could not be loaded. Great! [This review was collected as part of a promotion.]",
    ],
)
def test_a_stock_phrase_or_the_shops_own_words_are_not_a_repeated_text(found, text):
    assert not any(found(shared([text] * 6)))


@pytest.mark.parametrize(
    ("day", "copy"), [(90, {}), (1, {"verified": False}), (1, {"rating": 1})], ids=str
)
def test_an_original_is_not_blamed_for_its_copies(found, day, copy):
    copies = [one | copy for one in shared([TEXT] * 4, lambda at: day + at)]
    assert found([row("Honest Buyer", 5, 0, TEXT), *copies]) == ["", *["text#1"] * 4]


def test_one_account_that_keeps_pasting_its_text_is_found(found):
    assert found(shared([TEXT] * 5, lambda at: 40 * at, "Sam Roe")) == ["text#1"] * 5


@pytest.mark.parametrize("among", [0, 180])
def test_reviews_listed_under_every_variant_are_no_campaign(found, among):
    assert not any(found(paste_campaign(day=lambda account, _: account), among))


@pytest.mark.parametrize(
    "names", [FIRST_NAMES, ["Amazon Customer", "Kindle Customer", "Cliente Amazon", "Anonymous"]]
)
def test_names_that_many_people_share_are_no_group(found, names):
    assert not any(found(paste_campaign(names, own_text=False)))


def test_first_names_are_a_group_when_each_pastes_its_text(found):
    assert all("reviewers#1" in one for one in found(paste_campaign(FIRST_NAMES)))


def test_first_names_are_a_group_when_the_file_has_their_ids(score, save):
    rows = paste_campaign(FIRST_NAMES, own_text=False)
    scored = score(save([one | {"reviewer_id": f"ID{one['author']}7"} for one in rows])).rows
    assert {one["derev_campaigns"] for one in scored} == {"reviewers#1"}


def test_vine_reviewers_are_no_group(score, save):
    rows = [one | {"vine": True} for one in paste_campaign(own_text=False)]
    assert not any(one["derev_campaigns"] for one in score(save(rows)).rows)


def test_people_who_review_the_same_products_months_apart_are_no_group(found):
    assert not any(found(paste_campaign(own_text=False, day=lambda at, product: 30 * at + product)))


def test_busy_reviewers_who_meet_by_chance_are_no_group(found):
    chance = random.Random(0)
    rows = [
        row(f"Keen Reader {at}", product, chance.randrange(40), text_for((at, product)))
        for at in range(60)
        for product in chance.sample(range(20), 6)
    ]
    assert not any(found(rows, among=0))


def test_the_order_of_the_rows_changes_nothing(found):
    rows = paste_campaign() + shared([TEXT] * 6)
    assert found(rows) == found(rows[::-1])[::-1]
