"""The catalogue of words. A reason is a code with values until it is worded here.

A language is a folder of TOML files, one for each topic. Their tables are the sections: `verdict`,
`review` and `summary`. An entry is a template, or a table of its forms. The forms `one` and
`other` are chosen by the value `count`. Numbers and dates are written as `format` says.
"""

import datetime
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from derev_model.schema import Phrase, Reason

_FOLDER = Path(__file__).parent
LANGUAGES = sorted(path.parent.name for path in _FOLDER.glob("*/format.toml"))


class Message(NamedTuple):
    code: str
    values: Mapping[str, object] = {}
    form: str | None = None
    phrases: Iterable[Phrase] = ()


class Catalogue(Formatter):
    def __init__(self, folder: Path) -> None:
        self._sections: dict[str, dict[str, Any]] = {}
        for path in sorted(folder.glob("*.toml")):
            for name, entries in tomllib.loads(path.read_text("utf-8")).items():
                self._sections.setdefault(name, {}).update(entries)
        self._format = self._sections["format"]
        self._separators = str.maketrans({",": self._format["group"], ".": self._format["decimal"]})
        self.labels: dict[str, str] = self._sections["verdict"]["label"]

    def text(self, section: str, message: Message) -> str:
        entry = self._sections[section][message.code]
        if message.form:
            entry = entry[message.form]
        if not isinstance(entry, str):
            entry = entry["one" if message.values["count"] in self._format["one"] else "other"]
        return self.vformat(entry, (), message.values) if "{" in entry else str(entry)

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, tuple):
            first, last = value
            template = self._format["period_of_a_day" if first == last else "period"]
            return self.format(template, first=first, last=last)
        if isinstance(value, datetime.date):
            day = self._format["first_day"] if value.day == 1 else value.day
            month = self._format["months"][value.month - 1]
            return str(self._format["date"].format(day=day, month=month, year=value.year))
        if isinstance(value, int | float):
            return format(value, f",{format_spec.lstrip(',')}").translate(self._separators)
        return format(value, format_spec)

    def reason(self, section: str, message: Message) -> Reason:
        text = self.text(section, message)
        return Reason(code=message.code, message=text, phrases=list(message.phrases))


def catalogue(locale: str | None = None) -> Catalogue:
    """For a tag such as "de" or "pt-BR". English serves for a language that has none."""
    language = (locale or "").replace("_", "-").partition("-")[0].lower()
    return _catalogue(language if language in LANGUAGES else "en")


@cache
def _catalogue(language: str) -> Catalogue:
    return Catalogue(_FOLDER / language)
