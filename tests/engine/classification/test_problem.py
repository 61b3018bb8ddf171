import numpy as np
import pandas as pd
import pytest

from mlscope.engine.classification.problem import pose
from mlscope.engine.data.samples import load_sample
from mlscope.engine.data.table import Table
from mlscope.engine.errors import InputError


def test_scaling_is_learned_from_the_training_rows_alone():
    problem = pose(load_sample("wine"))
    np.testing.assert_allclose(problem.training[0].mean(axis=0), 0, atol=1e-12)
    np.testing.assert_allclose(problem.training[0].std(axis=0), 1)
    assert np.abs(problem.rows.mean(axis=0)).max() > 0.01


def test_copies_across_the_split_are_reported_and_grouping_prevents_them():
    frame = pd.DataFrame({"x": np.random.default_rng(0).normal(size=40), "y": list("ab") * 20})
    tripled = Table.from_frame(pd.concat([frame] * 3))
    assert "exact copy" in pose(tripled, "y", split="stratified").notes[-1]
    grouped = pose(tripled, "y")
    assert len(grouped.test) == 30 and "held out together" in grouped.notes[0]
    assert not set(grouped.training[0].ravel()) & set(grouped.held_out[0].ravel())


def test_holding_out_the_end_of_a_sorted_file_is_refused_when_a_class_would_go_unseen():
    with pytest.raises(InputError, match="no row of “virginica” to train on"):
        pose(load_sample("iris"), test_share=0.4, split="in_order")
