"""Installations whose login entry would be written without an error, and then never work."""

import sys
from pathlib import Path, PureWindowsPath

from derev_model.errors import DerevError

#: macOS lets Terminal read these, once asked, but not a program that starts at login.
_GUARDED_ON_MACOS = ("Desktop", "Documents", "Downloads", "Library/Mobile Documents")


def refuse_obstacles(model: Path | None) -> None:
    if sys.platform == "win32":
        _refuse_store_python()
    if sys.platform == "darwin":
        advice = "Install DeRev with `uv tool install`, or in a folder outside it"
        for path in (sys.prefix, sys.base_prefix, __file__):
            _refuse_guarded(Path(path), advice)
        if model:
            _refuse_guarded(model, "Move the model to a folder outside it")


def _refuse_store_python() -> None:
    folders = [part.lower() for part in PureWindowsPath(sys.base_prefix).parts]
    if "windowsapps" in folders:
        raise DerevError(
            "Autostart cannot work with Python from the Microsoft Store, because Windows hides "
            "what that Python writes to the registry and to AppData. Install DeRev with uv's own "
            "Python (--managed-python) or with Python from python.org, then try again."
        )


def _refuse_guarded(path: Path, advice: str) -> None:
    for name in _GUARDED_ON_MACOS:
        guarded = Path.home() / name
        # A Mac's disk ignores case.
        if Path(str(path.resolve()).lower()).is_relative_to(str(guarded.resolve()).lower()):
            raise DerevError(
                f"Autostart needs {path}, but macOS does not let a program that starts at login "
                f"read {guarded}. {advice}, then try again."
            )
