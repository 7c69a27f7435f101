import re

import pytest

from derev_model import Review
from derev_model.scorers.description import description
from derev_model.text.preparing import prepare
from tests.reviews import CHATBOT, GUSHING


def phrases_of(detector, text):
    (result,) = detector.analyze([Review(text=text, rating=5, verified=True)]).reviews
    return [phrase.text for reason in result.reasons for phrase in reason.phrases]


@pytest.mark.parametrize("text", [GUSHING, *CHATBOT])
def test_a_phrase_is_a_whole_sentence(detector, text):
    phrases = phrases_of(detector, text)
    assert phrases
    assert set(phrases) <= set(re.split(r"[.!] ?", text))


def test_there_is_no_phrase_where_no_sentence_is_short_enough(detector):
    text = GUSHING.replace("!", ",").replace(".", ",")
    assert detector.analyze([Review(text=text, rating=5)]).reviews[0].verdict != "no_signs"
    assert phrases_of(detector, text) == []


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("Amazing product, great quality, I love it.", "general_praise"),
        ("Amazing and great after 3 weeks. I recommend it.", "urging"),
        ("I love this top. The length is perfect and it fits just right.", "wording"),
        ("Great and beautiful, but the lid sticks. Recommended.", "wording"),
        ("The seller was quick.", "wording"),
    ],
)
def test_a_description_is_given_only_where_it_is_true(text, form):
    assert description(prepare(text).tokens) == form
