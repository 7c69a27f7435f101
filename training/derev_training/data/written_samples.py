"""Reviews that a language model wrote for this project, as samples of machine-written text."""

import json
from pathlib import Path

from derev_model.schema import Review
from derev_training.data.corpus import Corpus, Row, describe_file

_FOLDER = Path(__file__).with_name("written")


def written_samples(language: str) -> Corpus:
    """A row's group is its subject, and its generator names the kind of prompt."""
    path = _FOLDER / f"{language}.jsonl"
    rows = [
        Row(
            Review(text=sample["text"], rating=sample["rating"]),
            number=number,
            label=1,
            generator=f"written: {sample['prompt']}",
            group=sample["subject"],
        )
        for number, sample in enumerate(map(json.loads, path.read_bytes().splitlines()), start=1)
    ]
    return Corpus(rows, [describe_file(path, len(rows))])
