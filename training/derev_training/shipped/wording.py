"""The shipped scorer of wording."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from derev_model.arrays import Floats
from derev_model.detector import Detector
from derev_model.folder.reading import Folder
from derev_model.scorers.calibration import SignWeights
from derev_model.text.tagger import Tagger
from derev_training.data.corpus import Corpus, Row
from derev_training.data.default_sources import Sources
from derev_training.data.listings import CUT_CHARACTERS, listings_of
from derev_training.evaluation import reviews
from derev_training.evaluation.figures import auc, auc_gain, share
from derev_training.evaluation.outcomes import Outcomes, word_count
from derev_training.evaluation.report import unseen, unseen_products
from derev_training.fit.classifier import fit_classifier
from derev_training.fit.signs import COMPARED_VOTERS, with_signs
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.folder.figure import Figure, Report
from derev_training.folder.publishing import assemble, with_report
from derev_training.recipes import load_recipe
from derev_training.shipped.build import NAME, Build

#: DeRev is 13 runs of reviews of a few books, and teaches the books as much as the deception.
_DEREV_WEIGHT = 0.05
#: Times the recipe's weight for a silver label. Chosen on the listings that are fitted on.
_VARIED_WEIGHT = 4
#: The collections in `recent` that get silver labels. `electronics2023` is only measured on.
_TAUGHT = ("pesticides2024", "bathtub2026", "books2023")
_LONG_ELECTRONICS = "electronics2023_long"
_ELECTRONICS = "electronics2023"
#: A filter with many bought reviews. It shows whether they are found, so it teaches nothing.
_KEPT_OUT = "B0D3X39378"
_FEWEST_WORDS = 8
_ALL_ROWS = 20_000


def with_wording(build: Build, folder: Folder) -> Folder:
    sources = build.sources
    amazon, today = sources.joined("amazon21k"), _unlabelled(sources)
    # Without its stars: the fakes were chosen among five-star reviews.
    derev = sources.joined("derev_gold").hiding("rating").changed(weight=_DEREV_WEIGHT)
    recipe, tagger = load_recipe("default"), Tagger(folder.files)
    # Known labels are scarce, so all but the report rows teach, and their folds calibrate.
    aims = recipe.false_flags.model_copy(update={"set_aside": False, "rows": _ALL_ROWS})
    recipe = recipe.model_copy(update={"false_flags": aims})
    tagged, extra = (
        TaggedCorpus.of(one, tagger, recipe, build.seed)
        for one in (amazon + derev + today + _varied(sources), sources.calibration_only())
    )
    tagged = with_signs(tagged, folder)

    def fitted(*files: int) -> Folder:
        chosen = tagged.take(np.flatnonzero(np.isin(tagged.sources, files)))
        trained = fit_classifier("wording", chosen, build.progress, [extra])
        return assemble(NAME, [trained.part], trained.files, folder)

    model = fitted(0, 1, 2, 3)
    held_out = unseen(amazon, model, sources.say, "wording")
    report = {
        "Labelled reviews, one at a time (amazon21k, held-out rows, undated but before chatbots)": (
            _labelled(model, held_out)
        ),
        "Verified reviews of products not trained on (recent, unlabelled, 2009 to 2024)": (
            _real(sources, model)
        ),
    }
    if build.variants:
        report |= _variants(build, model, fitted(0, 1), fitted(0, 2, 3), held_out, derev)
    return with_report(model, "fake", report)


def _unlabelled(sources: Sources) -> Corpus:
    """The long reviews of electronics were picked for their length, and so half are unverified,
    which would get them labelled fake. Their authors are hashes, which read as nicknames.
    """
    corpus = sources.recent(*_TAUGHT).where(lambda row: row.product != _KEPT_OUT)
    long = sources.recent(_LONG_ELECTRONICS).where(lambda row: row.review.verified)
    return Corpus(corpus.rows + long.hiding("author").rows, corpus.files)


def _varied(sources: Sources) -> Corpus:
    """Ordinary reviews of ten kinds of goods, so that no kind is learned as fake.

    Their purchase is not known. They count as verified, as nine in ten were, since a grade
    rests on the weights for verified purchases.
    """
    human = sources.joined("generated").where(lambda row: row.generator == "human")
    rows = [_changed(row, verified=True) for row in human.rows]
    return Corpus(rows, human.files).changed(label=None, generator=None, weight=_VARIED_WEIGHT)


def _labelled(model: Folder, held_out: Corpus) -> list[Figure]:
    outcomes = _outcomes(model, held_out)
    bare = _outcomes(model, held_out.hiding("verified", "rating"))
    genuine = ~outcomes.fake
    return [
        *reviews.headline(outcomes),
        share("verified genuine `suspicious`", outcomes.suspicious[genuine & outcomes.verified]),
        share(
            "unverified genuine `suspicious`", outcomes.suspicious[genuine & outcomes.unverified]
        ),
        auc("AUC, text alone", bare.fake, bare.scores),
    ]


def _real(sources: Sources, model: Folder) -> list[Figure]:
    real = unseen_products(
        sources.recent(_ELECTRONICS, "pesticides2024", "books2023"), [model], "wording"
    )
    outcomes = _outcomes(model, real)
    return [
        share("`suspicious`", outcomes.suspicious[outcomes.verified]),
        share("`suspicious` or `doubtful`", outcomes.flagged[outcomes.verified]),
    ]


def _variants(
    build: Build, model: Folder, no_silver: Folder, no_derev: Folder, amazon: Corpus, derev: Corpus
) -> Report:
    paid = _paid_against_ordinary(build)
    silver = [
        auc_gain(name, rows.labels == 1, _scores(model, rows), _scores(no_silver, rows))
        for name, rows in {"amazon21k, held-out rows": amazon, **paid}.items()
    ]
    cues = model.part("fake").notes["cues"]
    learned = SignWeights.model_validate(
        {
            key.name.lower(): cues[name]["weight"]
            for key, name in COMPARED_VOTERS.items()
            if name in cues
        }
    )
    name, rows = next(iter(paid.items()))
    signs = [
        auc_gain(what, some.labels == 1, _scores(_weighed(one, learned), some), _scores(one, some))
        for what, one, some in (
            (name, model, rows),
            ("DeRev's gold (books, 2012)", no_derev, derev),
        )
    ]
    return {
        "Real paid reviews: AUC on five-star reviews cut at 400 characters": [
            auc(name, rows.labels == 1, _scores(model, rows)) for name, rows in paid.items()
        ],
        "What the silver labels add: AUC with them, less AUC without": silver,
        f"What LFC-Random's weights for bursts and copies ({learned.weak:.1f} and "
        f"{learned.strong:.1f}) would add to the AUC, in place of the chosen ones": signs,
        "DeRev's gold text (books, 2012), had DeRev been left out": [
            auc("AUC", derev.labels == 1, _scores(no_derev, derev))
        ],
    }


def _paid_against_ordinary(build: Build) -> dict[str, Corpus]:
    """Without the products that the product model is fitted on, which also chose the settings."""
    sources = build.sources

    def praise(corpus: Corpus, label: int) -> Corpus:
        kept = {one.id for one in listings_of(corpus) if not one.is_fitted_on(build.seed)}
        rows = [
            replace(
                _changed(row, text=row.review.text[:CUT_CHARACTERS], verified=True), label=label
            )
            for row in corpus.rows
            if row.product in kept and row.review.rating == 5
        ]
        return Corpus(rows, corpus.files).where(
            lambda r: word_count(r.review.text) >= _FEWEST_WORDS
        )

    paid = praise(sources.joined("paid").where(lambda row: row.label), 1)
    listings = sources.joined("listings.jsonl.gz")
    ordinary: Sequence[tuple[str, Corpus]] = [
        ("varied goods (2025 to 2026)", listings.where(lambda row: row.group == "mixed")),
        ("clothes (pages of 2025)", listings.where(lambda row: row.group == "clothes")),
        ("electronics (2023)", sources.recent(_ELECTRONICS)),
    ]
    return {
        f"paid (2020 or before) against {name}": paid + praise(one, 0) for name, one in ordinary
    }


def _changed(row: Row, **fields: object) -> Row:
    return replace(row, review=row.review.model_copy(update=fields))


def _weighed(model: Folder, weights: SignWeights) -> Folder:
    return assemble(
        NAME, [model.part("fake").model_copy(update={"sign_weights": weights})], {}, model
    )


def _outcomes(model: Folder, corpus: Corpus) -> Outcomes:
    return Outcomes.of(Detector(model.without_stale_scorers()), corpus)


def _scores(model: Folder, corpus: Corpus) -> Floats:
    return _outcomes(model, corpus).scores
