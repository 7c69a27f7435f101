"""What a language's code is called in training's messages."""

from babel import Locale


def language_name(code: str | None) -> str:
    return str(Locale("en").languages.get(code, code)) if code else "no known language"
