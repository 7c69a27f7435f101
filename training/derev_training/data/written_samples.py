"""The model-written reviews that are kept in the repository. See written/README.md."""

import json
from pathlib import Path

from derev_model.schema import Review
from derev_training.data.corpus import Corpus, Row, describe_file

_FOLDER = Path(__file__).parent / "written"
#: What stands as their generator.
WRITTEN = "written"


def written_samples(language: str) -> Corpus:
    """All are labelled as machine-written. A row's group is its subject."""
    path = _FOLDER / f"{language}.jsonl"
    rows = [
        Row(
            Review(text=sample["text"], rating=sample["rating"]),
            number=number,
            label=1,
            generator=WRITTEN,
            group=sample["subject"],
        )
        for number, sample in enumerate(map(json.loads, path.read_bytes().splitlines()), start=1)
    ]
    return Corpus(rows, [describe_file(path, len(rows))])
