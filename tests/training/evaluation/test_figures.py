import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score

from derev_training.evaluation.figures import auc, share


def test_a_share_has_wilson_s_interval():
    figure = share("", np.arange(200) < 7)
    assert (figure.low, figure.high) == pytest.approx(
        binomtest(7, 200).proportion_ci(method="wilson"), abs=1e-4
    )


def test_auc_counts_ties_and_its_interval_matches_a_bootstrap():
    random = np.random.default_rng(0)
    fake = random.random(500) < 0.4
    scores = random.normal(fake).round(1)
    figure = auc("", fake, scores)
    resampled = [roc_auc_score(fake[r], scores[r]) for r in random.integers(500, size=(300, 500))]
    assert figure.value == pytest.approx(roc_auc_score(fake, scores), abs=1e-4)
    assert [figure.low, figure.high] == pytest.approx(
        np.quantile(resampled, [0.025, 0.975]), abs=0.01
    )
