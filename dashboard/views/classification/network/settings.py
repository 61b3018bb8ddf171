"""The settings of the network view."""

from collections.abc import Mapping
from dataclasses import replace

from .....engine.classification.lifting import FEATURES
from .....engine.classification.neural.training import Recipe
from .....engine.classification.problem import Problem
from .....engine.classification.studies.digits.images import MARGIN, TEST_DIGITS
from .....engine.classification.studies.digits.readers import Plan
from .....engine.classification.studies.network import Feed, SetWeight, recipe_for
from .....engine.classification.studies.plane import Plane, plane_of
from .....engine.classification.studies.question import posed
from .....engine.data.task import Goal
from .....engine.errors import InputError
from .....engine.once import cached_property
from ...settings import Auto, Choice, Choices, Flag, Integer, Number, Numbers, showing
from ...sources import source
from ..shared.data import ProblemSettings
from ..shared.descent import ACTIVATION, BATCH_SIZE, HIDDEN, LEARNING_RATE, OPTIMIZER, PENALTY, STRENGTH, layer_sizes

MOST_UNITS = 64
INPUTS = ("x1", "x2", "x1_squared", "x2_squared", "product", "sin_x1", "sin_x2")
RELEASE = {"link": None, "weight": None}  # a weight set by hand belongs to one particular network
_EDIT = tuple(RELEASE)
PAD, MOST_POINTS = 100, 400  # a drawing's side, and its length
_DIGIT_SHOWS = ("digits", "structure")
_SHARED = ("show", "optimizer", "learning_rate", "steps", "seed")
_OF_DIGITS = ("network", "units", "layers", "shift", "anywhere", "example", "strokes")
_has_target = ProblemSettings.target.when or bool


_training, _one_pass = showing("training"), showing("pass")


def _two_numbers(s: "Settings") -> bool:
    try:
        return s.problem.encoder.numeric.tolist() == [True, True]
    except InputError:
        return False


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
        "training", "Show", "The whole training; one example sent forward and its error sent backward; a network that "
        "reads handwritten digits; or two kinds of network compared on them.",
        options={"training": "Training", "pass": "Backpropagation", "digits": "Reading digits",
                 "structure": "Dense or convolutional"}, subject=True,
    )
    network = Choice(
        "dense", "Network", "A dense unit has a weight for every pixel. A convolutional one slides a small filter.",
        options={"dense": "Dense", "convolutional": "Convolutional"}, when=showing("digits"),
    )
    layers = Integer(
        1, "Hidden layers", "How deep the dense network is. With 0 it is softmax regression.",
        range=(0, 4), when=lambda s: s.show == "structure" or s.network == "dense",
    )
    units = Integer(
        Plan.units, "Units or filters", "The units in each hidden layer, or the number of filters.",
        range=(1, MOST_UNITS), more=True, when=lambda s: s.layers > 0 or s.show == "structure" or s.network != "dense",
    )
    shift = Auto(Integer(
        0, "Shift right (pixels)", "Moves the digit that is read, or the shifted test digits. It trains nothing.",
        range=(-MARGIN, MARGIN), live=True,
    ))
    anywhere = Flag(
        False, "Train on shifted digits", f"Adds copies of each training digit, moved up to {MARGIN} pixels each way."
    )
    example = Integer(
        2, "Test digit", "Which digit of the test set is read while nothing is drawn.",
        range=(1, TEST_DIGITS), live=True, more=True, when=lambda s: s.show == "digits" and not s.strokes,
    )
    strokes = Numbers(
        (), "Drawing", f"The pen's path, as x,y,stroke,x,y,stroke; x and y run from 0 to {PAD}, y upward.",
        per=3, count=(0, 3 * MOST_POINTS), range=(0, MOST_POINTS), hidden=True, when=showing("digits"),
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
    optimizer = OPTIMIZER.but(when=lambda s: not _one_pass(s) or s.after > 0)
    learning_rate = LEARNING_RATE.but(default=0.03)
    steps = Auto(Integer(
        900, "Steps", "How many steps it takes, each from one batch.",
        range=(1, 50_000), slider=(10, 20_000), log=True, when=lambda s: not _one_pass(s),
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
        if texts.get("show") in _DIGIT_SHOWS:
            return {"learning_rate": str(Plan.learning_rate)}
        return {"sample": "used_cars"} if texts.get("task") == "number" else {}

    def applies(self, key: str) -> bool:
        """The pictures of digits take no table, and have networks of their own."""
        belongs = key in _SHARED or (key in _OF_DIGITS) == (self.show in _DIGIT_SHOWS)
        return belongs and super().applies(key)

    @property
    def plan(self) -> Plan:
        named = {key: self[key] for key in ("units", "layers", "anywhere", "optimizer", "learning_rate", "seed")}
        return Plan(self.network == "convolutional", steps=self.steps or Plan.steps, **named)

    @property
    def goal(self) -> Goal:  # pyright: ignore[reportIncompatibleVariableOverride]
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
