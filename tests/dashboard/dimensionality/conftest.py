import pytest

from mlscope.tests.dashboard.scenes import view_results, view_scene


@pytest.fixture
def scene():
    return lambda view, data=None, /, **settings: view_scene(f"dimensionality/{view}", data, **settings)


@pytest.fixture
def results():
    return lambda view, data=None, /, **settings: view_results(f"dimensionality/{view}", data, **settings)
