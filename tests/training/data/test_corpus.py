import numpy as np

from derev_training.data.corpus import FileOptions, read_corpus


def test_labels_and_cues_are_read_as_any_other_yes_or_no_column(as_csv):
    cells = ["1.0", "WAHR", "nein", "0", "", "NA"]
    path = as_csv([{"text": "A fine lamp.", "fake": cell, "reported": cell} for cell in cells])
    corpus = read_corpus([path], FileOptions(cues=["reported"]), print)
    np.testing.assert_equal(corpus.labels, [1, 1, 0, 0, np.nan, np.nan])
    np.testing.assert_equal(corpus.given_votes()["reported"], corpus.labels)
    assert [row.number for row in corpus.rows] == [1, 2, 3, 4, 5, 6]
