"""The report's plots, as addresses that hold their own SVG."""

import base64
import io
from collections.abc import Sequence

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure

from derev_training.reproduce.results import Experiment

_OURS, _PAPER, _QUIET = "#0b5cad", "#c2570c", "#59636e"
_STYLE = {"font.size": 10, "svg.hashsalt": "derev", "text.parse_math": False}


def accuracy_plot(experiments: Sequence[Experiment]) -> str:
    """Our accuracy with its interval, and the paper's where it has one."""
    rows = np.arange(len(experiments))
    ours = np.array([each.ours.accuracy for each in experiments])
    intervals = np.array([each.ours.accuracy_interval for each in experiments]).T
    paper = np.array([each.paper and each.paper.accuracy for each in experiments], dtype=float)
    with mpl.rc_context(_STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(9, 0.9 + 0.34 * len(rows)), layout="constrained")
        axes = figure.subplots()
        axes.axvline(50, color=_QUIET, linewidth=0.8, linestyle="--")
        errors = np.abs(intervals - ours)
        axes.errorbar(ours, rows, xerr=errors, fmt="o", color=_OURS, label="Ours, 95% interval")
        if not np.isnan(paper).all():
            axes.plot(paper, rows, "D", color=_PAPER, markerfacecolor="none", label="Paper")
        axes.set_yticks(rows, [each.name for each in experiments])
        axes.set(xlim=(min(40, ours.min() - 5), 100), ylim=(len(rows) - 0.5, -0.5))
        axes.xaxis.set_major_formatter("{x:.0f}%")
        axes.grid(color="#e6e9ed")
        axes.set_axisbelow(True)
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        figure.legend(loc="outside upper right", ncols=2, frameon=False)
        svg = io.BytesIO()
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
