import pytest
from playwright.sync_api import expect

from tests.browser.steps import add, open_form
from tidenet.analyses.registry import ANALYSES


@pytest.fixture
def held(page, server, matrix_file):
    """The page of a run whose process is suspended, and that process."""
    process = server.descendant("tidenet_worker.job")
    process.suspend()
    page.goto(f"/runs/{server.start('modules', {'data': server.upload(matrix_file)}, k=3)}")
    expect(page.get_by_role("heading", name="Running")).to_be_visible()
    return process


def test_a_bad_file_gets_place_cause_and_remedy(page, server, tmp_path, matrix_file):
    path = tmp_path / "bad.csv"
    path.write_text("gene,0,10,20\na,1,2,3\nb,4,oops,6\nc,7,8,9\n")
    refusal = server.api.post("/datasets", files={"file": (path.name, path.read_bytes())}).json()
    page.get_by_label("Data file").set_input_files(path)
    for part in ("place", "cause", "remedy"):
        expect(page.get_by_role("alert")).to_contain_text(refusal[part])
    add(page, matrix_file)


def test_a_bad_parameter_is_explained_and_the_form_keeps_its_values(page, matrix_file):
    add(page, matrix_file)
    form = open_form(page, ANALYSES["modules"].title)
    form.get_by_label("Number of modules").fill("lots")
    form.get_by_role("button", name="Run").click()
    expect(form.get_by_role("alert")).to_contain_text("lots")
    expect(form.get_by_label("Number of modules")).to_have_value("lots")


@pytest.mark.usefixtures("held")
def test_a_run_is_cancelled_and_run_again(page):
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("heading", name="This run was cancelled")).to_be_visible()
    page.get_by_role("button", name="Run again").click()
    expect(page.get_by_role("figure", name="Curves of M3")).to_be_visible()


def test_a_crashed_run_shows_its_reason(page, held):
    held.kill()
    expect(page.get_by_role("heading", name="This run failed")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("killed")


def test_an_unknown_run_is_explained(page):
    page.goto("/runs/gone")
    expect(page.get_by_role("alert")).to_contain_text("gone")


def test_a_figure_whose_code_was_cut_off_is_drawn_and_edits_outlast_a_reload(page, matrix_file):
    page.route("**/assets/PlotlyChart*", lambda route: route.abort(), times=1)
    add(page, matrix_file)
    expect(page.get_by_role("figure", name="Series by time").locator(".point")).to_have_count(12)
    page.get_by_role("button", name="Edit the sample sheet").click()
    page.get_by_label("Time of 110min").fill("500")
    page.reload()
    expect(page.get_by_label("Time of 110min")).to_have_value("500")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("from 0 to 500 min")).to_be_visible()
    assert page.evaluate("Object.keys(localStorage).filter(key => key.includes('sheet'))") == []
