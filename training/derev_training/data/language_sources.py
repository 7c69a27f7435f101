"""The human and machine-written reviews of one language other than English, by subject.

A row's group is its subject. Its source is its stratum: information gain is measured within each
stratum, so a word that only names a subject gains nothing.
"""

import re
from dataclasses import replace

from derev_model.tables import read_table
from derev_training.data.corpus import Corpus, Row, optional_column, table_to_corpus
from derev_training.data.default_sources import Sources
from derev_training.data.written_samples import written_samples

#: Their terms allow nothing that ships to be fitted on them.
MEASURED_ONLY = frozenset({"depinto2020", "b2w_reviews01"})
#: Samples of everyday goods that were written apart from the repository's, and are only measured.
OTHER_SAMPLES = "written"
_SUBJECTS = {
    "webis_cls10_books": "books",
    "webis_cls10_dvd": "dvd",
    "maide_up_hotels": "hotels",
    "amazon_mx_scrape_2021": "goods",
    "sampaio_amazon_br": "goods",
    **{name: name for name in (*MEASURED_ONLY, OTHER_SAMPLES)},
}
#: Every other subject is a kind of goods.
_STRATA = ("books", "dvd", "hotels", "goods")
#: The Spanish reviews name no product, so one subject is told by its words.
_SPANISH_SPORTS = re.compile(
    r"\b(?:bici|ciclis|rod[ao]d|casco|pedal|ejercici|entren|gym|gimnas|yoga|pesas?\b|mancuern"
    r"|ligas?\b|correr|bal[oó]n|f[uú]tbol|nad[ao]r|nataci|goggl|deport|box|patin|raqueta|guantes)",
    re.IGNORECASE,
)
#: There are ten human reviews for each written one. The public machine text was asked to pass for
#: guests' notes on hotels. At a weight of 0.1 it pushed real guests' margins, and with them the
#: thresholds, so high that half as much machine text on other subjects was caught.
_WRITTEN_WEIGHT, _PUBLIC_WEIGHT = 3.0, 0.003


def public_reviews(sources: Sources) -> dict[str, Corpus]:
    """The data sets' reviews by language, with a label of 1 for machine-written."""
    found: dict[str, Corpus] = {}
    for name in ("human_languages", "generated_languages"):
        table = read_table(path := sources.path(name))
        corpus = table_to_corpus(
            table,
            path,
            label=[label or 0 for label in table.labels],
            generator=optional_column(table, "generator"),
            group=[_SUBJECTS.get(source or "") for source in table.column("source")],
        )
        languages = table.column("language")
        for language in filter(None, dict.fromkeys(languages)):
            pairs = zip(corpus.rows, languages, strict=True)
            rows = [row for row, given in pairs if given == language and row.group]
            found[language] = found.get(language, Corpus([], [])) + Corpus(rows, corpus.files)
    return found


def language_rows(public: Corpus, language: str, unpaired_weight: float) -> Corpus:
    """Machine text on a subject that has no human text teaches the subject as the writer.

    It is therefore given only `unpaired_weight`. A row of weight 0 is only measured.
    """
    if language == "es":
        public = Corpus([_with_sports(row) for row in public.rows], public.files)
    written = written_samples(language).changed(weight=_WRITTEN_WEIGHT)
    corpus = (public + written).hiding("rating")
    unfitted = {*MEASURED_ONLY, OTHER_SAMPLES}
    paired = {_stratum(row) for row in corpus.rows if not row.label and row.group not in unfitted}

    def weight(row: Row) -> float:
        if row.group in unfitted:
            return 0
        if _stratum(row) not in paired:
            return unpaired_weight
        return _PUBLIC_WEIGHT if row.label and row.weight == 1 else row.weight

    rows = [replace(row, source=_stratum(row), weight=weight(row)) for row in corpus.rows]
    return Corpus(rows, corpus.files)


def _stratum(row: Row) -> int:
    return _STRATA.index(row.group if row.group in _STRATA else "goods")


def _with_sports(row: Row) -> Row:
    is_sports = row.group == "goods" and _SPANISH_SPORTS.search(row.review.text)
    return replace(row, group="sports") if is_sports else row
