"""What a shopper reads in each language."""

import datetime
from string import Formatter

import pytest

from derev_model import Product, Review
from derev_model.messages import LANGUAGES, Message, catalogue
from derev_server.http.app import create_app
from tests.model.messages.test_catalogue import templates
from tests.reviews import HONEST, page, reason

TRANSLATED = sorted(set(LANGUAGES) - {"en"})
LISTING = Product(average_rating=4.3, rating_count=12840)


def march(day):
    return datetime.date(2026, 3, day)


def with_wave(first, last):
    """A history of praise, and twelve unverified complaints on one or two days of March."""
    history = page([f"Order {at}" for at in range(100)], spacing=10, rating=5)
    return history + [
        Review(text=f"Bad {at}", rating=1, verified=False, date=march(last if at % 2 else first))
        for at in range(12)
    ]


def told(analysis, code):
    return reason(analysis.summary, code).message


@pytest.mark.parametrize(
    ("locale", "label", "caveat"),
    [
        (
            "de",
            "Nicht beurteilt: zu kurz",
            "DeRev kann nicht sagen, ob diese Rezension echt ist oder nicht.",
        ),
        (
            "fr-CA",
            "Non analysé\xa0: trop court",
            "DeRev ne peut se prononcer ni dans un sens ni dans l'autre.",
        ),
        ("es-419", "Sin analizar: demasiado corta", "DeRev no puede decir si es auténtica o no."),
        ("IT", "Non analizzata: troppo breve", "DeRev non può dire se sia autentica oppure no."),
        (
            "pt_BR",
            "Não analisada: curta demais",
            "O DeRev não consegue dizer se é autêntica ou não.",
        ),
        ("ja", "分析対象外：短すぎます", "本物かどうか、DeRevには判断できません。"),  # noqa: RUF001
    ],
)
def test_a_label_and_its_caveat_follow_the_locale(detector, locale, label, caveat):
    (result,) = detector.analyze([Review(text="ok")], locale=locale).reviews
    assert (result.label, result.caveat) == (label, caveat)


@pytest.mark.parametrize(
    ("locale", "one", "two"),
    [
        ("de", "1 Rezension von 3 ist zu kurz", "2 von 3 Rezensionen sind zu kurz"),
        ("fr", "1 avis sur 3 est trop court ", "2 avis sur 3 sont trop courts "),
        ("es", "1 reseña de 3 es demasiado corta", "2 de 3 reseñas son demasiado cortas"),
        ("it", "1 recensione su 3 è troppo breve", "2 recensioni su 3 sono troppo brevi"),
        ("pt", "1 avaliação de 3 é curta demais", "2 de 3 avaliações são curtas demais"),
        ("ja", "3件中1件は、短すぎて", "3件中2件は、短すぎて"),
    ],
)
def test_words_agree_with_their_count(detector, locale, one, two):
    for texts, expected in ((["ok", *HONEST[:2]], one), (["ok", "fine", HONEST[0]], two)):
        assert told(detector.analyze(page(texts), locale=locale), "too_short").startswith(expected)


@pytest.mark.parametrize(
    ("locale", "expected"),
    [("fr", "0 avis sur 3 est trop court "), ("pt", "0 de 3 avaliações são curtas ")],
)
def test_zero_is_singular_in_french_only(locale, expected):
    message = Message("too_short", {"count": 0, "read": 3})
    assert catalogue(locale).text("summary", message).startswith(expected)


