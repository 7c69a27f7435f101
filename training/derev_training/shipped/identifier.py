"""The two data files by which derev_model knows a text's language.

py3langid's own model takes half a second and 100 MB to open, which a browser cannot spare. It is
naive Bayes over runs of bytes, found by an automaton, so it can be cut down without training.
"""

import io
from collections import Counter

import numpy as np
from py3langid import langid, modelio

from derev_model.arrays import Floats, Ints
from derev_model.text.cleaning import clean
from derev_model.text.identifier import MODEL_FILE
from derev_model.text.language import ENGLISH_WORDS_FILE, SHARED_WORDS_FILE
from derev_model.text.splitting import is_word, split
from derev_training.data.corpus import Corpus
from derev_training.data.default_sources import Sources
from derev_training.data.language_sources import MEASURED_ONLY

#: How many features each language keeps. Those of the stores that have scorers are told apart
#: sentence by sentence, and a language with a script of its own needs few.
_FEATURES = {
    **dict.fromkeys(("en", "de", "es", "fr", "it", "pt"), 3500),
    **dict.fromkeys(("ca", "cs", "da", "fi", "hu", "id", "nl", "no", "pl", "ro", "sv"), 700),
    **dict.fromkeys(("ja", "tl", "tr", "vi", "zh"), 700),
    **dict.fromkeys(("ar", "bg", "fa", "hi", "mr", "ru", "uk", "ur"), 200),
    **dict.fromkeys(("bn", "el", "gu", "he", "kn", "ko", "ml", "pa", "ta", "te", "th"), 40),
}
_ENGLISH_WORDS = 12_000
#: A word says nothing for English if a foreign collection has it at least this share as often.
_SHARED = 0.3
_FEWEST_ABROAD = 8


def identifier_files(sources: Sources) -> dict[str, bytes]:
    return {MODEL_FILE: _small_model(), **_word_lists(sources)}


def _small_model() -> bytes:
    weights, _, classes, moves, rows, outputs = modelio.load_model(
        langid.MODEL_DIR / langid.MODEL_FILE
    )
    chances = np.exp(weights[:, [classes.index(one) for one in _FEATURES]].astype(float))
    table = np.array(moves).reshape(-1, 256)
    runs = {outputs[state]: run for state, run in _runs(table, np.array(rows)).items()}
    # The identifier is given cleaned text, in which "Não" and "nao" are one.
    cleaned = _summed([(_cleaned(run), chances[at]) for at, run in runs.items() if at >= 0])
    names, chances = sorted(cleaned), np.array([cleaned[run] for run in sorted(cleaned)])
    telling = chances * np.log(chances / chances.mean(axis=1, keepdims=True))
    kept = {
        names[at]
        for column, count in enumerate(_FEATURES.values())
        for at in np.argsort(-telling[:, column], kind="stable")[:count]
    }
    # Where a dropped feature stood, the automaton finds its longest kept ending.
    features = _summed([(_ending(run, kept), chance) for run, chance in cleaned.items()])
    features.pop(b"", None)
    file = io.BytesIO()
    np.savez_compressed(
        file,
        languages=np.array(list(_FEATURES)),
        # Steps of an eighth compress far better, and change hardly any answer.
        weights=(np.round(8 * np.log(list(features.values()))) / 8).astype(np.float16),
        **_automaton(list(features)),  # type: ignore[arg-type]
    )
    return file.getvalue()


def _runs(moves: Ints, rows: Ints) -> dict[int, bytes]:
    """The bytes that each state stands for: the shortest way to it."""
    runs, queue, is_new = {0: b""}, [0], np.arange(len(rows)) > 0
    for state in queue:
        following = moves[rows[state]]
        for byte in is_new[following].nonzero()[0].tolist():
            queue.append(int(following[byte]))
            runs[queue[-1]], is_new[queue[-1]] = runs[state] + bytes([byte]), False
    return runs


def _cleaned(run: bytes) -> bytes:
    try:
        return clean(run.decode()).encode()
    except UnicodeDecodeError:
        return run.lower()


def _summed(chances: list[tuple[bytes, Floats]]) -> dict[bytes, Floats]:
    sums: dict[bytes, Floats] = {}
    for run, chance in chances:
        sums[run] = sums.get(run, 0) + chance
    return sums


def _ending(run: bytes, among: set[bytes] | dict[bytes, int]) -> bytes:
    return next((run[at:] for at in range(len(run)) if run[at:] in among), b"")


def _automaton(features: list[bytes]) -> dict[str, Ints]:
    """Aho-Corasick, in the form that py3langid walks: states share their rows of moves."""
    beginnings = {run[:stop] for run in features for stop in range(len(run) + 1)}
    states = {run: at for at, run in enumerate(sorted(beginnings, key=lambda r: (len(r), r)))}
    children: dict[bytes, list[bytes]] = {}
    for run in list(states)[1:]:
        children.setdefault(run[:-1], []).append(run)
    moves = np.zeros((len(states), 256), np.uint16)
    for run, state in states.items():
        moves[state] = moves[states[_ending(run[1:], states)]]
        for child in children.get(run, ()):
            moves[state, child[-1]] = states[child]
    distinct, rows = np.unique(moves, axis=0, return_inverse=True)
    numbers = {run: at for at, run in enumerate(features)}
    found = [numbers.get(_ending(run, numbers), -1) for run in states]
    return {"moves": distinct, "rows": rows.astype(np.int32), "features": np.array(found, np.int32)}


def _word_lists(sources: Sources) -> dict[str, bytes]:
    """The commonest words of English reviews: those that mark English, and those that do not."""
    english = _word_counts(sources.joined("amazon21k", "generated", "ott"))
    others, shared = sources.joined("human_languages", "generated_languages"), set()
    common = [word for word, _ in english.most_common(_ENGLISH_WORDS)]
    for collection in {row.group for row in others.rows} - MEASURED_ONLY:
        abroad = _word_counts(Corpus([r for r in others.rows if r.group == collection], []))
        least = _SHARED * abroad.total() / english.total()
        shared |= {w for w in common if abroad[w] >= max(least * english[w], _FEWEST_ABROAD)}
    lists = {ENGLISH_WORDS_FILE: set(common) - shared, SHARED_WORDS_FILE: shared}
    return {name: "\n".join([*sorted(words), ""]).encode() for name, words in lists.items()}


def _word_counts(corpus: Corpus) -> Counter[str]:
    tokens = (token for text in corpus.texts for token in split(clean(text)))
    return Counter(token for token in tokens if token.isascii() and is_word(token))
