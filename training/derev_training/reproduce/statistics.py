"""Metrics of a set of predictions, and those that luck alone can reach."""

import numpy as np
from sklearn.metrics import confusion_matrix, roc_auc_score

from derev_model.arrays import Floats, Ints
from derev_training.evaluation.figures import wilson_interval
from derev_training.reproduce.results import Confusion, MeasuredMetrics, Metrics

MONTE_CARLO_RUNS = 100_000
_TOP_SHARE = 0.0001


def percent(part: float, whole: float = 1) -> float:
    return round(100 * float(part / whole), 2) if whole else 0.0


def metrics_of(labels: Floats | Ints, margins: Floats) -> MeasuredMetrics:
    """A margin over zero predicts fake."""
    tn, fp, fn, tp = confusion_matrix(labels == 1, margins > 0).ravel().tolist()
    low, high = wilson_interval(tp + tn, len(labels))
    return MeasuredMetrics(
        rows=len(labels),
        accuracy=percent(tp + tn, len(labels)),
        accuracy_interval=(percent(low), percent(high)),
        precision=percent(tp, tp + fp),
        recall=percent(tp, tp + fn),
        f1=percent(2 * tp, 2 * tp + fp + fn),
        auc=round(roc_auc_score(labels, margins), 4),
        confusion=Confusion(
            true_positives=tp, false_positives=fp, false_negatives=fn, true_negatives=tn
        ),
    )


def monte_carlo(fake: int, genuine: int, seed: int) -> Metrics:
    """What the luckiest 0.01% of coin-flipping runs reach, on each measure by itself."""
    caught, accused = (
        np.random.default_rng(seed).binomial([fake, genuine], 0.5, (MONTE_CARLO_RUNS, 2)).T
    )
    runs = [
        (caught + genuine - accused) / (fake + genuine),
        caught / np.maximum(caught + accused, 1),
        caught / fake,
    ]
    accuracy, precision, recall = np.quantile(runs, 1 - _TOP_SHARE, axis=1)
    return Metrics(
        accuracy=percent(accuracy),
        precision=percent(precision),
        recall=percent(recall),
        f1=percent(2 * precision * recall, precision + recall),
    )
