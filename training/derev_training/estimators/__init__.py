"""DeRev's parts as scikit-learn estimators. docs/method.md joins them in a Pipeline."""

from derev_training.estimators.gain import information_gain_scores
from derev_training.estimators.silver_classifier import SilverClassifier, cue_votes
from derev_training.estimators.vectorizer import ReviewVectorizer

__all__ = ["ReviewVectorizer", "SilverClassifier", "cue_votes", "information_gain_scores"]
