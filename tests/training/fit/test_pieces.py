import numpy as np
import pytest

from derev_model.folder.reading import read_folder
from derev_model.schema import Review
from derev_model.text.tagger import Tagger
from derev_training.data.corpus import Corpus, Row
from derev_training.fit.pieces import with_pieces
from derev_training.fit.svm import fit_svm
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.recipes import Selection, Svm, load_recipe

TEN_WORDS = "The kettle boils the water in about two short minutes. "


@pytest.fixture(scope="module")
def tag():
    tagger = Tagger(read_folder().files)

    def tagged(texts, **sections):
        rows = [Row(Review(text=text, rating=1 + at % 5)) for at, text in enumerate(texts)]
        recipe = load_recipe("machine-text").model_copy(update=sections)
        return TaggedCorpus.of(Corpus(rows, []), tagger, recipe, seed=0)

    return tagged


def test_long_texts_are_cut_at_sentence_ends_and_lose_no_word(tag):
    batch = tag([TEN_WORDS * count for count in (6, 9, 5, 10)]).batch

    pieces, origins = with_pieces(batch, np.array([3, 2, 0]))

    assert origins.tolist() == [3, 2, 0, 3, 3, 3, 0, 0]
    assert pieces.tokens.word_counts.tolist() == [100, 50, 60, 30, 30, 40, 30, 30]
    assert pieces.cues.rating.tolist() == [4, 3, 1, 4, 4, 4, 1, 1]
    assert {pieces.tokens.words[start] for start in pieces.tokens.offsets[:-1]} == {"the"}


def test_texts_that_are_short_or_one_sentence_have_no_pieces(tag):
    batch = tag([TEN_WORDS, TEN_WORDS.replace(".", "") * 8, ""]).batch

    pieces, origins = with_pieces(batch, np.arange(3))

    assert origins.tolist() == [0, 1, 2]
    assert pieces.tokens.words == batch.tokens.words


def test_pieces_teach_the_svm_the_part_of_a_text_that_it_could_do_without(tag):
    loud = "Truly a delightful and seamless addition to any modern home. " * 3
    quiet = TEN_WORDS.replace("short", "quick") * 3
    texts = [loud + quiet, TEN_WORDS * 6] * 20 + [quiet]
    labels = np.arange(len(texts)) % 2 == 0
    features = load_recipe("machine-text").features.model_copy(update={"measures": []})

    def margin(piece_weight):
        svm = Svm(c=5, piece_weight=piece_weight)
        tagged = tag(texts, svm=svm, selection=Selection(keep=100), features=features)
        fitted = fit_svm(tagged, np.arange(40), labels.astype(float), np.ones(len(texts)))
        return fitted.margins(tagged.batch)[-1]

    assert margin(0) < 0 < margin(0.5)
