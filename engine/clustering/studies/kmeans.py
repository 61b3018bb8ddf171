"""k-means on a table: one run, half-step by half-step, and restarts side by side."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from ...applying.trained import Trained
from ...arrays import Matrix, Vector
from ...cache import cached
from ...data.wording import counted, significant
from ...errors import InputError, Remedy
from ..kmeans import Assign, kmeans
from ..nearest import Distance, nearest
from ..starts import RESTART_ROWS, Attempt, Start, best, last_assignment, optima, restart
from .grouping import Grouping, grouping_around
from .space import Space
from .steering import MOST_CLUSTERS, Edit, HalfStep, Step, inertias, settled, steer

_COMPARED = 6


@dataclass(frozen=True)
class Starts:
    """Where the centres start: from restarts, or else from `centres`."""

    k: int = 3
    restarts: int = 10
    seed: int = 0
    start: Start = "kmeans++"
    distance: Distance = "euclidean"
    centres: tuple[float, ...] = ()  # in the table's units: each column of the first, and so on

    def placed(self, space: Space) -> Matrix:
        d, given = space.points.shape[1], len(self.centres)
        if given % d or given > d * MOST_CLUSTERS:
            raise InputError(
                f"centres needs {counted(d, 'number')} for each of up to {MOST_CLUSTERS} centres, not {given}.",
                Remedy("Clear them", {"centres": None}),
            )
        return space.encoder.from_units(np.reshape(self.centres, (-1, d)))

    def notes(self, space: Space) -> list[str]:
        sampled = not self.centres and len(space.points) > RESTART_ROWS
        return ["Starts are chosen on a sample of the rows; the run that is shown uses every row."] if sampled else []


@dataclass(frozen=True, eq=False)
class KMeansFit:
    attempts: list[Attempt]  # none, if the centres were placed by hand
    seeds: list[Matrix]  # the starting centres, as they are placed
    half_steps: list[HalfStep]
    distance: Distance
    converged: bool
    grouping: Grouping
    notes: list[str]

    def trained(self) -> Trained:
        space, centres = self.grouping.space, self.grouping.centres
        return space.trained(name_of(self.distance), lambda points: nearest(points, centres, self.distance)[0][None])

    def results(self) -> dict[str, Any]:
        found = {"converged": self.converged, "restart_inertias": [each.end.inertia for each in self.attempts]}
        points = self.grouping.space.points
        if len(points) <= 8:  # few enough to try each choice of k rows as the start
            starts = combinations(points, len(self.seeds[-1]))
            runs = (kmeans(points, np.array(rows), distance=self.distance) for rows in starts)
            found["every_start_inertias"] = [last_assignment(run).inertia for run in runs]
        return {**self.grouping.results(), **found}


@cached
def attempts_of(space: Space, starts: Starts) -> list[Attempt]:
    return restart(
        space.points, starts.k, restarts=starts.restarts, seed=starts.seed, start=starts.start, distance=starts.distance
    )


@cached
def kmeans_fit(space: Space, starts: Starts, attempt: int = 0, edits: tuple[Edit, ...] = ()) -> KMeansFit:
    """The run of restart number `attempt`, or of the best one, with the user's changes in mid-run."""
    attempts = [] if starts.centres else attempts_of(space, starts)
    if starts.centres:
        seeds = [starts.placed(space)]
    elif attempt > len(attempts):
        message = f"attempt cannot be {attempt}: there are only {counted(len(attempts), 'restart')}."
        raise InputError(message, Remedy("Show the best", {"attempt": None}))
    else:
        start = (attempts[attempt - 1] if attempt else best(attempts)).start
        seeds = [start[:count] for count in range(0, len(start) + 1, 1 if starts.start == "kmeans++" else len(start))]
    half_steps = steer(space, seeds, edits, starts.distance)
    end = half_steps[-1].step
    assert isinstance(end, Assign)
    centres, converged = end.centres[end.sizes > 0], settled(space, end)
    grouping = Grouping(space, nearest(space.points, centres, starts.distance)[0], centres, end.inertia)
    notes = starts.notes(space)
    if not converged:
        notes.append(f"{name_of(starts.distance)} was stopped before it settled.")
    return KMeansFit(attempts, seeds, half_steps, starts.distance, converged, grouping, notes)


def name_of(distance: Distance) -> str:
    return "k-medians" if distance == "manhattan" else "k-means"


def usual_grouping(space: Space, k: int, seed: int) -> Grouping:
    """What k-means makes of the points, to hold another method against."""
    return grouping_around(space, best(attempts_of(space, Starts(k, seed=seed))).end.centres)


@dataclass(frozen=True, eq=False)
class RestartComparison:
    numbers: list[int]  # the restarts that are compared, counted from 1
    runs: list[list[Step]]
    finals: Vector  # the inertia that each ends with
    different: int  # how many different endings there are
    tried: int  # among this many starts

    @property
    def alike(self) -> bool:
        """Whether the endings are so close in inertia that they look the same."""
        return bool(self.finals.max() < 1.005 * self.finals.min())


@cached
def restart_comparison(space: Space, starts: Starts) -> RestartComparison:
    attempts = attempts_of(space, starts)
    endings, number_of = optima(attempts), {id(each): number for number, each in enumerate(attempts, 1)}
    # The best and the worst endings are sure of a place; then the other endings, then the first restarts.
    wanted = dict.fromkeys(number_of[id(each)] for each in [endings[0], endings[-1], *endings, *attempts])
    numbers = sorted(list(wanted)[:_COMPARED])
    runs = [[each.step for each in steer(space, [attempts[n - 1].start], (), starts.distance)] for n in numbers]
    finals = np.array([inertias(steps)[-1] for steps in runs])
    if len(space.points) > RESTART_ROWS:  # the other restarts ran only on a sample, and stopped early
        return RestartComparison(numbers, runs, finals, len({significant(value, 4) for value in finals}), len(runs))
    return RestartComparison(numbers, runs, finals, len(endings), len(attempts))
