import json
import subprocess
import sys

import pytest

from derev_model import Page, Product, Review
from tests.reviews import CHATBOT, GUSHING, HONEST, codes, page, reason

DISGUISES = [
    str.upper,
    str.lower,
    lambda text: "  " + text.replace(" ", " \u00a0").replace(". ", ".\r\n"),
    lambda text: text.replace("'", "\u2019"),
    lambda text: text.replace("'", "&#39;").replace(". ", ".<br />"),
    lambda text: "\ufeff" + text.replace("e", "e\u200b"),
]


def scores(result):
    return result.verdict, result.score, result.machine_written, result.machine_score


@pytest.mark.parametrize("disguise", DISGUISES)
def test_case_spacing_and_typography_do_not_move_a_verdict(detector, disguise):
    texts = [*HONEST, *CHATBOT, GUSHING]
    plain, disguised = (detector.analyze(page(each)) for each in (texts, map(disguise, texts)))
    assert list(map(scores, plain.reviews)) == list(map(scores, disguised.reviews))


def test_the_author_s_name_does_not_move_a_score(detector):
    names = [None, "First Last", "xx_99", "\u59d3\u540d"]
    results = [detector.analyze([Review(text=GUSHING, author=name)]).reviews[0] for name in names]
    assert len(set(map(scores, results))) == 1


def test_gushing_is_suspicious_and_its_phrases_stand_where_they_say(detector):
    text = "\U0001f600 &quot;Wow&quot; " + GUSHING
    result = detector.analyze([Review(text=text, rating=5, verified=True)]).reviews[0]
    phrases = reason(result, "text_pattern").phrases
    assert result.verdict == "suspicious"
    assert phrases
    assert all(text[phrase.start : phrase.end] == phrase.text for phrase in phrases)


def test_removing_the_named_phrases_lowers_the_score(detector):
    def judged(text):
        return detector.analyze([Review(text=text, rating=5, verified=True)]).reviews[0]

    before = rest = GUSHING
    for phrase in reason(judged(before), "text_pattern").phrases:
        rest = rest.replace(phrase.text, "")
    assert judged(rest).score < judged(before).score


@pytest.mark.parametrize("fields", [{"rating": 1, "verified": False}, {"rating": 5, "vine": True}])
def test_wording_alone_never_makes_a_complaint_or_a_vine_review_suspicious(detector, fields):
    assert detector.analyze([Review(text=GUSHING, **fields)]).reviews[0].verdict != "suspicious"


def test_machine_text_is_a_finding_of_its_own(detector):
    results = detector.analyze(page([*CHATBOT, HONEST[7], HONEST[0][:60]])).reviews
    assert [result.machine_written for result in results] == [*[True] * 5, False, None]
    assert "suspicious" not in {result.verdict for result in results}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "too_short"),
        ("\U0001f44d" * 30, "too_short"),
        ("Good kettle, thanks", "too_short"),
        ("Der Wasserkocher ist wirklich gut und wurde sehr schnell geliefert", "not_english"),
        ("x" * 50_000, "too_short"),
    ],
)
def test_declines_to_score_and_says_why(detector, text, code):
    result = detector.analyze([Review(text=text)]).reviews[0]
    assert (scores(result), codes(result)) == (("not_scored", None, None, None), [code])


def test_many_pages_at_once_give_what_each_gives_alone(detector):
    pages = [Page(reviews=page([*HONEST[at:], *CHATBOT[:at]])) for at in range(11)] * 4
    assert detector.analyze_many(pages) == [detector.analyze(each.reviews) for each in pages]


def test_imports_nothing_from_serving_or_training():
    script = "import sys, derev_model as m; m.Detector.load(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"flask", "sklearn", "spacy", "duckdb", "derev_server", "derev_training"} & {*loaded}


@pytest.fixture
def saved(samples, detector):
    def analysis_of(name):
        content = json.loads((samples / "pages" / f"{name}.json").read_text("utf-8"))
        reviews = [Review(**review) for review in content["reviews"]]
        return reviews, detector.analyze(
            reviews, Product(title=content["product_title"], **content)
        )

    return analysis_of


def test_angry_owners_on_a_real_page_are_not_suspicious(saved):
    reviews, analysis = saved("com_reviews_2025_1")
    angry = [r.verdict for v, r in zip(reviews, analysis.reviews, strict=True) if v.rating == 1]
    assert len(angry) == 5
    assert "suspicious" not in angry


def test_advertising_one_liners_on_a_real_page_are_remarked(saved):
    assert sum("short_cluster" in codes(r) for r in saved("in_reviews_2025_1")[1].reviews) >= 3


def test_the_paddle_with_bought_reviews_fails(saved):
    assert saved("in_reviews_2025_1")[1].summary.grade in ("D", "F")


@pytest.mark.parametrize("name", ["com_product_2025_1", "com_product_2026_1", "com_product_2026_3"])
def test_keen_buyers_on_an_ordinary_page_are_not_suspicious(saved, name):
    summary = saved(name)[1].summary
    assert (summary.suspicious, summary.grade in ("A", "B")) == (0, True)


def test_a_real_reused_listing_is_noted(saved):
    assert "other_item" in codes(saved("es_product_2023_1")[1].summary)


def test_warming_up_changes_no_result(detector):
    reviews = page([*HONEST, *CHATBOT, GUSHING])
    before = detector.analyze(reviews)
    detector.warm_up()
    assert detector.analyze(reviews) == before
