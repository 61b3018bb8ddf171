"""Colours and marker shapes. Names in lower case follow the light or dark theme in the player."""

from collections.abc import Sequence

INK = "ink"  # text and the main curve
MUTED = "muted"  # secondary marks, unlabelled points
FAINT = "faint"  # grids, spokes
PAPER = "paper"  # the background
ACCENT = "accent"  # all that can be dragged, and the one thing to watch
GRID = "grid"
CONTOUR = "contour"  # lines on the PALE backdrop

# A colour means one thing on a screen, so the sets of rows and the signs have colours that no class has.
TRAINING, VALIDATION, TEST = "training", "validation", "test"
NEGATIVE, POSITIVE = "negative", "positive"

ON_PAPER = {
    INK: "#1d2430", MUTED: "#666f7d", FAINT: "#c9ced6", PAPER: "#ffffff", ACCENT: "#c2255c", GRID: "#eef0f3",
    CONTOUR: "#ffffff",
    TRAINING: "#54708c", VALIDATION: "#5f4bdb", TEST: "#a8480d", NEGATIVE: "#9540a5", POSITIVE: "#4d9221",
}  # fmt: skip

# Okabe-Ito first, then Tol's muted set. Group i has COLOURS[i] and marker i in every view.
BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#d9c91e",
)
COLOURS = (BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW, "#7b68c9", "#999933", "#a8456f", "#44aa99", "#8c6d46")
MARKERS = CIRCLE, TRIANGLE, SQUARE, DIAMOND, DOWN, PLUS, CROSS, STAR = range(8)
DASHES = ("solid", "dash", "dot", "dashdot")

TRUTH = GREEN
TRAINING_DASH = "dash"  # the validation or test curve is the one that matters, so it is solid

VIRIDIS = ("#440154", "#46327e", "#365c8d", "#277f8e", "#1fa187", "#4ac16d", "#a0da39", "#fde725")
CIVIDIS = ("#00224e", "#35456c", "#666970", "#948e77", "#c8b866", "#fee838")
DIVERGING = (NEGATIVE, PAPER, POSITIVE)
PALE = ("#9cc3dd", PAPER)  # a quiet backdrop, deepest where values are lowest


def colour_of(group: int) -> str:
    return COLOURS[group % len(COLOURS)]


def channels(colours: Sequence[str]) -> list[list[int]]:
    """The red, green and blue of each colour, on white paper."""
    return [list(bytes.fromhex(ON_PAPER.get(colour, colour)[1:])) for colour in colours]