@pytest.mark.parametrize(
    ("locale", "stars", "ratings"),
    [
        ("de", "mit 4,5 Sternen gegenüber sonst 4,0.", " 12.840 Bewertungen"),
        ("fr", "de 4,5 sur 5 contre 4,0 pour le reste.", " 12\u202f840 évaluations"),
        ("es", "de 4,5 estrellas frente a 4,0 del resto.", " 12.840 valoraciones"),
        ("it", "di 4,5 stelle contro 4,0 del resto.", " 12.840 valutazioni"),
        ("pt", "de 4,5 de 5 estrelas, contra 4,0 do restante.", " 12.840 classificações"),
        ("ja", "星4.5で、それ以外は星4.0です。", "12,840件の評価"),
    ],
)
def test_decimals_and_thousands_have_the_marks_of_the_language(detector, locale, stars, ratings):
    free = [Review(text=HONEST[at], rating=4 + at, vine=True) for at in range(2)]
    assert told(detector.analyze(free + page(HONEST[2:]), locale=locale), "free_product").endswith(
        stars
    )
    message = Message("adjusted_rating", {"ratings": 12840}, "too_few_read")
    assert ratings in catalogue(locale).text("summary", message)


@pytest.mark.parametrize(
    ("locale", "period", "one_day"),
    [
        ("de", "zwischen dem 1. März 2026 und dem 11. März 2026", "am 8. März 2026"),
        ("fr", "entre le 1er mars 2026 et le 11 mars 2026", "le 8 mars 2026"),
        ("es", "entre el 1 de marzo de 2026 y el 11 de marzo de 2026", "el 8 de marzo de 2026"),
        ("it", "dal giorno 1º marzo 2026 al giorno 11 marzo 2026", "il giorno 8 marzo 2026"),
        ("pt", "entre 1º de março de 2026 e 11 de março de 2026", "em 8 de março de 2026"),
        ("ja", "2026年3月1日から2026年3月11日の間に", "2026年3月8日に"),
    ],
)
def test_dates_are_written_as_the_language_writes_them(detector, locale, period, one_day):
    for days, expected in (((1, 11), period), ((8, 8), one_day)):
        analysis = detector.analyze(with_wave(*days), LISTING, locale)
        assert expected in told(analysis, "low_rating_wave")
        assert expected in reason(analysis.reviews[-1], "low_rating_wave").message


@pytest.mark.parametrize(
    ("locale", "label", "wave"),
    [
        (
            "de",
            "Deutliche Warnzeichen",
            "Eine Welle von 12 schlechten Bewertungen ohne verifizierten Kauf ging am 1. März 2026 "
            "ein, im Schnitt mit 1,0 Sternen.",
        ),
        (
            "pt-BR",
            "Fortes sinais de alerta",
            "Uma onda de 12 classificações baixas sem compra verificada chegou em 1º de março de "
            "2026, com média de 1,0 de 5 estrelas.",
        ),
        (
            "ja",
            "注意すべき強い兆候あり",
            "2026年3月1日に、「Amazonで購入」の表示がない低評価が12件集中しました。"
            "平均は星1.0です。",
        ),
    ],
)
def test_the_server_answers_in_the_locale_of_the_request(detector, locale, label, wave):
    reviews = [review.model_dump(mode="json") for review in with_wave(1, 1)]
    client = create_app(detector).test_client()
    answer = client.post("/v1/analyze", json={"reviews": reviews, "locale": locale}).json
    assert answer["labels"]["suspicious"] == label
    assert wave in [one["message"] for one in answer["summary"]["reasons"]]


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_locale_changes_the_words_and_nothing_else(detector, language):
    reasons = {"reasons": {"__all__": {"message"}}}
    words = {"labels": True, "summary": reasons}
    words["reviews"] = {"__all__": {"label": True, "caveat": True, **reasons}}
    reviews = page([*HONEST, HONEST[0], "ok"])
    english, translated = (detector.analyze(reviews, LISTING, one) for one in ("en", language))
    assert translated != english
    assert translated.model_dump(exclude=words) == english.model_dump(exclude=words)


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_message_is_left_in_english_or_rounds_differently(language):
    def roundings(template):
        return {
            name: spec for _, name, spec, _ in Formatter().parse(template) if "." in (spec or "")
        }

    english = templates("en")
    for key, template in templates(language).items():
        if key[0] != "format":
            assert template != english[key], key
            assert roundings(template) == roundings(english[key]), key
