import random

import pytest

from derev_model import Review
from tests.reviews import HONEST, codes, day, page

ORIGINAL = (
    "The kettle came on a Tuesday and my whole family has used it every morning since, "
    "for tea, for noodles and for the baby's bottles, without one problem."
)
REWORDED = (
    "This kettle came on a Monday and my entire family has used it each morning since, "
    "for coffee, for noodles and for the baby's bottles, without any problem!"
)
FRENCH = (
    "Cette bouilloire chauffe tr\u00e8s vite et toute ma famille s'en sert chaque matin "
    "pour le th\u00e9 sans le moindre souci depuis des mois"
)
JAPANESE = (
    "\u3053\u306e\u30b1\u30c8\u30eb\u306f\u3068\u3066\u3082\u65e9\u304f\u304a\u6e6f\u304c\u6cb8"
    "\u304f\u306e\u3067\u6bce\u671d\u5bb6\u65cf\u307f\u3093\u306a\u3067\u4f7f\u3063\u3066\u3044"
    "\u307e\u3059\u304c\u4eca\u307e\u3067\u4e00\u5ea6\u3082\u554f\u984c\u304c\u3042\u308a\u307e"
)


@pytest.mark.parametrize(
    "copies", [[ORIGINAL, REWORDED, ORIGINAL.upper()], [FRENCH] * 3, [JAPANESE] * 3]
)
def test_copies_by_different_people_are_suspicious_in_any_language(detector, copies):
    results = detector.analyze(page([*copies, *HONEST[:5]], spacing=9)).reviews
    assert [result.verdict for result in results[:3]] == ["suspicious"] * 3
    assert [result.duplicate_group for result in results] == [1, 1, 1, *[None] * 5]


def test_a_much_earlier_review_is_not_blamed_for_being_copied(detector):
    first, second = detector.analyze(page([HONEST[7]] * 2, spacing=400)).reviews
    assert (first.verdict, codes(first)[0]) == ("no_signs", "copied_later")
    assert second.verdict == "suspicious"


def test_works_great_is_no_copy(detector):
    analysis = detector.analyze(page(["Works great", "Works great!", "works great"]))
    assert {result.verdict for result in analysis.reviews} == {"not_scored"}
    assert analysis.summary.read == 3


@pytest.mark.parametrize(
    "twice",
    [
        [{"id": "R1"}, {"id": "R1"}],
        [{"author": "buyer", "date": day(0)}] * 2,
        [{}, {}],
    ],
)
def test_a_review_given_twice_counts_once_and_is_no_copy(detector, twice):
    analysis = detector.analyze([Review(text=ORIGINAL, **fields) for fields in twice])
    assert [result.duplicate_group for result in analysis.reviews] == [None, None]
    assert analysis.summary.read == 1


@pytest.mark.parametrize("ids", ["R{}", "{}"])
@pytest.mark.parametrize(
    ("author", "spacing"), [("Amazon Customer", 0), ("Sarah", 0), ("Sarah", 3)]
)
def test_different_ids_are_different_reviews_whatever_the_name(detector, ids, author, spacing):
    reviews = page([ORIGINAL] * 9 + HONEST[:3], spacing, author=author)
    reviews = [one.model_copy(update={"id": ids.format(at)}) for at, one in enumerate(reviews)]
    summary = detector.analyze(reviews).summary
    assert (summary.read, summary.suspicious, summary.grade) == (12, 9, "F")


@pytest.mark.parametrize("numbered", [False, True])
def test_a_page_saved_several_times_counts_once_and_says_so(detector, numbered):
    once = page([*HONEST[:6], "Great", "Great", "Works"], spacing=0, id=None, author=None)
    ids = [str(number) if numbered else None for number in range(36)]
    saved = [one.model_copy(update={"id": id_}) for one, id_ in zip(once * 4, ids, strict=True)]
    analysis = detector.analyze(saved)
    assert (analysis.summary.read, analysis.summary.merged) == (9, 27)
    assert [result.repeat for result in analysis.reviews] == [False] * 9 + [True] * 27
    assert "merged" in codes(analysis.summary)


@pytest.mark.parametrize(
    "copies",
    [
        [{"rating": 1, "verified": False, "date": day(9)}],
        [{"rating": 1, "verified": False, "date": None}],
        [{"rating": 1, "verified": True, "date": day(0)}] * 5,
        [{"rating": 5, "verified": False, "date": day(9)}] * 3,
        [{"rating": 5, "verified": True, "date": day(1)}],
    ],
)
def test_neither_the_original_nor_the_product_is_blamed_for_a_later_or_hostile_copy(
    detector, copies
):
    planted = [Review(text=ORIGINAL, id=f"C{at}", **fields) for at, fields in enumerate(copies)]
    analysis = detector.analyze([*page([ORIGINAL, *HONEST]), *planted])
    assert (analysis.reviews[0].verdict, analysis.summary.grade) == ("no_signs", "A")
    assert {result.verdict for result in analysis.reviews[11:]} == {"suspicious"}


def test_a_copy_that_joins_two_honest_reviews_does_not_make_them_copies(detector):
    joined = Review(text=f"{HONEST[5]} {HONEST[7]}", rating=1, verified=False, date=day(500))
    results = detector.analyze([*page(HONEST), joined]).reviews
    assert {result.verdict for result in results[:10]} == {"no_signs"}


def test_many_unverified_copies_that_praise_count_against_the_product(detector):
    planted = [Review(text=ORIGINAL, id=f"C{at}", rating=5, verified=False) for at in range(6)]
    assert detector.analyze([*page([ORIGINAL, *HONEST[:3]]), *planted]).summary.grade in "DF"


def test_a_page_of_two_saved_twice_with_row_numbers_is_no_copy(detector):
    rows = enumerate([ORIGINAL, HONEST[7]] * 2)
    summary = detector.analyze(Review(text=text, id=str(number)) for number, text in rows).summary
    assert (summary.read, summary.suspicious) == (2, 0)


def test_a_buyer_may_repeat_themselves(detector):
    results = detector.analyze(page([ORIGINAL, REWORDED], author="buyer")).reviews
    assert [result.duplicate_group for result in results] == [None, None]


def test_finds_a_pair_and_a_crowd_of_copies_among_thousands(detector):
    chance, words = random.Random(0), " ".join(HONEST).split()
    texts = [" ".join(chance.choices(words, k=25)) for _ in range(2000)]
    texts = [ORIGINAL, *texts, *[FRENCH] * 300, REWORDED]
    groups = [r.duplicate_group for r in detector.analyze(page(texts, date=None)).reviews]
    assert groups == [2, *[None] * 2000, *[1] * 300, 2]
