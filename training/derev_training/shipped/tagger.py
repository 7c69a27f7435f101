"""The shipped tagger."""

from derev_model.folder.reading import Folder
from derev_training.folder.publishing import assemble
from derev_training.shipped.build import NAME, Build
from derev_training.tagger.teaching import fit_tagger


def with_tagger(build: Build, folder: Folder) -> Folder:
    sources = build.sources
    corpus = sources.joined("amazon21k", "derev_gold", "generated", "ott")
    part, files = fit_tagger(corpus + sources.calibration_only(), build.seed, build.progress)
    return assemble(NAME, [part], files, folder)
