import pytest

from derev_model import Review
from tests.reviews import HONEST, codes, page, reason

DISCLOSURES = [
    "I received this product free in exchange for my honest review.",
    "Disclaimer: got it at a discount in return for an unbiased opinion.",
    "The company sent me a free sample to review.",
    "This item was provided for review by the maker.",
    "I was offered this for free in exchange for a review.",
    "I received this product at no cost for my evaluation.",
]
REPORTS = [
    "The seller offered me a $20 gift card for a 5 star review.",
    "There was a card in the box offering a $15 Amazon gift card if I leave a five-star review.",
    "They emailed me offering a full refund to remove my review.",
    "The company keeps contacting me and promised money if I would change my rating.",
    "Beware, this seller pays for positive reviews.",
    "The seller tried to bribe me.",
    "It came with a note asking for a 5 star review in exchange for a $10 gift card.",
    "I did not like that they offered me a gift card for a good review.",
    "Don't trust the ratings: they offer a $25.00 voucher in exchange for 5 stars.",
    "Seller offered a refund if I delete my negative review, which I will not do.",
]
NEITHER = [
    "I did not receive this product for free in exchange for a review.",
    "I was not paid for this review and nobody offered me money for a review.",
    "Most of those reviewers got it free in exchange for a review.",
    "I got free shipping, and the reviews were right.",
    "It is a gift card, what is there to review? Five stars.",
    "They offered a refund or an exchange, so I give it four stars.",
    "I paid good money for this after reading the great reviews.",
    "It offers great value for money, so 5 stars from me.",
    "I would pay the money again to get such a five star kettle.",
    "They sent a free replacement so I am updating my review.",
]


def judged(detector, sentence, **fields):
    return detector.analyze([Review(text=f"{HONEST[0]} {sentence}", **fields)]).reviews[0]


@pytest.mark.parametrize("sentence", DISCLOSURES)
def test_a_disclosed_incentive_is_a_sign_with_its_words(detector, sentence):
    result = judged(detector, sentence)
    assert result.verdict in ("doubtful", "suspicious")
    assert reason(result, "incentive_disclosed").phrases[0].text in sentence


@pytest.mark.parametrize("sentence", REPORTS)
def test_whoever_reports_an_offer_is_a_witness(detector, sentence):
    result = judged(detector, sentence, verified=False, rating=5)
    assert codes(result) == ["seller_offer_reported", "unverified_purchase"]
    assert result.verdict == "no_signs"


@pytest.mark.parametrize("sentence", NEITHER)
def test_denials_and_ordinary_talk_of_money_are_neither(detector, sentence):
    assert not {"incentive_disclosed", "seller_offer_reported"} & {
        *codes(judged(detector, sentence))
    }


def test_vine_is_labelled_and_its_disclosure_is_not_held_against_it(detector):
    result = judged(detector, DISCLOSURES[0], vine=True, verified=False)
    assert "vine" in codes(result)
    assert not {"incentive_disclosed", "unverified_purchase"} & {*codes(result)}


def test_a_report_counts_against_the_product(detector):
    summary = detector.analyze(page([*HONEST[:9], REPORTS[0]])).summary
    assert summary.grade != "A"
    assert "seller_offer_reported" in codes(summary)
