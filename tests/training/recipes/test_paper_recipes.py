import numpy as np
import pytest
from scipy import sparse

from derev_model.errors import DerevError
from derev_training.fit.selection import Candidates, rank
from derev_training.recipes import RECIPES, Selection, load_recipe


@pytest.mark.parametrize(("name", "features"), [("paper", 150), ("paper-2014", 112)])
def test_each_has_its_papers_number_of_features(name, features):
    recipe = load_recipe(name)
    assert recipe.selection.keep + len(recipe.features.measures) == features


def test_the_floor_shrinks_with_a_smaller_corpus_and_never_grows():
    recipes = (load_recipe("paper").for_rows(rows) for rows in (10, 1552, 6759, 100_000))
    assert [recipe.selection.min_occurrences for recipe in recipes] == [1, 23, 100, 100]


def test_each_family_keeps_its_best_up_to_its_quota():
    family = np.array([0, 0, 0, 1, 1, 2])
    families = [("lemma", 1), ("lemma", 2), ("pos", 1)]
    candidates = Candidates(np.arange(6), family, families, [sparse.csr_array((1, 6))])
    selection = Selection(keep=9, quotas={"lemma": [2, 1]})
    assert candidates.best(np.array([2, 4, 1, 0, 3, 5]), selection).tolist() == [2, 4, 1, 5]


def test_a_floor_in_each_class_leaves_out_what_one_class_lacks():
    counts, ones = sparse.csr_array([[5.0, 2.0], [0.0, 2.0]]), np.ones(2, int)
    selection = Selection(keep=2, min_occurrences=2, in_each_class=True)
    assert rank([counts], np.array([1.0, 0.0]), ones, ones, ones, selection)[0].tolist() == [1]


def test_quotas_must_match_the_sizes(tmp_path):
    recipe = tmp_path / "mine.toml"
    recipe.write_text((RECIPES / "paper-2014.toml").read_text().replace("34, 21, 13", "34"))
    with pytest.raises(DerevError, match="one number for each size"):
        load_recipe(str(recipe))
