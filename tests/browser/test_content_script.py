"""The content script's modules, joined into one plain script."""

import json

import pytest

from derev_model.errors import DerevError
from derev_server.content_script import ENTRY, link_content_script


def link(**modules):
    files = {f"content/{name}.js": source.encode() for name, source in modules.items()}
    return link_content_script(files)[ENTRY].decode()


def test_each_module_runs_once_before_its_importers_and_keeps_its_own_names(page):
    script = link(
        main='import { a } from "./a.js";\nimport {\n  b,\n} from "../content/b.js";\n'
        "const own = 3; ran.push(a() + b + own);",
        a='import { b } from "./b.js";\nconst own = 10;\nexport function a() { return own * b; }',
        b="ran.push('b');\nexport const b = 2;",
        unused="ran.push('unused');",
    )
    page.add_script_tag(content="var ran = [];")
    page.add_script_tag(content=script)

    assert page.evaluate("ran") == ["b", 25]


@pytest.mark.parametrize("line", ['import * as a from "./a.js";', "export let count = 0;"])
def test_a_form_that_cannot_be_joined_is_named(line):
    with pytest.raises(DerevError, match=ENTRY):
        link(main=line)


def test_no_file_of_the_extension_is_open_to_web_pages(extension_folder):
    manifest = json.loads((extension_folder / "manifest.json").read_bytes())

    assert "web_accessible_resources" not in manifest
