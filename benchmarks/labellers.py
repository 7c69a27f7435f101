"""The labellers' speed and accuracy on simulated votes: python benchmarks/labellers.py"""

import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from crowdkit.aggregation import GLAD
from rich.console import Console
from rich.table import Table

from derev_training.labellers import LABELLERS, make_labeller
from derev_training.labellers.simulation import simulate_crowd
from derev_training.labellers.votes import FloatArray, IntArray

DEREV_ROWS = 6_759
SIZES = (10_000, 100_000, 1_000_000)


def crowd_kit_labels(aggregator: Any, votes: FloatArray) -> IntArray:
    rows, voters = np.nonzero(~np.isnan(votes))
    answers = {"task": rows, "worker": voters, "label": votes[rows, voters].astype(int)}
    return np.asarray(aggregator.fit_predict(pd.DataFrame(answers)).sort_index(), dtype=np.int64)


def timed(label: Callable[[], IntArray], truth: IntArray) -> tuple[float, float]:
    """Seconds taken, and accuracy."""
    start = time.perf_counter()
    labels = label()
    return time.perf_counter() - start, float((labels == truth).mean())


def against_crowd_kit() -> Table:
    table = Table(
        *("Seed", "Crowd-Kit s", "DeRev s", "Ratio", "Crowd-Kit accuracy", "DeRev accuracy"),
        title=f"GLAD on {DEREV_ROWS:,} x 3 votes",
    )
    for seed in range(3):
        crowd = simulate_crowd(DEREV_ROWS, seed=seed)
        theirs = timed(partial(crowd_kit_labels, GLAD(), crowd.votes), crowd.truth)
        ours = timed(partial(make_labeller("glad").fit_predict, None, crowd.votes), crowd.truth)
        times = f"{theirs[0]:.2f}", f"{ours[0]:.4f}", f"{theirs[0] / ours[0]:.0f}x"
        table.add_row(str(seed), *times, f"{theirs[1]:.2%}", f"{ours[1]:.2%}")
    return table


def growth() -> Table:
    table = Table("Rows", *LABELLERS, title="Seconds (accuracy) with 3 voters and 8 features")
    for rows in SIZES:
        crowd = simulate_crowd(rows, missing=0.1)
        fits = (make_labeller(name).fit_predict for name in LABELLERS)
        results = (timed(partial(fit, crowd.features, crowd.votes), crowd.truth) for fit in fits)
        table.add_row(f"{rows:,}", *(f"{taken:.3f} ({right:.1%})" for taken, right in results))
    return table


if __name__ == "__main__":
    warnings.filterwarnings("ignore", module="crowdkit")
    Console().print(against_crowd_kit())
    Console().print(growth())
