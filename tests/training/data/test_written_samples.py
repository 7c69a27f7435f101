from pathlib import Path

import pytest

from derev_training.data import written_samples as module
from derev_training.data.written_samples import written_samples

LANGUAGES = sorted(path.stem for path in Path(module.__file__).parent.glob("written/*.jsonl"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_sample_is_a_different_review_labelled_as_machine_written(language):
    corpus = written_samples(language)

    assert len(set(corpus.texts)) == len(corpus) == corpus.files[0].rows > 100
    assert all(row.label == 1 and row.generator.startswith("written: ") for row in corpus.rows)
    assert all(row.group and row.review.rating for row in corpus.rows)
