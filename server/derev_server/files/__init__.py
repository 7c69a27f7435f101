"""Files of reviews in, the same rows with verdicts out.

intake reads the rows, sorting brings each product's rows together, batches scores them on
workers or a cluster, sorting puts the results back in order, and the writers join them to the rows.
"""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from derev_model import Detector


def report_for(path: Path, detector: "Detector", name: str) -> str:
    """The self-contained HTML report on one file, which the report and any error call `name`."""
    from derev_model.tables.reader import Options
    from derev_server.files.intake import Source
    from derev_server.files.progress import Progress
    from derev_server.files.report.page import render
    from derev_server.files.run import started
    from derev_server.files.workers import BatchRunner

    runner = BatchRunner(lambda: detector)
    with started([Source(path, name)], Progress(), keep_rows=False) as run:
        run.read(Options(), runner)
        run.score(runner, report=True)
        return "".join(render(run))
