"""Experiment 5 and the 2014 experiments: the SVM learns from silver labels alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from derev_model.arrays import Floats, Ints
from derev_model.errors import DerevError
from derev_training.data.archive.corpus import with_window
from derev_training.data.corpus import Corpus
from derev_training.fit.silver import training_targets, usable_votes
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.labellers import PAPER_SETTINGS
from derev_training.recipes import Recipe, load_recipe
from derev_training.reproduce.cues import paper_votes
from derev_training.reproduce.experiment_runner import ExperimentRunner, Plan
from derev_training.reproduce.labeller_table import LABELLER_NAMES
from derev_training.reproduce.validation import Learner, cross_validate, folds_of, sampled, svm

#: For each recipe: the start of its experiments' ids and names, and the labellers it was run with.
_PAPERS = {
    "paper": ("5", "Experiment 5", tuple(LABELLER_NAMES)),
    "paper-2014": ("2014", "2014", ("mv", "lfc-mv")),
}
#: As many as the paper trained on. The RBF kernel's time grows with the square of the rows.
_TRAINING_ROWS = 6759


def run_on_derev(runner: ExperimentRunner, derev: Corpus, *, paper_settings: bool) -> None:
    notes = runner.results.notes
    is_gold, every = ~np.isnan(derev.labels), np.ones(len(derev), bool)
    if "suspect_book" not in derev.given_votes():
        notes.append(
            "The 2014 experiments ran without the Suspect Book cue. Name it with "
            "--column suspect_book=ATTRIBUTE:VALUE."
        )
    for paper, section in zip(_PAPERS, ("silver", "2014"), strict=True):
        recipe = load_recipe(paper).for_rows(len(derev))
        corpus = with_window(derev, recipe.features.cluster_days, notes.append)
        tagged = TaggedCorpus.of(corpus, runner.tagger, recipe, runner.seed)
        for key, name, learn in _learners(tagged, paper_settings):
            train = f"{len(derev):,} reviews with silver labels, fold by fold"
            predict = partial(cross_validate, learn, folds_of(tagged), every, is_gold)
            plan = Plan(key, section, name, train, "the gold standard")
            runner.run(plan, derev.labels[is_gold], predict)


def run_on_others(
    runner: ExperimentRunner,
    unlabelled: Sequence[Corpus],
    tests: Sequence[Corpus],
    *,
    paper_settings: bool,
) -> None:
    pool = sum(unlabelled, Corpus([], []))
    # Cues are worked out on every row first: a sample of a product's reviews has fewer clusters.
    pool_rows = np.flatnonzero([bool(text) for text in pool.texts])
    train = pool_rows[sampled(len(pool_rows), _TRAINING_ROWS, runner.seed)]
    trained = f"{len(train):,} unlabelled rows of {' + '.join(file.name for file in pool.files)}"
    for other in tests:
        file, known = other.files[0].name, np.flatnonzero(~np.isnan(other.labels))
        tested = f"{len(known):,} rows of {file}"
        rows = np.concatenate([train, len(pool) + known])
        corpus = (pool + other).take(rows)
        batch = TaggedCorpus.of(corpus, runner.tagger, load_recipe("paper"), runner.seed).batch
        for paper in _PAPERS:
            recipe = load_recipe(paper).for_rows(len(train))
            cues = (pool + other).cues(recipe.features.cluster_days).take(rows)
            tagged = TaggedCorpus(corpus, recipe, runner.seed, batch.with_cues(cues), runner.tagger)
            for key, name, learn in _learners(tagged, paper_settings):
                plan = Plan(f"{key}-{file}", "stand-in", f"{name}, on {file}", trained, tested)
                predict = partial(learn, *np.split(np.arange(len(rows)), [len(train)]))
                runner.run(plan, other.labels[known], predict)
        unverified = paper_votes(other).get("unknown_purchase")
        if unverified is not None:
            plan = Plan(
                f"unverified-{file}", "stand-in", "Unverified means fake", "nothing", tested
            )
            runner.run(plan, other.labels[known], partial(np.nan_to_num, unverified[known] - 0.5))


def _learners(tagged: TaggedCorpus, paper_settings: bool) -> Iterator[tuple[str, str, Learner]]:
    """Each labeller's id and name, and the SVM that it teaches."""
    key, name, labellers = _PAPERS[tagged.recipe.name]
    for labeller in labellers:
        recipe = tagged.recipe.with_labeller(labeller)
        if paper_settings and recipe.name == "paper":
            recipe = recipe.with_labels(settings=PAPER_SETTINGS[labeller], anchor="")
        shown = f"{name}, {LABELLER_NAMES[labeller]}"
        yield f"{key}-{labeller}", shown, _silver_svm(tagged, recipe)
        if labeller == "lfc-random" and recipe.labels.anchor and not tagged.corpus.given_votes():
            free = _silver_svm(tagged, recipe.with_labels(anchor=""))
            yield f"{key}-{labeller}-no-anchor", f"{shown} without its anchor", free


def _silver_svm(tagged: TaggedCorpus, recipe: Recipe) -> Learner:
    return svm(tagged, partial(_silver_labels, replace(tagged, recipe=recipe)))


def _silver_labels(tagged: TaggedCorpus, rows: Ints) -> Floats:
    # Without a cue, training would fall back on the known labels.
    if not usable_votes(tagged, rows):
        raise DerevError("No cue votes both ways often enough in the training rows.")
    return training_targets(tagged, rows).labels
