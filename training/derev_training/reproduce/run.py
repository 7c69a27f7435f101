"""Runs every experiment that the inputs support, and lists the rest with the reason."""

from importlib.metadata import version

from rich.progress import Progress

from derev_model.text.tagger import Tagger
from derev_training.reproduce import published
from derev_training.reproduce.book_experiments import run_book_experiments
from derev_training.reproduce.cues import cue_table, votes_with_stand_ins
from derev_training.reproduce.experiment_runner import ExperimentRunner
from derev_training.reproduce.gold_experiments import WITH_CUES, run_gold_experiments
from derev_training.reproduce.inputs import Inputs
from derev_training.reproduce.labeller_table import labeller_table
from derev_training.reproduce.results import Baseline, Results
from derev_training.reproduce.silver_experiments import run_on_derev, run_on_others
from derev_training.reproduce.statistics import monte_carlo

_NO_GOLD = "Needs the archive, or its gold standard as a table with text, fake and fold."
_NO_CROWD = "Needs the archive's crowd reviews, or those as a table with text, fold and mirrors."
_NEED_CUES = (
    WITH_CUES.name,
    "The labeller and cue tables on DeRev",
    "Experiment 5 on DeRev",
    "The 2014 experiments on DeRev",
)


def reproduce(
    inputs: Inputs, tagger: Tagger, seed: int, progress: Progress, *, paper_settings: bool = False
) -> Results:
    """`paper_settings` gives Experiment 5's labellers the 2020 paper's settings, and not ours."""
    results = Results(
        version=version("derev"),
        seed=seed,
        paper_settings=paper_settings,
        sources=inputs.sources,
        notes=inputs.notes,
    )
    runner = ExperimentRunner(results, tagger, seed, progress)
    _on_derev(runner, inputs)
    _on_others(runner, inputs)
    for year, (each, paper) in published.BASELINES.items():
        name = f"The {year} paper's {2 * each:,} gold reviews"
        results.baselines.append(
            Baseline(name=name, ours=monte_carlo(each, each, seed), paper=paper)
        )
    return results


def _on_derev(runner: ExperimentRunner, inputs: Inputs) -> None:
    results, derev = runner.results, inputs.derev
    if derev:
        gold = derev.where(lambda row: row.label is not None)
        run_gold_experiments(runner, gold, inputs.crowd, cues=not inputs.no_cues)
        with runner.step("The stack"):
            run_book_experiments(
                runner, gold, [each for each in inputs.labelled if any(each.texts)]
            )
        if not inputs.crowd:
            runner.skip("Experiments 2 to 4", _NO_CROWD)
    else:
        runner.skip("Experiments 1 to 4, the stack, and the analyses of words", _NO_GOLD)
    if inputs.no_cues:
        for name in _NEED_CUES:
            runner.skip(name, inputs.no_cues)
    elif derev:
        with runner.step("The labellers on DeRev"):
            results.cue_tables.append(cue_table(derev, is_derev=True))
            table = labeller_table(derev, runner.tagger, runner.seed, is_derev=True)
            results.labeller_tables.append(table)
        run_on_derev(runner, derev, paper_settings=results.paper_settings)


def _on_others(runner: ExperimentRunner, inputs: Inputs) -> None:
    results = runner.results
    with_cues = [corpus for corpus in inputs.labelled if votes_with_stand_ins(corpus)]
    results.cue_tables.extend(
        cue_table(each, is_derev=False) for each in with_cues + inputs.unlabelled
    )
    for corpus in with_cues:
        name = f"The labellers on {corpus.files[0].name}"
        if len(votes_with_stand_ins(corpus)) < 2:
            runner.skip(name, "Needs two cues to weigh against each other, and it has one.")
            continue
        with runner.step(name):
            table = labeller_table(corpus, runner.tagger, runner.seed, is_derev=False)
            results.labeller_tables.append(table)
    tests = [corpus for corpus in inputs.labelled if any(corpus.texts)]
    if inputs.unlabelled and tests:
        run_on_others(runner, inputs.unlabelled, tests, paper_settings=results.paper_settings)
    elif inputs.no_cues or inputs.unlabelled:
        runner.skip(
            "Experiment 5 on other reviews",
            "Needs unlabelled reviews with text and cues, and labelled ones with text to test on.",
        )
