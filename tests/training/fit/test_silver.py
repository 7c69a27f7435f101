"""Labels inferred from cues alone must not follow what honest reviews show too."""

import random
from dataclasses import replace

import numpy as np
import pytest

from derev_model import DerevError, Review
from derev_model.folder.reading import read_folder
from derev_model.text.tagger import Tagger
from derev_training.data.corpus import Corpus, FileOptions, Row, read_corpus
from derev_training.fit.signs import with_signs
from derev_training.fit.silver import training_targets
from derev_training.fit.tagged_corpus import TaggedCorpus
from derev_training.recipes import load_recipe
from tests.reviews import CHATBOT, HONEST, day, training_rows


def tagged_of(corpus, labeller=None, recipe="default"):
    folder, recipe = read_folder(), load_recipe(recipe).with_labeller(labeller)
    return with_signs(TaggedCorpus.of(corpus, Tagger(folder.files), recipe, 0), folder)


def targets_of(tagged):
    return training_targets(tagged, tagged.scorable.nonzero()[0])


def named_by_subject(real_name, **fields):
    """The name's shape goes with the subject, so the features predict it. No product, no label."""
    chance, rows = random.Random(0), []
    for row in training_rows(600):
        is_real = any(thing in row["text"] for thing in ("lamp", "bag", "towel", "knife", "clock"))
        author = "Ann Lee" if (is_real == real_name) ^ (chance.random() < 0.03) else "ann_77"
        rows.append(Row(Review(**row | {"author": author} | fields)))
    return Corpus(rows, [])


@pytest.mark.parametrize("labeller", ["lfc-random", "lfc-mv", "mv", "glad"])
@pytest.mark.parametrize("real_name", [True, False])
def test_no_review_is_fake_for_its_name_alone(labeller, real_name):
    tagged = tagged_of(named_by_subject(real_name), labeller)
    targets = targets_of(tagged)
    assert targets.labels.sum() > 50
    assert (tagged.batch.cues.unverified[targets.labels == 1] == 1).all()
    if labeller.startswith("lfc"):
        assert (
            0
            <= targets.cues["nickname"]["weight"]
            < 1.4
            < targets.cues["unknown_purchase"]["weight"]
        )


def test_weak_cues_alone_are_refused():
    with pytest.raises(DerevError, match=r"nickname.* common among honest reviews"):
        targets_of(tagged_of(named_by_subject(True, verified=True)))


def test_the_signs_vote_on_rows_that_need_a_label():
    texts = [*HONEST, *[CHATBOT[0] + f" Order {at}." for at in range(4)]]
    texts.append("I received this kettle for free in exchange for my honest review. It works.")
    rows = [
        Row(Review(text=text, author=f"b{at}", rating=5, date=day(40 * at)), product="kettle")
        for at, text in enumerate(texts)
    ]
    signs = tagged_of(Corpus([Row(Review(text=HONEST[0]), label=0), *rows], [])).signs
    assert all(np.isnan(votes[0]) for votes in signs.values())
    assert not signs["copy"][1:11].any()
    assert signs["copy"][12:15].all()
    assert signs["machine_text"][11:15].all()
    assert signs["incentive"][1:].tolist() == [0] * 14 + [1]


@pytest.mark.parametrize("recipe", ["default", "paper"])
def test_few_pest_control_reviews_are_called_fake(samples, recipe):
    recent = read_corpus([samples / "data" / "recent.csv.gz"], FileOptions(), lambda _: None)
    pests = recent.where(lambda row: row.group == "pesticides2024").take(np.arange(3500))
    targets = targets_of(tagged_of(pests, recipe=recipe))
    assert 0 < targets.labels.mean() < 0.1
    assert all(cue["weight"] >= 0 for cue in targets.cues.values())


def test_a_sign_does_not_turn_the_file_s_own_cue_round():
    rows = training_rows(600)
    reported = np.array([row["fake"] for row in rows], float)
    corpus = Corpus([Row(Review(**row), votes={"reported": row["fake"]}) for row in rows], [])
    contrary = dict.fromkeys(("machine_text", "copy", "burst"), 1 - reported)
    targets = targets_of(replace(tagged_of(corpus), signs=contrary))
    assert np.mean(targets.labels == reported) > 0.9
