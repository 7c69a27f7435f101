"""The shipped scorer of wording."""

from derev_model.detector import Detector
from derev_model.folder.reading import Folder
from derev_model.text.tagger import Tagger
from derev_training.data.corpus import Corpus
from derev_training.data.default_sources import CALIBRATING
from derev_training.evaluation import reviews
from derev_training.evaluation.outcomes import Outcomes
from derev_training.evaluation.report import unseen
from derev_training.fit.classifier import fit_classifier
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.folder.publishing import assemble, with_report
from derev_training.recipes import load_recipe
from derev_training.shipped.build import NAME, Build

#: DeRev is 13 runs of reviews of a few books, and teaches the books as much as the deception.
_DEREV_WEIGHT = 0.05


def with_wording(build: Build, folder: Folder) -> Folder:
    sources = build.sources
    # Without its stars: the fakes were chosen among five-star reviews.
    derev = sources.joined("derev_gold").hiding("rating").changed(weight=_DEREV_WEIGHT)
    folder = _fitted(build, folder, sources.joined("amazon21k") + derev)
    detector = Detector(folder.without_stale_scorers())
    amazon = unseen(sources.joined("amazon21k"), folder, sources.say)
    real = sources.joined("recent").where(lambda row: row.group != CALIBRATING)
    report = {
        "amazon21k": reviews.labelled(detector, amazon),
        "recent": reviews.real(detector, unseen(real, folder, sources.say)),
    }
    if build.variants:
        variant = _fitted(build, folder, sources.joined("amazon21k")).without_stale_scorers()
        report["DeRev's gold text, had DeRev been left out"] = reviews.headline(
            Outcomes.of(Detector(variant), derev)
        )
    return with_report(folder, "fake", report)


def _fitted(build: Build, folder: Folder, corpus: Corpus) -> Folder:
    recipe, tagger = load_recipe("default"), Tagger(folder.files)
    tagged, extra = (
        TaggedCorpus.of(one, tagger, recipe, build.seed)
        for one in (corpus, build.sources.calibration_only())
    )
    trained = fit_classifier("wording", tagged, build.progress, [extra])
    return assemble(NAME, [trained.part], trained.files, folder)
