"""What a user does on the page."""

import re
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"


def add(page, path):
    page.get_by_label("Data file").set_input_files(path)
    expect(page.get_by_role("heading", name=path.name)).to_be_visible()


def attach(place, label, path):
    with place.page.expect_file_chooser() as chooser:
        place.get_by_label(label).click()
    chooser.value.set_files(path)


def press_main_button(page):
    region(page, "Main job").get_by_role("button", name="the network").click()


def finished(page, server):
    """The run that the page has just started, once it has succeeded."""
    expect(page).to_have_url(re.compile("/runs/"))
    run = server.finish(re.search(r"/runs/(\w+)", page.url)[1])
    assert run["status"] == "succeeded", run["error"]
    return run


def no_serious_violations(page):
    """Axe's check of what the page shows now, once nothing is loading or fading in."""
    expect(page.get_by_role("status", name="Loading")).to_have_count(0)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())  # the page's policy admits no script tag
    violations = page.evaluate("""async () => {
        const ending = document.getAnimations().filter(one => one instanceof CSSTransition);
        await Promise.allSettled(ending.map(one => one.finished));
        return (await axe.run({ resultTypes: ["violations"], preload: false })).violations;
    }""")
    serious = [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
    assert not serious, "\n".join(serious)


def in_light_and_dark(page):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html")).to_have_attribute("data-mantine-color-scheme", scheme)
        no_serious_violations(page)


def saved(page, choice):
    """The download that this item of the open menu starts."""
    with page.expect_download() as download:
        page.get_by_role("menuitem", name=choice).click()
    return download.value


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def open_form(page, title):
    region(page, "Other analyses").get_by_role("button", name=title).click()
    return page.get_by_role("form", name=title)


def nodes(page):
    return page.locator("[data-node]")


def click_node(page, name):
    page.get_by_label("Network", exact=True).get_by_label(name, exact=True).locator("circle").click(
        force=True
    )


def edges(page):
    return page.locator("[data-layer=edges] > g")


def click_edge(page, source, target):
    """A little beside its middle, as a hand would."""
    title = re.compile(rf"^{re.escape(source)} \w+ {re.escape(target)}\b")
    line = edges(page).filter(has_text=title).locator("path").first
    x, y = line.evaluate("""path => {
        const middle = path.getPointAtLength(path.getTotalLength() / 2);
        const { x, y } = middle.matrixTransform(path.getScreenCTM());
        return [x + 2, y + 2];
    }""")
    page.mouse.click(x, y)
