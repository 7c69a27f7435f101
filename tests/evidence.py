"""Evidence made by hand, so that the judgement is tested without any trained scorer."""

from derev_model import Product, Review
from derev_model.evidence.kinds import Evidence, Kind, ReviewEvidence, Strength
from derev_model.judgement.page_statistics import page_statistics
from derev_model.judgement.product_model import Line, ListingModel, ProductModel, Term
from derev_model.judgement.summary import summarise
from derev_model.judgement.verdict import judge
from derev_model.messages import catalogue
from derev_model.messages.summary import summary_result
from derev_model.scorers.calibration import SignWeights


def scored(kind, level):
    strength = Strength.STRONG if level > 1 else Strength.WEAK if level > 0 else Strength.NONE
    return Evidence(
        kind, level, strength, form="wording" if kind == Kind.WORDING else None, level=level
    )


PLAIN, WEAK_WORDING, STRONG_WORDING = (scored(Kind.WORDING, level) for level in (-3, 0.5, 1.5))
HUMAN_STYLE, MACHINE = (scored(Kind.MACHINE_TEXT, level) for level in (-2, 2))
COPY = Evidence(Kind.NEAR_DUPLICATE, 4, Strength.STRONG)
BURST = Evidence(Kind.BURST, 5, Strength.WEAK, values={"days": 3})
DISCLOSURE = Evidence(Kind.INCENTIVE_DISCLOSED, 1, Strength.WEAK)
REPORT = Evidence(Kind.SELLER_OFFER_REPORTED, 1)
TOO_SHORT, FOREIGN = Evidence(Kind.TOO_SHORT), Evidence(Kind.NOT_ENGLISH, 0)
READ_BY_RULES = Evidence(Kind.NOT_ENGLISH, 1)


def review(*found, **fields):
    fields = {"text": "", "rating": 5, "verified": True} | fields
    return ReviewEvidence(Review(**fields), {evidence.kind: evidence for evidence in found})


def _term(knot, slope, unusual=0):
    return Term(allowance=0, knots=[knot], slopes=[slope], unusual=unusual)


MODEL = ProductModel(
    terms={
        "wording": _term(-1.5, 2),
        "machine_text": _term(-0.5, 3, unusual=2),
        "strong_signs": _term(0, 2),
        "weak_signs": _term(0, 1),
        "reports": _term(0, 2),
    },
    listing=ListingModel(
        typical={"average": 4.5, "five_stars": 0.7, "one_star": 0.05},
        with_histogram={"five_stars": 9, "one_star": 9},
        average_alone={"average": 1},
        most=0.4,
    ),
    small_limits={"A": 1.5, "B": 2.5, "C": 4.5, "D": 7},
    large_limits={"A": 2.5, "B": 4, "C": 6.5, "D": 9},
    usual={name: Line(intercept=0.1, slope=0) for name in ("wording", "machine_text")},
)


def assess(reviews, model=MODEL, **product):
    return model.assess(page_statistics(reviews), Product(**product))


def summary(reviews, **product):
    assessment = assess(reviews, **product)
    judged = [judge(one, assessment, SignWeights()) for one in reviews]
    return summary_result(summarise(judged, assessment, Product(**product)), None, 0, catalogue())
