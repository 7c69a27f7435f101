"""The reviews that a command trains or reports on."""

import datetime
import re
import shlex
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import file_digest
from pathlib import Path
from typing import Any, Self

import numpy as np

from derev_model.arrays import Floats, Ints
from derev_model.errors import DerevError
from derev_model.features.cues import Cues
from derev_model.folder.manifest import TrainingFile
from derev_model.schema import Product, Review
from derev_model.tables import Table, is_missing, read_flag, read_table
from derev_training.data import hollenbeck

Say = Callable[[str], None]
#: ChatGPT was released at the end of this month. Earlier reviews are taken to be human.
_CHATGPT_RELEASE = datetime.date(2022, 11, 1)
#: Such a column may hold the sentiment or the topic, so it is pointed out and not read unasked.
_LIKELY_LABELS = re.compile(
    r"labels?|class|target|y|(is[ _]?)?(fake|deceptive|spam|fraud)\w*", re.I
)
_GROUP_COLUMNS = ("group", "product.group", "source")


@dataclass(frozen=True, slots=True)
class Row:
    """A review, and what training knows about it."""

    review: Review
    #: Its file's position in `Corpus.files`, and its own position in that file, from 1.
    source: int = 0
    number: int = 0
    product: str | None = None
    #: 1 fake, 0 genuine, None unknown.
    label: int | None = None
    #: 1 if its product was seen buying reviews, 0 if it was not, None where nobody looked.
    product_label: int | None = None
    weight: float = 1.0
    #: Which model wrote it, in a file of machine-written text.
    generator: str | None = None
    fold: str | None = None
    #: The collection that it belongs to, from a column `group` or `source`, and
    #: what the listing says of that product.
    group: str | None = None
    listing: Product | None = None
    #: Votes that the file gives: 1, 0, or unknown. One named like a cue stands in for that cue.
    votes: Mapping[str, float | None] = field(default_factory=dict)


def predates_chatbots(row: Row) -> bool:
    return row.review.date is not None and row.review.date < _CHATGPT_RELEASE


@dataclass(frozen=True)
class Corpus:
    rows: list[Row]
    files: list[TrainingFile]

    def __len__(self) -> int:
        return len(self.rows)

    def __add__(self, other: Self) -> Self:
        if not self.files and not self.rows:
            return other
        shifted = [replace(row, source=row.source + len(self.files)) for row in other.rows]
        return type(self)(self.rows + shifted, self.files + other.files)

    def take(self, positions: Ints) -> Self:
        return type(self)([self.rows[at] for at in positions.tolist()], self.files)

    def where(self, keep: Callable[[Row], object]) -> Self:
        return type(self)([row for row in self.rows if keep(row)], self.files)

    def of_file(self, source: int) -> Self:
        return self.where(lambda row: row.source == source)

    def changed(self, **fields: Any) -> Self:
        return type(self)([replace(row, **fields) for row in self.rows], self.files)

    def hiding(self, *fields: str) -> Self:
        """With these fields of every review made unknown."""
        blank = dict.fromkeys(fields)
        rows = [replace(row, review=row.review.model_copy(update=blank)) for row in self.rows]
        return type(self)(rows, self.files)

    @property
    def texts(self) -> list[str]:
        return [row.review.text for row in self.rows]

    @property
    def labels(self) -> Floats:
        """NaN where unknown."""
        return np.array([row.label for row in self.rows], float)

    def given_votes(self) -> dict[str, Floats]:
        names = dict.fromkeys(name for row in self.rows for name in row.votes)
        return {name: np.array([r.votes.get(name) for r in self.rows], float) for name in names}

    def cues(self, cluster_days: int) -> Cues:
        reviews, products = [r.review for r in self.rows], [r.product for r in self.rows]
        cues = Cues.of(reviews, products, cluster_days)
        given = {
            CUE_FIELDS[name]: np.where(np.isnan(votes), getattr(cues, CUE_FIELDS[name]), votes)
            for name, votes in self.given_votes().items()
            if name in CUE_FIELDS
        }
        return replace(cues, **given)


#: The papers' name for each cue, and the field of `Cues` that holds it.
CUE_FIELDS = {"cluster": "cluster", "nickname": "nickname", "unknown_purchase": "unverified"}


@dataclass(frozen=True)
class FileOptions:
    """How to read the files: the options that the training commands share."""

    columns: Mapping[str, str] = field(default_factory=dict)
    day_first: bool | None = None
    encoding: str | None = None
    label: str | None = None
    fake_value: str | None = None
    cues: Sequence[str] = ()
    folds: str | None = None


def read_corpus(paths: Sequence[Path], options: FileOptions, say: Say) -> Corpus:
    """A column that the options name must be in one file at least."""
    corpus, missing = Corpus([], []), [name for name in (options.label, *options.cues) if name]
    for path in paths:
        table = read_table(
            path, columns=options.columns, day_first=options.day_first, encoding=options.encoding
        )
        missing = [name for name in missing if not _has(table, name)]
        corpus += _corpus_of(table, path, options, say)
    if missing:
        raise DerevError(f"No file has a column {missing[0]!r}.")
    return corpus


