from playwright.sync_api import expect

from tests.browser.steps import click_node, nodes, region


def test_from_seed_sets_to_a_ranking_and_on_to_neighbours(page, server, tmp_path):
    (edges := tmp_path / "edges.tsv").write_text("lexA\trecA\nrecA\tumuD\ncrp\tlacZ\n")
    (seeds := tmp_path / "seeds.gmt").write_text("repair\tna\tlexA\nsugar\tna\tcrp\n")
    inputs = {"network": server.upload(edges, "networks"), "seeds": server.upload(seeds, "sets")}
    page.goto(f"/runs/{server.start('diffuse', inputs)}")
    ranking = region(page, "Ranking")
    expect(ranking.get_by_role("row").nth(1)).to_contain_text("recA0.29")
    expect(nodes(page)).to_have_count(3)
    page.get_by_role("combobox", name="Seed set").click()
    page.get_by_role("option", name="sugar").click()
    expect(ranking.get_by_role("row").nth(1)).to_contain_text("lacZ0.33")

    page.get_by_label("Find a variable").fill("umuD")
    page.keyboard.press("Enter")
    expect(region(page, "umuD")).to_contain_text("Nothing reaches it")
    page.get_by_role("button", name="Neighbours").click()
    expect(region(page, "Neighbours of umuD").get_by_role("row")).to_have_count(3)
    click_node(page, "lexA")
    expect(region(page, "lexA")).to_contain_text("distance of 2 from umuD, through recA")
