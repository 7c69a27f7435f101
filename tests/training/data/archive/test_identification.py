from dataclasses import replace

import numpy as np
import pytest

from derev_model.errors import DerevError
from derev_training.data.archive.identification import describe_match, identify_cues
from derev_training.data.archive.reading import read_entries
from tests.training.data.archive.building import (
    STATED_CUES,
    paper_like_files,
    paper_like_rows,
    write_zip,
)


@pytest.fixture(scope="module")
def entries(tmp_path_factory):
    path = write_zip(tmp_path_factory.mktemp("archive") / "a.zip", paper_like_files())
    return [entry for entry in read_entries(path) if not entry.crowd]


def with_attribute(entries, name, values):
    pairs = zip(entries, values, strict=True)
    return [replace(e, attributes={**e.attributes, name: str(value)}) for e, value in pairs]


def readings(cues):
    return {name: f"{cue.attribute}:{cue.value}" for name, cue in cues.items()}


def test_names_and_polarity_are_found_among_decoys(entries):
    decoy = np.random.default_rng(5).integers(2, size=len(entries))
    copy = [entry.attributes["c1"] for entry in entries]
    cues = identify_cues(with_attribute(with_attribute(entries, "a", decoy), "c2", copy), {})
    assert readings(cues) == STATED_CUES
    assert np.array_equal(np.array([cue.votes for cue in cues.values()]).T, paper_like_rows()[1])


def test_the_match_is_shown_beside_the_papers_figures(entries):
    lines = describe_match(identify_cues(entries, {}))
    assert lines[0].startswith('cluster: c1="1", information gain 0.3')
    assert lines[0].endswith("(paper 0.3079)")
    assert lines[3].endswith("1,308 / 3,248 / 1,820 / 383 (paper 1,308 / 3,248 / 1,820 / 383)")


def test_sixty_extra_duplicates_do_not_spoil_the_match(entries):
    assert readings(identify_cues(entries + entries[-60:], {})) == STATED_CUES


def test_other_gains_are_refused_with_what_was_found(entries):
    with pytest.raises(DerevError, match=r"information gains.*bought \(0 or 1\) 0.15.*--column"):
        identify_cues(with_attribute(entries, "c1", np.arange(len(entries)) % 2), {})


def test_other_counts_are_refused(entries):
    with pytest.raises(DerevError, match="no reading gives the paper's 3 / 2 / 1 / 0 counts"):
        identify_cues(entries[:2000], {})


def test_two_readings_that_fit_are_refused_until_one_is_named(entries):
    cues = paper_like_rows()[1]
    twin = cues[:, 1].copy()
    alike = (cues[:, 0] & cues[:, 2]).nonzero()[0][-200:]
    twin[alike] = twin[alike[::-1]]
    entries = with_attribute(entries, "twin", twin)
    with pytest.raises(DerevError, match="two readings fit"):
        identify_cues(entries, {})
    assert readings(identify_cues(entries, {"nickname": "twin"}))["nickname"] == "twin:True"


def test_stated_cues_are_taken_whatever_the_figures(entries):
    stated = {**STATED_CUES, "cluster": "c1:0", "suspect_book": "shelf:suspect"}
    assert readings(identify_cues(entries[:1000], stated)) == stated


@pytest.mark.parametrize(
    ("override", "cause"),
    [
        ({"cluster": "burst"}, "no attribute 'burst'. It has: ID, author, bought"),
        ({"cluster": "c1:yes"}, "never 'yes'. Its values include 0, 1"),
        ({"suspect_book": "shelf"}, "Say which value"),
    ],
)
def test_a_wrong_override_is_refused(entries, override, cause):
    with pytest.raises(DerevError, match=cause):
        identify_cues(entries, override)
