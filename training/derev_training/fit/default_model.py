"""Fits the shipped model's two classifiers to the public data sets."""

from dataclasses import dataclass

from rich.progress import Progress

from derev_model.text.tagger import Tagger
from derev_training.data.corpus import Corpus
from derev_training.data.default_sources import Sources
from derev_training.fit.classifier import Trained, fit_classifier
from derev_training.fit.machine_text import fit_machine_text
from derev_training.fit.tagged_corpus import Study
from derev_training.recipes import load_recipe


@dataclass(frozen=True)
class Builder:
    sources: Sources
    tagger: Tagger
    seed: int
    progress: Progress

    def fakes(self, corpus: Corpus, use: str = "both") -> tuple[Trained, Study]:
        recipe = load_recipe("default")
        recipe = recipe.model_copy(update={"labels": recipe.labels.model_copy(update={"use": use})})
        study, guard = (
            Study.of(its, self.tagger, recipe, self.seed) for its in (corpus, self.sources.guard())
        )
        return fit_classifier("fake", study, self.progress, [guard]), study

    def machine_text(self, without: tuple[str, ...] = ()) -> Trained:
        corpus, guard = self.sources.for_machine_text(without), self.sources.guard()
        guards = [guard.changed(label=0)]
        return fit_machine_text(corpus, self.tagger, self.seed, self.progress, guards)[0]
