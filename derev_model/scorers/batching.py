"""From reviews to what the scorers read. Training takes the same two steps as serving."""

from collections.abc import Sequence

from derev_model.evidence.kinds import Evidence
from derev_model.evidence.rules import apply_rules
from derev_model.features.batch import Batch
from derev_model.features.cues import Cues
from derev_model.schema import Review
from derev_model.text.preparing import Prepared, prepare
from derev_model.text.tagger import Tagger, untagged

#: The one language that the tagger reads.
TAGGED_LANGUAGE = "en"


def ruled_text(review: Review, *, intern: bool = False) -> tuple[Prepared, list[Evidence]]:
    """The text without what the rules set aside, and what they found."""
    text = prepare(review.text, intern=intern)
    found, set_aside = apply_rules(review, text)
    return text.without(set_aside), found


def batch_of(texts: Sequence[Prepared], cues: Cues, language: str | None, tagger: Tagger) -> Batch:
    words = (text.read_tokens() for text in texts)
    tokens = tagger.tag_words(words) if language == TAGGED_LANGUAGE else untagged(words)
    return Batch(tokens, cues, texts)
