"""`derev-train default`."""

from pathlib import Path

import click

from derev_training.commands import options as shared


@click.command()
@click.argument("data", type=shared.PATH)
@shared.out
@shared.seed
@click.option("--tagger", metavar="DIR", type=shared.PATH, help="Reuse this model's tagger.")
@click.option(
    "--variants/--no-variants",
    default=True,
    help="Also train and measure the variants that the model card compares.",
)
def default(data: Path, out: Path, seed: int, tagger: Path | None, variants: bool) -> None:
    """Rebuild the shipped model from the public data sets in the folder DATA."""
    from derev_model.folder.reading import read_folder
    from derev_training import console, publishing
    from derev_training.card import stored_report
    from derev_training.default_model.building import build
    from derev_training.default_model.sources import Sources

    publishing.check_destination(out)
    tagger_from = read_folder(tagger) if tagger else None
    sources = Sources.read(data, console.say)
    with console.progress_bars() as progress:
        folder = build(sources, tagger_from, seed, progress, console.say, variants=variants)
    publishing.write_folder(folder, out)
    console.show_training(folder.manifest.fake.notes)
    console.show_report(stored_report(folder.manifest.fake))
    console.say(f"\nWrote {out}.")
