"""Writes the results, and sums them up for a terminal."""

from collections.abc import Iterator
from pathlib import Path

from derev_model.destination import write_files
from derev_training.reproduce.report import render
from derev_training.reproduce.results import Results

RESULTS_FILE, REPORT_FILE = "results.json", "report.html"


def write_results(results: Results, folder: Path) -> None:
    texts = {RESULTS_FILE: results.model_dump_json(indent=1) + "\n", REPORT_FILE: render(results)}
    write_files(folder, {name: text.encode() for name, text in texts.items()})


def summary(results: Results) -> Iterator[str]:
    width = max((len(each.name) for each in results.experiments), default=0)
    if results.experiments:
        yield f"\n{'Accuracy':{width}}     Ours   Paper    AUC"
    for each in results.experiments:
        paper = f"{each.paper.accuracy:.2f}%" if each.paper else ""
        yield f"{each.name:{width}}  {each.ours.accuracy:6.2f}%  {paper:>6}  {each.ours.auc:.3f}"
    for table in results.labeller_tables:
        yield f"\nLabellers on {table.data} ({table.truly_fake:.2f}% fake)"
        for row in table.labellers:
            run = row.default_settings
            yield (
                f"  {row.name:10}  {run.labelled_fake:6.2f}% labelled fake, "
                f"accuracy {run.accuracy:.2f}%, AUC {run.auc:.3f}"
            )
    if results.not_run:
        yield "\nNot run"
    for skipped in results.not_run:
        yield f"  {skipped.name}. {skipped.reason}"
