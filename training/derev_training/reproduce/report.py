"""The results as one HTML page that loads nothing else."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from derev_training.reproduce.plots import accuracy_plot
from derev_training.reproduce.results import Results


def render(results: Results) -> str:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["count"] = "{:,}".format
    templates.filters["fixed"] = _fixed
    return templates.get_template("report.html").render(dict(results), plot=accuracy_plot)


def _fixed(value: float | None, places: int = 2) -> str:
    return "\N{EN DASH}" if value is None else f"{value:.{places}f}"
