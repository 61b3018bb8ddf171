"""Timing ours and a peer's in turns, so that both meet the same machine."""

import statistics
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Comparison(NamedTuple):
    what: str
    peer: str
    ours_seconds: float
    peer_seconds: float
    target: float  # the least ratio that is wanted
    quality: str = ""  # evidence that both did the same job

    @property
    def ratio(self) -> float:
        return self.peer_seconds / self.ours_seconds


def seconds(work: Callable[[], object]) -> float:
    time.sleep(0.2)  # BLAS and OpenMP threads spin for a while after the work before, and would hold the cores
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(
    what: str,
    ours: Callable[[], object],
    peer: str,
    theirs: Callable[[], object],
    *,
    target: float,
    repeats: int = 3,
    quality: str = "",
) -> Comparison:
    """Medians over `repeats` turns, after one unmeasured turn each for imports and compiling."""
    turns = [(seconds(ours), seconds(theirs)) for _ in range(repeats + 1)][1:]
    ours_seconds, peer_seconds = (statistics.median(column) for column in zip(*turns, strict=True))
    return Comparison(what, peer, ours_seconds, peer_seconds, target, quality)


def report(comparisons: Iterable[Comparison]) -> None:
    """Print a Markdown table."""
    print("| Work | Peer | Ours (ms) | Peer (ms) | Ratio | Target | Quality |\n|---|---|--:|--:|--:|--:|---|")
    for row in comparisons:
        ratio = f"{row.ratio:.1f}x" if row.ratio >= row.target else f"**{row.ratio:.2f}x**"
        times = f"{1000 * row.ours_seconds:,.1f} | {1000 * row.peer_seconds:,.1f}"
        print(f"| {row.what} | {row.peer} | {times} | {ratio} | {row.target:g}x | {row.quality} |", flush=True)
