"""Reviews that seem to be about another item, as when a listing is reused for a new product."""

import re
from collections import Counter
from collections.abc import Sequence

from derev_model.evidence.examined import Examined
from derev_model.evidence.kinds import Evidence, Kind
from derev_model.schema import Product
from derev_model.text.cleaning import clean
from derev_model.text.lexicon import Lexicon
from derev_model.text.splitting import split
from derev_model.text.tokens import UNLISTED

_FEWEST_REVIEWS, _MOST_REVIEWS = 5, 50
_FEWEST_CHARACTERS = 60
#: A title names its product in its first words; the rest is search bait.
_LEADING_WORDS = 8
_JOINING = frozenset({"and", "for", "the", "with", "con", "para", "per", "pour", "fur", "mit"})
_STEM = 5
#: English words more common than this say nothing about what a thing is.
_EVERYDAY_RANK = 150
#: The like in French, German, Italian, Portuguese and Spanish.
_EVERYDAY_STEMS = re.compile(
    "absol|achet|acqui|amazo|aprov|artic|artik|assez|aunqu|basta|beauc|bellis|bissc|buena|bueno"
    "|calid|comme|comod|compr|confo|consi|conte|corre|cuand|depui|descr|despu|diese|eccel|eigen"
    "|einem|einen|einer|einfa|empfe|encan|entre|esper|excel|facil|fonct|funci|funkt|funzi|gekau"
    "|genia|gosta|grand|immer|jedoc|leide|liefe|livra|llega|mater|meine|mejor|molto|momen|mucho"
    "|muito|nicht|ottim|parec|parfa|perch|perfe|petit|porqu|preci|preis|premi|prezz|prime|probl"
    "|prodo|produ|prati|pract|quali|quand|quell|quest|racco|rapid|rappo|recom|satis|schne|schon"
    "|sempr|siemp|simpl|super|tambe|tambi|tiemp|tiene|toujo|toute|usand|utili|veram|verda|vraim"
    "|essay|prova|proba|prueb|teste|werde|wiede|wirkl|wurde|zufri"
)
#: Readers name authors and characters, not the title.
_STORY = re.compile(
    r" (?:books?|novels?|story|movie|film|album|livre|roman|libro|novela|livro|buch|boek) "
)
_POINTED_AT = re.compile(r" (?:this|these|the)(?= ([a-z]{3,})(?: ([a-z]{3,}))?)")
_LONG_WORD = re.compile(r"(?<= )[a-z]{6,}")


def other_item(reviews: Sequence[Examined], product: Product, lexicon: Lexicon) -> Evidence | None:
    """A note when most reviews keep naming one thing, and few name what the title does."""
    if not product.title or len(reviews) < _FEWEST_REVIEWS:
        return None
    title = [word for word in split(clean(product.title)) if len(word) >= 3 and word.isalpha()]
    is_english = sum(lexicon.rank(word) < UNLISTED for word in title) > 0.6 * len(title)
    # Reviews in another language than the title would have other words for the same thing.
    telling = [
        one
        for one in reviews[:_MOST_REVIEWS]
        if len(one.tokens) >= _FEWEST_CHARACTERS and (one.language == "en") == is_english
    ]
    leading = [word for word in title if word not in _JOINING][:_LEADING_WORDS]
    if len(telling) < _FEWEST_REVIEWS or len(leading) < 2 or not all(map(str.isascii, leading)):
        return None
    texts = [f" {one.tokens} " for one in telling]
    most_mentions = 0
    for word in leading:
        beginning = f" {word[: max(_STEM, len(word) - 3)].removesuffix('s')}"
        most_mentions = max(most_mentions, sum(beginning in text for text in texts))
        if 3 * most_mentions > len(texts):
            return None

    everyday = {"", *lexicon.words[: _EVERYDAY_RANK + 1]}
    subjects = [_pointed_at(text, everyday) if is_english else _long_words(text) for text in texts]
    at_home = [
        named for named, r in zip(subjects, telling, strict=True) if not r.review.other_country
    ]
    titled = {word[:_STEM].removesuffix("s") for word in title}
    for stem, count in Counter(stem for named in subjects for stem in named).most_common():
        if count < max(len(texts) / 2, 2 * most_mentions):
            break
        if stem not in titled and sum(stem in named for named in at_home) > len(at_home) / 3:
            if sum(_STORY.search(text) is not None for text in texts) >= 2:
                return None
            word = next(named[stem] for named in subjects if stem in named)
            return Evidence(Kind.OTHER_ITEM, count, values={"word": word})
    return None


def _pointed_at(text: str, everyday: set[str]) -> dict[str, str]:
    """English words that may name what is reviewed: "this kettle", "these socks"."""
    pairs = _POINTED_AT.findall(text)
    return _by_stem([word for pair in pairs for word in pair if word not in everyday])


def _long_words(text: str) -> dict[str, str]:
    """The like in other languages, where a word's length must tell."""
    return _by_stem([word for word in _LONG_WORD.findall(text) if not _EVERYDAY_STEMS.match(word)])


def _by_stem(words: list[str]) -> dict[str, str]:
    return {word[:_STEM].removesuffix("s"): word for word in words}
