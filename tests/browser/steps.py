"""What a user does on the page."""

from playwright.sync_api import expect


def add(page, path):
    page.get_by_label("Data file").set_input_files(path)
    expect(page.get_by_role("heading", name=path.name)).to_be_visible()


def open_form(page, title):
    page.get_by_role("region", name="Other analyses").get_by_role("button", name=title).click()
    return page.get_by_role("form", name=title)


def nodes(page):
    return page.locator("[data-node]")


def edges(page):
    return page.locator("[data-layer=edges] > g")
