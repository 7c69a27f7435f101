"""The extension's own words, in each language."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import SOURCE, SUMMARY, launch
from tests.browser.kettle_reviews import REVIEWS
from tests.browser.scripted_server import ScriptedServer
from tests.browser.shopping import visit
from tests.browser.storefront import LISTING

LOCALES = ["en", "de", "fr", "es", "it", "pt_BR", "ja"]
CHROMIUM_LANGUAGES = Path("/usr/lib/chromium/locales")


def messages(locale):
    entries = json.loads((SOURCE / "_locales" / locale / "messages.json").read_bytes())
    return {name: entry["message"] for name, entry in entries.items()}


def names_in_use():
    files = [path for path in SOURCE.rglob("*") if path.suffix in (".js", ".html", ".json")]
    source = "".join(path.read_text("utf-8") for path in files if "_locales" not in path.parts)
    plain = re.findall(r'(?:words\(\s*"|data-words="|getMessage\("|__MSG_)([a-z_]*[a-z])', source)
    counted = re.findall(r'countWords\(\s*"(\w+)"', source)
    states = re.findall(r"(\w+):", re.search(r"FAULTS = \{(.*?)\}", source, re.DOTALL)[1])
    return {
        *plain,
        *(f"{name}_{form}" for name in counted for form in ("one", "other")),
        *(f"{state}_{part}" for state in states for part in ("title", "advice")),
    }


@pytest.mark.parametrize("locale", LOCALES)
def test_a_language_has_each_message_in_use_and_no_other(locale):
    english, translated = messages("en"), messages(locale)

    assert set(translated) == names_in_use()
    for name, message in translated.items():
        values = [set(re.findall(r"\{\w+\}", text)) for text in (message, english[name])]
        assert message and values[0] == values[1], name
    assert translated["locale"] == locale.replace("_", "-")
    assert len(translated["description"]) <= 132, "the most that Chrome's store takes"


@pytest.mark.parametrize(
    ("language", "locale", "coverage", "ratings", "earlier"),
    [
        ("fr", "fr", "2 lus et 1 analysé, sur 1\u202f284", "4,3 sur 5Ajustée3,9", "1 avis vu sur"),
        ("pt_BR", "pt-BR", "2 lidas e 1 analisada, de 1.284", "4,3 de 5Ajustada3,9", "Inclui 1"),
        ("ja", "ja", "評価1,284件のうち2件を読み取り", "4.3 / 5補正後3.9", "1件を含みます"),
        ("pl", "en", "2 read and 1 scored, of 1,284", "4.3 of 5Adjusted3.9", "on another page"),
    ],
    ids=["fr", "pt_BR", "ja", "no catalogue"],
)
def test_words_numbers_and_requests_follow_the_browser(
    playwright, require, extension_folder, language, locale, coverage, ratings, earlier
):
    require(
        (CHROMIUM_LANGUAGES / "fr.pak").exists(),
        "language tests need Chromium's translations (apt install chromium-l10n)",
    )
    with (
        ScriptedServer() as server,
        launch(playwright, extension_folder, language=language) as shopper,
    ):
        server.results = {REVIEWS[0].id: {"verdict": "not_scored"}}
        shopper.configure(port=server.port)
        visit(shopper, REVIEWS[:1])
        summary = visit(shopper, REVIEWS[1:2], LISTING).locator(SUMMARY)

        for words in (coverage, ratings, earlier):
            expect(summary).to_contain_text(words)
        expect(summary.locator(".frame")).to_have_attribute("lang", locale)
        assert {sent["locale"] for sent in shopper.sent} == {locale}
