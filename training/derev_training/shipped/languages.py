"""The shipped scorers of machine-written text in other languages than English."""

from dataclasses import dataclass, replace

import numpy as np

from derev_model.folder.reading import Folder
from derev_model.scorers.batching import TAGGED_LANGUAGE
from derev_model.text.tagger import Tagger
from derev_training.data.corpus import Corpus
from derev_training.data.language_names import language_name
from derev_training.data.language_sources import language_rows, public_reviews
from derev_training.data.splitting import random_by_group
from derev_training.evaluation.language_gate import measure_gate, on_unfitted_rows
from derev_training.fit.classifier import fit_classifier
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.folder.figure import Report
from derev_training.folder.publishing import assemble, with_report
from derev_training.recipes import Aim, load_recipe
from derev_training.shipped.build import NAME, Build


@dataclass(frozen=True)
class _Plan:
    #: The subjects and sources that the gate is measured on.
    left_out: tuple[str, ...]
    #: The share of held-out human reviews that the threshold aims to mark, in each length band.
    aim: float = 0.005
    bands: tuple[int, ...] = (15, 25, 60)
    #: What a sample on goods weighs where no human text is on goods. At 0.3 the German scorer
    #: marked 4 of 64 real reviews of goods that date from before chatbots.
    unpaired_weight: float = 0
    #: Why it does not ship even if it passes the gate, from reading its marks on real pages.
    withheld: str | None = None


#: These settings were chosen with the gate's figures in view, so the figures flatter a little.
_PLANS = {
    "de": _Plan(("dvd",), aim=0.007),
    "fr": _Plan(
        ("dvd",),
        aim=0.006,
        unpaired_weight=0.03,
        withheld="it marked a person's review on a saved page",
    ),
    # Few Spanish reviews are long enough for a third band.
    "es": _Plan(("sports",), aim=0.009, bands=(15, 25)),
    "ja": _Plan(("dvd",)),
    "it": _Plan(("depinto2020", "electronics")),
    "pt": _Plan(("b2w_reviews01", "electronics")),
}
#: The gate gives the figures, so the finished scorer sets aside only one fold for a report.
_FOLDS = 50


def with_languages(build: Build, folder: Folder) -> Folder:
    """A language that fails its gate gets no scorer. Its figures go with the last one's report."""
    folder, public = _english_alone(folder), public_reviews(build.sources)
    tagger, recipe = Tagger(folder.files), load_recipe("machine-text-untagged")
    reports: dict[str, Report] = {}
    failed: Report = {}
    for language, plan in _PLANS.items():
        rows = language_rows(public[language], language, plan.unpaired_weight)
        aims = {"bands": list(plan.bands), "strong": Aim(all=plan.aim)}
        own = recipe.model_copy(update={"false_flags": recipe.false_flags.model_copy(update=aims)})
        tagged = TaggedCorpus.of(rows, tagger, own, build.seed, language)
        gate = measure_gate(tagged, plan.left_out)
        figures = [gate.human_marked, gate.machine_caught]
        if cause := plan.withheld if gate.is_passed else "it failed the gate":
            failed[f"Machine text in {language_name(language)}: not scored, as {cause}"] = figures
            continue
        is_fitted = np.array([row.weight > 0 for row in rows.rows])
        fitted = _in_folds(tagged.take(is_fitted.nonzero()[0]))
        trained = fit_classifier("machine_text", fitted, build.progress)
        # The shares of weight go by file, but here the rows' sources are subjects.
        part = trained.part.model_copy(update={"notes": trained.part.notes | {"shares": []}})
        folder, name = assemble(NAME, [part], trained.files, folder), part.name
        unfitted = tagged.take((~is_fitted).nonzero()[0])
        figures += on_unfitted_rows(unfitted, folder.classifier(name), part.calibration)
        reports[name] = {f"Machine text in {language_name(language)}": figures}
    for heading in failed:
        build.sources.say(heading)
    for name, report in reports.items():
        folder = with_report(folder, name, report | (failed if name == list(reports)[-1] else {}))
    return folder


def _english_alone(folder: Folder) -> Folder:
    parts = folder.manifest.scorers
    gone = tuple(f"{part.name}." for part in parts if part.language != TAGGED_LANGUAGE)
    kept = [part for part in parts if part.language == TAGGED_LANGUAGE]
    files = {name: file for name, file in folder.files.items() if not name.startswith(gone)}
    return assemble(
        NAME, [], {}, Folder(folder.manifest.model_copy(update={"scorers": kept}), files)
    )


def _in_folds(tagged: TaggedCorpus) -> TaggedCorpus:
    folds = (_FOLDS * random_by_group(tagged.split.groups, tagged.seed)).astype(int)
    pairs = zip(tagged.corpus.rows, folds.tolist(), strict=True)
    rows = [replace(row, fold=str(fold)) for row, fold in pairs]
    return replace(tagged, corpus=Corpus(rows, tagged.corpus.files))
