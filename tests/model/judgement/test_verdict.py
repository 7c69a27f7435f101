import pytest

from derev_model.evidence.kinds import Evidence, Kind, Strength
from derev_model.judgement.product_model import Assessment
from derev_model.judgement.verdict import judge
from derev_model.scorers.calibration import SignWeights
from tests.evidence import (
    BURST,
    COPY,
    DISCLOSURE,
    MACHINE,
    PLAIN,
    REPORT,
    STRONG_WORDING,
    TOO_SHORT,
    WEAK_WORDING,
    review,
)

WAVE = Evidence(Kind.LOW_RATING_WAVE, 30, Strength.WEAK)


def judged(evidence, light=None, **more):
    return judge(evidence, Assessment(light, light, **more), SignWeights())


@pytest.mark.parametrize(
    ("found", "ordinary", "raised", "failed"),
    [
        ([PLAIN], "no_signs", "no_signs", "no_signs"),
        ([TOO_SHORT], "not_scored", "not_scored", "not_scored"),
        ([WEAK_WORDING], "no_signs", "doubtful", "doubtful"),
        ([STRONG_WORDING], "doubtful", "doubtful", "suspicious"),
        ([PLAIN, MACHINE], "no_signs", "no_signs", "no_signs"),
        ([WEAK_WORDING, MACHINE], "doubtful", "doubtful", "doubtful"),
        ([PLAIN, BURST], "no_signs", "doubtful", "doubtful"),
        ([TOO_SHORT, BURST], "not_scored", "doubtful", "doubtful"),
        ([WEAK_WORDING, BURST], "doubtful", "doubtful", "suspicious"),
        ([PLAIN, MACHINE, BURST], "doubtful", "doubtful", "suspicious"),
        ([PLAIN, Evidence(Kind.LATER_COPY, 1, Strength.WEAK)], "no_signs", "doubtful", "doubtful"),
        ([PLAIN, DISCLOSURE], "doubtful", "doubtful", "doubtful"),
        ([PLAIN, WAVE], "doubtful", "doubtful", "doubtful"),
        ([PLAIN, REPORT], "no_signs", "no_signs", "no_signs"),
        ([TOO_SHORT, COPY], "suspicious", "suspicious", "suspicious"),
    ],
)
def test_the_same_signs_weigh_more_on_a_page_full_of_them(found, ordinary, raised, failed):
    verdicts = [judged(review(*found), light).verdict for light in ("A", "B", "C", "D", "F", None)]
    assert verdicts == [ordinary, ordinary, raised, failed, failed, failed]


def test_machine_text_is_a_sign_in_praise_where_the_page_has_far_more_than_is_usual():
    def verdict(**fields):
        return judged(review(PLAIN, MACHINE, **fields), "D", machine_heavy=True).verdict

    assert (verdict(), verdict(rating=1), verdict(vine=True)) == (
        "doubtful",
        "no_signs",
        "no_signs",
    )


@pytest.mark.parametrize("fields", [{"rating": 1, "verified": False}, {"vine": True}])
def test_wording_alone_never_makes_a_complaint_or_a_vine_review_suspicious(fields):
    assert judged(review(STRONG_WORDING, **fields), "F").verdict == "doubtful"


def test_a_complaint_s_weak_signs_never_add_up():
    assert judged(review(WEAK_WORDING, BURST, rating=1), "F").verdict == "doubtful"


def test_there_is_no_score_without_the_wording_scorer():
    assert judged(review(TOO_SHORT, COPY)).log_odds is None
    assert judged(review(PLAIN, COPY)).log_odds > judged(review(PLAIN)).log_odds


def test_wording_is_told_only_with_a_warning_and_machine_text_always():
    assert judged(review(WEAK_WORDING), "A").shown == []
    assert judged(review(PLAIN, MACHINE), "A").shown == [MACHINE]
    assert judged(review(WEAK_WORDING, COPY), "A").shown == [COPY, WEAK_WORDING]
