import numpy as np

from derev_model.features.vocabulary import Vocabulary


def test_finds_exactly_the_keys_that_it_holds_even_when_they_share_a_slot():
    random = np.random.default_rng(0)
    spread = random.integers(2**64, size=5000, dtype=np.uint64)
    keys = np.unique(np.concatenate([spread, spread[:500] + np.uint64(1)]))
    asked = np.concatenate([random.permutation(keys), keys + np.uint64(2)])
    found, columns = Vocabulary(keys).find(asked)
    assert np.array_equal(found, np.isin(asked, keys).nonzero()[0])
    assert np.array_equal(keys[columns], asked[found])


def test_a_key_past_the_last_one_in_a_shared_slot_is_not_found():
    keys = np.array([5, 7, 9], np.uint64)
    found, columns = Vocabulary(keys).find(np.array([10, 9, 6, 0, 5], np.uint64))
    assert (found.tolist(), columns.tolist()) == ([1, 4], [2, 0])
