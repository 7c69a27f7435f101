"""`derev-train machine-text`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from derev_training.commands import options as shared

if TYPE_CHECKING:
    from derev_training.data.corpus import FileOptions


@click.command("machine-text")
@shared.files
@shared.out
@click.option(
    "--human",
    multiple=True,
    metavar="FILE",
    type=shared.PATH,
    help="A file that people wrote, whatever its labels say.",
)
@shared.language
@shared.seed
@shared.base
@shared.reading
def machine_text(
    files: tuple[Path, ...],
    out: Path,
    human: tuple[Path, ...],
    language: str | None,
    seed: int,
    base: Path | None,
    options: "FileOptions",
) -> None:
    """Train the model of machine-written text.

    In FILE, the label 1 means machine-written and 0 human. Unlabelled reviews count as human if
    they date from before November 2022.
    """
    from derev_model.detector import Detector
    from derev_model.text.tagger import Tagger
    from derev_training.commands import console
    from derev_training.data.corpus import FileOptions, read_corpus
    from derev_training.data.language_names import language_name
    from derev_training.data.splitting import REPORT
    from derev_training.evaluation import reviews
    from derev_training.fit.machine_text import by_writer, fit_machine_text
    from derev_training.folder import publishing

    current = publishing.base_for(out, base, console.say)
    corpus = by_writer(read_corpus(files, options, console.say))
    corpus += read_corpus(human, FileOptions(), console.say).changed(label=0)
    with console.progress_bars() as progress:
        trained, tagged = fit_machine_text(
            corpus, Tagger(current.files), seed, progress, language=language
        )
    name = publishing.custom_name(current)
    new = publishing.assemble(name, [trained.part], trained.files, current)
    figures = reviews.machine_text(
        Detector(new.without_stale_scorers()), tagged.corpus.take(tagged.rows(REPORT))
    )
    heading = f"Machine text in {language_name(tagged.language)}"
    report = {f"{heading}, held-out rows of {reviews.MACHINE_WORDS} words or more": figures}
    publishing.write_folder(publishing.with_report(new, trained.part.name, report), out)
    console.show_language(tagged)
    console.show_report(report)
    console.say(f"\nWrote {out}.")
