"""The standalone extension's engine/runtime/: Pyodide, ONNX Runtime, and Python with the model."""

import io
import json
import re
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath

import derev_model
from derev_model import Detector
from derev_model.destination import write_files
from derev_model.folder.manifest import MANIFEST_FILE
from derev_model.folder.reading import DEFAULT_FOLDER, read_folder
from derev_server.http.health import API_VERSION, VERSION
from derev_server.packing.fetching import fetch, find_node_program, run
from derev_server.packing.packages import ONNX_RUNTIME, PYODIDE, PYTHON, WHEELS

Files = dict[str, bytes]

_HERE = Path(__file__).parent
_HOME = f"/lib/python{PYTHON}"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_STANDARD_LIBRARY = "python_stdlib.zip"
_ONNX_RUNTIME_FILES = ("ort-wasm-simd-threaded.mjs", "ort-wasm-simd-threaded.wasm")
_SNAPSHOT_FILES = ("snapshot.json", "snapshot.bin")
#: Tests, type stubs, developers' tools, an installer's records and py3langid's full model.
_NEVER_RUN = re.compile(
    r"/(tests|f2py|include|macholib|_examples|_pyinstaller)/|_tests\.|\.dist-info/|\.(pyi|pxd|a)$"
    r"|/py3langid/data/"
)


def with_runtime(extension: Files, model: Path | None, say: Callable[[str], None]) -> Files:
    """The extension's files, and those that let it work with no server."""
    model = model or DEFAULT_FOLDER
    info = Detector.load(model).info
    node = find_node_program("node")
    pyodide = _untar(fetch(PYODIDE, say), "package", (*_PYODIDE_FILES, _STANDARD_LIBRARY))
    onnx_runtime = _untar(fetch(ONNX_RUNTIME, say), "package/dist", _ONNX_RUNTIME_FILES)
    wheels = {name: file for wheel in WHEELS for name, file in _unzip(fetch(wheel, say)).items()}
    libraries = _unzip(pyodide.pop(_STANDARD_LIBRARY)) | _under("site-packages", wheels)
    python = {name: file for name, file in libraries.items() if not _NEVER_RUN.search(name)}
    python |= _under("site-packages", _our_code())
    programs = _under("pyodide", pyodide) | _under("onnxruntime", onnx_runtime)

    say(f"Packing the model {info.name} {info.version}")
    with_model = python | _under("model", _model_files(model))
    snapshot = _snapshot(
        node, extension | _under("engine/runtime", programs | _mounted(with_model))
    )
    contents = _contents(f"The model {info.name} {info.version} is in snapshot.bin.")
    # The model and the arrays are now in the snapshot. Edge's store would refuse their files, since
    # an .npz is a zip within the zip.
    python = {name: file for name, file in python.items() if not name.endswith(".npz")}
    runtime = programs | _mounted(python) | snapshot | {"CONTENTS.txt": contents}
    return extension | _under("engine/runtime", runtime | _under("licences", _licences(wheels)))


def _our_code() -> Files:
    package = Path(derev_model.__file__).parent
    left_out = {package / "tables", DEFAULT_FOLDER}
    return {"derev_answers.py": (_HERE / "answers.py").read_bytes()} | {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for path in sorted(package.rglob("*"))
        if path.is_file() and path.suffix != ".pyc" and left_out.isdisjoint(path.parents)
    }


def _licences(wheels: Files) -> Files:
    return {
        name.replace(".dist-info/licenses", ""): content
        for name, content in wheels.items()
        if ".dist-info/licenses/" in name
    }


def _model_files(model: Path) -> Files:
    return read_folder(model).files | {MANIFEST_FILE: (model / MANIFEST_FILE).read_bytes()}


def _mounted(python: Files) -> Files:
    """Python's files, and the list from which engine/python.js shows them to it."""
    modules = tuple(
        f"site-packages/{module.replace('.', '/')}." for wheel in WHEELS for module in wheel.linked
    )
    index = {
        "home": _HOME,
        "sizes": {name: len(content) for name, content in python.items()},
        "linked": [name for name in python if name.startswith(modules) and name.endswith(".so")],
    }
    return _under("python", python) | {"index.json": json.dumps(index).encode()}


def _snapshot(node: str, extension: Files) -> Files:
    versions = {"version": VERSION, "api": API_VERSION}
    code = (
        "from derev_answers import Answers\n"
        f"answers = Answers('{_HOME}/model', {versions})\n"
        "answers.warm_up()\n"
        "import gc; gc.collect()"
    )
    script = {
        "snapshot.mjs": (_HERE / "snapshot.mjs").read_bytes(),
        "package.json": b'{"type": "module"}',
    }
    with tempfile.TemporaryDirectory(prefix="derev-") as folder:
        write_files(Path(folder), extension | _under("engine", script))
        engine = Path(folder, "engine")
        run([node, "snapshot.mjs", code], engine, "Node.js could not run the model")
        return {name: (engine / "runtime" / name).read_bytes() for name in _SNAPSHOT_FILES}


def _contents(model: str) -> bytes:
    lines = [
        f"{package.name} {package.version} ({package.licence})\n  SHA-256 {package.sha256}"
        for package in (PYODIDE, ONNX_RUNTIME, *WHEELS)
    ]
    sources = (
        "The first two are from npm, with their source at https://github.com/pyodide/pyodide and\n"
        "https://github.com/microsoft/onnxruntime. The rest are from PyPI, and their licences are\n"
        "in licences/."
    )
    return "\n\n".join([model, "\n".join(lines), sources]).encode() + b"\n"


def _under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _untar(archive: bytes, folder: str, names: tuple[str, ...]) -> Files:
    wanted = {f"{folder}/{name}" for name in names}
    with tarfile.open(fileobj=io.BytesIO(archive), mode="r|gz") as members:
        return {
            PurePosixPath(member.name).name: file.read()
            for member in members
            if member.name in wanted and (file := members.extractfile(member))
        }


def _unzip(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as members:
        return {one.filename: members.read(one) for one in members.infolist() if not one.is_dir()}
