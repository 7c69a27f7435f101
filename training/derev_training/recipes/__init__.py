"""A recipe: every choice in training, as data."""

import tomllib
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError, model_validator

from derev_model.errors import DerevError
from derev_model.features.space import FeatureSettings
from derev_model.scorers.calibration import SignWeights
from derev_model.text.ngrams import NgramKind

RECIPES = Path(__file__).parent


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Labels(Section):
    labeller: str = "lfc-random"
    settings: dict[str, Any] = {}
    #: Which labels the SVM learns. With "silver", known labels neither vote nor teach.
    use: Literal["both", "known", "silver"] = "both"
    #: What a silver label counts for beside known ones.
    silver_weight: float = Field(default=1.0, gt=0)
    #: What learning from crowds reads: the 192 frequent features, or this recipe's own, chosen
    #: with the majority vote's labels.
    features: Literal["frequent", "recipe"] = "frequent"
    #: Cues that count in the majority vote that starts learning from crowds, and not after.
    majority_only: list[str] = []
    #: Whether machine text, copies, bursts and incentives vote beside the papers' cues.
    signs: bool = False
    #: With no known label, whether a review needs more than weak cues against it to be fake.
    needs_backing: bool = True
    #: The cue that learning from crowds follows when it has neither known labels nor cue columns.
    #: Left to itself it may follow Cluster, which mostly measures popularity. With "" it is left
    #: to itself, and no cue's weight is limited either.
    anchor: Literal["cluster", "nickname", "unknown_purchase", ""] = "unknown_purchase"


class Selection(Section):
    #: How many n-grams are kept, by information gain.
    keep: int = Field(ge=1, le=1_000_000)
    min_occurrences: int = Field(default=1, ge=1)
    #: Whether it must occur that often in each class, and not just in all.
    in_each_class: bool = False
    #: `min_occurrences` is meant for this many reviews, and shrinks in proportion with fewer.
    floor_for_rows: int | None = Field(default=None, ge=1)
    #: For a kind of n-gram, the most to keep of each of its sizes.
    quotas: dict[NgramKind, list[PositiveInt]] = {}
    #: An n-gram must stand in this many products' reviews, which keeps titles out.
    min_products: int = Field(default=1, ge=1)
    #: Measure the gain within each file and kind of purchase, so that neither is what is learned.
    stratified: bool = False


class Svm(Section):
    kernel: Literal["linear", "rbf"] = "linear"
    c: float = Field(default=1.0, gt=0)
    #: The deviation to which measures are scaled, beside n-grams of unit length.
    measure_scale: float = Field(default=1.0, gt=0)
    #: The share of rows that are learned a second time, with cues hidden at random.
    hidden_share: float = Field(default=0.0, ge=0, le=1)
    #: Above 0, a long text is learned in pieces as well, each with this share of its weight.
    piece_weight: float = Field(default=0.0, ge=0, le=1)


class Aim(Section):
    """The share of genuine reviews that a threshold aims to flag, in each length band."""

    all: float = Field(gt=0, lt=1)
    #: Among verified and unknown purchases, and at most among unverified ones. By default, `all`.
    verified: float | None = Field(default=None, gt=0, lt=1)
    unverified: float | None = Field(default=None, gt=0, lt=1)


class FalseFlags(Section):
    """The aims lie under the limits of 10% and 2%, to leave room for other evidence and chance."""

    bands: list[int] = Field(default=[8, 20, 40, 80, 150], min_length=1)
    #: Until there are this many rows to calibrate on, folds of the fit rows help, each scored by a
    #: model without it.
    rows: int = Field(default=12_000, ge=1)
    #: Whether a tenth of the rows is set aside to calibrate. If not, those are fitted on too.
    set_aside: bool = True
    weak: Aim = Aim(all=0.07, verified=0.06, unverified=0.18)
    strong: Aim = Aim(all=0.013, verified=0.007, unverified=0.08)


class Recipe(Section):
    name: str
    labels: Labels = Labels()
    features: FeatureSettings
    selection: Selection
    svm: Svm = Svm()
    false_flags: FalseFlags = FalseFlags()
    sign_weights: SignWeights = SignWeights()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.svm.kernel == "rbf" and self.features.gates != ["always"]:
            raise ValueError("gates need the linear kernel")
        if self.false_flags.bands != sorted(set(self.false_flags.bands)):
            raise ValueError("the length bands must rise")
        for kind, quotas in self.selection.quotas.items():
            if len(quotas) != len(self.features.ngrams.get(kind, ())):
                raise ValueError(f"quotas.{kind} needs one number for each size in ngrams.{kind}")
        return self

    def for_rows(self, rows: int) -> Self:
        """With the floor on occurrences that suits a corpus of this size."""
        share = min(1, rows / (self.selection.floor_for_rows or 1))
        floor = max(1, round(share * self.selection.min_occurrences))
        selection = self.selection.model_copy(update={"min_occurrences": floor})
        return self.model_copy(update={"selection": selection})

    def with_labeller(self, labeller: str | None) -> Self:
        """Another labeller runs with its own defaults, since each has different settings."""
        if labeller in (None, self.labels.labeller):
            return self
        return self.with_labels(labeller=labeller, settings={})

    def with_labels(self, **changes: object) -> Self:
        return self.model_copy(update={"labels": self.labels.model_copy(update=changes)})


def load_recipe(name: str) -> Recipe:
    """One of the shipped recipes by name, or a TOML file."""
    shipped = {path.stem: path for path in sorted(RECIPES.glob("*.toml"))}
    try:
        content = tomllib.loads(shipped.get(name, Path(name)).read_text("utf-8-sig"))
        return Recipe.model_validate({"name": Path(name).stem, **content})
    except OSError as error:
        raise DerevError(
            f"The recipe {name} is none of {', '.join(shipped)}, and no file: {error.strerror}."
        ) from error
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"])) or "recipe"
        raise DerevError(f"{name}: {place}: {problem['msg']}.") from error
    except ValueError as error:
        raise DerevError(f"{name} is not valid TOML: {error}.") from error
