"""The folder's description of itself."""

import json
from hashlib import sha256
from typing import Any, Literal

from derev_model.features.space import FeatureSettings
from derev_model.judgement.product_model import ProductModel
from derev_model.schema import Record
from derev_model.scorers.calibration import Calibration, SignWeights

FORMAT = 2
MANIFEST_FILE = "manifest.json"
ScorerKind = Literal["wording", "machine_text"]


class TrainingFile(Record):
    name: str
    sha256: str
    rows: int


class Part(Record):
    """What one training command made. Its files' names begin with the part's name."""

    seed: int
    trained_on: list[TrainingFile]
    #: Figures and remarks from training, for the model card.
    notes: dict[str, Any]


class ScorerPart(Part):
    name: str
    kind: ScorerKind
    language: str
    #: The checksum of the tagger's tables that it was fitted with. No other tagger suits it.
    #: None for a language that is read without a tagger.
    tagger: str | None
    features: FeatureSettings
    calibration: Calibration
    #: Only a wording scorer has them.
    sign_weights: SignWeights | None = None
    recipe: dict[str, Any]


class ProductPart(Part):
    model: ProductModel


class Manifest(Record):
    format: int
    name: str
    #: The start of the checksum of everything else here, and so of every file.
    version: str
    #: Each file's SHA-256.
    files: dict[str, str]
    tagger: Part
    scorers: list[ScorerPart]
    product: ProductPart


def version_of(content: dict[str, Any]) -> str:
    rest = {key: value for key, value in content.items() if key != "version"}
    return sha256(json.dumps(rest, sort_keys=True).encode()).hexdigest()[:12]
