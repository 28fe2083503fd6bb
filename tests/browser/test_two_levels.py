import re

from playwright.sync_api import expect

from tests.browser.steps import add, attach, click_node, finished, press_main_button, region
from tests.support.data import write_time_course


def look(page, server, where):
    page.get_by_role("button", name=f"Find the network {where}").click()
    expect(page.get_by_role("heading", name=f"Network {where}", level=1)).to_be_visible()
    return finished(page, server)


def test_one_click_goes_inside_a_module_and_keeps_the_treatments(page, server, tmp_path):
    drug = tmp_path / "drug.csv"
    drug.write_text("name,start,end\ndrug,30,60\n")
    add(page, write_time_course(tmp_path / "genome.tsv", variables=153))
    attach(region(page, "Main job"), "Treatments", drug)
    press_main_button(page)
    outer = finished(page, server)
    assert (outer["analysis"], set(outer["inputs"])) == ("discover", {"data", "inputs"})

    click_node(page, "M2")
    inner = look(page, server, "inside M2")
    assert inner["inputs"] == outer["inputs"] | {"within": outer["id"]}
    expect(page.locator("[data-node]").first).to_have_attribute("data-node", re.compile(r"^g\d"))
    page.get_by_role("link", name="All modules").click()
    expect(page.locator("[data-node=M2]")).to_be_visible()


def test_one_click_looks_around_a_member_and_on_from_a_mere_regulator(page, server, tmp_path):
    data = server.upload(write_time_course(tmp_path / "wide.tsv", variables=180))
    modules = server.start("modules", {"data": data}, k=3)
    page.goto(f"/runs/{modules}")
    page.get_by_label("Find a variable").first.fill("g117")
    page.get_by_role("option", name="g117").click()
    run = look(page, server, "around g117")
    expect(page.get_by_role("figure", name="Effect curves of g117")).to_be_visible()

    fitted = server.api.get(f"/runs/{run['id']}/tables/nodes").json()["columns"]["node"]
    other = min({f"g{index}" for index in range(180)} - set(fitted))
    page.goto(f"/runs/{run['id']}?node={other}")
    expect(region(page, other)).to_contain_text("at most a possible regulator")
    look(page, server, f"around {other}")
    expect(page.get_by_role("figure", name=f"Effect curves of {other}")).to_be_visible()
