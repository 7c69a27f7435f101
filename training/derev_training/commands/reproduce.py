"""`derev-train reproduce`."""

from pathlib import Path

import click

from derev_training.commands import options as shared


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1, type=shared.PATH)
@shared.out
@shared.seed
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="FIELD=COLUMN",
    help="Say which column holds a field, as in text=Body, or which of the archive's attributes "
    "holds a cue, as in cluster=ATTRIBUTE:VALUE.",
)
@click.option(
    "--paper-settings",
    is_flag=True,
    help="Run Experiment 5's labellers as the paper did, and not to convergence.",
)
def reproduce(
    files: tuple[Path, ...], out: Path, seed: int, columns: tuple[str, ...], paper_settings: bool
) -> None:
    """Rerun the papers' experiments, and write results.json and report.html.

    FILE is the DeRev archive (a zip or a folder) or a table of reviews. Each is used for the
    experiments that it can support. With no FILE, the archive is downloaded.
    """
    from derev_model.destination import check_writable
    from derev_model.folder.reading import read_folder
    from derev_model.tables import named_columns
    from derev_model.text.tagger import Tagger
    from derev_training.commands import console
    from derev_training.data.archive.download import fetch_archive
    from derev_training.reproduce import output, run
    from derev_training.reproduce.inputs import read_inputs

    check_writable(out)
    inputs = read_inputs(files or [fetch_archive()], named_columns(columns))
    for source in inputs.sources:
        console.say(f"{source.name}, {source.rows:,} rows. {source.role}.")
    for note in inputs.notes:
        console.say(note)
    with console.progress_bars() as progress:
        tagger = Tagger(read_folder().files)
        results = run.reproduce(inputs, tagger, seed, progress, paper_settings=paper_settings)
    output.write_results(results, out)
    for line in output.summary(results):
        console.say(line)
    console.say(f"\nWrote {out / output.REPORT_FILE} and {out / output.RESULTS_FILE}.")
