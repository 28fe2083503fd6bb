from playwright.sync_api import expect

from tests.browser.steps import in_light_and_dark, region


def test_files_dropped_together_each_go_to_their_place(page, matrix_file, tmp_path):
    expect(region(page, "Add your data")).to_be_visible()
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
