"""Whether a new model is better than the one it would replace."""

import numpy as np

from derev_model.detector import Detector
from derev_model.folder.reading import Folder
from derev_training.evaluation.figures import Figure, Report, auc_gain, share
from derev_training.evaluation.outcomes import Outcomes
from derev_training.evaluation.reviews import headline
from derev_training.splitting import REPORT
from derev_training.study import Study


def compare(study: Study, new: Folder, current: Folder) -> tuple[Report, str]:
    """Both models' figures on the report rows that neither was fitted on, and a conclusion."""
    seen = np.concatenate([new.seen("fake"), current.seen("fake")])
    rows = (study.split.parts == REPORT) & ~np.isin(study.fingerprints, seen)
    has_labels = bool(np.any(~np.isnan(study.labels)))
    corpus = study.corpus.take((rows & ~(np.isnan(study.labels) & has_labels)).nonzero()[0])
    if not corpus.rows:
        return {}, "No held-out row is new to both models, so they cannot be compared."
    after, before = (Outcomes.of(Detector(folder), corpus) for folder in (new, current))
    figures = headline if has_labels else _flag_rates
    report = {
        "New model, held-out rows": figures(after),
        "Current model, the same rows": figures(before),
    }
    if min(after.fake.sum(), (~after.fake).sum()) < 2:
        return (
            report,
            "Without held-out labels of both classes, neither model can be called better.",
        )
    gain = auc_gain("AUC, new less current", after.fake, after.scores, before.scores)
    report["Difference"] = [gain]
    if (gain.low or 0) > 0:
        return report, "The new model ranks these reviews better than the current one."
    if (gain.high or 0) < 0:
        return report, "The new model ranks these reviews worse than the current one."
    return report, "These rows cannot tell the two models apart."


def _flag_rates(seen: Outcomes) -> list[Figure]:
    return [
        share("`suspicious`", seen.suspicious),
        share("`suspicious` or `doubtful`", seen.flagged),
    ]
