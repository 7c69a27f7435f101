"""Gives each file its role in the experiments, by what it holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from derev_model.arrays import Bools
from derev_model.errors import DerevError
from derev_model.tables import Table, read_table
from derev_training.data.archive.corpus import Archive, split_columns
from derev_training.data.archive.reading import is_archive
from derev_training.data.corpus import Corpus, optional_column, table_to_corpus
from derev_training.reproduce.cues import votes_with_stand_ins
from derev_training.reproduce.results import Source

_FOLDS = 10
_MIRRORS = {"fake_books": True, "true_books": False}


@dataclass(frozen=True)
class CrowdWritten:
    corpus: Corpus
    about_fake_books: Bools


@dataclass
class Inputs:
    #: The gold standard, with the unlabelled reviews too if it came from the archive.
    derev: Corpus | None = None
    #: Why the experiments that need DeRev's cues cannot run; None if they can.
    no_cues: str | None = "Needs DeRev's cues, which only its archive has."
    crowd: CrowdWritten | None = None
    labelled: list[Corpus] = field(default_factory=list)
    unlabelled: list[Corpus] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_inputs(paths: Sequence[Path], columns: Mapping[str, str]) -> Inputs:
    inputs = Inputs()
    of_archive, of_tables = split_columns(paths, columns)
    for path in dict.fromkeys(paths):
        if is_archive(path):
            _add_archive(inputs, Archive(path), of_archive)
        else:
            _add_table(inputs, path, read_table(path, columns=of_tables, require_text=False))
    if not (inputs.derev or inputs.labelled or inputs.unlabelled):
        raise DerevError(
            "No experiment can run on these files. Give the DeRev archive, its gold standard (a "
            "table with text, fake and fold), or reviews with cues."
        )
    return inputs


def _add_archive(inputs: Inputs, archive: Archive, columns: Mapping[str, str]) -> None:
    try:
        posted, inputs.no_cues = archive.with_cues(columns, inputs.notes.append), None
    except DerevError as error:
        if columns:
            raise
        posted, inputs.no_cues = archive.without_cues(archive.posted), str(error)
    if not {0, 1} <= set(posted.labels):
        raise DerevError(f"{archive.file.name} has no gold standard: gold2016 must be 0 and 1.")
    _set_gold(inputs, posted)
    halves = np.array([entry.attributes.get("goldTurk", "") for entry in archive.crowd])
    if len(np.unique(halves)) == 2:
        crowd = archive.without_cues(archive.crowd)
        about_fake_books = _nearer_the_fakes(posted, crowd, halves == halves[0])
        _set_crowd(inputs, crowd, about_fake_books)
        inputs.notes.append(
            f'By their words, the crowd reviews with goldTurk="{halves[about_fake_books][0]}" are '
            "the ones about the fakes' books."
        )
    rows = len(archive.posted) + len(archive.crowd)
    inputs.sources.append(Source(name=archive.file.name, rows=rows, role="The DeRev archive"))


def _nearer_the_fakes(gold: Corpus, crowd: Corpus, half: Bools) -> Bools:
    """This half of the crowd reviews or the other: the archive does not say which is which."""
    words = TfidfVectorizer(sublinear_tf=True)
    leaning = np.nan_to_num(2 * gold.labels - 1) @ words.fit_transform(gold.texts)
    nearness = words.transform(crowd.texts) @ leaning
    return half if nearness[half].mean() > nearness[~half].mean() else ~half


def _add_table(inputs: Inputs, path: Path, table: Table) -> None:
    corpus = _corpus(table, path)
    classes, has_text, has_cue = (
        set(table.labels) - {None},
        any(corpus.texts),
        votes_with_stand_ins(corpus),
    )
    if has_text and "mirrors" in table.header:
        if not set(mirrors := table.column("mirrors")) <= _MIRRORS.keys():
            raise DerevError(f"{path}: every cell of mirrors must be {' or '.join(_MIRRORS)}.")
        _set_crowd(inputs, corpus, np.array([_MIRRORS[str(cell)] for cell in mirrors]))
        role = "Crowd-DeRev"
    elif has_text and len(classes) == 2 and "fold" in table.header:
        _set_gold(inputs, corpus)
        role = "DeRev's gold standard"
        inputs.notes.append(
            f"{path.name} is not the official archive. If it is a copy or a transcription, the "
            "figures are those of that copy."
        )
    elif len(classes) == 2 and (has_text or has_cue):
        inputs.labelled.append(corpus)
        role = f"Other labelled reviews, {'with' if has_text else 'without'} text"
    elif not classes and has_text and has_cue:
        inputs.unlabelled.append(corpus)
        role = "Unlabelled reviews, for silver labels"
    else:
        role = "Not used: it needs two of text, a cue, and labels of both classes"
    inputs.sources.append(Source(name=path.name, rows=len(corpus), role=role))
    inputs.notes += [f"{path.name}: {note}" for note in table.notes]


def _corpus(table: Table, path: Path) -> Corpus:
    """A block is a run of neighbouring reviews, and stands in for the book where none is named."""
    pairs = zip(table.product_ids, optional_column(table, "block"), strict=True)
    books = [product or block for product, block in pairs]
    return table_to_corpus(table, path, product=books, fold=optional_column(table, "fold"))


def _set_gold(inputs: Inputs, corpus: Corpus) -> None:
    _refuse_a_second(inputs.derev, corpus, "a gold standard")
    inputs.derev = _with_folds(corpus)


def _set_crowd(inputs: Inputs, corpus: Corpus, about_fake_books: Bools) -> None:
    _refuse_a_second(inputs.crowd.corpus if inputs.crowd else None, corpus, "Crowd-DeRev")
    inputs.crowd = CrowdWritten(_with_folds(corpus.changed(label=1)), about_fake_books)


def _refuse_a_second(first: Corpus | None, second: Corpus, what: str) -> None:
    if first:
        raise DerevError(f"{first.files[0].name} and {second.files[0].name} both hold {what}.")


def _with_folds(corpus: Corpus) -> Corpus:
    """Rows that have no fold are dealt out in turn."""
    rows = [replace(row, fold=row.fold or str(row.number % _FOLDS)) for row in corpus.rows]
    return replace(corpus, rows=rows)
