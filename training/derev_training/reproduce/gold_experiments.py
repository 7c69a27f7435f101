"""Experiments 1 to 4 of the 2020 paper, and its analyses of words."""

from dataclasses import replace
from functools import partial

import numpy as np

from derev_model.arrays import Bools, Floats
from derev_training.data.corpus import Corpus
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.recipes import Recipe, load_recipe
from derev_training.reproduce import words
from derev_training.reproduce.experiment_runner import ExperimentRunner, Plan
from derev_training.reproduce.inputs import CrowdWritten
from derev_training.reproduce.validation import cross_validate, folds_of, svm

_GOLD = "the gold standard"
WITH_CUES = Plan("1-cues", "gold", "Experiment 1, text and cues", _GOLD, _GOLD)
TEXT_ONLY = Plan("1", "gold", "Experiment 1, text only", _GOLD, _GOLD)
CROWD_PLANS = (
    Plan("2", "gold", "Experiment 2", "gold true, and crowd about the fakes' books", _GOLD),
    Plan("3", "gold", "Experiment 3", "gold true, and crowd about the true books", _GOLD),
    Plan(
        "4",
        "gold",
        "Experiment 4",
        "gold fake against crowd about the same books",
        "the same, with the crowd's counted as fake",
    ),
)


def text_only_recipe(rows: int) -> Recipe:
    """The paper's recipe, with one more n-gram in the place of each cue."""
    recipe = load_recipe("paper").for_rows(rows)
    keep = recipe.selection.keep + len(recipe.features.measures)
    return recipe.model_copy(
        update={
            "features": recipe.features.model_copy(update={"measures": []}),
            "selection": recipe.selection.model_copy(update={"keep": keep}),
        }
    )


def run_gold_experiments(
    runner: ExperimentRunner, gold: Corpus, crowd: CrowdWritten | None, *, cues: bool
) -> None:
    corpus = gold + crowd.corpus if crowd else gold
    tagged = TaggedCorpus.of(corpus, runner.tagger, text_only_recipe(len(gold)), runner.seed)
    labels, folds = tagged.labels, folds_of(tagged)
    is_gold = np.arange(len(corpus)) < len(gold)
    fake, true = is_gold & (labels == 1), is_gold & (labels == 0)

    def on_gold(plan: Plan, variant: TaggedCorpus, train: Bools) -> None:
        predict = partial(cross_validate, svm(variant, lambda _: labels), folds, train, is_gold)
        margins = runner.run(plan, gold.labels, predict)
        if margins is not None and plan is not WITH_CUES:
            _analyse_errors(runner, plan, tagged, margins)

    if cues:
        on_gold(
            WITH_CUES, replace(tagged, recipe=load_recipe("paper").for_rows(len(gold))), is_gold
        )
    on_gold(TEXT_ONLY, tagged, is_gold)
    classes = {"Gold fake": fake, "Gold true": true}
    if crowd:
        same_books = np.concatenate([np.zeros(len(gold), bool), crowd.about_fake_books])
        on_gold(CROWD_PLANS[0], tagged, true | same_books)
        on_gold(CROWD_PLANS[1], tagged, true | (~is_gold & ~same_books))
        rows, to_order = fake | same_books, (~is_gold).astype(float)
        predict = partial(cross_validate, svm(tagged, lambda _: to_order), folds, rows, rows)
        runner.run(CROWD_PLANS[2], to_order[rows], predict)
        classes["Crowd-written"] = ~is_gold
    for name, rows in classes.items():
        tokens = tagged.batch.tokens.take(np.flatnonzero(rows))
        runner.results.trigrams.append(words.trigrams(name, tokens, runner.tagger))


def _analyse_errors(
    runner: ExperimentRunner, plan: Plan, tagged: TaggedCorpus, margins: Floats
) -> None:
    """The gold standard's rows come first in the corpus, as in `margins`."""
    is_fake, called_fake = tagged.labels[: len(margins)] == 1, margins > 0
    errors = {"false positives": called_fake & ~is_fake, "false negatives": is_fake & ~called_fake}
    for kind, rows in errors.items():
        tokens = tagged.batch.tokens.take(np.flatnonzero(rows))
        name = f"Experiment {plan.id}, {kind}"
        runner.results.errors.append(words.content_lemmas(name, tokens, runner.tagger))
