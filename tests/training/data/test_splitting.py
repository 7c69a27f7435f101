from derev_model import Review
from derev_training.data.corpus import Corpus, Row
from derev_training.data.splitting import fingerprints, split_corpus
from tests.reviews import training_rows


def split_of(texts, products):
    rows = [Row(Review(text=t), product=p) for t, p in zip(texts, products, strict=True)]
    return split_corpus(Corpus(rows, []), fingerprints(texts), seed=0)


TEXTS = [row["text"] for row in training_rows(400)]


def test_a_text_repeated_under_another_product_stays_in_one_part():
    parts = split_of(TEXTS + [text.upper() for text in TEXTS], map(str, range(800))).parts
    assert parts[:400].tolist() == parts[400:].tolist()
    assert set(parts) == {0, 1, 2}


def test_a_single_product_is_split_by_text_and_that_is_said():
    split = split_of(TEXTS, ["P"] * 400)
    assert set(split.parts) == {0, 1, 2}
    assert split.description.startswith("by text")
