import numpy as np
import pytest

from derev_model.text import lexicon
from derev_model.text.ngrams import ngrams
from tests.reviews import CHATBOT, HONEST


def test_gives_penn_tags_and_lemmas(tagger):
    tokens = tagger.tag(["The children were running quickly."])
    assert [tagger.tag_names[tag] for tag in tokens.tags] == ["DT", "NNS", "VBD", "VBG", "RB", "."]
    lemmas = tagger.lemmas(tokens)
    assert lemmas == ["the", "child", "be", "run", "quickly", "."]
    assert tokens.lemma_keys.tolist() == [lexicon.word_key(lemma) for lemma in lemmas]


def test_tags_do_not_depend_on_the_other_reviews_in_the_batch(tagger):
    texts = [*HONEST, "", *CHATBOT] * 6
    alone = np.concatenate([tagger.tag([text]).tags for text in texts])
    assert np.array_equal(tagger.tag(texts).tags, alone)


def test_the_cache_of_words_is_bounded(tagger):
    tagger.tag([" ".join(f"w{number}" for number in range(70_000))])
    assert len(tagger.lexicon) <= 60_000


def test_ngrams_stay_inside_a_review_and_characters_inside_a_word(tagger):
    tokens = tagger.tag(["a big box", "it is"])
    (pairs,) = ngrams(tokens, "word", [2], hide_names=False)
    (letters,) = ngrams(tokens, "char", [4], hide_names=False)
    assert pairs.starts.tolist() == [0, 1, 3]
    assert letters.starts.tolist() == [1, 1, 2, 2, 3, 4]


@pytest.mark.parametrize("kind", ["lemma", "word", "char"])
def test_hidden_names_all_read_alike(tagger, kind):
    def keys(text):
        return ngrams(tagger.tag([text]), kind, [3], hide_names=True)[0].keys.tolist()

    assert keys("I like Locke a lot") == keys("I like Samsung a lot") != keys("I like tea a lot")
