"""Which words mark each class, and each kind of error."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from derev_model.text.tagger import Tagger
from derev_model.text.tokens import Tokens
from derev_training.reproduce.results import Ranking

_SHOWN = 15
_SHORTEST_NAME = 3


def trigrams(name: str, tokens: Tokens, tagger: Tagger) -> Ranking:
    lemmas, owners, is_word = tagger.lemmas(tokens), tokens.owners, tokens.letters > 0
    whole = (owners[:-2] == owners[2:]) & is_word[:-2] & is_word[1:-1] & is_word[2:]
    return _ranking(name, tokens, (" ".join(lemmas[at : at + 3]) for at in np.flatnonzero(whole)))


def content_lemmas(name: str, tokens: Tokens, tagger: Tagger) -> Ranking:
    """Nouns and adjectives: with every word, each list would be "the, be, and"."""
    lemmas = tagger.lemmas(tokens)
    content = np.array([tag.startswith(("NN", "JJ")) for tag in tagger.tag_names])
    chosen = np.flatnonzero(content[tokens.tags] & (tokens.letters > 0))
    return _ranking(name, tokens, (lemmas[at] for at in chosen))


def unlisted_words(name: str, tokens: Tokens) -> Ranking:
    """Mostly names. Each counts once a review."""
    chosen = np.flatnonzero(~tokens.listed & (tokens.letters >= _SHORTEST_NAME))
    mentions = dict.fromkeys((tokens.owners[at], tokens.words[at]) for at in chosen)
    return _ranking(name, tokens, (word for _, word in mentions))


def _ranking(name: str, tokens: Tokens, items: Iterable[str]) -> Ranking:
    return Ranking(name=name, reviews=len(tokens), items=Counter(items).most_common(_SHOWN))
