"""Puts a model folder together, and writes it whole or not at all."""

import json
import shutil
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from derev_model.errors import DerevError
from derev_model.folder.manifest import FORMAT, MANIFEST_FILE, Manifest, Part, version_of
from derev_model.folder.reading import ClassifierName, Folder, read_folder
from derev_training.folder.card import CARD_FILE, model_card
from derev_training.folder.figure import Report


def assemble(
    name: str, parts: Mapping[str, Part], files: Mapping[str, bytes], base: Folder | None = None
) -> Folder:
    """These parts and files, with the base's in place of those not given."""
    files = {**(base.files if base else {}), **files}
    content = (base.manifest.model_dump(mode="json") if base else {}) | {
        "format": FORMAT,
        "name": name,
        "files": {file: sha256(files[file]).hexdigest() for file in sorted(files)},
        **{key: part.model_dump(mode="json") for key, part in parts.items()},
    }
    return Folder(Manifest.model_validate(content | {"version": version_of(content)}), files)


def with_report(folder: Folder, part: ClassifierName, report: Report) -> Folder:
    """Stores a classifier's figures with it, for the model card."""
    figures = [
        [heading, [figure.model_dump(exclude_defaults=True) for figure in listed]]
        for heading, listed in report.items()
    ]
    old = folder.part(part)
    noted = old.model_copy(update={"notes": old.notes | {"report": figures}})
    return assemble(folder.manifest.name, {part: noted}, {}, folder)


def base_for(destination: Path, base: Path | None, say: Callable[[str], None]) -> Folder:
    """The model whose other parts are copied. Unasked, none that the user trained is replaced."""
    check_destination(destination)
    if base is None and (destination / MANIFEST_FILE).exists():
        with suppress(DerevError):
            folder = read_folder(destination)
            say(f"The current model is the one in {destination}. Its other parts are kept.")
            return folder
    return read_folder(base)


def custom_name(base: Folder) -> str:
    return "custom-" + base.manifest.name.removeprefix("custom-")


def check_destination(destination: Path) -> None:
    """Called before training too, so that nobody waits for a model that cannot be written."""
    if destination.exists() and not _is_replaceable(destination):
        raise DerevError(
            f"{destination} exists and is not a model folder. Choose a new or empty folder."
        )
    parent = next(folder for folder in destination.resolve().parents if folder.exists())
    try:
        tempfile.TemporaryFile(dir=parent).close()
    except OSError as error:
        raise DerevError(f"Cannot write in {parent}: {error.strerror}.") from error


def _is_replaceable(folder: Path) -> bool:
    if not folder.is_dir():
        return False
    is_model = (folder / MANIFEST_FILE).exists() and (folder / "tagger.onnx").exists()
    return is_model or not any(folder.iterdir())


def write_folder(folder: Folder, destination: Path) -> None:
    """Written beside its destination and renamed into place. Other files there are kept."""
    check_destination(destination)
    destination = destination.resolve()
    manifest = json.dumps(folder.manifest.model_dump(mode="json"), indent=1) + "\n"
    texts = {MANIFEST_FILE: manifest, CARD_FILE: model_card(folder.manifest)}
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".derev-", dir=destination.parent) as scratch:
            new, old = Path(scratch, "new"), Path(scratch, "old")
            if destination.exists():
                shutil.copytree(destination, new, symlinks=True)
            new.mkdir(exist_ok=True)
            for name, data in (folder.files | {k: v.encode() for k, v in texts.items()}).items():
                (new / name).unlink(missing_ok=True)
                (new / name).write_bytes(data)
            try:
                if destination.exists():
                    destination.rename(old)
                new.rename(destination)
            finally:
                if old.exists() and not destination.exists():
                    old.rename(destination)
    except OSError as error:
        raise DerevError(f"Cannot write {destination}: {error.strerror or error}.") from error
