"""One split into fit, calibration and report rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from derev_model.arrays import Floats, Ints, Keys
from derev_model.errors import DerevError
from derev_model.text.cleaning import clean
from derev_model.text.splitting import split
from derev_training.data.corpus import Corpus

FIT, CALIBRATION, REPORT = 0, 1, 2
PART_NAMES = ("fit", "calibration", "report")
_SHARES = (0.75, 0.10, 0.15)
#: Unrelated people write "Works great", so a repeat this short does not tie products together.
_TELLING_CHARACTERS = 50
_FOLDS = 5
#: A split by product is given up when a part gets less than this much of its share of a class.
_LEAST_OF_SHARE = 0.5


@dataclass(frozen=True)
class Split:
    parts: Ints
    #: Folds of the fit rows, for scores from a model that has not seen them.
    folds: Ints
    #: What was kept together: a product, or else a text.
    groups: Keys
    description: str


def split_corpus(corpus: Corpus, text_keys: Keys, seed: int) -> Split:
    """By the corpus's own folds if it has them, else by product if that leaves each part fair."""
    texts, products = corpus.texts, [row.product for row in corpus.rows]
    keys = groups(texts, text_keys, products)
    if any(row.fold for row in corpus.rows):
        return _by_folds([row.fold for row in corpus.rows], keys)
    drawn, description = parts(keys, seed), "by product" if any(products) else "by text"
    classes = np.nan_to_num(corpus.labels, nan=2).astype(int)
    if any(products) and not _is_fair(drawn, classes):
        drawn = _balanced_parts(keys, classes, seed)
        if not _is_fair(drawn, classes):
            keys, drawn = text_keys, parts(text_keys, seed)
            description = "by text, as the products are too few to split by"
    return Split(drawn, (_FOLDS * random_by_group(keys, seed + 1)).astype(int), keys, description)


def _is_fair(drawn: Ints, classes: Ints) -> bool:
    """For fake and genuine rows, or for unlabelled ones when there are no others."""
    present = np.unique(classes)
    return all(
        np.mean(drawn[classes == label] == part) >= _LEAST_OF_SHARE * share
        for label in (present if len(present) == 1 else present[present < 2])
        for part, share in enumerate(_SHARES)
    )


def _balanced_parts(keys: Keys, classes: Ints, seed: int) -> Ints:
    """For few products: each goes, largest first, to the part that most lacks its classes."""
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    sizes = np.bincount(group * 3 + classes, minlength=3 * len(first)).reshape(-1, 3)
    lacking = np.outer(_SHARES, sizes.sum(axis=0))
    dealt = np.zeros(len(first), int)
    for at in np.lexsort((random_by_group(keys[first], seed), -sizes.sum(axis=1))):
        dealt[at] = np.argmax(lacking @ sizes[at])
        lacking[dealt[at]] -= sizes[at]
    return dealt[group]


def _by_folds(names: Sequence[str | None], keys: Keys) -> Split:
    """The last fold is reported on, and the one before it calibrates."""
    order = sorted({name for name in names if name}, key=lambda name: (len(name), name))
    if len(order) < 3:
        raise DerevError(f"Fixed folds must be 3 or more, and there are {len(order)}.")
    place = {name: at for at, name in enumerate(order)}
    folds = np.array([place[name] if name else 0 for name in names])
    drawn = np.maximum(folds - (len(order) - 3), FIT)
    description = f"by the given folds (calibration {order[-2]}, report {order[-1]})"
    return Split(drawn, folds % _FOLDS, keys, description)


def digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def fingerprints(texts: Sequence[str]) -> Keys:
    """Equal for texts that the model cannot tell apart."""
    return fingerprints_of(split(clean(text)) for text in texts)


def fingerprints_of(token_lists: Iterable[list[str]]) -> Keys:
    return np.array([digest(" ".join(tokens)) for tokens in token_lists], np.uint64)


def groups(texts: Sequence[str], text_keys: Keys, products: Sequence[str | None]) -> Keys:
    """A key shared by a product's reviews and by repeated texts, whatever the rows' order."""
    by_product = np.array([digest(product or "") for product in products], np.uint64)
    by_product = np.where([bool(product) for product in products], by_product, text_keys)
    by_text = np.where([len(text) >= _TELLING_CHARACTERS for text in texts], text_keys, by_product)
    keys, nodes = np.unique(np.concatenate([by_product, by_text]), return_inverse=True)
    links = coo_array((np.ones(len(texts)), np.split(nodes, 2)), shape=(len(keys), len(keys)))
    component = connected_components(links, directed=False)[1]
    lowest = np.unique(component, return_index=True)[1]
    found: Keys = keys[lowest[component[nodes[: len(texts)]]]]
    return found


def random_by_group(group_keys: Keys, seed: int) -> Floats:
    """A number from 0 to 1 for each row, the same within a group."""
    keys, rows = np.unique(group_keys, return_inverse=True)
    drawn: Floats = np.array([digest(f"{seed} {key}") / 2**64 for key in keys.tolist()])[rows]
    return drawn


def parts(group_keys: Keys, seed: int) -> Ints:
    """Each group's part depends on that group and the seed alone, not on the other rows."""
    return np.searchsorted(np.cumsum(_SHARES[:-1]), random_by_group(group_keys, seed))
