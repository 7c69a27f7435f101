"""From a tagged corpus to one classifier of a model folder: labels, SVM, export and calibration."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from rich.progress import Progress

from derev_model.arrays import Bools, Floats, Ints
from derev_model.errors import DerevError
from derev_model.folder.manifest import ScorerKind, ScorerPart
from derev_model.scorers.batching import TAGGED_LANGUAGE
from derev_model.scorers.calibration import PURCHASE_CUES, Purchase
from derev_model.scorers.classifier import Classifier
from derev_training.data.language_names import language_name
from derev_training.data.splitting import CALIBRATION, FIT, PART_NAMES, REPORT
from derev_training.fit.calibration import HeldOut, calibrate
from derev_training.fit.export import export
from derev_training.fit.ngram_names import weightiest_ngrams
from derev_training.fit.silver import Targets, training_targets, weight_shares
from derev_training.fit.svm import fit_svm
from derev_training.fit.tagged_corpus import TaggedCorpus

FEWEST_ROWS = 100
FEWEST_OF_A_CLASS = 20
_CHECKED_ROWS = 300
_DISTINCTIVE_WORDS = 5
_PART_NAMES = {"wording": "fake", "machine_text": "machine"}


@dataclass(frozen=True)
class TrainedClassifier:
    part: ScorerPart
    files: dict[str, bytes]
    targets: Targets


def scorer_name(kind: ScorerKind, language: str) -> str:
    """A folder holds one scorer of each kind for a language, so a new one replaces just that."""
    return _PART_NAMES[kind] + ("" if language == TAGGED_LANGUAGE else f"-{language}")


def fit_classifier(
    kind: ScorerKind,
    tagged: TaggedCorpus,
    progress: Progress,
    calibration_only: Sequence[TaggedCorpus] = (),
) -> TrainedClassifier:
    """`calibration_only` are further reviews that are never fitted on, and only calibrate."""
    if (usable := int(tagged.scorable.sum())) < FEWEST_ROWS:
        raise DerevError(
            f"Too few reviews to train on: {usable:,} are in {language_name(tagged.language)} "
            f"and have {tagged.recipe.false_flags.bands[0]} words or more, and {FEWEST_ROWS} are "
            "needed."
        )
    task = progress.add_task("Labelling", total=3)
    targets = training_targets(tagged, tagged.rows(FIT))
    rows = targets.weights.nonzero()[0]
    _require_both_classes(tagged, targets, rows)

    progress.update(task, advance=1, description="Fitting the SVM")
    classifier = fit_exported(tagged, rows, targets.labels, targets.weights)
    progress.update(task, advance=1, description="Calibrating")
    held = _held_out(tagged, targets, classifier, progress)
    for extra in calibration_only:
        first_source = max(int(piece.sources.max()) for piece in held) + 1
        held.append(
            _held_out_margins(extra, extra.scorable.nonzero()[0], classifier, None, first_source)
        )
    purchases: list[Purchase] = list(PURCHASE_CUES) if kind == "wording" else ["unknown"]
    calibration = calibrate(HeldOut.joined(held), tagged.recipe.false_flags, purchases)
    progress.remove_task(task)

    # Short rows are listed too, or the rows left to evaluate on would be mostly short ones.
    seen = [tagged.fingerprints[(tagged.split.parts != REPORT) & _is_distinctive(tagged)]]
    seen += [extra.fingerprints[_is_distinctive(extra)] for extra in calibration_only]
    name = scorer_name(kind, tagged.language)
    part = ScorerPart(
        name=name,
        kind=kind,
        language=tagged.language,
        tagger=tagged.tagger.checksum if tagged.language == TAGGED_LANGUAGE else None,
        seed=tagged.seed,
        trained_on=[file for each in (tagged, *calibration_only) for file in each.corpus.files],
        notes=_notes(tagged, targets, rows, classifier),
        features=tagged.recipe.features,
        calibration=calibration,
        sign_weights=tagged.recipe.sign_weights if kind == "wording" else None,
        recipe=tagged.recipe.model_dump(mode="json", exclude={"features", "sign_weights"}),
    )
    arrays, seen_file = io.BytesIO(), io.BytesIO()
    np.savez(arrays, **classifier.space.arrays)
    np.save(seen_file, np.unique(np.concatenate(seen)))
    files = {"onnx": classifier.graph, "npz": arrays.getvalue(), "seen.npy": seen_file.getvalue()}
    return TrainedClassifier(
        part, {f"{name}.{ending}": data for ending, data in files.items()}, targets
    )


def _is_distinctive(tagged: TaggedCorpus) -> Bools:
    """Strangers share "Works great" by chance, so it says nothing of what was fitted on."""
    return tagged.scorable | (tagged.batch.tokens.word_counts >= _DISTINCTIVE_WORDS)


def _require_both_classes(tagged: TaggedCorpus, targets: Targets, rows: Ints) -> None:
    known = tagged.labels[tagged.scorable & ~np.isnan(tagged.labels)]
    checks = [("known labels", known)] if len(known) else []
    for what, labels in [*checks, ("labels of the fit rows", targets.labels[rows])]:
        fake, genuine = int(labels.sum()), int(len(labels) - labels.sum())
        if min(fake, genuine) < FEWEST_OF_A_CLASS:
            problem = "are all of one class" if not min(fake, genuine) else "are too few"
            raise DerevError(
                f"The {what} {problem}: {fake:,} fake and {genuine:,} genuine. Training needs "
                f"{FEWEST_OF_A_CLASS} of each."
            )


def fit_exported(tagged: TaggedCorpus, rows: Ints, labels: Floats, weights: Floats) -> Classifier:
    fitted = fit_svm(tagged, rows, labels, weights)
    return export(fitted, tagged.batch.take(rows[:: len(rows) // _CHECKED_ROWS + 1]))


def _held_out(
    tagged: TaggedCorpus, targets: Targets, classifier: Classifier, progress: Progress
) -> list[HeldOut]:
    rows, fit_rows = tagged.rows(CALIBRATION), tagged.rows(FIT)
    held = [_held_out_margins(tagged, rows, classifier, targets)] if len(rows) else []
    known = ~np.isnan(tagged.labels)
    # Silver labels exist on the fit rows alone, and without known ones they set the scale.
    counted = known if known.any() else np.isin(np.arange(len(known)), fit_rows)
    missing = tagged.recipe.false_flags.rows - counted[rows].sum()
    folds = np.unique(tagged.split.folds[fit_rows])
    for fold in progress.track(folds, description="Cross-fitting"):
        is_out = tagged.split.folds[fit_rows] == fold
        others = fit_rows[~is_out & (targets.weights[fit_rows] > 0)]
        if missing > 0 and len(np.unique(targets.labels[others])) == 2:
            without = fit_exported(tagged, others, targets.labels, targets.weights)
            held.append(_held_out_margins(tagged, fit_rows[is_out], without, targets))
            missing -= counted[fit_rows[is_out]].sum()
    labels = [piece.labels if known.any() else piece.targets for piece in held]
    if not {0, 1} <= set(np.concatenate([[], *labels]).tolist()):
        raise DerevError("The rows left to calibrate on lack a class. Give more products or folds.")
    return held


def _held_out_margins(
    tagged: TaggedCorpus,
    rows: Ints,
    classifier: Classifier,
    targets: Targets | None,
    first_source: int = 0,
) -> HeldOut:
    labels = tagged.labels[rows]
    inferred = (
        labels if targets is None else np.where(targets.weights, targets.labels, np.nan)[rows]
    )
    sources = tagged.sources[rows] + first_source
    return HeldOut.of(classifier, tagged.batch.take(rows), labels, inferred, sources)


def _notes(
    tagged: TaggedCorpus, targets: Targets, rows: Ints, classifier: Classifier
) -> dict[str, Any]:
    shares = weight_shares(tagged, targets)
    silver = [one for one in shares if one["labels"] == "silver"]
    silver_rows = sum(one["rows"] for one in silver)
    return {
        "split": tagged.split.description,
        "rows": {name: len(tagged.rows(part)) for part, name in enumerate(PART_NAMES)},
        "known_labels": len(rows) - silver_rows,
        "silver_labels": silver_rows,
        "silver_fake": sum(one["fake"] for one in silver),
        "shares": shares,
        "calibrated_on_known_labels": bool(np.any(~np.isnan(tagged.labels))),
        "ngrams": classifier.space.ngram_count,
        "weightiest": weightiest_ngrams(classifier, tagged.batch, rows, tagged.tagger),
        "cues": targets.cues,
    }
