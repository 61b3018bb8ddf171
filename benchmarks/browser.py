"""Times as a user meets them, in headless Chromium without a GPU, beside the baseline page."""

import io
import statistics
import tempfile
import time
from collections.abc import Iterator

from PIL import Image
from playwright.sync_api import Browser, Page

from benchmarks.cases import HEADLINES, OTHERS, Case
from benchmarks.clustering import phone_photo
from benchmarks.servers import Server, serving
from benchmarks.timing import Comparison, report
from mlscope.scripts.chromium import chromium

TURNS = 7
PLAYER = "document.querySelector('[data-testid=player]')?.dataset"
SETTLED = f"{PLAYER}?.final === 'true'"

# From the Enter key or the file's choice, until the browser has painted the frame in which each condition holds.
STOPWATCH = """conditions => {
  const tests = conditions.map(condition => new Function(`return ${condition}`));
  window.laps = new Promise(done => {
    let start; const times = [];
    const begin = () => start ??= performance.now();
    for (const name of ["keydown", "change"]) addEventListener(name, begin, {capture: true, once: true});
    const painted = new MessageChannel(), poll = () => requestAnimationFrame(() => painted.port2.postMessage(0));
    painted.port1.onmessage = () => {
      while (start && times.length < tests.length && tests[times.length]())
        times.push((performance.now() - start) / 1000);
      times.length === tests.length ? done(times) : poll();
    };
    poll();
  });
}"""

FIRST_HANDLE = """async () => {
  const { stage, setup } = await document.querySelector(".ms-app").parentElement.mlscope;
  const { activeSpots } = await import(setup.player.replace("dashboard.js", "tracks.js"));
  for (const panel of stage.panels.values()) {
    const [spot] = panel.flat ? activeSpots(panel.tracks.filter(track => track.on_drag), panel.view()) : [];
    const { left, top } = panel.area.getBoundingClientRect();
    if (spot) return [left + spot[0], top + spot[1]];
  }
}"""

FRAME_RATE = """scrub => new Promise(done => {
  const scrubber = document.querySelector(".ms-scrubber");
  scrubber.value = 0; scrubber.dispatchEvent(new Event("input"));
  if (!scrub) document.querySelector(".ms-play").click();
  let start, count = 0;
  const tick = now => {
    start ??= now;
    if (scrub) {
      scrubber.value = Math.floor(count * Math.max(1, scrubber.max / 90)) % (+scrubber.max + 1);
      scrubber.dispatchEvent(new Event("input"));
    }
    now - start < 1500 ? (count++, requestAnimationFrame(tick)) : done(1000 * count / (now - start));
  };
  requestAnimationFrame(tick);
})"""

# A move in every frame, as a real mouse gives. Playwright's waits for each to be handled, and manages 35 a second.
DRAG_RATE = """([x, y]) => new Promise(done => {
  const held = document.elementFromPoint(x, y), {dataset} = document.querySelector("[data-testid=player]");
  const first = +dataset.run, start = performance.now();
  const tick = () => {
    const seconds = (performance.now() - start) / 1000;
    const [across, down] = [Math.sin(17 * seconds), Math.cos(17 * seconds) - 1];
    const move = {clientX: x + 40 * across, clientY: y + 25 * down, pointerId: 1, pointerType: "mouse", bubbles: true};
    if (held.type === "range") held.value = +held.min + (held.max - held.min) * (0.5 + 0.35 * across);
    const event = held.type === "range" ? new Event("input") : new PointerEvent("pointermove", move);
    held.dispatchEvent(event);
    seconds < 2 ? requestAnimationFrame(tick) : done((dataset.run - first) / seconds);
  };
  requestAnimationFrame(tick);
})"""


def new_page(browser: Browser) -> Page:
    page = browser.new_context(viewport={"width": 1280, "height": 720}).new_page()
    page.set_default_timeout(60_000)
    return page


def open_ours(page: Page, server: Server, case: Case) -> None:
    page.goto(f"http://{server.address}{case.path}")
    page.wait_for_function(SETTLED)
    page.keyboard.press("End")
    page.locator(".ms-progress").wait_for(state="hidden")  # on a sweep, End asks for another run


def baseline_shows(text: str) -> str:
    images = "[...document.querySelectorAll('[data-testid=stImage] img')].every(image => image.complete)"
    return (
        f"document.querySelector('.gtitle, [data-testid=stImageCaption]')?.textContent.includes('{text}') && {images}"
    )


def next_run(page: Page) -> list[str]:
    """That a picture is painted, that the frame on screen is final, and that every frame is."""
    painted = f"{PLAYER}.run !== '{page.evaluate(PLAYER + '.run')}'"
    return [painted, f"{PLAYER}.current === 'true'", SETTLED]


def enter(page: Page, selector: str, text: str, conditions: list[str]) -> list[float]:
    page.locator(selector).fill(text)
    page.wait_for_timeout(120)
    page.evaluate(STOPWATCH, conditions)
    page.keyboard.press("Enter")
    return page.evaluate("laps")


def our_change(page: Page, server: Server, case: Case) -> list[float]:
    """Seconds to each condition of `next_run`."""
    open_ours(page, server, case)
    page.evaluate("document.querySelector('.ms-more').open = true")
    changes = [case.change(turn) for turn in range(TURNS + 1)]
    laps = [enter(page, f'[data-setting="{key}"] [type=text]', text, next_run(page)) for key, text in changes][1:]
    return [statistics.median(column) for column in zip(*laps, strict=True)]


