import pickle

import numpy as np
import pytest
from sklearn.base import clone

from derev_model import DerevError, Review
from derev_training.estimators import ReviewVectorizer, information_gain_scores
from derev_training.recipes import Recipe

TEXTS = ["We loved the kettles and loved Zxqville.", "The kettle leaks."]
COUNTS = Recipe(
    name="counts",
    features={
        "ngrams": {"word": [2], "lemma": [1], "pos": [2], "char": [4]},
        "weighting": "counts",
        "measures": ["stars_5"],
    },
    selection={"keep": 1},
)


def test_each_column_counts_what_its_name_says():
    vectorizer = ReviewVectorizer(COUNTS)
    matrix = vectorizer.fit_transform([text.replace("kettle", "lamp") for text in TEXTS]).toarray()
    columns = dict(zip(vectorizer.get_feature_names_out(), matrix.T.tolist(), strict=True))
    assert columns["lemma:love"] == columns["char:_lov"] == columns["char:ved_"] == [2, 0]
    assert columns["lemma:lamp"] == columns["char:lamp"] == [1, 1]
    assert columns["word:loved <name>"] == columns["pos:PRP VBD"] == [1, 0]
    assert columns["word:the lamp"] == [0, 1]


def test_reviews_give_their_stars_and_new_words_add_no_column():
    reviews = [Review(text=text, rating=stars) for text, stars in zip(TEXTS, (5, 1), strict=True)]
    fitted = pickle.loads(pickle.dumps(clone(ReviewVectorizer(COUNTS)).fit(reviews)))
    matrix = fitted.transform([*reviews, "Marmalade", ""]).toarray()
    assert fitted.get_feature_names_out()[-1] == "measure:stars_5"
    assert matrix[:, -1].tolist() == [1, -1, 0, 0]
    assert matrix.shape[1] == len(fitted.get_feature_names_out())


@pytest.mark.parametrize(
    ("texts", "cause"), [("one text", "a list"), ([], "no reviews"), (["", "a"], "No n-gram")]
)
def test_what_cannot_be_fitted_is_refused(texts, cause):
    with pytest.raises(DerevError, match=cause):
        ReviewVectorizer().fit(texts)


def test_a_feature_that_splits_the_classes_is_worth_one_bit():
    features = np.array([[2, 1], [1, 0], [0, 1], [0, 0]])
    assert information_gain_scores(features, [1, 1, 0, 0]) == pytest.approx([1, 0])
