"""Fits the shipped model's two classifiers to the public data sets."""

from dataclasses import dataclass

from rich.progress import Progress

from derev_model.text.tagger import Tagger
from derev_training.data.corpus import Corpus
from derev_training.data.default_sources import Sources
from derev_training.fit.classifier import TrainedClassifier, fit_classifier
from derev_training.fit.machine_text import fit_machine_text
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.recipes import load_recipe


@dataclass(frozen=True)
class DefaultTrainer:
    sources: Sources
    tagger: Tagger
    seed: int
    progress: Progress

    def fakes(self, corpus: Corpus, use: str = "both") -> tuple[TrainedClassifier, TaggedCorpus]:
        recipe = load_recipe("default").with_labels(use=use)
        tagged = TaggedCorpus.of(corpus, self.tagger, recipe, self.seed)
        extra = TaggedCorpus.of(self.sources.calibration_only(), self.tagger, recipe, self.seed)
        return fit_classifier("wording", tagged, self.progress, [extra]), tagged

    def machine_text(self, without: tuple[str, ...] = ()) -> TrainedClassifier:
        corpus = self.sources.for_machine_text(without)
        human = self.sources.calibration_only().changed(label=0)
        return fit_machine_text(corpus, self.tagger, self.seed, self.progress, [human])[0]
