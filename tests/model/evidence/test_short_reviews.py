from derev_model import Product
from tests.reviews import HONEST, codes, page

LISTING = Product(title="Steel Kettle with Rapid Boil, Cordless Base and Insulated Handle")
ADVERTS = [
    "Rapid boil and cordless base save effort.",
    "Insulated handle and steel body ensure safety.",
    "Cordless steel design with rapid heating.",
    "Insulated handle adds comfort to cordless pouring.",
]


def clustered(detector, texts, **settings):
    results = detector.analyze(page([*texts, *HONEST[:4]], **settings), LISTING).reviews
    return [result.id for result in results if "short_cluster" in codes(result)]


def test_one_liners_that_echo_the_listing_and_each_other_are_remarked(detector):
    assert clustered(detector, ADVERTS, spacing=3) == ["R0", "R1", "R2", "R3"]


def test_the_same_lines_years_apart_are_not(detector):
    assert not clustered(detector, ADVERTS, spacing=200)


def test_the_same_short_phrase_within_days_is_remarked(detector):
    assert len(clustered(detector, ["Best product ever, must buy it"] * 3, spacing=1)) == 3


def test_ordinary_short_praise_is_not(detector):
    praise = ["Great kettle, works well", "Love this kettle so much", "Nice kettle, good price"]
    assert not clustered(detector, praise, spacing=1)
