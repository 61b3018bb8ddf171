"""Running a picture's "Try this" experiments, so that a test can check what each says to notice."""

from mlscope.dashboard.views.catalogue import find_view
from mlscope.dashboard.views.spelling import spell


def tried(name, **picture):
    """The picture as it opens, then after each of its experiments."""
    view = find_view(name)
    opening = view.scene(picture)
    assert not opening.notices
    changes = [experiment.changes.items() for experiment in opening.guide.experiments]
    return opening, *(view.scene(picture | {k: spell(v) for k, v in each if v is not None}) for each in changes)
