"""The rules that read one review. They run before the scorers, in serving and training alike."""

from derev_model.evidence.claims import claims
from derev_model.evidence.kinds import Evidence, Kind, Strength
from derev_model.evidence.mixed_scripts import mixed_scripts
from derev_model.schema import Phrase, Review
from derev_model.text.language import Span
from derev_model.text.preparing import Prepared
from derev_model.text.shop_labels import promotion_label


def apply_rules(review: Review, text: Prepared) -> tuple[list[Evidence], list[Span]]:
    """The evidence, and the runs of the text's tokens that the scorers must not read."""
    found, set_aside = claims(review, text.tokens, text.language)
    if not review.vine and all(one.kind != Kind.INCENTIVE_DISCLOSED for one in found):
        found += _promotion(review.text)
    return found + mixed_scripts(review.text), set_aside


def _promotion(text: str) -> list[Evidence]:
    if not (span := promotion_label(text)):
        return []
    label = Phrase(start=span[0], end=span[1], text=text[slice(*span)])
    return [Evidence(Kind.INCENTIVE_DISCLOSED, 1, Strength.WEAK, [label])]
