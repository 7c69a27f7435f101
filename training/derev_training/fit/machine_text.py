"""Trains the second classifier, which tells machine-written text from human."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rich.progress import Progress

from derev_model.errors import DerevError
from derev_model.scorers.batching import TAGGED_LANGUAGE
from derev_model.text.tagger import Tagger
from derev_training.data.corpus import Corpus, Row, predates_chatbots
from derev_training.fit.classifier import TrainedClassifier, fit_classifier
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.recipes import load_recipe


def by_writer(corpus: Corpus) -> Corpus:
    """Relabels the rows: 1 for machine-written, 0 for human. Rows that may be either go.

    Reviews that have no label are human when they date from before chatbots.
    """
    kept = corpus.where(lambda row: row.label is not None or predates_chatbots(row))
    if not any(row.label for row in kept.rows):
        raise DerevError("No row is labelled as machine-written (1 in the label column).")
    return Corpus([replace(row, label=row.label or 0) for row in kept.rows], kept.files)


def fit_machine_text(
    corpus: Corpus,
    tagger: Tagger,
    seed: int,
    progress: Progress,
    calibration_only: Sequence[Corpus] = (),
    language: str | None = None,
) -> tuple[TrainedClassifier, TaggedCorpus]:
    """Every row of the corpus and `calibration_only` has a label, as `by_writer` gives them."""
    recipe = load_recipe("machine-text")
    tagged = TaggedCorpus.of(_balanced(corpus), tagger, recipe, seed, language)
    if tagged.language != TAGGED_LANGUAGE:
        tagged = replace(tagged, recipe=load_recipe("machine-text-untagged"))
    extras = [
        TaggedCorpus.of(_balanced(extra), tagger, tagged.recipe, seed, tagged.language)
        for extra in calibration_only
    ]
    return fit_classifier("machine_text", tagged, progress, extras), tagged


def _balanced(corpus: Corpus) -> Corpus:
    """Weighs a file's two classes alike, or else its subject would be learned as the writer."""
    counts = Counter((row.source, row.label) for row in corpus.rows)

    def weighed(row: Row) -> Row:
        humans, machines = counts[row.source, 0], counts[row.source, 1]
        weight = humans / machines if row.label and humans else 1
        return replace(row, weight=row.weight * min(weight, 1))

    # Stars would shelter complaints from the threshold, which must hold for all human text.
    return Corpus([weighed(row) for row in corpus.rows], corpus.files).hiding("rating", "verified")
