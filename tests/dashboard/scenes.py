"""A view's finished scene, its results, and its "Try this" experiments."""

import pandas as pd

from mlscope.dashboard.scene.files import results_of
from mlscope.dashboard.scene.packing import pack
from mlscope.dashboard.views.catalogue import find_view
from mlscope.dashboard.views.spelling import spell
from mlscope.engine.data.photo import Photo
from mlscope.engine.data.table import Table


def view_scene(name, data=None, /, **settings):
    """On a photo, a table, or anything that makes a DataFrame. `settings` may be the changes of a gesture."""
    texts = {key: spell(value) for key, value in settings.items() if key != "frame" and value is not None}
    if data is not None and not isinstance(data, Photo | Table):
        data = Table.from_frame(pd.DataFrame(data), "upload.csv")
    built = find_view(name).scene(texts, data)
    pack(built)
    return built


def view_results(name, data=None, /, **settings):
    return results_of(view_scene(name, data, **settings))


def tried(name, **picture):
    """The picture as it opens, then after each of its experiments."""
    opening = view_scene(name, **picture)
    assert not opening.notices
    changes = [
        {key: text for key, text in each.changes.items() if text is not None} for each in opening.guide.experiments
    ]
    return opening, *(view_scene(name, **picture | each) for each in changes)
