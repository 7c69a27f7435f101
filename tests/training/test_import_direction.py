import ast
from pathlib import Path

import derev_training

PACKAGE = Path(derev_training.__file__).parent
#: Each of these may import only those before it.
PIPELINE = [
    "recipes",
    "data",
    "labellers",
    "tagger",
    "fit",
    "estimators",
    "folder",
    "evaluation",
    "shipped",
    "reproduce",
    "commands",
    "cli",
]


def imports_of(path):
    """Dotted names, with those that are imported inside a function."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_each_step_imports_only_earlier_steps_and_never_the_server():
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        step = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        assert step in PIPELINE, f"{path} belongs to no step of the pipeline"
        allowed = PIPELINE[: PIPELINE.index(step) + 1]
        for name in imports_of(path):
            package, _, rest = name.partition(".")
            assert package != "derev_server", f"{path} imports {name}"
            if package == "derev_training":
                assert rest.split(".")[0] in allowed, f"{path} imports {name}"
