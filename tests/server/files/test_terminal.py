import io

from rich.console import Console

from derev_model.tables import Options
from derev_server.files.intake import Source
from derev_server.files.progress import Progress
from derev_server.files.run import started
from derev_server.files.terminal import show_summary
from derev_server.files.workers import BatchRunner


def test_the_summary_lists_products_as_plain_text(save, folder, made_reviews, detector):
    reviews = made_reviews(50, products=25)
    for review in reviews:
        review["product_id"] += "[red]\x1b[2J"
    runner, screen = BatchRunner(lambda: detector), io.StringIO()
    with started([Source(folder / save(reviews), "in.csv")], Progress(), False) as run:
        run.read(Options(), runner)
        run.score(runner, report=False)
        show_summary(run, Console(file=screen, width=100))
    assert "[red] [2J" in screen.getvalue()
    assert "20 of most concern among 25 products" in screen.getvalue()
