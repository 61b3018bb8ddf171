"""Each racer's loss, step by step."""

import numpy as np

from ....scene import Axis, Plot, marks
from .replay import Replay


def loss_plot(race: Replay) -> Plot:
    """How far each run is from the best value in view, on a log scale; or plain f if runs do better than that."""
    plan, relief, visible = race.followed.trail.plan, race.terrain.relief, race.terrain.visible
    optima = visible.values[visible.kinds == plan.sought]
    best = plan.sign * (plan.sign * optima).min(initial=np.inf)
    span = relief.high - relief.low
    gaps = [plan.sign * (racer.trail.values - best) for racer in race.racers]
    if len(optima) and min(gap.min() for gap in gaps) > -1e-9 * (span + abs(best)):
        # Coarse choices of range keep the axis still during a drag.
        highest, lowest = max(gap.max() for gap in gaps), min(gap.min() for gap in gaps)
        usual = 10.0 ** np.ceil(np.log10(span))
        top = usual * next((factor for factor in (1, 1e4, 1e8) if highest <= usual * factor), 1e12)
        bottom = usual * next((factor for factor in (1e-4, 1e-10) if lowest >= usual * factor), 1e-16)
        title = "Gap to the best maximum" if plan.maximise else "Loss above the lowest minimum"
        y, curves = Axis("", (bottom, top), log=True), [gap.clip(bottom) for gap in gaps]
    else:
        title, y = "Value of f", Axis("", marks.padded([relief.low, relief.high]))
        curves = [racer.trail.values for racer in race.racers]
    lines = [
        race.path(racer, marks.xy(np.arange(len(curve)), curve), link="racer", ids=[place])
        for place, (racer, curve) in enumerate(zip(race.racers, curves, strict=True))
    ]
    # Doubling keeps the axis still while a drag changes the length of the runs a little.
    last = max(min(plan.steps, 10 * 2 ** int(np.ceil(np.log2(max(race.numbers[-1], 10) / 10)))), 1)
    return Plot("loss", title, lines, x=Axis("step", (0, last), whole=True), y=y, timeline=race.numbers)
