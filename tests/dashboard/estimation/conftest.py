import pandas as pd
import pytest

from mlscope.dashboard.scene.files import results_of
from mlscope.dashboard.views.catalogue import find_view
from mlscope.dashboard.views.spelling import spell
from mlscope.engine.data.table import Table


@pytest.fixture
def scene():
    """A view's scene, on an upload of these columns if there are any."""

    def make(view, columns=None, **settings):
        texts = {key: spell(value) for key, value in settings.items() if key != "frame" and value is not None}
        upload = None if columns is None else Table.from_frame(pd.DataFrame(columns))
        return find_view(f"estimation/{view}").scene(texts | ({"sample": "upload"} if upload else {}), upload)

    return make


@pytest.fixture
def results(scene):
    return lambda view, columns=None, **settings: results_of(scene(view, columns, **settings))
