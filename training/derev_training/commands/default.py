"""`derev-train default`."""

from pathlib import Path

import click

from derev_training.commands import options as shared

_PARTS = ("tagger", "machine-text", "wording", "languages", "product")


@click.command()
@click.argument("data", type=shared.PATH)
@shared.out
@shared.seed
@click.option("--tagger", metavar="DIR", type=shared.PATH, help="Reuse this model's tagger.")
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(_PARTS),
    help="Rebuild this part, and keep the others of --out's model or the shipped one.",
)
@click.option(
    "--variants/--no-variants",
    default=True,
    help="Also train and measure the variants that the model card compares.",
)
def default(
    data: Path, out: Path, seed: int, tagger: Path | None, only: tuple[str, ...], variants: bool
) -> None:
    """Rebuild the shipped model from the public data sets in the folder DATA."""
    from derev_training.commands import console
    from derev_training.data.default_sources import Sources
    from derev_training.folder import publishing
    from derev_training.folder.card import whole_report
    from derev_training.shipped import languages, machine_text, product, wording
    from derev_training.shipped.build import Build
    from derev_training.shipped.tagger import with_tagger

    steps = (
        with_tagger,
        machine_text.with_machine_text,
        wording.with_wording,
        languages.with_languages,
        product.with_product_model,
    )
    folder = publishing.base_for(out, tagger, console.say)
    with console.progress_bars() as progress:
        build = Build(Sources(data, console.say), seed, progress, variants)
        for part, step in zip(_PARTS, steps, strict=True):
            if part in (only or _PARTS) and not (tagger and part == "tagger"):
                folder = step(build, folder)
    publishing.write_folder(folder, out)
    console.show_report(whole_report(folder.manifest))
    console.say(f"\nWrote {out}.")
