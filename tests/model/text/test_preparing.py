# ruff: noqa: RUF001
import pytest

from derev_model import Detector, Review
from derev_model.text.preparing import prepare
from tests.reviews import CHATBOT, HONEST

CYRILLIC = str.maketrans("aeo", "аео")
GREEK = str.maketrans("oTIv", "οΤΙν")
GERMAN = "Der Wasserkocher ist leise und sehr schnell. Leider klemmt der Deckel, wenn er heiß ist."
PLAYER = (
    "Video Player is loading.Play VideoPlayMuteCurrent Time 0:00/Duration 0:11Loaded: 42.10%"
    "Audio Trackdefault, selectedFullscreenThis is a modal window.\n"
)
EDITS = {
    "Cyrillic": lambda text: text.translate(CYRILLIC),
    "Greek": lambda text: text.translate(GREEK),
    "Cyrillic with unseen marks": lambda text: "\u200b".join(text.translate(CYRILLIC)),
    "an emoji at the end": lambda text: text + "👍",
    "emoji throughout": lambda text: "⭐️ " + text.replace(". ", ".🔥 ").replace(", ", " ❤️, "),
    "symbols": lambda text: f"*** {text} ~~~ ^_^ :) $$$ !!!",
    "Spanish at the end": lambda text: text + " Me gusta mucho y lo recomiendo a todos.",
    "Dutch": lambda text: text + " Het is een goed product en we zijn er blij mee.",
    "exclamation marks": lambda text: text + "!!!",
    "Polish at the start": lambda text: "Bardzo dobry produkt, polecam. " + text,
    "Italian within": lambda text: text.replace(". ", ". Ottimo prodotto, lo consiglio. ", 1),
    "Japanese": lambda text: text + "とても良い商品です",
    "Russian": lambda text: text + " Очень хороший товар, всем советую.",
    "buttons": lambda text: text + "Read moreRead less",
    "a player": lambda text: PLAYER + text + "\n  Leer más ",
    "a notice": lambda text: "A mídia não pôde ser carregada. " + text,
    "a promotion": lambda text: "[This review was collected as part of a promotion.] " + text,
}


@pytest.fixture(scope="module")
def result_of():
    detector = Detector.load()
    return lambda text: detector.analyze([Review(text=text)]).reviews[0]


def reasons(result):
    return {reason.code: reason for reason in result.reasons}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
@pytest.mark.parametrize("text", [CHATBOT[0], HONEST[0], GERMAN], ids=["chatbot", "honest", "de"])
def test_an_edit_that_anyone_can_make_leaves_the_scorers_the_same_words(edit, text):
    plain, edited = prepare(text), prepare(edit(text))
    assert (edited.language, edited.read_tokens()) == (plain.language, plain.tokens)


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_edited_review_keeps_its_scores_and_its_phrases(result_of, edit):
    plain, edited = result_of(CHATBOT[0]), result_of(text := edit(CHATBOT[0]))
    assert (edited.score, edited.machine_score) == (plain.score, plain.machine_score)
    before, after = (reasons(one)["machine_written"].phrases for one in (plain, edited))
    assert all(text[one.start : one.end] == one.text for one in after)
    words = [
        [[t for t in prepare(p.text).tokens if t.isalpha()] for p in one] for one in (before, after)
    ]
    assert words[0] == words[1]


def test_a_sentence_about_bribes_is_set_aside_and_the_rest_is_judged(result_of):
    plain = result_of(CHATBOT[0])
    edited = result_of(
        f"{CHATBOT[0]} Other brands offer gift cards for reviews, this one earns them."
    )
    assert (edited.score, edited.machine_score) == (plain.score, plain.machine_score)


def test_scripts_mixed_within_words_are_a_sign_with_the_words_quoted(result_of):
    result = result_of(HONEST[0].translate(CYRILLIC))
    assert result.verdict == "doubtful"
    phrases = reasons(result)["mixed_scripts"].phrases
    assert len(phrases) == 3
    assert not any(phrase.text.isascii() for phrase in phrases)


@pytest.mark.parametrize(
    "text",
    [
        "A 10µF and a 47μF capacitor with a 2kΩ resistor, 10х20 mm, on a μSD adapter",
        "Sony α7 and Sony α6000 both take it",
        "Хороший соус, а мой iPhone все еще работает",
        "Πολύ καλό προϊόν, το Bluetooth δουλεύει και είναι γρήγορο",
        "このiPhoneケースはUSBケーブルも使えます",
    ],
)
def test_honest_uses_of_two_scripts_are_no_sign(result_of, text):
    assert "mixed_scripts" not in reasons(result_of(text))


def test_real_russian_is_not_folded():
    assert prepare("Хороший соус, а мой iPhone работает").tokens[:4] == [
        "хороший",
        "соус",
        ",",
        "а",
    ]


def test_a_disguised_copy_is_a_copy():
    texts = [CHATBOT[0], CHATBOT[0].translate(CYRILLIC) + " Muy buen producto, gracias."]
    reviews = [
        Review(text=text, id=f"R{at}X", author=f"Writer {at}") for at, text in enumerate(texts)
    ]
    assert [one.duplicate_group for one in Detector.load().analyze(reviews).reviews] == [1, 1]


def test_a_writers_own_words_are_no_label():
    for text in ("I cannot wait to read more", "Read more about it first."):
        assert " ".join(prepare(text).tokens).replace(" .", ".") == text.lower()


def test_a_shops_promotion_label_is_a_disclosed_incentive(result_of):
    (phrase,) = reasons(result_of(EDITS["a promotion"](HONEST[0])))["incentive_disclosed"].phrases
    assert phrase.text == "This review was collected as part of a promotion."


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("とても良いです", "too_short"),
        ("Muy bueno, gracias", "too_short"),
        (
            "毎朝使っていますが、音が静かでお湯もすぐに沸きます。ふたが少し固いのが残念です。",
            "not_english",
        ),
        ("Goed product, snelle levering en het werkt prima in onze keuken", "not_english"),
    ],
)
def test_too_short_comes_before_not_english(result_of, text, code):
    assert list(reasons(result_of(text))) == [code]
