import numpy as np
import pytest

from derev_model import DerevError, Review
from derev_model.folder.reading import read_folder
from derev_model.text.tagger import Tagger
from derev_training.data.corpus import Corpus, Row
from derev_training.fit.export import export
from derev_training.fit.svm import FittedSvm, fit_svm
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.recipes import load_recipe
from tests.reviews import training_rows


@pytest.fixture(scope="module", params=["default", "paper"])
def fitted(request):
    corpus = Corpus([Row(Review(**row), label=row["fake"]) for row in training_rows(400)], [])
    recipe = load_recipe(request.param).for_rows(len(corpus))
    tagged = TaggedCorpus.of(corpus, Tagger(read_folder().files), recipe, 0)
    return fit_svm(tagged, np.arange(300), tagged.labels, np.ones(400)), tagged


def test_onnxruntime_gives_scikit_learn_s_signed_scores_on_new_rows(fitted):
    svm, tagged = fitted
    new = tagged.batch.take(np.arange(300, 400))
    margins = export(svm, tagged.batch.take(np.arange(5))).score(new).values
    assert margins == pytest.approx(svm.margins(new), abs=1e-3)
    assert margins[tagged.labels[300:] == 1].mean() > 0 > margins[tagged.labels[300:] == 0].mean()


def test_an_export_of_the_wrong_sign_is_refused(fitted, monkeypatch):
    svm, tagged = fitted
    margins = FittedSvm.margins
    monkeypatch.setattr(FittedSvm, "margins", lambda *arguments: -margins(*arguments))
    with pytest.raises(DerevError, match="differ"):
        export(svm, tagged.batch)


def test_a_corpus_too_large_for_liblinear_gives_the_same_svm(fitted, monkeypatch):
    svm, tagged = fitted
    monkeypatch.setattr("derev_training.fit.svm._MOST_LIBLINEAR_TOKENS", 5000)
    large = fit_svm(tagged, np.arange(300), tagged.labels, np.ones(400))
    margins = export(large, tagged.batch).score(tagged.batch).values
    assert margins == pytest.approx(svm.margins(tagged.batch), abs=0.03)
