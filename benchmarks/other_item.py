"""How often the note "about another item" is raised rightly and wrongly.

    python -m benchmarks.other_item SAMPLES

SAMPLES holds pages/ (saved pages, each with its JSON) and data/ (see docs/data.md).
"""

import json
import random
import sys
from itertools import permutations
from pathlib import Path

from derev_model import Detector, Page, Product, Review
from derev_model.tables import read_table

#: The data sets have no titles, so these kinds of product get one in the manner of a listing.
_TITLES = {
    "hair dryer": "Professional Ionic Hair Dryer with Diffuser, 1875 Watt",
    "microwave": "Countertop Microwave Oven, Stainless Steel, 1000 Watt",
    "pacifier": "Newborn Baby Pacifier, Silicone, Pack of Two",
    "bathtub filter": "Bathtub Water Filter for Tub Faucet, Removes Chlorine",
}
_PAGES_A_PRODUCT = 5

Listing = tuple[str, list[Review]]


def saved_pages(folder: Path) -> list[Listing]:
    pages = [json.loads(path.read_text("utf-8")) for path in sorted(folder.glob("*.json"))]
    return [
        (page["product_title"], [Review(**{**r, "text": r["text"] or ""}) for r in page["reviews"]])
        for page in pages
        if page["reviews"]
    ]


def drawn_pages(folder: Path) -> list[Listing]:
    products: dict[tuple[str, str | None], list[Review]] = {}
    for name in ("histories", "recent"):
        table = read_table(folder / f"{name}.csv.gz")
        rows = zip(table.column("category"), table.product_ids, table.reviews, strict=True)
        for category, product, review in rows:
            if category in _TITLES:
                products.setdefault((_TITLES[category], product), []).append(review)
    draw = random.Random(0)
    return [
        (title, draw.sample(reviews, 10))
        for (title, _), reviews in products.items()
        for _ in range(min(len(reviews) // 10, _PAGES_A_PRODUCT))
    ]


def report(detector: Detector, name: str, listings: list[Listing]) -> None:
    pages = [Page(reviews=reviews, product=Product(title=title)) for title, reviews in listings]
    summaries = [analysis.summary for analysis in detector.analyze_many(pages)]
    noted = sum(any(r.code == "other_item" for r in summary.reasons) for summary in summaries)
    print(f"{name}: {noted} of {len(pages)} ({noted / len(pages):.1%})")


def main(samples: Path) -> None:
    detector = Detector.load()
    saved, drawn = saved_pages(samples / "pages"), drawn_pages(samples / "data")
    report(detector, "saved pages, own title", saved)
    report(
        detector, "saved pages, another's title", [(a[0], b[1]) for a, b in permutations(saved, 2)]
    )
    report(detector, "drawn pages, own title", drawn)
    titles = list(_TITLES.values())
    moved = [(titles[titles.index(title) - 1], reviews) for title, reviews in drawn]
    report(detector, "drawn pages, another's title", moved)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
