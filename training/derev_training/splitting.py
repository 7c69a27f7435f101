"""One split into fit, calibration and report rows."""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from derev_model.arrays import Floats, Ints, Keys
from derev_model.text.cleaning import clean
from derev_model.text.splitting import split

FIT, CALIBRATION, REPORT = 0, 1, 2
PART_NAMES = ("fit", "calibration", "report")
_SHARES = (0.70, 0.15, 0.15)
#: Unrelated people write "Works great", so a repeat this short does not tie products together.
_TELLING_CHARACTERS = 50


def digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def fingerprints(texts: Sequence[str]) -> Keys:
    """Equal for texts that the model cannot tell apart."""
    return np.array([digest(" ".join(split(clean(text)))) for text in texts], np.uint64)


def groups(texts: Sequence[str], prints: Keys, products: Sequence[str | None]) -> Keys:
    """A key shared by a product's reviews and by repeated texts, whatever the rows' order."""
    by_product = np.array([digest(product or "") for product in products], np.uint64)
    by_product = np.where([bool(product) for product in products], by_product, prints)
    by_text = np.where([len(text) >= _TELLING_CHARACTERS for text in texts], prints, by_product)
    keys, nodes = np.unique(np.concatenate([by_product, by_text]), return_inverse=True)
    links = coo_array((np.ones(len(texts)), np.split(nodes, 2)), shape=(len(keys), len(keys)))
    component = connected_components(links, directed=False)[1]
    lowest = np.unique(component, return_index=True)[1]
    found: Keys = keys[lowest[component[nodes[: len(texts)]]]]
    return found


def lots(group_keys: Keys, seed: int) -> Floats:
    """A number from 0 to 1 for each row, the same within a group."""
    keys, rows = np.unique(group_keys, return_inverse=True)
    drawn: Floats = np.array([digest(f"{seed} {key}") / 2**64 for key in keys.tolist()])[rows]
    return drawn


def parts(group_keys: Keys, seed: int) -> Ints:
    """Each group's part depends on that group and the seed alone, not on the other rows."""
    return np.searchsorted(np.cumsum(_SHARES[:-1]), lots(group_keys, seed))
