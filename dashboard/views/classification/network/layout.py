"""The diagram of a network, with room for the names of its inputs and outputs."""

from .....engine.classification.studies.network import NetworkFit
from ..shared.diagram import MOST_DRAWN, Diagram
from .settings import INPUTS


def diagram_of(study: NetworkFit, with_unused: bool) -> Diagram:
    """`with_unused` gives a slot to every hand-made input, used or not."""
    feed = study.feed
    right = 139 - 1.8 * min(max(map(len, feed.output_names)), 10)
    if with_unused and feed.hand_made:
        return Diagram(study.network, len(INPUTS), [INPUTS.index(name) for name in feed.hand_made], right=right)
    slots = min(len(feed.input_names), MOST_DRAWN)
    left = 12 + 1.8 * min(max(map(len, feed.input_names[:slots])), 14)
    return Diagram(study.network, slots, range(slots), left=left, right=right)
