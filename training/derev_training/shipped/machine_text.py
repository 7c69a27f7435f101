"""The shipped scorer of machine-written English, and its figures for the model card."""

from collections.abc import Callable, Collection
from functools import partial
from statistics import mean

import numpy as np

from derev_model.detector import Detector
from derev_model.folder.reading import Folder
from derev_model.text.tagger import Tagger
from derev_training.data.corpus import Corpus, Row, predates_chatbots
from derev_training.data.default_sources import Sources
from derev_training.data.english_writers import english_writers
from derev_training.data.listings import CUT_CHARACTERS, DOUBTFUL_GROUP, Listing, listings_of
from derev_training.data.splitting import digest
from derev_training.evaluation import grades
from derev_training.evaluation.figures import share
from derev_training.evaluation.outcomes import Outcomes
from derev_training.evaluation.report import unseen
from derev_training.evaluation.reviews import MACHINE_WORDS
from derev_training.fit.classifier import fit_classifier
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.folder.figure import Figure, Report
from derev_training.folder.publishing import assemble, with_report
from derev_training.recipes import load_recipe
from derev_training.shipped.build import NAME, Build

#: The public collections of machine text. Each is left out in turn.
_SOURCES = {
    "generated": "Amazon goods, three models",
    "generated_other": "Yelp rewritings, five models",
    "l2r_yelp": "Yelp rewritings, four models",
    "detectrl_yelp": "Yelp, mostly disguised on purpose, four models",
    "thakkar_yelp": "Yelp, asked to sound typed on a phone, three models",
    "jonnala_hotels": "hotels, six small models",
    "khater_shoes": "shoes, two models",
    "nasser_software": "software, three models",
}
_REWRITINGS = ("generated_other", "l2r_yelp")
#: The groups of ordinary listings, and when they were saved.
_LISTINGS = {"clothes": "2025", "mixed": "2025 and 2026", "older": "before 2024"}
_LONG = f"of {MACHINE_WORDS} words or more"


def with_machine_text(build: Build, folder: Folder) -> Folder:
    sources = build.sources
    writers = english_writers(sources)
    tagger, recipe = Tagger(folder.files), load_recipe("machine-text")
    # Stars would shelter complaints from the threshold, which must hold for all human text.
    tagged, calibrating = (
        TaggedCorpus.of(corpus.hiding("rating", "verified"), tagger, recipe, build.seed)
        for corpus in (writers, sources.calibration_only().changed(label=0))
    )

    def fitted(left_out: Collection[str]) -> Folder:
        kept = np.flatnonzero([not (row.label and row.group in left_out) for row in writers.rows])
        trained = fit_classifier("machine_text", tagged.take(kept), build.progress, [calibrating])
        return assemble(NAME, [trained.part], trained.files, folder)

    shipped = fitted(())
    report = _shipped_report(shipped, writers, sources)
    if build.variants:
        listings = grades.unfitted(listings_of(_ordinary(sources)), folder)
        report |= _left_out_report(fitted, writers, listings)
    return with_report(shipped, "machine", report)


def _shipped_report(folder: Folder, writers: Corpus, sources: Sources) -> Report:
    detector = Detector(folder.without_stale_scorers())
    human = writers.where(lambda row: not row.label)
    human += sources.recent("pesticides2024").where(predates_chatbots) + sources.joined("paid")
    human = unseen(human, folder, sources.say)
    listed = _ordinary(sources)
    machine = unseen(writers.where(lambda r: r.label and r.group in _SOURCES), folder, sources.say)
    by_file = [
        _marked(file.name, detector, human.of_file(at)) for at, file in enumerate(human.files)
    ]
    return {
        f"Machine text: human reviews that are marked (texts {_LONG}, 2022 or earlier)": [
            figure for figure in by_file if figure.count
        ],
        f"Machine text: reviews on real listings that are marked (texts {_LONG}, no labels)": [
            _marked(f"{group} ({years})", detector, listed.where(partial(_is_in, group)))
            for group, years in _LISTINGS.items()
        ],
        f"Machine text: caught, when its source was trained on (texts {_LONG}, 2023 to 2026)": [
            _marked("all eight sources", detector, machine)
        ],
    }


def _left_out_report(
    fitted: Callable[[Collection[str]], Folder], writers: Corpus, listings: list[Listing]
) -> Report:
    caught, graded = [], []
    for source, description in _SOURCES.items():
        detector = Detector(fitted([source]).without_stale_scorers())
        texts = _reported(writers, [source])
        caught.append(_marked(f"{source} ({description})", detector, texts))
        praise = texts.where(lambda row: row.review.rating in (5, None)).texts
        (failing,) = grades.planted(detector, listings, [], {source: praise}, copies=False)
        graded.append(failing.model_copy(update={"name": source}))
    average = mean(figure.value or 0 for figure in caught)
    caught.append(Figure(name="mean of the sources", count=len(caught), text=f"{average:.1%}"))
    detector = Detector(fitted(_REWRITINGS).without_stale_scorers())
    called = "both sources of rewritings, left out together"
    caught.append(_marked(called, detector, _reported(writers, _REWRITINGS)))
    left_out = f"Machine text: caught, when its source is left out (texts {_LONG}, 2023 to 2026)"
    planted = (
        "Machine text: small listings, mostly of 2025, graded D or F with five reviews swapped for "
        f"a left-out source's (five-star where it has stars, cut at {CUT_CHARACTERS} characters)"
    )
    return {left_out: caught, planted: graded}


def _reported(writers: Corpus, sources: Collection[str]) -> Corpus:
    """Half of these sources' machine texts. The recipe was chosen on the other half."""
    return writers.where(lambda r: r.label and r.group in sources and digest(r.review.text) % 2)


def _ordinary(sources: Sources) -> Corpus:
    return sources.joined("listings.jsonl.gz").where(lambda row: row.group != DOUBTFUL_GROUP)


def _is_in(group: str, row: Row) -> bool:
    return row.group == group


def _marked(name: str, detector: Detector, corpus: Corpus) -> Figure:
    outcomes = Outcomes.of(detector, corpus)
    return share(name, outcomes.machine_written[outcomes.words >= MACHINE_WORDS])
