"""`derev-train fit`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from derev_model.errors import DerevError
from derev_training.commands import options as shared

if TYPE_CHECKING:
    from derev_training.data.corpus import FileOptions


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1, type=shared.PATH)
@shared.out
@click.option(
    "--recipe",
    "recipe_name",
    default="default",
    metavar="NAME|FILE",
    show_default=True,
    help="default, paper, paper-2014, or a TOML file.",
)
@click.option(
    "--labeller",
    type=click.Choice(["mv", "lfc-mv", "lfc-random", "glad"]),
    help="In place of the recipe's labeller.",
)
@shared.language
@shared.seed
@shared.base
@shared.reading
@click.option("--cue", "cues", multiple=True, metavar="COLUMN", help="A further 1/0 cue to vote.")
@click.option("--folds", metavar="COLUMN", help="Split by these folds, and not by product.")
@click.option(
    "--predictions",
    type=shared.PATH,
    metavar="FILE.csv",
    help="Write each row's part of the split, silver label and prediction.",
)
def fit(
    files: tuple[Path, ...],
    out: Path,
    recipe_name: str,
    labeller: str | None,
    language: str | None,
    seed: int,
    base: Path | None,
    options: "FileOptions",
    cues: tuple[str, ...],
    folds: str | None,
    predictions: Path | None,
) -> None:
    """Train the fake-review model on labelled, partly labelled or unlabelled reviews.

    FILE is a table of reviews, or the DeRev archive as a zip or a folder. With no FILE, the
    paper recipes download that archive.
    """
    from derev_model.text.tagger import Tagger
    from derev_training.commands import console
    from derev_training.data.archive.corpus import read_with_archive
    from derev_training.evaluation.comparison import compare
    from derev_training.evaluation.predictions import check_predictions, write_predictions
    from derev_training.fit.classifier import fit_classifier
    from derev_training.fit.signs import with_signs
    from derev_training.fit.tagged_corpus import TaggedCorpus
    from derev_training.folder import publishing
    from derev_training.recipes import load_recipe

    recipe = load_recipe(recipe_name).with_labeller(labeller)
    if not files and recipe_name not in ("paper", "paper-2014"):
        raise DerevError(
            "Name a file of reviews. Only --recipe paper and paper-2014 fetch their own."
        )
    current = publishing.base_for(out, base, console.say)
    if predictions:
        check_predictions(predictions, files)
    options = replace(options, cues=cues, folds=folds)
    corpus = read_with_archive(files, options, recipe, console.say)
    recipe = recipe.for_rows(len(corpus))

    with console.progress_bars() as progress:
        tagging = progress.add_task("Tagging", total=None)
        tagged = TaggedCorpus.of(corpus, Tagger(current.files), recipe, seed, language)
        tagged = with_signs(tagged, current)
        progress.remove_task(tagging)
        trained = fit_classifier("wording", tagged, progress)
        new = publishing.assemble(f"custom-{recipe.name}", [trained.part], trained.files, current)
        progress.add_task("Comparing", total=None)
        report, conclusion = compare(tagged, new.without_stale_scorers(), current)
    new = publishing.with_report(new, trained.part.name, report)
    publishing.write_folder(new, out)

    console.show_language(tagged)
    console.show_training(trained.part.notes)
    console.show_report(report)
    console.say(f"\n{conclusion}")
    if predictions:
        write_predictions(predictions, tagged, trained.targets, new.without_stale_scorers())
    console.say_what_next(out, trained.part.notes, report)
