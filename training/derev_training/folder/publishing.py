"""Puts a model folder together, and writes it whole or not at all."""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

from derev_model.destination import check_writable, replace_folder, writing
from derev_model.errors import DerevError
from derev_model.folder.manifest import (
    FORMAT,
    MANIFEST_FILE,
    Manifest,
    Part,
    ProductPart,
    ScorerPart,
    version_of,
)
from derev_model.folder.reading import Folder, read_folder
from derev_training.data.corpus import Say
from derev_training.folder.card import CARD_FILE, model_card
from derev_training.folder.figure import Report


def assemble(name: str, parts: Iterable[Part], files: Mapping[str, bytes], base: Folder) -> Folder:
    """These parts and files, with the base's in place of those not given."""
    files = {**base.files, **files}
    tagger, product = base.manifest.tagger, base.manifest.product
    scorers = {part.name: part for part in base.manifest.scorers}
    for part in parts:
        if isinstance(part, ScorerPart):
            scorers[part.name] = part
        elif isinstance(part, ProductPart):
            product = part
        else:
            tagger = part
    content = {
        "format": FORMAT,
        "name": name,
        "files": {file: sha256(files[file]).hexdigest() for file in sorted(files)},
        "tagger": tagger.model_dump(mode="json"),
        "scorers": [part.model_dump(mode="json") for part in scorers.values()],
        "product": product.model_dump(mode="json"),
    }
    return Folder(Manifest.model_validate(content | {"version": version_of(content)}), files)


def with_report(folder: Folder, part: str, report: Report) -> Folder:
    """Stores a scorer's or the product model's figures with it, for the model card."""
    figures = [
        [heading, [figure.model_dump(exclude_defaults=True) for figure in listed]]
        for heading, listed in report.items()
    ]
    old = folder.manifest.product if part == "product" else folder.part(part)
    noted = old.model_copy(update={"notes": old.notes | {"report": figures}})
    return assemble(folder.manifest.name, [noted], {}, folder)


def base_for(destination: Path, base: Path | None, say: Say) -> Folder:
    """The model whose other parts are copied. Unasked, none that the user trained is replaced."""
    existing = check_destination(destination)
    if base is None and existing:
        say(f"The current model is the one in {destination}. Its other parts are kept.")
        return existing
    return read_folder(base)


def custom_name(base: Folder) -> str:
    return "custom-" + base.manifest.name.removeprefix("custom-")


def check_destination(destination: Path) -> Folder | None:
    """The model that is there now, if any. One that does not open is never written over.

    Called before training too, so that nobody waits for a model that cannot be written.
    """
    check_writable(destination.resolve().parent)
    with writing(destination):
        if not destination.exists() or (destination.is_dir() and not any(destination.iterdir())):
            return None
        if not (destination / MANIFEST_FILE).exists():
            raise DerevError(
                f"{destination} exists and is not a model folder, as it has no {MANIFEST_FILE}. "
                "Choose a new or empty folder."
            )
    try:
        return read_folder(destination)
    except DerevError as error:
        raise DerevError(f"{error} Nothing was changed. Choose another --out.") from error


def write_folder(folder: Folder, destination: Path) -> None:
    """Written beside its destination and renamed into place. The user's own files are kept."""
    earlier = check_destination(destination)
    manifest = json.dumps(folder.manifest.model_dump(mode="json"), indent=1) + "\n"
    texts = {MANIFEST_FILE: manifest.encode(), CARD_FILE: model_card(folder.manifest).encode()}
    replace_folder(destination, folder.files | texts, remove=earlier.files if earlier else ())
