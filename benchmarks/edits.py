"""How the evidence stands up to a seller's edits and a rival's, and how often its rules misfire.

    python -m benchmarks.edits DATA

DATA is the folder that docs/data.md describes. Each sentence taken for a report of a bribe, a
seller's offer or a chatbot's leftover is printed, so that it can be read.
"""

import sys
from collections import Counter
from pathlib import Path

from derev_model import Detector
from derev_model.folder.reading import read_folder
from derev_training.commands.console import show_report
from derev_training.data.default_sources import Sources
from derev_training.evaluation.outcomes import results_of
from derev_training.shipped.product import edits_report

_REAL = ("listings.jsonl.gz", "recent", "histories", "amazon21k", "paid", "derev_gold")
_READ = ("seller_offer_reported", "reward_offered", "chatbot_leftover", "mixed_scripts")


def main(data: Path) -> None:
    sources = Sources(data, lambda _: None)
    show_report(edits_report(sources, read_folder()))
    real, counts = sources.joined(*_REAL), Counter[str]()
    print(f"\nWhat the rules find in {len(real):,} real reviews")
    for result in results_of(Detector.load(), real):
        for reason in result.reasons:
            counts[reason.code] += 1
            if reason.code in _READ:
                print(f"  {reason.code}: {[phrase.text for phrase in reason.phrases]!r}")
    for code in (*_READ, "incentive_disclosed", "low_rating_wave", "burst", "short_cluster"):
        print(f"  {code}: {counts[code]:,}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
