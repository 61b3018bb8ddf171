"""Several optimizers' runs from one start, laid on one timeline."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from ....engine.arrays import Array, Vector
from ....engine.optimization.descent import Trail, descend
from ....engine.optimization.landscapes import contains, holding
from ....engine.optimization.optimizers import OPTIMIZERS, Optimizer
from ....engine.optimization.stationary import Stationary, stationary_points
from ....engine.run import Ending, spaced
from ...scene import Axis, Changes, Gesture, Lines, Plot, marks, theme
from ..memo import remember
from .descent_settings import DescentSettings
from .drawing import growing_path
from .terrain import Terrain, terrain_of

MOST_FRAMES = 200
NEAR = 0.02  # of the window's width: a run this close to a stationary point has ended there

# The usual race gets the three colours that differ most.
_BY_COLOUR = list(dict.fromkeys(["gd", "momentum", "adam", *OPTIMIZERS]))


@dataclass(frozen=True)
class Racer:
    trail: Trail
    terrain: Terrain
    shown: Vector  # the step that each frame shows

    @property
    def name(self) -> str:
        return self.trail.plan.optimizer

    @property
    def optimizer(self) -> Optimizer:
        return OPTIMIZERS[self.name]

    @property
    def title(self) -> str:
        return self.optimizer.title

    @property
    def colour(self) -> str:
        return theme.colour_of(_BY_COLOUR.index(self.name))

    @property
    def ending(self) -> Ending:
        return self.trail.run.ending

    @cached_property
    def landmark(self) -> Stationary | None:
        """The stationary point at which the run ended, if it did."""
        end, known, reach = self.trail.positions[-1:], self.terrain.landmarks, NEAR * self.terrain.width
        if self.ending in (Ending.DIVERGED, Ending.LEFT_DOMAIN):
            return None
        unmarked = self.ending == Ending.CONVERGED and known.nearest(end, 1e-4 * reach)[0] < 0
        if unmarked or not contains(self.terrain.window, end[0]):
            known = stationary_points(self.terrain.formula, end, self.terrain.width)
        [nearest] = known.nearest(end, reach)
        return None if nearest < 0 else known.only(slice(nearest, nearest + 1))

    @cached_property
    def arrival(self) -> int | None:
        """The step from which it stayed within the tolerance of its landmark."""
        if self.landmark is None:
            return None
        distances = np.linalg.norm(self.trail.positions - self.landmark.positions, axis=1)
        far = np.flatnonzero(distances >= self.trail.plan.tolerance)
        first = int(far[-1]) + 1 if len(far) else 0
        return first if first <= self.trail.length else None

    @cached_property
    def rate_limit(self) -> float | None:
        """The stability limit at the optimum that is nearest to where the run ended or, if it blew up, began."""
        plan, landmarks = self.trail.plan, self.terrain.landmarks
        optima = landmarks.only(landmarks.kinds == ("maximum" if plan.maximise else "minimum"))
        place = self.trail.positions[:1] if self.ending == Ending.DIVERGED else self.trail.positions[-2:]
        [nearest] = optima.nearest(place.mean(axis=0, keepdims=True))
        return None if nearest < 0 else plan.rate_limit(self.terrain.formula.curvature(optima.positions[nearest]))

    def path(self, vertices: Array, **style: Any) -> Lines:
        return growing_path(vertices, self.shown, colour=self.colour, on_click=self.follow, **style)

    def follow(self, _: Gesture) -> Changes:
        return {"follow": self.name}


@dataclass(frozen=True)
class Race:
    settings: DescentSettings
    terrain: Terrain
    racers: list[Racer]
    numbers: Vector  # the step of the longest run that each frame shows

    @property
    def followed(self) -> Racer:
        wanted = self.settings.follow
        # Momentum has the most to show on a contour map; elsewhere the first racer is the plainest example.
        arrows = self.settings.show == "paths" and not self.terrain.is_curve
        usual = next((racer for racer in self.racers if arrows and racer.optimizer.has_velocity), self.racers[0])
        return next((racer for racer in self.racers if racer.name == wanted), usual)

    @property
    def start(self) -> Vector:
        return self.racers[0].trail.positions[0]

    def move_start(self, gesture: Gesture) -> Changes:
        start = self.terrain.snapped(gesture.x, gesture.y)
        if not self.terrain.formula.is_smooth_at(start):
            return {}
        # A region that grew to hold the start must not shrink under the hand that drags it.
        grown = self.terrain.window != self.settings.region
        return {"start": start, **({"window": self.terrain.window} if grown else {})}

    def loss_plot(self) -> Plot:
        """How far each run is from the best value in view, on a log scale; or plain f if runs do better than that."""
        plan, relief, visible = self.followed.trail.plan, self.terrain.relief, self.terrain.visible
        optima = visible.values[visible.kinds == ("maximum" if plan.maximise else "minimum")]
        best = plan.sign * (plan.sign * optima).min(initial=np.inf)
        span = relief.high - relief.low
        gaps = [plan.sign * (racer.trail.values - best) for racer in self.racers]
        if len(optima) and min(gap.min() for gap in gaps) > -1e-9 * (span + abs(best)):
            # Coarse choices of range keep the axis still during a drag.
            highest, lowest = max(gap.max() for gap in gaps), min(gap.min() for gap in gaps)
            usual = 10.0 ** np.ceil(np.log10(span))
            top = usual * next((factor for factor in (1, 1e4, 1e8) if highest <= usual * factor), 1e12)
            bottom = usual * next((factor for factor in (1e-4, 1e-10) if lowest >= usual * factor), 1e-16)
            title = "Gap to the best maximum" if plan.maximise else "Loss above the best minimum"
            y, curves = Axis("", (bottom, top), log=True), [gap.clip(bottom) for gap in gaps]
        else:
            title, y = "Value of f", Axis("", marks.padded([relief.low, relief.high]))
            curves = [racer.trail.values for racer in self.racers]
        lines = [
            racer.path(marks.xy(np.arange(len(curve)), curve), link="racer", ids=[place])
            for place, (racer, curve) in enumerate(zip(self.racers, curves, strict=True))
        ]
        # Doubling keeps the axis still while a drag changes the length of the runs a little.
        last = max(min(plan.steps, 10 * 2 ** int(np.ceil(np.log2(max(self.numbers[-1], 10) / 10)))), 1)
        return Plot("loss", title, lines, x=Axis("step", (0, last), whole=True), y=y, timeline=self.numbers)


def run_race(s: DescentSettings, most_steps: int) -> Race:
    """The race as far as `most_steps`. Long runs that a change of setting does not touch are not repeated."""
    text, start, budget = s.landscape.formula, s.origin, min(s.steps, most_steps)
    terrain = terrain_of(text, holding(s.region, start))

    def trail(name: str) -> Trail:
        run = partial(descend, terrain.formula, start, s.plan(name), budget)
        return run() if budget <= MOST_FRAMES else remember((text, tuple(start), s.plan(name), budget), run)

    trails = [trail(name) for name in s.optimizer]
    lengths = [trail.length for trail in trails]
    numbers = np.array(sorted(spaced(max(lengths), MOST_FRAMES).union(lengths)))
    return Race(s, terrain, [Racer(trail, terrain, numbers.clip(max=trail.length)) for trail in trails], numbers)
