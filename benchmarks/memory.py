"""The server's resident memory: under a class's photos, on a table of 100 classes, and over a long day."""

import asyncio
import io
import random
import threading
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager

import numpy as np
import pandas as pd
from PIL import Image
from skimage.data import coffee

from benchmarks.load import joining, table
from benchmarks.servers import Server, serving

TABS, RUNS_A_TAB = 200, 100
QUICK_VIEWS = ["classification/bayes", "estimation/likelihood", "dimensionality/curse", "optimization/minibatches"]


def resident(server: Server) -> int:
    return server.process.memory_info().rss


def show(what: str, size: int) -> None:
    print(f"| {what} | {size / 2**20:,.0f} |", flush=True)


@contextmanager
def peak_of(what: str, server: Server) -> Iterator[None]:
    sizes, done = [], threading.Event()

    def watch() -> None:
        while not done.wait(0.01):
            sizes.append(resident(server))

    threading.Thread(target=watch, daemon=True).start()
    yield
    done.set()
    show(what, max(sizes))


def photo() -> bytes:
    """A JPEG of 12 megapixels, with grain so that it is as large as a camera's."""
    pixels = np.asarray(Image.fromarray(coffee()).resize((4000, 3000)), np.int16)
    grain = np.random.default_rng(0).integers(-8, 9, pixels.shape, np.int16)
    Image.fromarray((pixels + grain).clip(0, 255).astype(np.uint8)).save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()


async def photos(server: Server) -> None:
    content = photo()

    async def attend(tabs: AsyncExitStack, number: int) -> None:
        student = await tabs.enter_async_context(joining(server, True))
        await student.upload(content + bytes([number]))  # another digest, so that nothing is shared
        await student.ask("clustering/image", {"sample": "upload", "upload": "own.csv"})

    async with AsyncExitStack() as tabs:
        with peak_of("Thirty 12-megapixel photos, uploaded and segmented at once: the peak", server):
            await asyncio.gather(*(attend(tabs, number) for number in range(30)))
    time.sleep(10)
    show("Ten seconds after their tabs close", resident(server))


async def many_classes(server: Server) -> None:
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(22_000, 3)).round(4)).add_prefix("x")
    frame["kind"] = [f"k{label}" for label in rng.integers(100, size=len(frame))]
    texts = {"sample": "upload", "upload": "own.csv", "target": "kind"}
    async with joining(server, True) as student:
        await student.upload(frame.to_csv(index=False).encode())
        for model, key, count in [("knn", "k", "200"), ("forest", "trees", "500")]:
            with peak_of(f"A table of 100 classes, {model} with {key}={count}: the peak", server):
                await student.ask("classification/boundary", texts | {"model": model, key: count})


async def long_day(server: Server) -> None:
    """Quick runs that nobody has asked for before, in tabs that each upload a table and close in turn."""
    rng = random.Random(0)
    for tab in range(1, TABS + 1):
        async with joining(server, True) as student:
            await student.upload(table(20_000, tab))
            await student.ask("dimensionality/pca", {"sample": "upload", "upload": "own.csv"})
            for run in range(RUNS_A_TAB - 1):
                await student.ask(rng.choice(QUICK_VIEWS), {"seed": str(tab * RUNS_A_TAB + run)})
        if tab % (TABS // 10) == 0:
            show(f"After {tab * RUNS_A_TAB:,} runs", resident(server))


PARTS = {"photos": photos, "classes": many_classes, "memory": long_day}


async def main(parts: list[str]) -> None:
    print("\n| When | Resident memory (MB) |\n|---|--:|")
    for name, part in PARTS.items():
        if name in parts:
            with serving(True) as server:
                time.sleep(4)  # by then it has begun to warm every view
                server.wait_until_idle()
                show("A new server", resident(server))
                await part(server)
