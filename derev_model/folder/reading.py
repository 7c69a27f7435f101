"""Opens a model folder, or says what is wrong with it."""

import io
import json
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import numpy as np
from pydantic import ValidationError

from derev_model.arrays import Keys
from derev_model.errors import DerevError
from derev_model.features.space import FeatureSpace
from derev_model.folder.manifest import FORMAT, MANIFEST_FILE, Manifest, ScorerPart, version_of
from derev_model.folder.migration import migrated
from derev_model.scorers.classifier import Classifier
from derev_model.text.tagger import TABLES_FILE

DEFAULT_FOLDER = Path(__file__).parents[1] / "default"


@dataclass(frozen=True)
class Folder:
    manifest: Manifest
    files: dict[str, bytes]

    def part(self, name: str) -> ScorerPart:
        return next(part for part in self.manifest.scorers if part.name == name)

    def classifier(self, name: str) -> Classifier:
        arrays = np.load(io.BytesIO(self.files[f"{name}.npz"]))
        space = FeatureSpace(self.part(name).features, **arrays)
        return Classifier(space, self.files[f"{name}.onnx"])

    def seen(self, name: str) -> Keys:
        """Hashes of the texts that a scorer was fitted or calibrated on."""
        fingerprints: Keys = np.load(io.BytesIO(self.files[f"{name}.seen.npy"]))
        return fingerprints

    def stale_scorers(self) -> list[ScorerPart]:
        """Those that were fitted with another tagger, and would misread this one's tokens."""
        tagger = self.manifest.files[TABLES_FILE]
        return [part for part in self.manifest.scorers if part.tagger not in (tagger, None)]

    def without_stale_scorers(self) -> "Folder":
        """For measuring one scorer while another still waits to be fitted again."""
        fresh = [part for part in self.manifest.scorers if part not in self.stale_scorers()]
        return Folder(self.manifest.model_copy(update={"scorers": fresh}), self.files)


def read_folder(path: Path | str | None = None) -> Folder:
    folder = DEFAULT_FOLDER if path is None else Path(path)
    try:
        manifest = _manifest((folder / MANIFEST_FILE).read_bytes())
        files = {name: (folder / Path(name).name).read_bytes() for name in manifest.files}
        for name, checksum in manifest.files.items():
            if sha256(files[name]).hexdigest() != checksum:
                raise DerevError(f"{name} is cut short or altered (its checksum differs)")
    except OSError as error:
        cause = f"{Path(error.filename or folder).name}: {error.strerror}"
        cause = cause if folder.is_dir() else "there is no such folder"
        raise DerevError(f"Cannot open the model in {folder}: {cause}.") from error
    except DerevError as error:
        raise DerevError(f"Cannot open the model in {folder}: {error}.") from error
    return Folder(manifest, files)


def _manifest(text: bytes) -> Manifest:
    try:
        content = json.loads(text)
        is_newer = content["format"] > FORMAT
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise DerevError(f"{MANIFEST_FILE} is cut short or damaged") from error
    if is_newer:
        raise DerevError(
            f"its format {content['format']} is newer than this DeRev reads ({FORMAT}). "
            "Update DeRev"
        )
    if content.get("version") != version_of(content):
        raise DerevError(f"{MANIFEST_FILE} was altered (its checksum differs)")
    try:
        return Manifest.model_validate(migrated(content))
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        raise DerevError(f"{MANIFEST_FILE} has a bad {place}: {problem['msg']}") from error
