import numpy as np
import pytest

from derev_model.folder.reading import read_folder
from derev_model.text.tagger import Tagger
from derev_training.reproduce.stack import Stack
from tests.training.data.archive.building import FILLER


def test_the_other_test_rows_and_their_labels_decide_nothing():
    random, tagger = np.random.default_rng(0), Tagger(read_folder().files)
    labels = np.arange(120) % 2 * 1.0
    texts = [" ".join(random.choice(FILLER, 20)) + " Wow" * int(label) for label in labels]

    def margins(texts, labels):
        return Stack(texts, tagger.tag(texts), labels, 0).margins(np.arange(80), np.arange(80, 120))

    first = margins(texts, labels)
    second = margins(texts[:100] + ["quite another text"] * 20, np.append(labels[:80], [0] * 40))
    assert ((first > 0) == labels[80:]).all()
    assert second[:20] == pytest.approx(first[:20], abs=0.01)
