"""Measures the shipped model, and some variants of it, for its card."""

import numpy as np

from derev_model.detector import Detector
from derev_model.folder.reading import Folder
from derev_training.data.corpus import Corpus, Say
from derev_training.data.splitting import REPORT
from derev_training.evaluation import pages, reviews
from derev_training.evaluation.outcomes import Outcomes
from derev_training.evaluation.report import evaluate, machine_praise, unseen
from derev_training.fit.default_model import DefaultTrainer
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.folder.figure import Figure, Report
from derev_training.folder.publishing import assemble

#: Left out in turn: models that share their prompt with others that stay. With the last pair
#: gone, one small model is all that is left of Amazon-like machine text.
_UNSEEN_WRITERS = (
    ("lfm2.5-1.2b",),
    ("deepseek-v4-pro",),
    ("claude-3-opus", "claude-3-sonnet"),
    ("deepseek-v4-pro", "glm-5.2"),
)


def default_report(
    trainer: DefaultTrainer, folder: Folder, tagged: TaggedCorpus, say: Say, *, variants: bool
) -> Report:
    """`tagged` is what the folder's fake-review classifier was fitted to."""
    sources = trainer.sources
    amazon = tagged.corpus.take(
        np.flatnonzero((tagged.split.parts == REPORT) & (tagged.sources == 0))
    )
    amazon = unseen(Corpus(amazon.rows, amazon.files[:1]), folder, say)
    others = unseen(
        sources.evaluation_only() + sources.joined("generated", "generated_other"), folder, say
    )
    detector = Detector(folder)
    report = evaluate(detector, amazon) | evaluate(detector, others)
    report["Bathtub filters, whole histories"] = pages.each_product(
        detector, sources.recent("bathtub2026")
    )
    if variants:
        report |= _other_labels(trainer, folder, amazon) | _unseen_writers(trainer, folder)
    return report


def _other_labels(trainer: DefaultTrainer, folder: Folder, amazon: Corpus) -> Report:
    def measured(training: Corpus, use: str, test: Corpus) -> list[Figure]:
        trained = trainer.fakes(training, use)[0]
        variant = assemble(folder.manifest.name, [trained.part], trained.files, folder)
        return reviews.headline(Outcomes.of(Detector(variant), test))

    sources = trainer.sources
    return {
        "amazon21k, had the model learned known labels only": measured(
            sources.for_fakes(), "known", amazon
        ),
        "amazon21k, had the model learned silver labels only": measured(
            sources.for_fakes(), "silver", amazon
        ),
        "DeRev's gold text, had DeRev been left out": measured(
            sources.joined("amazon21k", "histories"), "both", sources.derev()
        ),
    }


def _unseen_writers(trainer: DefaultTrainer, folder: Folder) -> Report:
    report = {}
    for writers in _UNSEEN_WRITERS:
        trained = trainer.machine_text(writers)
        variant = assemble(folder.manifest.name, [trained.part], trained.files, folder)
        texts = _written_by(trainer.sources.generated(), (*writers, "human"))
        texts, detector = unseen(texts, variant, lambda _: None), Detector(variant)
        figures = reviews.machine_text(detector, texts)
        if praise := machine_praise(texts):
            figures += pages.grades(detector, trainer.sources.evaluation_only(), praise)[1:-1]
        report[f"Machine text, had {' and '.join(writers)} been left out"] = figures
    return report


def _written_by(corpus: Corpus, writers: tuple[str, ...]) -> Corpus:
    return corpus.where(lambda row: row.generator in writers)
