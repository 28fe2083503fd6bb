import re

from playwright.sync_api import expect

from tests.browser.steps import add, finished, nodes, press_main_button, region
from tests.support.data import write_counts, write_time_course, write_workbook


def paste(cell, text):
    cell.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    cell.click()
    cell.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    cell.press("Control+v")


def test_questions_are_answered_without_choosing_the_file_again(page, tmp_path):
    table = [["gene", "wa", "xb", "yc", "zd"], ["g0", 1.5, 2, 3, 4], ["g1", 4, 3, 1, 0]]
    book = write_workbook(tmp_path / "book.xlsx", about=[["Sown in May"]], levels=table)
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("sample,time\nwa,pre\nxb,1\nyc,2\nzd,blank\n")
    page.get_by_label("Data file").set_input_files([book, sheet])
    page.get_by_role("button", name="Add these files").click()
    page.get_by_role("button", name="about", exact=True).click()
    page.get_by_role("button", name="Change your last answer").click()
    page.get_by_role("button", name="levels", exact=True).click()
    page.get_by_label("Time of pre").fill("-1")
    page.get_by_label("Leave out blank").check()
    page.get_by_role("button", name="Use these times").click()
    expect(page.get_by_text("3 samples · 3 time points from -1 to 2")).to_be_visible()


def test_a_file_without_times_runs_once_they_are_pasted(page, server, tmp_path):
    path = write_time_course(tmp_path / "untimed.tsv", variables=4)
    path.write_text(re.sub(r"(\d+)min", r"GSM77\1", path.read_text()))
    add(page, path)
    main = region(page, "Main job")
    expect(main.get_by_role("button", name="the network")).to_be_disabled()
    expect(main).to_contain_text("Give each sample its time first")

    first, last = (page.get_by_label(f"Time of GSM77{end}", exact=True) for end in (0, 110))
    paste(first, "".join(f"{2 * at}\r\n" for at in range(11)))
    page.get_by_label("Unit of time").select_option("h")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("This sheet cannot be used")).to_be_visible()
    expect(first).to_have_value("0")
    last.fill("24")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("12 time points from 0 to 24 h")).to_be_visible()
    press_main_button(page)
    finished(page, server)
    expect(nodes(page)).to_have_count(4)


def test_the_kind_of_values_is_corrected_and_a_failed_sample_left_out(page, tmp_path):
    add(page, write_counts(tmp_path / "counts.csv", failed="2h_rep3"))
    expect(page.get_by_role("figure", name="Sample PCA").get_by_text("2h_rep3")).to_be_visible()
    page.get_by_role("button", name="Leave out 2h_rep3").click()
    expect(page.get_by_text("· 17 samples ·")).to_be_visible()
    page.get_by_role("button", name="Edit the sample sheet").click()
    page.get_by_label("Include 2h_rep3").check()
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("· 18 samples ·")).to_be_visible()

    values = region(page, "What the values are")
    expect(values).to_contain_text("library size")
    values.get_by_label("Kind of values").select_option("other")
    expect(values).to_contain_text("They are used as they are")


def test_a_variable_is_found_by_alias_wherever_it_went(page, server, tmp_path):
    aliases = tmp_path / "symbols.csv"
    aliases.write_text("gene,symbol,synonym\nid5,<b>FOS</b>,AP1\nid300,ACTB,PS1TP5BP1\n")
    add(page, write_counts(tmp_path / "named.csv"))
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Add a mapping file").click()
    chooser.value.set_files(aliases)
    expect(page.get_by_text("2 variables have an alias")).to_be_visible()
    press_main_button(page)
    finished(page, server)

    search = page.get_by_label("Find a variable").first
    search.fill("ap1")
    page.get_by_role("option", name="id5").click()
    expect(region(page, "What drives id5 (<b>FOS</b>)")).to_be_visible()
    expect(page.locator("[data-label=id5] tspan")).to_have_text("<b>FOS</b>")
    search.fill("actb")
    search.press("Enter")
    expect(region(page, "id300 (ACTB)")).to_contain_text("Set aside")
    expect(page.get_by_role("button", name="Over time")).to_contain_text("12")
    region(page, "Clearest first").get_by_role("button", name="id5", exact=True).click()
    expect(page.get_by_role("figure", name="Course of id5").locator(".point")).to_have_count(18)
