from unittest.mock import Mock

import pytest

from derev_model import Review
from derev_model.evidence import claims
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
    "They tried to bribe me.",
    "A $30 gift card was offered in exchange for a 5 star review.",
    "Seller keeps messaging me to delete my review for $40.",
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
    "Paid with my credit card and got cash back for this five star kettle.",
    "They gave me a refund for this five star kettle when it arrived dented.",
    "Used my gift card and a voucher to get this 5 star blender.",
    "Other brands offer gift cards for reviews, this one earns them.",
    "They gave me a refund without asking for a review.",
    "They bribe the guard in chapter two.",
    "They should pay me to write a review of this junk.",
    "The company sent a refund when I left a review about the leak.",
    "Got free shipping and had to write a review.",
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


def test_a_text_of_many_claims_is_searched_for_one_quotation_only(detector, monkeypatch):
    monkeypatch.setattr(claims, "locate", locate := Mock(wraps=claims.locate))
    result = judged(detector, " ".join(REPORTS))
    assert reason(result, "seller_offer_reported").phrases[0].text in REPORTS[0]
    assert locate.call_count == 1


def grade_with(detector, reports, **fields):
    claims = page(reports, rating=1, id=None, author=None, **fields)
    return detector.analyze([*page(HONEST), *claims]).summary


def test_buyers_reports_count_against_the_product_and_have_a_label(detector):
    summary = grade_with(detector, REPORTS[:4])
    assert (summary.grade in "DF", codes(summary)[1]) == (True, "seller_offer_reported")
    assert judged(detector, REPORTS[0]).label == "Reports a reward offered for reviews"


def test_unverified_or_repeated_reports_count_for_little(detector):
    assert grade_with(detector, REPORTS, verified=False).grade == "A"
    assert grade_with(detector, ["Seller offered money for reviews."] * 3).grade in "AB"


@pytest.mark.parametrize(
    ("sentence", "code", "quoted"),
    [
        ("As an AI language model, I cannot use a kettle.", "chatbot_leftover", "As an AI"),
        ("Sure! Here's a positive review you can use:", "chatbot_leftover", "Here's a positive"),
        ("As a large language model, I have not used it.", "chatbot_leftover", "language model"),
        ("I'm sorry, but I can't write fake reviews.", "chatbot_leftover", "fake reviews"),
        ("Here is a short Amazon review for the kettle:", "chatbot_leftover", "Amazon review"),
        ("Okay, here's a casual review you can paste:", "chatbot_leftover", "you can paste"),
        ("Would you like me to make it more casual?", "chatbot_leftover", "make it more casual"),
        ("I hope this review meets your requirements!", "chatbot_leftover", "your requirements"),
        ("Here is a 5-star review for the kettle:", "chatbot_leftover", "5-star review"),
        ("Here's a revised version of your review:", "chatbot_leftover", "your review"),
        ("Sure! Here's a shorter version:", "chatbot_leftover", "shorter version"),
        ("Sure, here is a rephrased version.", "chatbot_leftover", "rephrased version"),
        ("Here's a revised version of the review:", "chatbot_leftover", "of the review"),
        ("I'm an AI and I cannot test kettles.", "chatbot_leftover", "an AI"),
        ("I have used it for [X weeks] now.", "chatbot_leftover", "[X weeks]"),
        ("I use the <product name> daily.", "chatbot_leftover", "<product name>"),
        ("Send a screenshot of your review to get a refund.", "reward_offered", "screenshot"),
        ("Write a review and we will send you a gift card.", "reward_offered", "gift card"),
        ("Get a full refund after your review.", "reward_offered", "refund"),
        ("Leave a 5 star review and get a $20 gift card.", "reward_offered", "gift card"),
        ("I love my [Product Name] so much.", "chatbot_leftover", "[Product Name]"),
        ("Let me know if you'd like a shorter version!", "chatbot_leftover", "shorter version"),
        ("\n## Design and build\nIt is steel.", "chatbot_leftover", "## Design and build"),
        (
            "Message us on WhatsApp for a full refund after your review",
            "reward_offered",
            "WhatsApp",
        ),
        (
            "Leave a 5 star review and email us to get a $10 gift card.",
            "reward_offered",
            "email us",
        ),
    ],
)
def test_a_leftover_or_an_offer_in_the_text_is_flagged_and_quoted(detector, sentence, code, quoted):
    reviews = page([f"{HONEST[0]} {sentence}", *HONEST[1:]])
    result = detector.analyze(reviews).reviews[0]
    assert result.verdict in ("doubtful", "suspicious")
    assert quoted in reason(result, code).phrases[0].text


@pytest.mark.parametrize(
    "sentence",
    [
        "Here's a quick review after two weeks: it works.",
        "As an AI assistant, Alexa is pretty good.",
        "As an AI model trainer I need a fast card.",
        "Of course, here is the updated review after 6 months.",
        "Here is a revised review after six months: the lid broke.",
        "Here's a revised review: they replaced it.",
        "Here's a positive review for once: it boils fast.",
        "Here is a five star review from a picky buyer: it works.",
        "Here's an honest Amazon review: it leaks.",
        "Of course, here's the real review: it is bad.",
        "Of course, here is the short version: it leaks.",
        "Sure, here is a cheaper version of the usual kettle, but it works.",
        "Here's a review you can use to decide: it leaks.",
        "I'm an AI and robotics student and this card is fast.",
        "I am an AI model trainer so I need memory.",
        "Would you like a shorter version of this dress? They have one.",
        "My #1 gripe is the lid, and # 2 is the cord.",
        "**Update:** still fine [sic], as an aid for my mother.",
        "The note said to message us on WhatsApp for a refund after your review.",
    ],
)
def test_people_s_own_words_are_no_leftover_and_no_offer(detector, sentence):
    assert not {"chatbot_leftover", "reward_offered"} & {*codes(judged(detector, sentence))}
