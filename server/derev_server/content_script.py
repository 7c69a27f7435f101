"""Joins the modules of the extension's content script into one plain script.

Browsers run no module as a content script. One could import the others at run time, but only
from web-accessible files, which would load later and which Amazon's pages could probe for.
"""

import graphlib
import posixpath
import re

from derev_model.errors import DerevError

ENTRY = "content/main.js"
IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "(\.[^"]+)";', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def link_content_script(files: dict[str, bytes]) -> dict[str, bytes]:
    """The extension's files, with the entry module replaced by all the modules that it needs."""
    modules: dict[str, str] = {}
    imports: dict[str, list[str]] = {}
    waiting = [ENTRY]
    while waiting:
        name = waiting.pop()
        if name not in modules:
            modules[name], imports[name] = as_function(name, files[name].decode())
            waiting += imports[name]
    ordered = "".join(modules[name] for name in graphlib.TopologicalSorter(imports).static_order())
    return files | {ENTRY: f'"use strict";\nconst modules = {{}};\n{ordered}'.encode()}


def as_function(name: str, source: str) -> tuple[str, list[str]]:
    """A statement that runs the module in a scope of its own, and the modules that it imports."""
    imported: list[str] = []

    def read_exports(statement: re.Match[str]) -> str:
        imported.append(posixpath.normpath(f"{name}/../{statement[2]}"))
        return f'const {statement[1]} = modules["{imported[-1]}"];'

    body = EXPORT.sub("", IMPORT.sub(read_exports, source))
    if other := OTHER_FORM.search(body):
        raise DerevError(f"{name} may only import names and export declarations: {other[0]}")
    exported = ", ".join(EXPORT.findall(source))
    return f'\nmodules["{name}"] = (() => {{\n{body}\nreturn {{ {exported} }};\n}})();\n', imported
