"""`derev-train tagger`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from derev_training.commands import options as shared

if TYPE_CHECKING:
    from derev_training.data.corpus import FileOptions


@click.command()
@shared.files
@shared.out
@shared.seed
@shared.base
@shared.reading
def tagger(
    files: tuple[Path, ...], out: Path, seed: int, base: Path | None, options: "FileOptions"
) -> None:
    """Have spaCy's en_core_web_sm teach the compact tagger on these reviews."""
    from derev_training.commands import console
    from derev_training.data.corpus import read_corpus
    from derev_training.folder import publishing
    from derev_training.tagger.teaching import fit_tagger

    current = publishing.base_for(out, base, console.say)
    corpus = read_corpus(files, options, console.say)
    with console.progress_bars() as progress:
        part, tagger_files = fit_tagger(corpus, seed, progress)
    name = publishing.custom_name(current)
    publishing.write_folder(publishing.assemble(name, [part], tagger_files, current), out)
    console.say(
        f"On {part.notes['tokens']:,} unseen tokens, {part.notes['tags']:.1%} of tags and "
        f"{part.notes['lemmas']:.1%} of lemmas are spaCy's.\n"
        f"Wrote {out}. Its scorers were fitted with another tagger, so it cannot be served until "
        f"you have run fit and machine-text with --out {out}."
    )
