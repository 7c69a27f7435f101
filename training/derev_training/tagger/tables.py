"""The tagger's list of common words and its table of irregular lemmas."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from derev_model.text.lexicon import lemma_class, regular_lemma
from derev_training.tagger.teacher import Annotations

_MIN_REVIEWS = 3
_MAX_WORDS = 20_000
_INSIDE_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Za-z][a-z]*")


def common_words(texts: Sequence[str], reviews: Sequence[list[str]]) -> list[str]:
    """Tokens that several reviews use, less those that writers mostly capitalise: names."""
    spellings = Counter(
        word for text in texts if not text.islower() for word in set(_INSIDE_SENTENCE.findall(text))
    )

    def is_name(word: str) -> bool:
        # "I", and the "ca" and "wo" left by "can't" and "won't", are not names.
        if len(word) <= 2 or not word.isalpha():
            return False
        return spellings[word.capitalize()] >= spellings[word]

    counts = Counter(word for words in reviews for word in set(words))
    ranked = sorted(counts, key=lambda word: (-counts[word], word))
    return [word for word in ranked if counts[word] >= _MIN_REVIEWS and not is_name(word)][
        :_MAX_WORDS
    ]


def irregular_lemmas(
    listed: Sequence[str], words: Sequence[str], annotations: Annotations
) -> dict[str, dict[str, str]]:
    """Word, then class of tag, to the teacher's usual lemma where the regular rules differ."""
    seen: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    known = set(listed)
    for (word, tag, lemma), count in Counter(
        zip(words, annotations.tags, annotations.lemmas, strict=True)
    ).items():
        if word in known:
            seen[word, lemma_class(tag)][lemma] += count
    table: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for (word, tag_class), lemmas in sorted(seen.items()):
        usual = lemmas.most_common(1)[0][0]
        if usual != regular_lemma(word, tag_class):
            table[word][tag_class] = usual
    return dict(table)
