import json

from playwright.sync_api import expect

from tests.browser.steps import add, finished, no_serious_violations, nodes, region


def in_light_and_dark(page):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html")).to_have_attribute("data-mantine-color-scheme", scheme)
        no_serious_violations(page)


def test_files_dropped_together_each_go_to_their_place(page, matrix_file, tmp_path):
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("main")).to_be_focused()
    expect(region(page, "Your networks").get_by_role("heading")).to_be_in_viewport()

    treatments, regulators = tmp_path / "diets.csv", tmp_path / "mine.txt"
    treatments.write_text("name,start,end\nfat,20,50\n")
    regulators.write_text("g1\ng2\n")
    page.get_by_label("Data file").set_input_files([treatments, matrix_file, regulators])
    page.get_by_label("What mine.txt is").select_option(label="Regulator list")
    in_light_and_dark(page)
    page.get_by_role("button", name="Add these files").click()
    main = region(page, "Main job")
    expect(main.get_by_label("Treatments")).to_have_text("diets.csv")
    expect(main.get_by_label("Regulator list")).to_have_text("mine.txt")
    expect(page).to_have_title("genes.tsv · Tidenet")
    in_light_and_dark(page)


def test_a_dropped_network_is_drawn_asked_and_taken_to_cytoscape(page, server, tmp_path):
    path = tmp_path / "ring.sif"
    path.write_text("".join(f"n{at} pp n{(at + 1) % 6}\n" for at in range(6)))
    add(page, path)
    expect(nodes(page)).to_have_count(6)
    page.get_by_label("Start from").first.press_sequentially("n0,n3,")
    page.get_by_label("Follow edges both ways").click()
    expect(page.get_by_label("Follow edges both ways")).to_be_checked()
    page.get_by_role("button", name="Download", exact=True).click()
    in_light_and_dark(page)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Diffuse from these 2").click()
    finished(page, server)

    expect(page.get_by_role("tab", name="Diffusion")).to_be_visible()
    page.get_by_role("button", name="Download", exact=True).click()
    with page.expect_download() as saved:
        page.get_by_role("menuitem", name="Cytoscape JSON").click()
    assert saved.value.suggested_filename == "ring-diffuse.cyjs"
    document = json.loads(saved.value.path().read_text())
    seeds = [node["data"]["id"] for node in document["elements"]["nodes"] if node["data"]["seed"]]
    assert (seeds, document["data"]["directed"]) == (["n0", "n3"], False)