def table_to_corpus(table: Table, path: Path, **columns: Sequence[Any]) -> Corpus:
    """Each of `columns` gives one field of every `Row`, in place of what the table says."""
    columns = {
        "product": table.product_ids,
        "listing": table.products,
        "label": table.labels,
        **columns,
    }
    records = zip(table.reviews, *columns.values(), strict=True)
    rows = [
        Row(review, number=number, **dict(zip(columns, cells, strict=True)))
        for number, (review, *cells) in enumerate(records, start=1)
    ]
    return Corpus(rows, [describe_file(path, len(rows))])


def optional_column(table: Table, name: str) -> list[str | None]:
    return table.column(name) if name in table.header else [None] * len(table.reviews)


def _corpus_of(table: Table, path: Path, options: FileOptions, say: Say) -> Corpus:
    labels = _labels(table, options, path, say)
    columns: dict[str, Any] = {"generator": optional_column(table, "generator")}
    if hollenbeck.has_layout(table):
        ruled, columns["product_label"] = hollenbeck.labels(
            table, partial(_flags, table, path=path)
        )
        if labels is None:
            labels = ruled
            say(f"{path.name} is {hollenbeck.RULE}")
    remarks = _unread_labels(table, options) if labels is None else []
    columns["label"] = labels = labels or table.labels
    groups = [name for name in _GROUP_COLUMNS if name in table.header]
    if groups:
        columns["group"] = table.column(groups[0])
    if options.folds:
        columns["fold"] = table.column(options.folds)
    cues = {name: _flags(table, name, path) for name in options.cues if _has(table, name)}
    if cues:
        columns["votes"] = [{n: cue[at] for n, cue in cues.items()} for at in range(len(labels))]
    counts = Counter(labels)
    say(f"{path.name}: {counts[1]:,} fake, {counts[0]:,} genuine, {counts[None]:,} unlabelled")
    say("  columns: " + ", ".join(f"{ours}={theirs}" for ours, theirs in table.mapping.items()))
    for note in (*table.notes, *remarks):
        say(f"  {note}")
    return table_to_corpus(table, path, **columns)


def describe_file(path: Path, rows: int) -> TrainingFile:
    with path.open("rb") as file:
        return TrainingFile(
            name=path.name, sha256=file_digest(file, "sha256").hexdigest(), rows=rows
        )


def _has(table: Table, name: str) -> bool:
    return name.casefold() in map(str.casefold, table.header)


def _unread_labels(table: Table, options: FileOptions) -> list[str]:
    return [
        f"The column {name} ({_listed(_values(table, name))}) is not read as labels. If it says "
        f"which reviews are fake, add: --label {shlex.quote(name)} --fake-value VALUE"
        for name in table.header
        if _LIKELY_LABELS.fullmatch(name) and name not in options.cues
    ]


def _values(table: Table, name: str) -> list[str]:
    return [(cell or "").strip().casefold() for cell in table.column(name)]


def _listed(cells: Sequence[str]) -> str:
    counts = Counter(filter(None, cells)).most_common(6)
    return ", ".join(f"{value[:40]!r} {count:,}" for value, count in counts)


def _labels(table: Table, options: FileOptions, path: Path, say: Say) -> list[int | None] | None:
    """None if the table has no column of labels."""
    is_named = options.label is not None and _has(table, options.label)
    name = options.label if is_named else table.mapping.get("fake")
    if name is None:
        return None
    if options.fake_value is None or (options.label and not is_named):
        hint = " Say which value means fake with --fake-value."
        return _flags(table, name, path, hint)
    cells, fake = _values(table, name), options.fake_value.strip().casefold()
    values, listed = set(filter(None, cells)), _listed(cells)
    if fake not in values:
        raise DerevError(f"{path}: no {name} is {options.fake_value!r}. The values are {listed}.")
    if len(values) > 2:
        raise DerevError(
            f"{path}: {name} has more than two values ({listed}). Leave unknown labels blank."
        )
    say(f"{path.name}: {name} holds {listed}; {fake!r} is fake")
    return [int(cell == fake) if cell else None for cell in cells]


def _flags(table: Table, name: str, path: Path, hint: str = "") -> list[int | None]:
    cells = _values(table, name)
    flags = {cell: read_flag(cell) for cell in dict.fromkeys(cells) if not is_missing(cell)}
    # F may stand for fake as well as for false, and a wrong guess would swap the classes.
    if odd := next((cell for cell, flag in flags.items() if flag is None or cell == "f"), None):
        raise DerevError(f"{path}: {name} holds {odd!r}, where 1, 0 or a blank belongs.{hint}")
    return [int(flags[cell] is True) if cell in flags else None for cell in cells]
