"""Generated data. Each function draws `size` rows; `noise` is a standard deviation, on data about 1 across."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ...arrays import Matrix, Vector

Columns = dict[str, Any]


def thinned(rng: Generator, columns: Columns, size: int, prevalence: float) -> Columns:
    """`size` rows of twice as many in two equal classes, of which this share, and at least two, are of class B."""
    is_b = np.asarray(columns["class"]) == "B"
    wanted = int(np.clip(round(prevalence * size), min(2, size), max(size - 2, 0)))
    kept = [rng.permutation(np.flatnonzero(is_b == b))[:count] for b, count in ((True, wanted), (False, size - wanted))]
    rows = np.sort(np.concatenate(kept))
    return {name: values[rows] for name, values in columns.items()}


def blobs(rng: Generator, size: int, noise: float) -> Columns:
    group = np.arange(size) % 3
    centres = np.array([[-1.0, -0.6], [1.0, -0.45], [0.1, 1.0]])
    return _labelled(centres[group] + rng.normal(0, noise, (size, 2)), group)


def two_blobs(rng: Generator, size: int, noise: float) -> Columns:
    group = np.arange(size) % 2
    return _labelled(np.outer(2 * group - 1, [0.8, 0.55]) + rng.normal(0, noise, (size, 2)), group)


def moons(rng: Generator, size: int, noise: float) -> Columns:
    group = np.arange(size) % 2
    arc = _on_circle(np.linspace(0, np.pi, size))
    return _labelled(np.where(group[:, None], [1, 0.5] - arc, arc) + rng.normal(0, noise, (size, 2)), group)


def circles(rng: Generator, size: int, noise: float) -> Columns:
    group = np.arange(size) % 2
    points = _on_circle(np.linspace(0, 2 * np.pi, size, endpoint=False)) * np.where(group, 0.45, 1)[:, None]
    return _labelled(points + rng.normal(0, noise, (size, 2)), group)


def xor(rng: Generator, size: int, noise: float) -> Columns:
    signs = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])[np.arange(size) % 4]
    return _labelled(signs * rng.uniform(0.08, 1, (size, 2)) + rng.normal(0, noise, (size, 2)), np.arange(size) % 2)


def spirals(rng: Generator, size: int, noise: float) -> Columns:
    group = np.arange(size) % 2
    radius = np.sqrt(np.linspace(0.01, 1, size))
    points = radius[:, None] * _on_circle(3 * np.pi * radius + np.pi * group)
    return _labelled(points + rng.normal(0, noise, (size, 2)), group)


def chequerboard(rng: Generator, size: int, noise: float) -> Columns:
    points = rng.uniform(-1, 1, (size, 2))
    return _labelled(points + rng.normal(0, noise, (size, 2)), np.floor(2 * points).sum(axis=1).astype(int) % 2)


def stretched(rng: Generator, size: int, noise: float) -> Columns:
    group = np.arange(size) % 3
    along, across = rng.normal(0, 1, size), 0.8 * (group - 1) + rng.normal(0, noise, size)
    return _labelled(np.column_stack([0.8 * along - 0.6 * across, 0.6 * along + 0.8 * across]), group)


def unequal(rng: Generator, size: int, noise: float) -> Columns:
    group = np.array([0, 1, 2, 0, 0, 0, 0, 0])[np.arange(size) % 8]
    centres, widths = np.array([[0, 0], [1.5, 0.9], [1.6, -0.2]]), np.array([4, 1, 1])
    return _labelled(centres[group] + widths[group, None] * rng.normal(0, noise, (size, 2)), group)


def diagonal(rng: Generator, size: int, noise: float) -> Columns:
    points = rng.random((size, 2))
    return _labelled(points + rng.normal(0, noise, (size, 2)), (points[:, 0] > points[:, 1]).astype(int))


def diagonal_turned(rng: Generator, size: int, noise: float) -> Columns:
    square = diagonal(rng, size, noise)
    return square | {"x1": (square["x1"] - square["x2"]) / 2**0.5, "x2": (square["x1"] + square["x2"]) / 2**0.5}


def uniform(rng: Generator, size: int, noise: float) -> Columns:
    x1, x2 = (rng.random((size, 2)) + rng.normal(0, noise, (size, 2))).T
    return {"x1": x1, "x2": x2}


def ellipse(rng: Generator, size: int, noise: float) -> Columns:
    along, across = rng.normal(0, 1, size), rng.normal(0, noise, size)
    return {"x1": 2 + 0.85 * along - 0.53 * across, "x2": 1.5 + 0.53 * along + 0.85 * across}


def ring(rng: Generator, size: int, noise: float) -> Columns:
    x1, x2 = (_on_circle(np.linspace(0, 2 * np.pi, size, endpoint=False)) + rng.normal(0, noise, (size, 2))).T
    return {"x1": x1, "x2": x2}


def string(rng: Generator, size: int, noise: float) -> Columns:
    t = np.linspace(np.pi, 5 * np.pi, size)
    return _on_manifold(t[:, None] * _on_circle(t) + rng.normal(0, 10 * noise, (size, 2)), t)


def swiss_roll(rng: Generator, size: int, noise: float) -> Columns:
    t, height = rng.uniform(1.5 * np.pi, 4.5 * np.pi, size), rng.uniform(0, 21, size)
    return _on_manifold(
        np.column_stack([t * np.cos(t), height, t * np.sin(t)]) + rng.normal(0, 10 * noise, (size, 3)), t
    )


def s_curve(rng: Generator, size: int, noise: float) -> Columns:
    t, height = rng.uniform(-1.5 * np.pi, 1.5 * np.pi, size), rng.uniform(0, 2, size)
    return _on_manifold(
        np.column_stack([np.sin(t), height, np.sign(t) * (np.cos(t) - 1)]) + rng.normal(0, noise, (size, 3)), t
    )


def line(rng: Generator, size: int, noise: float) -> Columns:
    x = np.sort(rng.uniform(0, 4, size))
    return {"x": x, "y": 0.8 * x + 1 + rng.normal(0, noise, size)}


def sine(rng: Generator, size: int, noise: float) -> Columns:
    x = np.linspace(-1, 1, size)
    return {"x": x, "y": np.sin(np.pi * x) + rng.normal(0, noise, size)}


def used_cars(rng: Generator, size: int, noise: float) -> Columns:
    age = rng.uniform(0.5, 14, size).round(1)
    distance = (age * rng.uniform(7, 19, size)).round()
    colour = np.append(np.arange(4), rng.integers(0, 4, size))[:size]
    price = 30_000 - 2_600 * age + 90 * age**2 - 20 * distance + np.array([0, -1_200, -300, 900])[colour]
    return {
        "age_years": age,
        "thousand_km": distance,
        "colour": np.array(["black", "green", "blue", "red"])[colour],
        "price": np.maximum(price + rng.normal(0, 5_000 * noise, size), 300).round(-1),
    }


def weather(rng: Generator, size: int, noise: float) -> Columns:
    daylight, cloudy = rng.uniform(8, 16, size).round(1), rng.random(size) < 0.5
    temperature = 2 * daylight - 6 - 7 * cloudy + rng.normal(0, 5 * noise, size)
    return {"daylight_hours": daylight, "sky": np.where(cloudy, "cloudy", "clear"), "temperature": temperature.round(1)}


def _on_circle(angles: Vector) -> Matrix:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _labelled(points: Matrix, group: Vector) -> Columns:
    return {"x1": points[:, 0], "x2": points[:, 1], "class": np.array(["A", "B", "C"])[group]}


def _on_manifold(points: Matrix, position: Vector) -> Columns:
    return {f"x{axis + 1}": values for axis, values in enumerate(points.T)} | {"position": position}
