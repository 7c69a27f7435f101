import json

import pytest

from derev_model import Detector, Page, Product, Review
from derev_model.folder.reading import DEFAULT_FOLDER, read_folder
from derev_model.text.preparing import prepare
from derev_training.data.corpus import Corpus, Row
from derev_training.data.language_sources import language_rows
from derev_training.data.written_samples import written_samples
from derev_training.evaluation.language_gate import Gate
from derev_training.folder.card import stored_report
from derev_training.folder.figure import Figure
from tests.reviews import codes

#: Model-written, and among no training samples.
CHATBOT = {
    "de": "Ich bin rundum begeistert von diesem Wasserkocher. Die Verarbeitung wirkt hochwertig, "
    "die Bedienung ist intuitiv und das schlichte Design überzeugt auf ganzer Linie. Wer ein "
    "zuverlässiges Gerät für den Alltag sucht, ist hier genau richtig. Klare Empfehlung!",
    "es": "Este hervidor superó mis expectativas. Su diseño compacto resulta ideal para el uso "
    "diario, calienta el agua en pocos minutos y el mango ofrece un agarre cómodo y seguro. Sin "
    "duda, una excelente opción para quienes buscan calidad y practicidad.",
    "ja": "シンプルなデザインながら、使い勝手の良さが魅力の一台です。"
    "お湯が沸くのも早く、忙しい朝にも重宝しています。一方で、コードがやや短い点は気になりましたが、"
    "全体として満足度は高く、一人暮らしの方にもおすすめです。",
}


@pytest.mark.parametrize(
    ("marked", "caught", "passes"),
    [(0.01, 0.6, True), (0.011, 0.9, False), (0, 0.59, False), (None, 0.9, False)],
)
def test_the_gate_needs_both_figures(marked, caught, passes):
    figures = (Figure(name="", count=100, value=value) for value in (marked, caught))
    assert Gate(*figures).is_passed == passes


@pytest.mark.parametrize("language", CHATBOT)
def test_a_shipped_language_passed_its_gate_and_judges_machine_text_alone(language):
    figures, *_ = stored_report(read_folder().part(f"machine-{language}")).values()
    assert Gate(*figures[:2]).is_passed
    (result,) = Detector.load().analyze([Review(text=CHATBOT[language])]).reviews
    assert (result.language, result.machine_written, result.score) == (language, True, None)
    assert "not_english" in codes(result)


def test_the_default_model_is_under_25_mb():
    assert sum(path.stat().st_size for path in DEFAULT_FOLDER.iterdir()) < 25_000_000


@pytest.mark.parametrize("language", ["de", "es", "fr", "it", "ja", "pt"])
def test_500_distinct_samples_are_kept_in_each_language(language):
    texts = set(written_samples(language).texts)
    assert len(texts) >= 500
    assert {prepare(text).language for text in sorted(texts)[::25]} == {language}


def test_nothing_is_fitted_on_restricted_rows_or_on_a_subject_without_human_text():
    public = [Row(Review(text="x"), label=0, group=group) for group in ("hotels", "depinto2020")]
    rows = language_rows(Corpus(public, []), "it", unpaired_weight=0).rows
    assert {row.group for row in rows if row.weight} == {"hotels"}


def test_three_in_four_saved_pages_of_eight_reviews_get_a_grade(samples):
    saved = [json.loads(path.read_text("utf-8")) for path in (samples / "pages").glob("*.json")]
    pages = [
        Page(
            reviews=[
                Review(text=one["text"] or "", rating=one["rating"]) for one in page["reviews"]
            ],
            product=Product(rating_count=page["rating_count"]),
        )
        for page in saved
        if len(page.get("reviews") or ()) >= 8 and "amazon.com/" not in page["url"]
    ]
    graded = [one.summary.grade is not None for one in Detector.load().analyze_many(pages)]
    assert len(graded) >= 10
    assert sum(graded) >= 0.75 * len(graded)


def test_no_foreign_review_from_before_chatbots_is_marked_on_a_saved_page(samples):
    saved = [json.loads(path.read_text("utf-8")) for path in (samples / "pages").glob("*.json")]
    old = [one for page in saved for one in page["reviews"] if (one["date"] or "9") < "2022-11"]
    results = Detector.load().analyze(Review(text=one["text"] or "") for one in old).reviews
    marks = [one.machine_written for one in results if one.language != "en"]
    assert marks.count(False) >= 10
    assert True not in marks
