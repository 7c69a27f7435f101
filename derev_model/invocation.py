"""Spells commands so that they run as shown in a new terminal, however DeRev was installed."""

import filecmp
import json
import os
import re
import shlex
import shutil
import sys
import sysconfig
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit
from urllib.request import url2pathname

Program = Literal["derev", "derev-train"]


def command_line(program: Program, *arguments: str | Path) -> str:
    """The line that runs this installation's program with the arguments."""
    return _quoted([*_launcher(program), *map(str, arguments)])


def install_line(extra: str) -> str:
    """The line that adds an extra to this installation.

    It never asks an index for `derev`, since a package of that name there is someone else's.
    """
    if find_spec("pip"):
        return _quoted([sys.executable, "-m", "pip", "install", *_requirements(extra)])
    return _quoted(["uv", "pip", "install", "--python", sys.executable, *_requirements(extra)])


def _launcher(program: Program) -> list[str]:
    schemes = (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user"))
    folders = os.pathsep.join(sysconfig.get_path("scripts", scheme) for scheme in schemes)
    script = shutil.which(program, path=folders)
    # Where Windows blocks the script, people start the module, and must go on doing so.
    avoided = sys.platform == "win32" and Path(sys.argv[0]).name == "__main__.py"
    if program == "derev" and (avoided or not script):
        return [sys.executable, "-m", "derev_server"]
    if not script:
        return [program]
    # An activated environment is on PATH in one terminal only. The link or copy that `uv tool` and
    # pipx put elsewhere is there in all of them.
    found = shutil.which(program)
    if (
        found
        and not Path(found).parent.samefile(Path(script).parent)
        and filecmp.cmp(found, script)
    ):
        return [program]
    return [script]


def _requirements(extra: str) -> list[str]:
    """Where DeRev came from, with the extra. If that is gone, the extra's own packages."""
    installed = distribution("derev")
    origin = json.loads(installed.read_text("direct_url.json") or '{"url": ""}')
    if repository := origin.get("vcs_info"):
        return [f"derev[{extra}] @ {repository['vcs']}+{origin['url']}@{repository['commit_id']}"]
    address = urlsplit(origin["url"])
    if address.scheme == "file" and (source := Path(url2pathname(address.path))).exists():
        editable = ["-e"] if origin.get("dir_info", {}).get("editable") else []
        return [*editable, f"{source}[{extra}]"]
    marked = (requirement.partition(";") for requirement in installed.requires or ())
    return [name.strip() for name, _, marker in marked if re.search(f"['\"]{extra}['\"]", marker)]


def _quoted(words: list[str]) -> str:
    if sys.platform != "win32":
        return shlex.join(words)
    # For PowerShell, where a quoted program is only a string unless & comes first.
    line = " ".join(
        word
        if re.fullmatch(r"[\w:\\/.-]+", word)
        else "'" + re.sub("['\u2018\u2019]", r"\g<0>\g<0>", word) + "'"
        for word in words
    )
    return f"& {line}" if line.startswith("'") else line
