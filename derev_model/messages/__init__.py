"""The catalogue of words. A reason is a code with values until it is worded here.

Each TOML file in a language's folder is a section. An entry is a template, or a table of its
forms. The forms `one` and `other` are chosen by the value `count`.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from derev_model.schema import Phrase, Reason


@dataclass(frozen=True, slots=True)
class Message:
    code: str
    values: Mapping[str, object] = field(default_factory=dict)
    form: str | None = None
    phrases: Sequence[Phrase] = ()


class Catalogue:
    def __init__(self, folder: Path) -> None:
        self._sections = {
            path.stem: tomllib.loads(path.read_text("utf-8")) for path in folder.glob("*.toml")
        }
        self.labels: dict[str, str] = self._sections["verdict"]["label"]

    def text(self, section: str, message: Message) -> str:
        entry = self._sections[section][message.code]
        if message.form:
            entry = entry[message.form]
        if not isinstance(entry, str):
            entry = entry["one" if message.values["count"] == 1 else "other"]
        return str(entry.format_map(message.values))

    def reason(self, section: str, message: Message) -> Reason:
        text = self.text(section, message)
        return Reason(code=message.code, message=text, phrases=list(message.phrases))


@cache
def catalogue() -> Catalogue:
    return Catalogue(Path(__file__).with_name("en"))
