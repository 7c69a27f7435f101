import numpy as np
import pytest

from derev_model.folder.reading import read_folder
from derev_model.text.tagger import Tagger
from derev_training.labellers.features import labeller_features

CATEGORIES = slice(150, 190)


def tokens_of(*reviews):
    return Tagger(read_folder().files).tag(reviews)


def test_there_are_192_finite_features_even_for_empty_reviews():
    for reviews in (["", "works well ."], [""]):
        features = labeller_features(tokens_of(*reviews))
        assert features.shape == (len(reviews), 192)
        assert not features[0].any()


def test_only_the_sixty_most_frequent_lemmas_count():
    common = " ".join(f"w{number}" for number in range(60))
    features = labeller_features(tokens_of(common, common, "w0 rare other w1"))
    assert features[:, :60].sum(axis=1) == pytest.approx([1, 1, 0.5])


def test_a_category_matches_by_lemma_and_the_lengths_come_last():
    features = labeller_features(tokens_of("daughters sons xyzzy ;"))[0]
    assert features[CATEGORIES].tolist() == [0.5] + [0] * 39
    assert np.expm1(features[-2:]) == pytest.approx([4, 3])
