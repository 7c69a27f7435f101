"""The shipped scorer of machine-written English."""

from dataclasses import replace

from derev_model.detector import Detector
from derev_model.folder.reading import Folder
from derev_model.text.tagger import Tagger
from derev_training.data.corpus import Corpus
from derev_training.data.default_sources import Sources
from derev_training.evaluation import reviews
from derev_training.evaluation.report import unseen
from derev_training.fit.machine_text import fit_machine_text
from derev_training.folder.publishing import assemble, with_report
from derev_training.shipped.build import NAME, Build

#: Nobody writes reviews with GPT-2 now, and its broken prose pulls the model away from chatbots'.
_OBSOLETE = "gpt2"
#: Human and machine rows of each file. The second is of restaurants, and mostly machine-written:
#: at full weight, any review of a meal would lean to machine-written.
_GENERATED_WEIGHTS = ((1, 2), (2, 0.3))


def generated(sources: Sources) -> Corpus:
    corpus = sources.joined("generated", "generated_other").where(
        lambda r: r.generator != _OBSOLETE
    )
    rows = [replace(r, weight=_GENERATED_WEIGHTS[r.source][r.label or 0]) for r in corpus.rows]
    return Corpus(rows, corpus.files)


def with_machine_text(build: Build, folder: Folder) -> Folder:
    """Paid and crowd-written fakes are human text too."""
    sources = build.sources
    human = sources.joined("amazon21k", "derev_gold", "derev_crowd", "ott").changed(label=0)
    extra = sources.calibration_only().changed(label=0)
    trained, _ = fit_machine_text(
        generated(sources) + human, Tagger(folder.files), build.seed, build.progress, [extra]
    )
    folder = assemble(NAME, [trained.part], trained.files, folder)
    texts = unseen(generated(sources), folder, sources.say)
    figures = reviews.machine_text(Detector(folder.without_stale_scorers()), texts)
    return with_report(folder, "machine", {"Machine text": figures})
