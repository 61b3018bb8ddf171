"""The settings of the network view."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from .....engine.classification.lifting import FEATURES
from .....engine.classification.neural.training import Recipe
from .....engine.classification.problem import Problem
from .....engine.classification.studies.network import Feed, SetWeight, recipe_for
from .....engine.classification.studies.plane import Plane, plane_of
from .....engine.classification.studies.question import posed
from .....engine.data.task import Goal
from .....engine.errors import InputError
from ...settings import Auto, Choice, Choices, Flag, Integer, Number
from ...sources import source
from ..shared.data import ProblemSettings
from ..shared.descent import ACTIVATION, BATCH_SIZE, HIDDEN, LEARNING_RATE, OPTIMIZER, PENALTY, STRENGTH, layer_sizes

MOST_UNITS = 64
INPUTS = ("x1", "x2", "x1_squared", "x2_squared", "product", "sin_x1", "sin_x2")
RELEASE = {"link": None, "weight": None}  # a weight set by hand belongs to one particular network
_EDIT = tuple(RELEASE)
_has_target = ProblemSettings.target.when or bool


def _two_numbers(s: "Settings") -> bool:
    try:
        return s.problem.encoder.numeric.tolist() == [True, True]
    except InputError:
        return False


def _training(s: "Settings") -> bool:
    return s.show == "training"


def _one_pass(s: "Settings") -> bool:
    return s.show == "pass"


class Settings(ProblemSettings):
    sample = source(
        "spirals", "circles", "xor", "moons", "blobs", "chequerboard", "xor_corners", "penguins", "digits", "used_cars",
        paintable=True,
    )  # fmt: skip
    target = ProblemSettings.target.but(
        help="The column to predict.", when=lambda s: s.task == "number" or _has_target(s)
    )

    # fmt: off
    show = Choice(
        "training", "Show", "The whole training, or one example sent forward and its error sent backward.",
        options={"training": "Training", "pass": "Backpropagation"}, subject=True,
    )
    task = Choice(
        "classes", "Task", "Tell classes apart, or predict a number.",
        options={"classes": "Classification", "number": "Regression"}, more=True, subject=True,
        resets=("target", "columns", "x", "y", "row", *_EDIT),
    )
    hidden = Auto(HIDDEN.but(default=(7, 5), range=(0, MOST_UNITS), resets=_EDIT))
    features = Choices(
        ("x1", "x2"), "Input features", "What the network is given, made from the two standardised columns.",
        options={name: FEATURES[name].label for name in INPUTS}, more=True, when=_two_numbers, resets=_EDIT,
    )
    activation = ACTIVATION.but(when=lambda s: s.hidden is None or any(s.hidden))
    optimizer = OPTIMIZER.but(when=lambda s: _training(s) or s.after > 0)
    learning_rate = LEARNING_RATE.but(default=0.03)
    steps = Auto(Integer(
        900, "Steps", "How many steps it takes, each from one batch.",
        range=(1, 50_000), slider=(10, 20_000), log=True, when=_training,
    ))
    batch_size = BATCH_SIZE.but(range=(1, 4096), slider=(1, 512))
    penalty = PENALTY.but()
    strength = STRENGTH.but(when=lambda s: s.penalty != "none")
    hard = Flag(
        False, "Hard labels", "Colour each place by the winning class alone, however close the call.",
        more=True, when=lambda s: s.task == "classes",
    )
    link = Auto(Integer(
        0, "Link", "The link whose weight is set by hand, by its place among the parameters.",
        range=(0, 10_000_000), hidden=True, of_data=True, when=_training,
    ))
    weight = Number(
        0.0, "This link's weight", "Replaces the learned weight of the link that you clicked.",
        range=(-100, 100), slider=(-8, 8), live=True, of_data=True, when=lambda s: _training(s) and s.link is not None,
    )
    after = Integer(
        0, "After step", "How long the network has trained before this pass.",
        range=(0, 50_000), slider=(1, 1000), log=True, live=True, when=_one_pass,
    )
    row = Auto(Integer(
        1, "Example (row)", "The row that is sent through; the first is 1.",
        range=(1, 10_000_000), slider=(1, 400), of_data=True, more=True, when=_one_pass,
    ))
    unit = Integer(
        1, "Unit", "Whose arithmetic is written out in each layer, counted from the top.",
        range=(1, 10), hidden=True, when=_one_pass,
    )
    # fmt: on

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        return {"sample": "used_cars"} if texts.get("task") == "number" else {}

    @property
    def goal(self) -> Goal:
        return "number" if self.task == "number" else "classes"

    @cached_property
    def problem(self) -> Problem:
        return posed(self.table, self.question)

    @cached_property
    def plane(self) -> Plane:
        return plane_of(self.problem, replace(self.framing, square=True))

    @property
    def feed(self) -> Feed:
        return Feed(self.problem, tuple(name for name in INPUTS if self.applies("features") and name in self.features))

    @property
    def recipe(self) -> Recipe:
        named = ("activation", "optimizer", "learning_rate", "batch_size", "penalty", "strength", "seed")
        hidden = None if self.hidden is None else layer_sizes(self.hidden)
        updates = self.steps if _training(self) else self.after
        return recipe_for(self.problem, hidden=hidden, updates=updates, **{key: self[key] for key in named})

    @property
    def by_hand(self) -> SetWeight | None:
        return SetWeight(self.link, self.weight) if self.applies("weight") and self.link is not None else None

    def chosen_with(self, recipe: Recipe) -> dict[str, object]:
        return self.chosen_for(self.plane) | {
            "hidden": recipe.hidden or (0,),
            "steps": max(recipe.updates, 1),
            "batch_size": recipe.batch_size,
            "strength": recipe.strength,
        }
