"""Each row's part of the split, silver label and prediction, as CSV."""

import csv
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from derev_model.destination import check_destinations, draft_of
from derev_model.detector import Detector
from derev_model.errors import DerevError
from derev_model.folder.reading import Folder
from derev_training.data.splitting import PART_NAMES
from derev_training.evaluation.outcomes import results_of
from derev_training.fit.silver import Targets, silver_probabilities, usable_votes
from derev_training.fit.tagged_corpus import TaggedCorpus

_HEADER = ("file", "row", "part", "fake", "silver_label", "silver_probability", "score", "verdict")


def check_predictions(path: Path, inputs: Sequence[Path]) -> None:
    if path.suffix.lower() != ".csv":
        raise DerevError(f"--predictions writes CSV, so {path} should end in .csv.")
    check_destinations([path], [file.stat() for file in inputs if file.exists()])


def write_predictions(path: Path, tagged: TaggedCorpus, targets: Targets, model: Folder) -> None:
    """A row is named by its file's position on the command line and its own in that file."""
    silver, every = targets.silver, np.arange(len(tagged.corpus))
    if targets.cues:
        # Rows that were not fitted on take their label from a run of the labeller on all rows.
        on_all, _ = silver_probabilities(tagged, every, usable_votes(tagged, every))
        silver = np.where(np.isnan(silver), on_all, silver)
    results = results_of(Detector(model), tagged.corpus)
    with draft_of(path) as draft, draft.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(_HEADER)
        for row, part, probability, result in zip(
            tagged.corpus.rows, tagged.split.parts, silver, results, strict=True
        ):
            silver_cells = (int(probability > 0.5), f"{probability:.4f}")
            labelled = ("", "") if np.isnan(probability) else silver_cells
            place = (row.source + 1, row.number, PART_NAMES[part], row.label)
            writer.writerow((*place, *labelled, result.score, result.verdict))
