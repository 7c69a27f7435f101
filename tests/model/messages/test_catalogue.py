import datetime
import tomllib
from pathlib import Path
from string import Formatter

import pytest

from derev_model import messages
from derev_model.evidence.kinds import Kind, Origin
from derev_model.messages import LANGUAGES, Message, catalogue


def flattened(table, path=()):
    for key, value in table.items():
        yield from (
            flattened(value, (*path, key)) if isinstance(value, dict) else [((*path, key), value)]
        )


def templates(language):
    files = (Path(messages.__file__).parent / language).glob("*.toml")
    return {
        key: value
        for file in files
        for key, value in flattened(tomllib.loads(file.read_text("utf-8")))
    }


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(str(template)) if name}


def test_every_kind_of_evidence_has_its_words():
    told = {key[:2] for key in templates("en")}
    of_the_product = (Kind.OTHER_ITEM, Kind.MACHINE_LIKE)
    for kind in Kind:
        assert kind in of_the_product or ("review", kind.code) in told
        assert (
            kind.origin in (Origin.REMARK, Origin.WORDING_DETAIL) or ("summary", kind.code) in told
        )


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"en"}))
def test_no_language_lacks_a_message_or_a_value(language):
    english, translated = templates("en"), templates(language)
    has_singular = bool(translated["format", "one"])
    assert {key for key in english if has_singular or key[-1] != "one" or key[0] == "format"} == {
        *translated
    }
    for key, template in translated.items():
        # A singular may spell its number out, or not.
        spelled = {"count"} if key[-1] == "one" else set()
        assert fields(template) - spelled == fields(english[key]) - spelled, key


@pytest.mark.parametrize("locale", [None, "", "en-GB", "xx", "../en"])
def test_english_serves_for_a_locale_that_is_missing_or_unknown(locale):
    assert catalogue(locale) is catalogue("en")


@pytest.mark.parametrize(
    ("last", "expected"), [(5, "on 5 March 2026"), (9, "between 5 March 2026 and 9 March 2026")]
)
def test_numbers_and_dates_are_written_out(last, expected):
    period = datetime.date(2026, 3, 5), datetime.date(2026, 3, last)
    message = Message("low_rating_wave", {"size": 1200, "period": period, "stars": 1.25})
    text = catalogue().text("summary", message)
    assert f"1,200 low ratings without a verified purchase came {expected}, with 1.2 stars" in text
