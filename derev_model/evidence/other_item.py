"""Reviews that seem to be about another item, as when a listing is reused for a new product."""

import re
from collections import Counter
from collections.abc import Sequence

from derev_model.evidence.finding import Reading
from derev_model.schema import Product, Reason
from derev_model.text.cleaning import clean
from derev_model.text.lexicon import Lexicon
from derev_model.text.splitting import split
from derev_model.text.tokens import UNLISTED

_FEWEST_REVIEWS, _MOST_REVIEWS = 5, 50
_FEWEST_CHARACTERS = 60
#: A title names its product in its first words; the rest is search bait.
_LEADING_WORDS = 8
_STEM = 5
#: Words more common than this say nothing about what a thing is.
_EVERYDAY_RANK = 250
_RECURRING_SHARE = 0.3
#: Readers name authors and characters, not the title.
_STORY = re.compile(
    r" (?:books?|novels?|story|movie|film|album|livre|roman|libro|novela|livro|buch|boek) "
)
_NAME = re.compile(r"(?<=[a-zà-ÿ,] )[A-Z][a-z]{3,}\b")
_NOT_PRODUCTS = frozenset({"amazon", "prime", "china", "christmas", "alexa", "google", "youtube"})


def other_item(readings: Sequence[Reading], product: Product, lexicon: Lexicon) -> Reason | None:
    """A note when the reviews keep naming one thing, and not what the title names."""
    telling = [r for r in readings[:_MOST_REVIEWS] if len(r.plain) >= _FEWEST_CHARACTERS]
    if not product.title or len(telling) < _FEWEST_REVIEWS:
        return None
    title = [word for word in split(clean(product.title)) if len(word) >= 3 and word.isascii()]
    leading = [w for w in title if w.isalnum() and lexicon.rank(w) > _EVERYDAY_RANK][
        :_LEADING_WORDS
    ]
    texts = [f" {reading.plain} " for reading in telling]
    mentions = [sum(f" {word[:_STEM]}" in text for text in texts) for word in leading]
    if len(leading) < 2 or 2 * sum(count > 0 for count in mentions) > len(leading):
        return None
    if sum(_STORY.search(text) is not None for text in texts) >= 2:
        return None

    rivals = Counter(name for reading in telling for name in _names(reading, lexicon))
    is_english_title = 2 * sum(lexicon.rank(word) < UNLISTED for word in title) > len(title)
    if is_english_title and max(mentions) <= 0.1 * len(telling):
        rivals.update(word for reading in telling for word in _nouns(reading, lexicon))
    stems = {word[:_STEM] for word in title}
    for rival, count in sorted(rivals.items(), key=lambda item: (-item[1], item[0])):
        if count >= max(3, _RECURRING_SHARE * len(telling)) and rival.lower()[:_STEM] not in stems:
            message = f'Some reviews may be about another item: {count} speak of "{rival}", and '
            message += "few of what the title names. Sellers sometimes reuse a listing."
            return Reason(code="other_item", message=message)
    return None


def _names(reading: Reading, lexicon: Lexicon) -> set[str]:
    capitalised = _NAME.findall(reading.review.text)
    # German capitalises every noun.
    if len(capitalised) > 0.1 * reading.words:
        return set()
    return {
        name
        for name in capitalised
        if lexicon.rank(name.lower()) == UNLISTED and name.lower() not in _NOT_PRODUCTS
    }


def _nouns(reading: Reading, lexicon: Lexicon) -> set[str]:
    """What the writer points at: "this kettle", "these socks"."""
    pointed_at = re.findall(r"\b(?:this|these|the) (?=([a-z]{3,})(?: ([a-z]{3,}))?)", reading.plain)
    words = {word for pair in pointed_at for word in pair if word}
    return {word for word in words if _EVERYDAY_RANK < lexicon.rank(word) < UNLISTED}
