"""How fast the page shows a large result, answers a search and steps through time, in Chromium."""

import re
import shutil
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import simulations
from benchmarks.report import Row, print_table
from tests.support.server import Server

REGULATORS = 30
TIMES = 15
VISITS = 5

# Timed in the page, from the start of navigation or of a key press to the end of the first frame
# that shows the answer. A frame's tasks end before the next begins, so two are waited for.
STOPWATCH = """
window.paintedWhen = (isShown) => new Promise((resolve) => {
    const frame = () => isShown()
        ? requestAnimationFrame(() => resolve(performance.now()))
        : requestAnimationFrame(frame);
    requestAnimationFrame(frame);
});
window.firstView = paintedWhen(() => document.querySelector("[data-node]"));
window.timeNextKey = (isShown) => {
    window.lap = new Promise((resolve) => addEventListener("keydown", async ({ timeStamp }) =>
        resolve(await paintedWhen(isShown) - timeStamp), { once: true, capture: true }));
};
"""
OFFERED = """name => timeNextKey(() => [...document.querySelectorAll("[role=option] span")]
    .some((option) => option.textContent === name))"""
# A time step is drawn in the key's own frame, which Event Timing follows all the way to the screen.
# It reports in steps of 8 ms, and nothing under 16 ms.
WATCH_STEP = """() => {
    const caption = () => document.querySelector("svg[aria-label=Network] > text").textContent;
    const before = caption();
    window.step = { ms: 16 };
    addEventListener("keydown", () => requestAnimationFrame(() => {
        step.isDrawn = caption() !== before;
    }), { once: true, capture: true });
    window.watcher ??= new PerformanceObserver((events) => {
        step.ms = events.getEntriesByName("keydown")[0]?.duration ?? step.ms;
    });
    watcher.observe({ type: "event", durationThreshold: 16 });
}"""


def large_runs(server: Server, folder: Path, variables: int) -> dict[str, str]:
    targets = variables - REGULATORS
    case = simulations.usual_study(101, TIMES, 4, 1, targets=targets, regulators=REGULATORS)
    data = case.data
    simulations.as_table(data).write_csv(folder / "data.csv", float_precision=3)
    (folder / "regulators.txt").write_text("\n".join(data.variables[:REGULATORS]))
    inputs = {"data": server.upload(folder / "data.csv")}
    listed = inputs | {"regulators": server.upload(folder / "regulators.txt", "sets")}
    runs = {
        "discover": server.start("discover", inputs),
        "network": server.start("network", listed),
    }
    for run in runs.values():
        # The stream ends with the run, however long that takes.
        server.api.get(f"/runs/{run}/events", timeout=None)
        if error := server.finish(run)["error"]:
            raise RuntimeError(error)
    return runs


def visit(browser: Browser, link: str, address: str) -> Page:
    """With an empty cache."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.add_init_script(STOPWATCH)
    page.goto(link.replace("/?", f"{address}{'&' if '?' in address else '?'}"))
    page.locator("[data-node]").first.wait_for()
    page.wait_for_load_state("networkidle")
    return page


def first_views(browser: Browser, link: str, address: str) -> Iterator[float]:
    for _ in range(VISITS):
        with visit(browser, link, address) as page:
            yield page.evaluate("firstView")


def searches(page: Page, variables: int) -> Iterator[float]:
    """From the last letter of a name to its offer."""
    box = page.get_by_label("Find a variable").first
    for variable in range(variables - 1, variables // 2, -(variables // 19)):
        name = simulations.name(variable)
        box.fill(name[:-2])
        page.wait_for_timeout(500)
        page.evaluate(OFFERED, name)
        box.fill(name[:-1])
        box.press(name[-1])
        yield page.evaluate("lap")


def time_steps(page: Page) -> Iterator[float]:
    slider = page.get_by_role("slider", name="Time")
    for key in ["ArrowRight"] * (TIMES - 1) + ["ArrowLeft"] * (TIMES - 1):
        page.evaluate(WATCH_STEP)
        slider.press(key)
        page.wait_for_timeout(600)
        step = page.evaluate("step")
        if not step["isDrawn"]:
            raise RuntimeError("The frame that was timed did not show the new time.")
        yield step["ms"]


def timings(browser: Browser, link: str, runs: dict[str, str], variables: int) -> Iterator[Row]:
    def row(what: str, laps: Iterator[float], goal: int) -> Row:
        taken = list(laps)
        return what, f"{median(taken):,.0f}", f"{max(taken):,.0f}", f"{goal:,}"

    yield f"With {variables:,} variables", "Median, ms", "Slowest, ms", "Goal, ms"
    for analysis, run in runs.items():
        yield row(f"First view of `{analysis}`", first_views(browser, link, f"/runs/{run}"), 2000)
        with visit(browser, link, f"/runs/{run}") as page:
            yield row(f"Search in `{analysis}`", searches(page, variables), 100)
    with visit(browser, link, f"/runs/{runs['network']}?cut=0&time=0") as page:
        edges = page.get_by_text(re.compile(r"^[\d,]+ edges shown")).inner_text().split()[0]
        yield row(f"Time step with {edges} edges", time_steps(page), 50)
        page.locator("[data-node]").last.press("Enter")
        page.locator("aside .main-svg").first.wait_for()
        yield row("The same with a node's panel open", time_steps(page), 50)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--variables", type=int, default=20_000)
    variables = parser.parse_args().variables
    with TemporaryDirectory() as folder, Server(Path(folder) / "data") as server:
        runs = large_runs(server, Path(folder), variables)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            print_table(timings(browser, server.link, runs, variables))
