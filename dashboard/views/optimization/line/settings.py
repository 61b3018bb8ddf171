"""The settings of the line view, and the fit that they ask for."""

from .....engine.optimization.descent import SCHEDULES
from .....engine.optimization.optimizers import FIRST_ORDER
from .....engine.optimization.studies.line import LinePlan
from .....engine.own.optimizer import GENERATOR, optimizer_named
from ...painting import PaintedSettings
from ...settings import Auto, Choice, Flag, Integer, Number, Numbers
from ...sources import column, source
from ...step_size import STEP_SIZE
from ...task import features_setting, target_setting

_TIED_TO_DATA = ("learning_rate", "start")


class LineSettings(PaintedSettings):
    goal = "number"
    learns_from = ("number",)
    paints_classes = False

    sample = source("line", "five_points", "three_points", "used_cars", "tips", paintable=True)
    target = target_setting(kinds=("number",), resets=_TIED_TO_DATA)
    column = column("Feature", "The column that the target is predicted from.", kinds=("number",), resets=_TIED_TO_DATA)
    columns = features_setting(
        help="The columns among which x is the one that follows y most closely.",
        kinds=("number",),
        hidden=True,
        resets=("column", *_TIED_TO_DATA),
    )
    batch = Choice(
        "all", "Examples per step", "All is batch descent, a few is minibatch descent, and one is stochastic descent.",
        options={"all": "All", "mini": "A few", "single": "One"},
    )  # fmt: skip
    batch_size = Integer(
        8, "Batch size", "The number of examples in a minibatch.",
        range=(1, 1024), slider=(1, 64), live=True, when=lambda s: s.batch == "mini",
    )  # fmt: skip
    scale = Auto(
        Flag(
            False, "Standardise x",
            "Descend on x with mean 0 and deviation 1. The answer stays in your units. "
            "Unless set, it is on with batches, in a narrow valley, or above 20,000 rows.",
            resets=("learning_rate",), of_data=True,
        )
    )  # fmt: skip
    learning_rate = Auto(STEP_SIZE.but(range=(1e-30, 1e30), of_data=True))
    steps = Auto(
        Integer(
            200, "Steps", "The most steps to make.", range=(0, 100_000), slider=(1, 5000), log=True, more=True
        )
    )  # fmt: skip
    schedule = Auto(
        Choice(
            "constant", "Step size schedule", "How η falls. With batches it falls to zero, unless you set it.",
            options={name: schedule.title for name, schedule in SCHEDULES.items()}, more=True,
            when=lambda s: not s.own_in_use(),
        )
    )  # fmt: skip
    optimizer = Choice(
        "gd", "Optimizer", "The update rule.",
        options={name: each.title for name, each in FIRST_ORDER.items()}, more=True, resets=("learning_rate",),
        takes=GENERATOR,
    )  # fmt: skip
    start = Numbers(
        (0.0, 0.0), "Start", "The first line, as slope,intercept in your units.",
        count=(2, 2), range=(-1e60, 1e60), more=True, of_data=True,
    )  # fmt: skip
    target_loss = Auto(
        Number(
            0.0, "Target loss", "Counts the steps until the error is under this: 1% above the least unless set.",
            range=(0, 1e100), slider=(1e-3, 1e3), log=True, more=True, of_data=True,
        )
    )  # fmt: skip

    @property
    def plan(self) -> LinePlan:
        size = {"all": None, "mini": self.batch_size, "single": 1}[self.batch]
        return LinePlan(
            optimizer_named(self.optimizer), size, self.scale, self.learning_rate, self.schedule, self.steps,
            self.start, self.target_loss, self.seed,
        )  # fmt: skip
