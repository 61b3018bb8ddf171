import pandas as pd
import pytest

from mlscope.dashboard.scene.files import results_of
from mlscope.dashboard.scene.packing import pack
from mlscope.dashboard.views.catalogue import find_view
from mlscope.dashboard.views.spelling import spell
from mlscope.engine.data.photo import Photo
from mlscope.engine.data.table import Table


@pytest.fixture
def scene():
    """A view's finished scene, on a photo or on anything that makes a DataFrame."""

    def build(view, data=None, **settings):
        if data is not None:
            data = data if isinstance(data, Photo) else Table.from_frame(pd.DataFrame(data))
            settings = {"sample": "upload", **settings}
        built = find_view(f"dimensionality/{view}").scene({key: spell(value) for key, value in settings.items()}, data)
        pack(built)
        return built

    return build


@pytest.fixture
def results(scene):
    return lambda *arguments, **settings: results_of(scene(*arguments, **settings))
