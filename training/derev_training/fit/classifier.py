"""From a study to one classifier of a model folder: labels, SVM, export and calibration."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from rich.progress import Progress

from derev_model.arrays import Bools, Ints
from derev_model.calibration import PURCHASE_CUES, Purchase
from derev_model.classifier import Classifier
from derev_model.errors import DerevError
from derev_model.folder.manifest import ClassifierPart
from derev_model.folder.reading import ClassifierName
from derev_training.data.splitting import CALIBRATION, FIT, PART_NAMES, REPORT
from derev_training.fit.calibration import HeldOut, calibrate
from derev_training.fit.export import export
from derev_training.fit.silver import Targets, targets
from derev_training.fit.svm import fit_svm
from derev_training.fit.tagged_corpus import Study

FEWEST_ROWS = 100
FEWEST_OF_A_CLASS = 20
#: With fewer calibration rows than this, the fit rows help, each scored by a model without it.
_ENOUGH_TO_CALIBRATE = 8000
_CHECKED_ROWS = 300
_DISTINCTIVE_WORDS = 5


@dataclass(frozen=True)
class Trained:
    part: ClassifierPart
    files: dict[str, bytes]
    targets: Targets


def fit_classifier(
    name: ClassifierName, study: Study, progress: Progress, guards: Sequence[Study] = ()
) -> Trained:
    """`guards` are further reviews that are never fitted on, and only calibrate."""
    if (usable := int(study.scorable.sum())) < FEWEST_ROWS:
        raise DerevError(
            f"Too few reviews to train on: {usable:,} are English and have "
            f"{study.recipe.false_flags.bands[0]} words or more, and {FEWEST_ROWS} are needed."
        )
    task = progress.add_task("Labelling", total=3)
    taught = targets(study, study.rows(FIT))
    rows = taught.weights.nonzero()[0]
    _require_both_classes(study, taught, rows)

    progress.update(task, advance=1, description="Fitting the SVM")
    classifier = _fit(study, taught, rows)
    progress.update(task, advance=1, description="Calibrating")
    held = _held_out(study, taught, classifier, progress)
    for guard in guards:
        first_source = max(int(piece.sources.max()) for piece in held) + 1
        held.append(_hold(guard, guard.scorable.nonzero()[0], classifier, None, first_source))
    purchases: list[Purchase] = list(PURCHASE_CUES) if name == "fake" else ["unknown"]
    calibration = calibrate(HeldOut.joined(held), study.recipe.false_flags, purchases)
    progress.remove_task(task)

    # Short rows are listed too, or the rows left to evaluate on would be mostly short ones.
    seen = [study.fingerprints[(study.split.parts != REPORT) & _is_distinctive(study)]]
    seen += [guard.fingerprints[_is_distinctive(guard)] for guard in guards]
    part = ClassifierPart(
        seed=study.seed,
        trained_on=[file for its in (study, *guards) for file in its.corpus.files],
        notes=_notes(study, taught, rows, classifier),
        features=study.recipe.features,
        calibration=calibration,
        recipe=study.recipe.model_dump(mode="json", exclude={"features"}),
    )
    arrays, prints = io.BytesIO(), io.BytesIO()
    np.savez(arrays, **classifier.space.arrays)
    np.save(prints, np.unique(np.concatenate(seen)))
    files = {"onnx": classifier.graph, "npz": arrays.getvalue(), "seen.npy": prints.getvalue()}
    return Trained(part, {f"{name}.{ending}": data for ending, data in files.items()}, taught)


def _is_distinctive(study: Study) -> Bools:
    """Strangers share "Works great" by chance, so it says nothing of what was fitted on."""
    return study.scorable | (study.sample.tokens.word_counts >= _DISTINCTIVE_WORDS)


def _require_both_classes(study: Study, taught: Targets, rows: Ints) -> None:
    known = study.labels[study.scorable & ~np.isnan(study.labels)]
    checks = [("known labels", known)] if len(known) else []
    for what, labels in [*checks, ("labels of the fit rows", taught.labels[rows])]:
        fake, genuine = int(labels.sum()), int(len(labels) - labels.sum())
        if min(fake, genuine) < FEWEST_OF_A_CLASS:
            problem = "are all of one class" if not min(fake, genuine) else "are too few"
            raise DerevError(
                f"The {what} {problem}: {fake:,} fake and {genuine:,} genuine. Training needs "
                f"{FEWEST_OF_A_CLASS} of each."
            )


def _fit(study: Study, taught: Targets, rows: Ints) -> Classifier:
    fitted = fit_svm(study, rows, taught.labels, taught.weights)
    return export(fitted, study.sample.take(rows[:: len(rows) // _CHECKED_ROWS + 1]))


def _held_out(
    study: Study, taught: Targets, classifier: Classifier, progress: Progress
) -> list[HeldOut]:
    rows, fit_rows = study.rows(CALIBRATION), study.rows(FIT)
    held = [_hold(study, rows, classifier, taught)] if len(rows) else []
    known = ~np.isnan(study.labels)
    # Silver labels exist on the fit rows alone, and without known ones they set the scale.
    folds = np.unique(study.split.folds[fit_rows])
    if known[rows].sum() < _ENOUGH_TO_CALIBRATE:
        enough = not known.any() and len(rows) >= _ENOUGH_TO_CALIBRATE
        for fold in progress.track(folds[: 1 if enough else None], description="Cross-fitting"):
            is_out = study.split.folds[fit_rows] == fold
            others = fit_rows[~is_out & (taught.weights[fit_rows] > 0)]
            if len(np.unique(taught.labels[others])) == 2:
                held.append(_hold(study, fit_rows[is_out], _fit(study, taught, others), taught))
    labels = [piece.labels if known.any() else piece.taught for piece in held]
    if not {0, 1} <= set(np.concatenate([[], *labels]).tolist()):
        raise DerevError("The rows left to calibrate on lack a class. Give more products or folds.")
    return held


def _hold(
    study: Study, rows: Ints, classifier: Classifier, taught: Targets | None, first_source: int = 0
) -> HeldOut:
    labels = study.labels[rows]
    inferred = labels if taught is None else np.where(taught.weights, taught.labels, np.nan)[rows]
    sources = study.sources[rows] + first_source
    return HeldOut.of(classifier, study.sample.take(rows), labels, inferred, sources)


def _notes(study: Study, taught: Targets, rows: Ints, classifier: Classifier) -> dict[str, Any]:
    is_silver = ~np.isnan(taught.silver[rows]) & (
        np.isnan(study.labels[rows]) | (study.recipe.labels.use == "silver")
    )
    return {
        "split": study.split.description,
        "rows": {name: len(study.rows(part)) for part, name in enumerate(PART_NAMES)},
        "known_labels": int(np.sum(~is_silver)),
        "silver_labels": int(is_silver.sum()),
        "silver_fake": int(taught.labels[rows][is_silver].sum()),
        "calibrated_on_known_labels": bool(np.any(~np.isnan(study.labels))),
        "ngrams": classifier.space.ngram_count,
        "cues": taught.cues,
    }
