"""Experiment 5 and the 2014 experiments: the SVM learns from silver labels alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from derev_model.arrays import Floats, Ints
from derev_model.errors import DerevError
from derev_model.features.sample import Sample
from derev_training.data.archive.corpus import with_window
from derev_training.data.corpus import Corpus
from derev_training.fit.silver import targets, usable_votes
from derev_training.fit.tagged_corpus import Study
from derev_training.labellers import PAPER_SETTINGS
from derev_training.recipes import Recipe, load_recipe
from derev_training.reproduce.cues import votes_of
from derev_training.reproduce.experiment_runner import Notebook, Plan
from derev_training.reproduce.labeller_table import LABELLER_NAMES
from derev_training.reproduce.validation import Learner, cross_validate, folds_of, sampled, svm

#: For each recipe: the start of its experiments' ids and names, and the labellers it was run with.
_PAPERS = {
    "paper": ("5", "Experiment 5", tuple(LABELLER_NAMES)),
    "paper-2014": ("2014", "2014", ("mv", "lfc-mv")),
}
#: As many as the paper trained on. The RBF kernel's time grows with the square of the rows.
_TRAINING_ROWS = 6759


def run_on_derev(notebook: Notebook, derev: Corpus, *, paper_settings: bool) -> None:
    notes = notebook.results.notes
    is_gold, every = ~np.isnan(derev.labels), np.ones(len(derev), bool)
    if "suspect_book" not in derev.given_votes():
        notes.append(
            "The 2014 experiments ran without the Suspect Book cue. Name it with "
            "--column suspect_book=ATTRIBUTE:VALUE."
        )
    for paper, section in zip(_PAPERS, ("silver", "2014"), strict=True):
        recipe = load_recipe(paper).for_rows(len(derev))
        corpus = with_window(derev, recipe.features.cluster_days, notes.append)
        study = Study.of(corpus, notebook.tagger, recipe, notebook.seed)
        for key, name, learn in _learners(study, paper_settings):
            train = f"{len(derev):,} reviews with silver labels, fold by fold"
            predict = partial(cross_validate, learn, folds_of(study), every, is_gold)
            plan = Plan(key, section, name, train, "the gold standard")
            notebook.run(plan, derev.labels[is_gold], predict)


def run_on_others(
    notebook: Notebook,
    unlabelled: Sequence[Corpus],
    tests: Sequence[Corpus],
    *,
    paper_settings: bool,
) -> None:
    pool = sum(unlabelled, Corpus([], []))
    # Cues are worked out on every row first: a sample of a product's reviews has fewer clusters.
    pool_rows = np.flatnonzero([bool(text) for text in pool.texts])
    train = pool_rows[sampled(len(pool_rows), _TRAINING_ROWS, notebook.seed)]
    trained = f"{len(train):,} unlabelled rows of {' + '.join(file.name for file in pool.files)}"
    for other in tests:
        file, known = other.files[0].name, np.flatnonzero(~np.isnan(other.labels))
        tested = f"{len(known):,} rows of {file}"
        rows = np.concatenate([train, len(pool) + known])
        corpus = (pool + other).take(rows)
        tokens = notebook.tagger.tag(corpus.texts)
        for paper in _PAPERS:
            recipe = load_recipe(paper).for_rows(len(train))
            cues = (pool + other).cues(recipe.features.cluster_days).take(rows)
            study = Study(corpus, recipe, notebook.seed, Sample(tokens, cues))
            for key, name, learn in _learners(study, paper_settings):
                plan = Plan(f"{key}-{file}", "stand-in", f"{name}, on {file}", trained, tested)
                predict = partial(learn, *np.split(np.arange(len(rows)), [len(train)]))
                notebook.run(plan, other.labels[known], predict)
        unverified = votes_of(other).get("unknown_purchase")
        if unverified is not None:
            plan = Plan(
                f"unverified-{file}", "stand-in", "Unverified means fake", "nothing", tested
            )
            notebook.run(plan, other.labels[known], partial(np.nan_to_num, unverified[known] - 0.5))


def _learners(study: Study, paper_settings: bool) -> Iterator[tuple[str, str, Learner]]:
    """Each labeller's id and name, and the SVM that it teaches."""
    key, name, labellers = _PAPERS[study.recipe.name]
    for labeller in labellers:
        recipe = study.recipe.with_labeller(labeller)
        if paper_settings and recipe.name == "paper":
            recipe = _with_labels(recipe, settings=PAPER_SETTINGS[labeller], anchor="")
        shown = f"{name}, {LABELLER_NAMES[labeller]}"
        yield f"{key}-{labeller}", shown, _taught_by(study, recipe)
        if labeller == "lfc-random" and recipe.labels.anchor and not study.corpus.given_votes():
            free = _taught_by(study, _with_labels(recipe, anchor=""))
            yield f"{key}-{labeller}-no-anchor", f"{shown} without its anchor", free


def _with_labels(recipe: Recipe, **changes: object) -> Recipe:
    return recipe.model_copy(update={"labels": recipe.labels.model_copy(update=changes)})


def _taught_by(study: Study, recipe: Recipe) -> Learner:
    return svm(study, partial(_silver_labels, replace(study, recipe=recipe)))


def _silver_labels(study: Study, rows: Ints) -> Floats:
    # Without a cue, training would fall back on the known labels.
    if not usable_votes(study, rows):
        raise DerevError("No cue votes both ways often enough in the training rows.")
    return targets(study, rows).labels
