"""Trains the three parts, then measures the model and some variants of it for its card."""

from dataclasses import dataclass

import numpy as np
from rich.progress import Progress

from derev_model.detector import Detector
from derev_model.folder.reading import Folder
from derev_model.text.tagger import GRAPH_FILE, TABLES_FILE, Tagger
from derev_training.corpus import Corpus, Say
from derev_training.default_model.sources import Sources
from derev_training.evaluation import pages, reviews
from derev_training.evaluation.figures import Figure, Report
from derev_training.evaluation.outcomes import Outcomes
from derev_training.evaluation.report import evaluate, machine_praise, unseen
from derev_training.fitting import Trained, fit_classifier
from derev_training.machine_text import fit_machine_text
from derev_training.publishing import assemble, with_report
from derev_training.recipe import load_recipe
from derev_training.splitting import REPORT
from derev_training.study import Study
from derev_training.tagger.teaching import fit_tagger

_NAME = "default"
#: Left out in turn: models that share their prompt with others that stay. With the last pair
#: gone, one small model is all that is left of Amazon-like machine text.
_UNSEEN_WRITERS = (
    ("lfm2.5-1.2b",),
    ("deepseek-v4-pro",),
    ("claude-3-opus", "claude-3-sonnet"),
    ("deepseek-v4-pro", "glm-5.2"),
)


@dataclass(frozen=True)
class Builder:
    sources: Sources
    tagger: Tagger
    seed: int
    progress: Progress

    def fakes(self, corpus: Corpus, use: str = "both") -> tuple[Trained, Study]:
        recipe = load_recipe(_NAME)
        recipe = recipe.model_copy(update={"labels": recipe.labels.model_copy(update={"use": use})})
        study, guard = (
            Study.of(its, self.tagger, recipe, self.seed) for its in (corpus, self.sources.guard())
        )
        return fit_classifier("fake", study, self.progress, [guard]), study

    def machine_text(self, without: tuple[str, ...] = ()) -> Trained:
        corpus, guard = self.sources.for_machine_text(without), self.sources.guard()
        guards = [guard.changed(label=0)]
        return fit_machine_text(corpus, self.tagger, self.seed, self.progress, guards)[0]


def build(
    sources: Sources,
    tagger_from: Folder | None,
    seed: int,
    progress: Progress,
    say: Say,
    *,
    variants: bool,
) -> Folder:
    if tagger_from:
        tagger_part = tagger_from.manifest.tagger
        files = {name: tagger_from.files[name] for name in (GRAPH_FILE, TABLES_FILE)}
    else:
        tagger_part, files = fit_tagger(sources.for_tagger(), seed, progress)
    builder = Builder(sources, Tagger(files), seed, progress)
    (fakes, study), machine = builder.fakes(sources.for_fakes()), builder.machine_text()
    parts = {"tagger": tagger_part, "fake": fakes.part, "machine": machine.part}
    folder = assemble(_NAME, parts, files | fakes.files | machine.files)

    amazon = study.corpus.take(np.flatnonzero((study.split.parts == REPORT) & (study.sources == 0)))
    amazon = unseen(Corpus(amazon.rows, amazon.files[:1]), folder, say)
    others = unseen(
        sources.untouched() + sources.joined("generated", "generated_other"), folder, say
    )
    detector = Detector(folder)
    report = evaluate(detector, amazon) | evaluate(detector, others)
    report["Bathtub filters, whole histories"] = pages.each_product(
        detector, sources.recent("bathtub2026")
    )
    if variants:
        report |= _other_labels(builder, folder, amazon) | _unseen_writers(builder, folder)
    return with_report(folder, "fake", report)


def _other_labels(builder: Builder, folder: Folder, amazon: Corpus) -> Report:
    def measured(training: Corpus, use: str, test: Corpus) -> list[Figure]:
        trained = builder.fakes(training, use)[0]
        variant = assemble(_NAME, {"fake": trained.part}, trained.files, folder)
        return reviews.headline(Outcomes.of(Detector(variant), test))

    sources = builder.sources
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


def _unseen_writers(builder: Builder, folder: Folder) -> Report:
    report = {}
    for writers in _UNSEEN_WRITERS:
        trained = builder.machine_text(writers)
        variant = assemble(_NAME, {"machine": trained.part}, trained.files, folder)
        texts = builder.sources.generated()
        texts = Corpus(
            [row for row in texts.rows if row.generator in (*writers, "human")], texts.files
        )
        texts, detector = unseen(texts, variant, lambda _: None), Detector(variant)
        figures = reviews.machine_text(detector, texts)
        if praise := machine_praise(texts):
            figures += pages.grades(detector, builder.sources.untouched(), praise)[1:-1]
        report[f"Machine text, had {' and '.join(writers)} been left out"] = figures
    return report
