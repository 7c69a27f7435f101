"""What every part of the build is given."""

from dataclasses import dataclass

from rich.progress import Progress

from derev_training.data.default_sources import Sources

NAME = "default"


@dataclass(frozen=True)
class Build:
    sources: Sources
    seed: int
    progress: Progress
    #: Whether to train and measure the variants that the model card compares.
    variants: bool
