"""The figures that the papers print. They are only ever shown beside ours.

2020: Fornaciari, Cagnina, Rosso and Poesio, Language Resources and Evaluation 54(4).
2014: Fornaciari and Poesio, EACL.
"""

from derev_training.reproduce.results import LabellerRun, Metrics


def _metrics(accuracy: float, precision: float, recall: float, f1: float | None = None) -> Metrics:
    return Metrics(accuracy=accuracy, precision=precision, recall=recall, f1=f1)


EXPERIMENTS = {
    "1-cues": _metrics(93.04, 94.53, 91.37, 92.92),
    "1": _metrics(89.56, 92.88, 85.70, 89.14),
    "2": _metrics(75.77, 83.33, 64.43, 72.67),
    "3": _metrics(50.84, 51.15, 37.37, 43.19),
    "4": _metrics(85.89, 80.57, 94.59, 87.02),
    "5-mv": _metrics(51.22, 50.85, 73.07, 59.97),
    "5-lfc-mv": _metrics(51.74, 51.13, 78.74, 62.00),
    "5-lfc-random": _metrics(72.16, 81.39, 57.47, 67.37),
    "5-glad": _metrics(45.43, 47.39, 82.99, 60.33),
    "2014-mv": _metrics(75.42, 83.33, 63.56),
    "2014-lfc-mv": _metrics(76.27, 78.70, 72.03),
}
# The stack takes the same test as the text-only SVM.
EXPERIMENTS["stack"] = EXPERIMENTS["1"]
LABELLERS = {
    "mv": LabellerRun(labelled_fake=67.41, accuracy=52.58),
    "lfc-mv": LabellerRun(labelled_fake=76.15, accuracy=52.19),
    "lfc-random": LabellerRun(labelled_fake=30.08, accuracy=69.01),
    "glad": LabellerRun(labelled_fake=90.06, accuracy=45.10),
}
#: For each paper, the reviews in each class of its gold standard, and its Monte Carlo baseline.
BASELINES = {
    "2020": (776, _metrics(54.70, 54.69, 56.70, 55.68)),
    "2014": (118, Metrics(accuracy=62.29)),
}
