"""The file that makes each system run a command at login."""

import contextlib
import os
import plistlib
import re
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

import platformdirs

RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
CREATE_NO_WINDOW = 0x08000000


class LoginEntry(ABC):
    path: Path

    @abstractmethod
    def content(self, command: Sequence[str]) -> bytes: ...

    def read(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return None

    def add(self, command: Sequence[str]) -> None:
        content = self.content(command)
        # A running server that saw the file half written would take it for changed, and stop.
        if content != self.read():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.write_bytes(content)

    def remove(self) -> None:
        """Delete the file, and the folders that `add` may have made if they are now empty."""
        if not self.path.exists():
            return
        self.path.unlink()
        made = [folder for folder in self.path.parents[1:] if Path.home() in folder.parents]
        with contextlib.suppress(OSError):
            for folder in (self.path.parent, *made):
                folder.rmdir()


class DesktopEntry(LoginEntry):
    """Linux desktops follow freedesktop.org's autostart specification."""

    def __init__(self) -> None:
        self.path = platformdirs.user_config_path() / "autostart" / "derev.desktop"

    def content(self, command: Sequence[str]) -> bytes:
        return os.fsencode(
            "[Desktop Entry]\n"
            "Type=Application\n"
            "Name=DeRev\n"
            "Comment=Scores reviews for the DeRev browser extension\n"
            f"Exec={' '.join(map(self._quote, command))}\n"
            "Terminal=false\n"
        )

    @staticmethod
    def _quote(argument: str) -> str:
        if re.fullmatch(r"[\w./-]+", argument):
            return argument
        quoted = re.sub(r'["`$\\]', r"\\\g<0>", argument)
        # The file's own escapes are undone before the quotes are read, so backslashes double.
        return '"' + quoted.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%") + '"'


class LaunchAgent(LoginEntry):
    """At login, macOS loads every agent in the user's folder."""

    def __init__(self) -> None:
        self.path = Path.home() / "Library" / "LaunchAgents" / "local.derev.server.plist"

    def content(self, command: Sequence[str]) -> bytes:
        return plistlib.dumps(
            {
                "Label": self.path.stem,
                "ProgramArguments": list(command),
                "RunAtLoad": True,
                # Otherwise launchd throttles the server as a background job.
                "ProcessType": "Interactive",
            }
        )


class RunKey(LoginEntry):
    """Windows runs the values of the user's Run key. Ours names a script that starts the server.

    A value may hold only 260 characters, and in some of uv's environments pythonw.exe opens a
    console after all. So the base installation's pythonw.exe runs the script, which hides it.
    """

    def __init__(self) -> None:
        self.path = platformdirs.user_data_path("DeRev", appauthor=False) / "autostart.pyw"

    def content(self, command: Sequence[str]) -> bytes:
        call = f"subprocess.Popen({list(command)!a}, creationflags={CREATE_NO_WINDOW:#x})"
        return f"import subprocess\n\n{call}\n".encode()

    if sys.platform == "win32":

        def add(self, command: Sequence[str]) -> None:
            import winreg

            super().add(command)
            line = subprocess.list2cmdline([Path(sys.base_prefix, "pythonw.exe"), self.path])
            with winreg.CreateKey(winreg.HKEY_CURRENT_USER, RUN_KEY) as key:
                winreg.SetValueEx(key, "DeRev", 0, winreg.REG_SZ, line)

        def remove(self) -> None:
            import winreg

            with (
                winreg.CreateKey(winreg.HKEY_CURRENT_USER, RUN_KEY) as key,
                contextlib.suppress(FileNotFoundError),
            ):
                winreg.DeleteValue(key, "DeRev")
            super().remove()


def login_entry() -> LoginEntry:
    entries: dict[str, type[LoginEntry]] = {"win32": RunKey, "darwin": LaunchAgent}
    return entries.get(sys.platform, DesktopEntry)()
