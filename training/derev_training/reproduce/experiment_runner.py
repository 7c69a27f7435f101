"""What the experiments share, and where they write their results."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rich.progress import Progress

from derev_model.arrays import Floats
from derev_model.errors import DerevError
from derev_model.text.tagger import Tagger
from derev_training.reproduce import published
from derev_training.reproduce.results import Experiment, NotRun, Results
from derev_training.reproduce.statistics import metrics_of


@dataclass(frozen=True)
class Plan:
    """An experiment before it is run. `id` finds the paper's figures, if it has any."""

    id: str
    section: str
    name: str
    train: str
    test: str


@dataclass(frozen=True)
class ExperimentRunner:
    results: Results
    tagger: Tagger
    seed: int
    progress: Progress

    def skip(self, name: str, reason: str) -> None:
        self.results.not_run.append(NotRun(name=name, reason=reason))

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        """Data that cannot support this step does not stop the others."""
        task = self.progress.add_task(name, total=None)
        try:
            yield
        except DerevError as error:
            self.skip(name, str(error))
        finally:
            self.progress.remove_task(task)

    def run(self, plan: Plan, labels: Floats, predict: Callable[[], Floats]) -> Floats | None:
        """Scores the margins of the test rows, and returns them unless the experiment failed."""
        with self.step(plan.name):
            if not {0, 1} <= set(labels.tolist()):
                raise DerevError("The test rows are all of one class.")
            margins = predict()
            ours, paper = metrics_of(labels, margins), published.EXPERIMENTS.get(plan.id)
            self.results.experiments.append(Experiment(**vars(plan), ours=ours, paper=paper))
            return margins
        return None