def baseline_change(page: Page, server: Server, name: str) -> float:
    page.goto(f"http://{server.address}/?page={name}")
    page.wait_for_function(baseline_shows("seed 0"))
    laps = [
        enter(page, "[type=number]", str(seed), [baseline_shows(f"seed {seed}")])[0] for seed in range(1, TURNS + 2)
    ]
    return statistics.median(laps[1:])


def changes(browser: Browser, ours: Server, theirs: Server) -> Iterator[Comparison]:
    page = new_page(browser)
    for case in HEADLINES:
        (_, current, whole), peer = our_change(page, ours, case), baseline_change(page, theirs, case.baseline)
        target = 5 if case.view == "classification/boundary" else 2
        later = f"frame on screen; all in {1000 * whole:,.0f} ms ({peer / whole:.1f}x)"
        yield Comparison(f"Change: {case.name}", "baseline", current, peer, target, later)
    logistic = baseline_change(page, theirs, "logistic")
    for case in OTHERS:
        first, _, whole = our_change(page, ours, case)
        later = f"first picture; all in {1000 * whole:,.0f} ms" if whole > 1.3 * first else ""
        yield Comparison(
            f"Change: {case.name}", "baseline's logistic", first if later else whole, logistic, 0.67, later
        )
    page.close()


def upload(browser: Browser, ours: Server, theirs: Server) -> Comparison:
    def timed(page: Page, name: str, conditions: list[str]) -> float:
        Image.fromarray(phone_photo(name).pixels).save(jpeg := io.BytesIO(), "JPEG", quality=90)
        with tempfile.NamedTemporaryFile(suffix=".jpg") as file:
            file.write(jpeg.getvalue())
            file.flush()
            page.evaluate(STOPWATCH, conditions)
            page.locator("[type=file]").first.set_input_files(file.name)
            return page.evaluate("laps")[0]

    page, laps = new_page(browser), []
    for name in ("china", "coffee", "astronaut"):
        open_ours(page, ours, Case("clustering/image"))
        first = timed(page, name, next_run(page))
        page.goto(f"http://{theirs.address}/?page=photo")
        page.wait_for_function(baseline_shows("seed 0"))
        laps.append((first, timed(page, name, [baseline_shows(".jpg")])))
    page.close()
    return Comparison(
        "12-megapixel upload to first frame", "baseline", *map(statistics.median, zip(*laps, strict=True)), 5
    )


def start(browser: Browser, case: Case, cold: bool) -> Comparison:
    def timed(ours: bool) -> list[float]:
        page, laps = new_page(browser), []
        with tempfile.TemporaryDirectory() as empty:
            began = time.perf_counter()
            with serving(ours, {"NUMBA_CACHE_DIR": empty} if cold else {}) as server:
                page.goto(f"http://{server.address}" + (case.path if ours else f"/?page={case.baseline}"))
                for condition in [f"{PLAYER}?.run", SETTLED] if ours else [baseline_shows("seed 0")]:
                    page.wait_for_function(condition)
                    laps.append(time.perf_counter() - began)
        page.close()
        return laps

    first, whole, theirs = map(statistics.median, zip(*[timed(True) + timed(False) for _ in range(3)], strict=True))
    what = f"Start to {case.name}, {'cold' if cold else 'warm'} kernels"
    return Comparison(what, "baseline", first, theirs, 1, f"first picture; all in {1000 * whole:,.0f} ms")


def drag_rate(page: Page, x: float, y: float) -> float:
    page.mouse.move(x, y)
    page.mouse.down()
    rate = page.evaluate(DRAG_RATE, [x, y])
    page.mouse.up()
    page.wait_for_function(SETTLED)
    return rate


def smoothness(browser: Browser, ours: Server) -> None:
    """Frames a second in playback and scrubbing; updates a second while the first handle or live slider is dragged."""
    print(
        "\n| View | Playing (fps) | Scrubbing (fps) | Handle (updates/s) | Live slider (updates/s) |"
        "\n|---|--:|--:|--:|--:|"
    )
    heavy = [Case("optimization/descent", "show=surface"), Case("dimensionality/pca", "sample=blobs&size=5000")]
    page = new_page(browser)
    for case in [*HEADLINES, *OTHERS, *heavy]:
        open_ours(page, ours, case)
        moving = int(page.evaluate(PLAYER + ".frames")) > 1
        rates = [f"{page.evaluate(FRAME_RATE, scrub):.0f}" if moving else "" for scrub in (False, True)]
        page.keyboard.press("End")
        handle = page.evaluate(FIRST_HANDLE)
        rates.append(f"{drag_rate(page, *handle):.0f}" if handle else "")
        open_ours(page, ours, case)
        slider = page.locator("[data-live] [type=range]:visible")
        box = slider.first.bounding_box() if slider.count() else None
        rates.append(f"{drag_rate(page, box['x'] + box['width'] / 2, box['y'] + 10):.0f}" if box else "")
        print(f"| {case.name} | {' | '.join(rates)} |", flush=True)


def main(parts: list[str]) -> None:
    with chromium() as browser:
        with serving(True) as ours, serving(False) as theirs:
            ours.wait_until_idle()
            if "changes" in parts:
                report(changes(browser, ours, theirs))
            if "upload" in parts:
                report([upload(browser, ours, theirs)])
            if "smoothness" in parts:
                smoothness(browser, ours)
        if "start" in parts:
            cases = [case for case in HEADLINES if case.baseline in ("logistic", "tree")]
            report(start(browser, case, cold) for case in cases for cold in (False, True))
