"""The stack beside the paper's SVM: on the paper's test, on unseen books, and on other products."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold

from derev_model.arrays import Ints
from derev_model.errors import DerevError
from derev_training.data.corpus import Corpus
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.reproduce import words
from derev_training.reproduce.experiment_runner import ExperimentRunner, Plan
from derev_training.reproduce.gold_experiments import text_only_recipe
from derev_training.reproduce.stack import Stack
from derev_training.reproduce.validation import Learner, cross_validate, folds_of, sampled, svm

_BOOK_FOLDS = 5
_OTHER_ROWS = 2000


def run_book_experiments(runner: ExperimentRunner, gold: Corpus, others: Sequence[Corpus]) -> None:
    tagged, learners = _learners(runner, gold, len(gold))
    every = np.ones(len(gold), bool)
    plan = Plan("stack", "books", "Stack, the corpus's folds", "the gold standard", "the same")
    predict = partial(cross_validate, learners["Stack"], folds_of(tagged), every, every)
    runner.run(plan, tagged.labels, predict)

    with runner.step("Books held out"):
        folds = _book_folds(gold)
        train = f"the gold standard, less whole books or blocks of it ({_BOOK_FOLDS} folds)"
        for name, learn in learners.items():
            plan = Plan(_id(name, "books"), "books", f"{name}, books held out", train, "those")
            runner.run(plan, tagged.labels, partial(cross_validate, learn, folds, every, every))

    for other in others:
        _test_on(runner, gold, other)
    for name, label in (("Gold fake", 1), ("Gold true", 0)):
        tokens = tagged.batch.tokens.take(np.flatnonzero(tagged.labels == label))
        runner.results.names.append(words.unlisted_words(name, tokens))


def _learners(
    runner: ExperimentRunner, corpus: Corpus, gold: int
) -> tuple[TaggedCorpus, dict[str, Learner]]:
    tagged = TaggedCorpus.of(corpus, runner.tagger, text_only_recipe(gold), runner.seed)
    stack = Stack(corpus.texts, tagged.batch.tokens, tagged.labels, runner.seed)
    return tagged, {"Stack": stack.margins, "Paper's SVM": svm(tagged, lambda _: tagged.labels)}


def _id(learner: str, test: str) -> str:
    return f"{learner.split()[-1].lower()}-{test}"


def _book_folds(gold: Corpus) -> Ints:
    books = [row.product or "" for row in gold.rows]
    if not all(books) or len(set(books)) < _BOOK_FOLDS:
        raise DerevError(f"Needs each review's product_id or block, and {_BOOK_FOLDS} of them.")
    folds = np.zeros(len(gold), int)
    for fold, (_, rows) in enumerate(
        StratifiedGroupKFold(_BOOK_FOLDS).split(books, gold.labels, books)
    ):
        folds[rows] = fold
    return folds


def _test_on(runner: ExperimentRunner, gold: Corpus, other: Corpus) -> None:
    file, other = other.files[0].name, other.where(lambda row: row.label is not None)
    other = other.take(sampled(len(other), _OTHER_ROWS, runner.seed))
    train, test = np.split(np.arange(len(gold) + len(other)), [len(gold)])
    for name, learn in _learners(runner, gold + other, len(gold))[1].items():
        tested = f"{len(other):,} random rows of {file}"
        plan = Plan(_id(name, file), "books", f"{name}, on {file}", "the gold standard", tested)
        runner.run(plan, other.labels, partial(learn, train, test))
