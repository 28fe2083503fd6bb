from playwright.sync_api import expect

from tests.browser.steps import click_node, finished, region


def test_from_a_node_to_who_responds_and_to_a_forecast(page, server):
    data = server.api.post("/examples/circuit").json()["id"]
    network = server.finish(server.start("network", {"data": data}))
    page.goto(f"/runs/{network['id']}")
    click_node(page, "brake")
    page.get_by_role("button", name="Knock out", exact=True).click()
    responders = region(page, "Who responds if we knock out brake")
    expect(responders.get_by_role("row").filter(has_text="reporter")).to_contain_text("▲")
    assert finished(page, server)["subject"]["id"] == data
    expect(page.get_by_role("heading", name="What if we knock out brake?")).to_be_visible()
    responders.get_by_role("button", name="reporter").click()
    expect(page.get_by_label("Response of reporter")).to_contain_text("Perturbed")

    page.get_by_role("link", name="Network", exact=True).click()
    page.get_by_role("button", name="Forecast", exact=True).click()
    expect(page.get_by_label("Forecast of brake")).to_be_visible()
    page.get_by_label("Find a variable").fill("sensor")
    page.keyboard.press("Enter")
    expect(page.get_by_role("figure")).to_have_count(1)
    expect(page.get_by_label("Forecast of sensor").locator(".scatterlayer .trace")).to_have_count(3)
