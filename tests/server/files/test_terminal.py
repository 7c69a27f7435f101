import io

from rich.console import Console

from derev_model.tables import Options
from derev_server.files.intake import Source
from derev_server.files.progress import Progress
from derev_server.files.run import Run
from derev_server.files.runner import BatchRunner
from derev_server.files.terminal import show_summary


def test_the_summary_lists_products_as_plain_text(save, folder, made_reviews):
    reviews = made_reviews(50, products=25)
    for review in reviews:
        review["product_id"] += "[red]\x1b[2J"
    run = Run(folder, [Source(folder / save(reviews), "in.csv")], Progress(), False)
    run.score(Options(), BatchRunner(None))
    show_summary(run, Console(file=(screen := io.StringIO()), width=100))
    assert "[red]\\x1b[2J" in screen.getvalue()
    assert "20 of most concern among 25 products" in screen.getvalue()
