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
    from derev_model.folder.manifest import ProductPart
    from derev_model.folder.migration import stand_in_product
    from derev_model.folder.reading import read_folder
    from derev_model.text.tagger import GRAPH_FILE, TABLES_FILE, Tagger
    from derev_training.commands import console
    from derev_training.data.default_sources import Sources
    from derev_training.evaluation.default_model import default_report
    from derev_training.fit.default_model import DefaultTrainer
    from derev_training.folder import publishing
    from derev_training.tagger.teaching import fit_tagger

    publishing.check_destination(out)
    tagger_from = read_folder(tagger) if tagger else None
    sources = Sources.read(data, console.say)
    with console.progress_bars() as progress:
        if tagger_from:
            tagger_part = tagger_from.manifest.tagger
            files = {name: tagger_from.files[name] for name in (GRAPH_FILE, TABLES_FILE)}
        else:
            tagger_part, files = fit_tagger(sources.for_tagger(), seed, progress)
        trainer = DefaultTrainer(sources, Tagger(files), seed, progress)
        (fakes, tagged), machine = trainer.fakes(sources.for_fakes()), trainer.machine_text()
        parts = [tagger_part, fakes.part, machine.part, ProductPart(**stand_in_product())]
        folder = publishing.assemble("default", parts, files | fakes.files | machine.files)
        report = default_report(trainer, folder, tagged, console.say, variants=variants)
    publishing.write_folder(publishing.with_report(folder, "fake", report), out)
    console.show_training(fakes.part.notes)
    console.show_report(report)
    console.say(f"\nWrote {out}.")
