"""The settings of the descent view. Each optimizer's own settings come from the catalogue."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from .....engine.arrays import Vector
from .....engine.errors import InputError, Remedy
from .....engine.once import cached_property
from .....engine.optimization.descent import SCHEDULES, Plan
from .....engine.optimization.landscapes import LANDSCAPES, Landscape, bowl
from .....engine.optimization.optimizers import OPTIMIZERS, Optimizer
from .....engine.own.optimizer import GENERATOR, optimizer_named
from ...settings import SEED, Auto, Choice, Choices, Flag, Integer, Number, Numbers, Setting
from ...spelling import spell
from ...step_size import STEP_SIZE
from ..shared.settings import WINDOW, FunctionSettings, formula_box, function_choice

RATES = (1e-12, 1000.0)
TIED_TO_FUNCTION = ("start", "window", "steps", "learning_rate", *(f"{name}.learning_rate" for name in OPTIMIZERS))


def _racing(name: str) -> Callable[[Any], bool]:
    return lambda s: name in s.optimizer


def _settings_of(optimizers: Iterable[Optimizer]) -> Iterator[Setting[Any]]:
    for optimizer in optimizers:
        name = optimizer.name
        for key, knob in optimizer.knobs.items():
            yield Number(
                optimizer.defaults[key], f"{optimizer.title}, {knob.symbol}", knob.help, key=f"{name}.{key}",
                range=(knob.low, knob.high), live=True, more=not optimizer.has_velocity, when=_racing(name),
            )  # fmt: skip
        yield Auto(
            Number(
                0.1, f"{optimizer.title}, η", "A step size for this optimizer alone.", key=f"{name}.learning_rate",
                range=RATES, slider=(1e-5, 2), log=True, live=True, more=True, when=_racing(name),
            )
        )  # fmt: skip


class DescentSettings(FunctionSettings):
    show = Choice(
        "paths", "Show", "The paths, the surface they run on, where every start ends, or the best step size.",
        options={"paths": "Paths", "surface": "3D", "basins": "Basins", "sweep": "Step sizes"}, subject=True,
    )  # fmt: skip
    function = function_choice("valley", list(LANDSCAPES), TIED_TO_FUNCTION)
    formula = formula_box(TIED_TO_FUNCTION)
    condition = Number(
        10, "Condition number", "How many times more the bowl curves across than along.",
        range=(1, 10_000), slider=(1, 200), log=True, live=True, when=lambda s: s.function_name == "bowl",
    )  # fmt: skip
    optimizer = Choices(
        ("gd", "momentum", "adam"), "Optimizers", "The update rules that race.",
        options={name: optimizer.title for name, optimizer in OPTIMIZERS.items()}, resets=("follow",), takes=GENERATOR,
    )  # fmt: skip
    learning_rate = Auto(
        STEP_SIZE.but(
            help=f"{STEP_SIZE.help} Newton's η is 1.", range=RATES, when=lambda s: any(map(s.shares_rate, s.optimizer))
        )
    )
    steps = Auto(
        Integer(
            120, "Steps", "The most steps that a run may take.",
            range=(0, 100_000), slider=(1, 5000), log=True, live=True, more=True,
        )
    )  # fmt: skip
    start = Auto(Numbers((), "Start", "Where the runs begin: x, or x,y.", count=(1, 2), range=(-1e12, 1e12), more=True))
    follow = Auto(
        Choice(
            "", "Follow", "The optimizer whose arrows, table, arithmetic and basins are shown.", more=True,
            options=lambda s: {name: optimizer_named(name).title for name in s.optimizer},
            when=lambda s: len(s.optimizer) > 1,
        )
    )  # fmt: skip
    goal = Choice(
        "minimise", "Goal", "Maximising f is minimising −f.",
        options={"minimise": "Minimise", "maximise": "Maximise"}, more=True,
    )  # fmt: skip
    schedule = Choice(
        "constant", "Step size schedule", "How the step size falls during the run.",
        options={name: schedule.title for name, schedule in SCHEDULES.items()}, more=True,
    )  # fmt: skip
    noise = Number(
        0, "Gradient noise", "The standard deviation of the noise added to each partial derivative.",
        range=(0, 1000), slider=(0.01, 10), log=True, live=True, more=True,
    )  # fmt: skip
    seed = SEED.but(when=lambda s: s.noise > 0)
    tolerance = Number(
        1e-6, "Tolerance", "A run has converged once both its slope and its next move are smaller than this.",
        range=(1e-14, 0.1), log=True, more=True,
    )  # fmt: skip
    balance = Flag(
        False, "Both sides of f′ = 0", "Draws the positive and negative terms of f′ as two curves that cross.",
        more=True, when=lambda s: s.is_curve,
    )  # fmt: skip
    window = WINDOW
    extra = tuple(_settings_of(OPTIMIZERS.values()))

    def for_own(self) -> Iterator[Setting[Any]]:
        return _settings_of(map(optimizer_named, self.own["optimizer"]))

    @cached_property
    def landscape(self) -> Landscape:
        return bowl(self.condition) if self.function_name == "bowl" else super().landscape

    @property
    def is_curve(self) -> bool:
        try:
            return len(self.landscape.start) == 1
        except InputError:  # the controls must stay on screen beside a formula that is being mended
            return False

    @property
    def origin(self) -> Vector:
        usual = self.landscape.start
        if self.start and len(self.start) != len(usual):
            wanted = "one variable, so start must be one number" if self.is_curve else "x and y, so start must be x,y"
            raise InputError(f"The formula has {wanted}.", Remedy("Use the usual start", {"start": None}))
        return np.array(self.start or usual, dtype=float)

    @cached_property
    def crawlers(self) -> list[str]:
        """Those that rescale the gradient, and would crawl at a rate that is safe here for the other racers."""
        tuned = [name for name in self.optimizer if "learning_rate" not in optimizer_named(name).defaults]
        rescaling = [name for name in tuned if optimizer_named(name).rescales]
        with suppress(InputError):
            return rescaling if rescaling != tuned and self.landscape.stride else []
        return []

    @cached_property
    def strides(self) -> dict[str, float | None]:
        """Their own rates, unless one was given to them or for all."""
        unset = [name for name in self.crawlers if not (self.learning_rate or self._own_rate(name))]
        return dict.fromkeys(unset, self.landscape.stride) if unset else {}

    def held_by(self, moved: Container[str]) -> Mapping[str, str]:
        strides = self.strides if "learning_rate" in moved else {}
        return {f"{name}.learning_rate": spell(rate) for name, rate in strides.items()}

    def _own_rate(self, name: str) -> float | None:
        return self[f"{name}.learning_rate"] or optimizer_named(name).defaults.get("learning_rate")

    def shares_rate(self, name: str) -> bool:
        return self._own_rate(name) is None and name not in self.strides

    def is_under_more(self, key: str) -> bool:
        return super().is_under_more(key) and key not in [f"{name}.learning_rate" for name in self.crawlers]

    @property
    def budget(self) -> int:
        return self.landscape.steps if self.steps is None else self.steps

    @property
    def shared_rate(self) -> float:
        """Until it is set, one that is safe for every racer that obeys it."""
        rescaled = all(optimizer_named(name).rescales for name in self.optimizer if self.shares_rate(name))
        return self.learning_rate or (rescaled and self.landscape.stride) or self.landscape.rate

    def plan(self, name: str) -> Plan:
        optimizer = optimizer_named(name)
        rate = self._own_rate(name) or self.strides.get(name) or self.shared_rate
        tuned = optimizer.tuned(**{key: self[f"{name}.{key}"] for key in optimizer.knobs})
        maximise, schedule = self.goal == "maximise", "constant" if optimizer.is_own else self.schedule
        return Plan(tuned, rate, self.budget, schedule, self.noise, maximise, self.tolerance, self.seed)

    @property
    def followed(self) -> str:
        # Momentum has the most to show on a contour map; elsewhere the first racer is the plainest example.
        arrows = self.show == "paths" and not self.is_curve
        heavy = [name for name in self.optimizer if arrows and optimizer_named(name).has_velocity]
        return self.follow or [*self.own_in_use(), *heavy, *self.optimizer][0]

    def rate_key(self, name: str) -> str:
        """The setting that decides this optimizer's rate."""
        return "learning_rate" if self.shares_rate(name) else f"{name}.learning_rate"

    def changes_for(self, rates: dict[str, float]) -> dict[str, float]:
        """The settings that give each racer its rate. The shared slider goes with the first racer that obeys it."""
        sharing = [name for name in rates if self.shares_rate(name)]
        changes = {"learning_rate": rates[sharing[0]]} if sharing else {}
        for name, rate in rates.items():
            if rate != (rates[sharing[0]] if name in sharing else self.plan(name).learning_rate):
                changes[f"{name}.learning_rate"] = rate
        return changes
