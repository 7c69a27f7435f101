"""The archive as reviews to train on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from derev_model.errors import DerevError
from derev_model.features.cues import CLUSTER_DAYS
from derev_model.folder.manifest import TrainingFile
from derev_model.schema import MAX_REVIEW_CHARACTERS, Review
from derev_model.tables.dates import read_date
from derev_training.data.archive.download import fetch_archive
from derev_training.data.archive.identification import PAPER_GAINS, describe_match, identify_cues
from derev_training.data.archive.reading import Entry, is_archive, read_entries
from derev_training.data.corpus import Corpus, FileOptions, Row, Say, describe_file, read_corpus
from derev_training.recipes import Recipe

ARCHIVE_CUES = (*PAPER_GAINS, "suspect_book")


class Archive:
    """The stars are not read: the gold standard's fakes were chosen for having five."""

    def __init__(self, path: Path) -> None:
        entries = read_entries(path)
        self.posted = [entry for entry in entries if not entry.crowd]
        self.crowd = [entry for entry in entries if entry.crowd]
        if not self.posted:
            raise DerevError(f"{path} has only crowd-written reviews.")
        if path.is_file():
            self.file = describe_file(path, len(self.posted))
        else:
            checksum = sha256(repr(entries).encode()).hexdigest()
            self.file = TrainingFile(
                name=path.resolve().name, sha256=checksum, rows=len(self.posted)
            )

    def without_cues(self, entries: Sequence[Entry]) -> Corpus:
        return Corpus([_row(number, entry) for number, entry in enumerate(entries, 1)], [self.file])

    def with_cues(self, columns: Mapping[str, str], say: Say) -> Corpus:
        """The reviews that were posted on Amazon. `columns` is what `--column` said of the cues."""
        cues = identify_cues(self.posted, columns)
        for line in describe_match(cues):
            say(line)
        rows = []
        for at, entry in enumerate(self.posted):
            row, votes = _row(at + 1, entry), {name: cue.votes[at] for name, cue in cues.items()}
            known = {
                "date": read_date(entry.attributes.get("date", "")),
                "verified": {0: True, 1: False}.get(votes["unknown_purchase"]),
            }
            rows.append(replace(row, review=row.review.model_copy(update=known), votes=votes))
        return Corpus(rows, [self.file])


def _row(number: int, entry: Entry) -> Row:
    fold = entry.attributes.get("fold2016", "")
    return Row(
        Review(text=entry.text[:MAX_REVIEW_CHARACTERS]),
        number=number,
        product=entry.attributes.get("title") or None,
        label=entry.gold,
        fold=fold if fold.isdecimal() else None,
    )


def split_columns(
    paths: Sequence[Path], columns: Mapping[str, str]
) -> tuple[dict[str, str], dict[str, str]]:
    """What `--column` says of the archive's cues, and what it says of tables."""
    cues = ARCHIVE_CUES if any(map(is_archive, paths)) else ()
    of_tables = {name: column for name, column in columns.items() if name not in cues}
    if of_tables and all(map(is_archive, paths)):
        raise DerevError(f"For the DeRev archive, --column names one of {', '.join(cues)}.")
    return {name: column for name, column in columns.items() if name in cues}, of_tables


def with_window(corpus: Corpus, days: int, say: Say) -> Corpus:
    """The archive's Cluster cue is for two days. Another window needs the dates and books."""
    if days == CLUSTER_DAYS:
        return corpus
    dated = [bool(row.review.date and row.product) for row in corpus.rows]
    say(f"cluster: a {days}-day window for the {sum(dated):,} reviews with a date and a book")
    rows = [
        replace(row, votes={**row.votes, "cluster": float("nan")}) if has_date else row
        for row, has_date in zip(corpus.rows, dated, strict=True)
    ]
    return replace(corpus, rows=rows)


def read_with_archive(
    paths: Sequence[Path], options: FileOptions, recipe: Recipe, say: Say
) -> Corpus:
    """Tables and archives together. With no path at all, the archive is downloaded."""
    paths = paths or [fetch_archive()]
    of_archive, of_tables = split_columns(paths, options.columns)
    tables = [path for path in paths if not is_archive(path)]
    if not tables and (options.cues or options.label or options.fake_value):
        raise DerevError(
            "--cue, --label and --fake-value are for tables. The archive takes --column."
        )
    corpus = read_corpus(tables, replace(options, columns=of_tables), say)
    for archive in map(Archive, filter(is_archive, paths)):
        gold = [entry.gold for entry in archive.posted]
        say(
            f"{archive.file.name}: {gold.count(1):,} fake, {gold.count(0):,} genuine, "
            f"{gold.count(None):,} unlabelled; {len(archive.crowd):,} crowd-written are left out"
        )
        posted = with_window(archive.with_cues(of_archive, say), recipe.features.cluster_days, say)
        # The corpus's own folds put each book on both sides, so they are used only if asked for.
        corpus += posted if options.folds else posted.changed(fold=None)
    for cue in sorted(set(recipe.labels.majority_only) - corpus.given_votes().keys()):
        how = f"--cue {cue}" if tables else f"--column {cue}=ATTRIBUTE:VALUE"
        say(f"The recipe's cue {cue} does not vote, as no column was named for it ({how}).")
    return corpus
