import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from mlscope.engine.classification.trees.splitting import Rules
from mlscope.engine.classification.trees.tree import leaves, sorted_examples, whole_tree


@pytest.mark.parametrize(("depth", "leaf_rows"), [(1, 1), (3, 1), (5, 7), (30, 1)])
@pytest.mark.parametrize("seed", range(4))
def test_bins_grow_the_same_tree_as_sorting(seed, depth, leaf_rows):
    rng = np.random.default_rng(seed)
    flag = rng.random(300) < 0.2
    columns = [rng.integers(17, size=300) / 3 - 2, rng.normal(size=300), flag, ~flag, np.ones(300), rng.poisson(2, 300)]
    y = columns[0] * columns[1] + 3 * flag + columns[-1] + rng.normal(size=300)
    rows, rules = np.column_stack(np.roll(columns, seed, axis=0)), Rules(depth, leaf_rows, 0, False, False)
    binned, ordered = (whole_tree(*sorted_examples(rows, y, 1, each), 1, rules, rng) for each in (True, False))
    for ours, theirs in zip(binned, ordered, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-12)
    oracle = DecisionTreeRegressor(max_depth=depth, min_samples_leaf=leaf_rows).fit(rows, y)
    np.testing.assert_allclose(binned.values[leaves(binned, rows), 0], oracle.predict(rows), atol=1e-9)
