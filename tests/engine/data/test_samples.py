import subprocess
import sys

import numpy as np
import pytest
from sklearn import datasets

from mlscope.engine.data.samples import SAMPLES, load_sample
from mlscope.engine.errors import InputError


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_loads_as_declared(name):
    sample, data = SAMPLES[name], load_sample(name)
    assert data.describe()["kind"] == {"table": "table", "photo": "image"}[sample.kind]
    assert sample.title and sample.description and sample.credit
    if sample.kind == "table":
        assert data.identifiers == () and (data.target is None or data.target in data.columns)
    if sample.generated:
        first, other = load_sample(name, 37, 0.2, seed=1), load_sample(name, 37, 0.2, seed=2)
        assert first.rows == 37 and first.digest != other.digest
        assert first.digest != load_sample(name, 37, 0.0, seed=1).digest


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits", "diabetes"])
def test_real_tables_equal_scikit_learns(name):
    oracle = getattr(datasets, f"load_{name}")(**{"scaled": False} if name == "diabetes" else {})
    table = load_sample(name)
    assert np.array_equal(table.frame.iloc[:, :-1], oracle.data)
    target = table.numbers(table.target) if name == "diabetes" else table.levels(table.target).codes
    assert np.array_equal(target, oracle.target)


def test_the_small_pagoda_is_every_fourth_pixel():
    assert np.array_equal(load_sample("china_small").pixels, datasets.load_sample_image("china.jpg")[::4, ::4])


def test_samples_load_without_slow_imports():
    program = (
        "import sys; from mlscope.engine.data.samples import *; "
        "[load_sample(name) for name, sample in SAMPLES.items() if 'scikit-image' not in sample.credit];"
        "print(sorted({'sklearn', 'plotly', 'skimage', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"


def test_bad_requests_name_the_cause():
    with pytest.raises(InputError, match="no sample “nope”"):
        load_sample("nope")
    with pytest.raises(InputError, match="size"):
        load_sample("moons", size=0)
