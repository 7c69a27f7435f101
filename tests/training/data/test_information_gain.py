import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import mutual_info_score

from derev_training.data.information_gain import information_gain


def test_information_gain_is_the_mutual_information_in_bits():
    random = np.random.default_rng(0)
    labels = (random.random(200) < 0.4).astype(float)
    present = np.column_stack([labels, np.ones(200), random.random(200) < 0.2 + 0.4 * labels])
    expected = [mutual_info_score(labels, column) / np.log(2) for column in present.T]
    gain = information_gain(sparse.csr_array(present), labels, np.ones(200))
    assert gain == pytest.approx(expected, abs=1e-9)
