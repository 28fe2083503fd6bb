from playwright.sync_api import expect

from tests.browser.steps import no_serious_violations, saved
from tests.support.server import PASSWORD, PATIENCE_SECONDS


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, person, item):
    press(page, person)
    page.get_by_role("menuitem", name=item).click()


def test_from_an_invitation_to_a_shared_result(browser, hosted, matrix_file):
    with browser.new_context(base_url=hosted.url) as own, browser.new_context() as other:
        page, guest, faults = own.new_page(), other.new_page(), []
        for tab in (page, guest):
            tab.set_default_timeout(1000 * PATIENCE_SECONDS)
            tab.on("pageerror", lambda error: faults.append(error))
        page.goto("/people")
        page.get_by_label("User name").fill("admin")
        for password, shown in (("wrong", "password is wrong"), (PASSWORD, "Invite somebody")):
            page.get_by_label("Password", exact=True).fill(password)
            press(page, "Sign in")
            expect(page.get_by_text(shown)).to_be_visible()
        page.get_by_role("region", name="Invite somebody").get_by_label("User name").fill(
            "Newcomer"
        )
        press(page, "Invite")
        invitation = page.get_by_label("Link for newcomer").input_value()
        page.get_by_label("Link for newcomer").click()
        no_serious_violations(page)
        choose(page, "admin", "Sign out")
        expect(page.get_by_role("heading", name="Sign in")).to_be_visible()

        page.goto(invitation)
        page.get_by_label("New password").fill(PASSWORD)
        press(page, "Save and sign in")
        choose(page, "newcomer", "API keys")
        page.get_by_label("What it is for").fill("pipeline")
        press(page, "Make a key")
        newcomer = hosted.using(page.get_by_label("Your new key").input_value())
        run = newcomer.start("modules", {"data": newcomer.upload(matrix_file)}, k=3)

        page.goto(f"/runs/{run}")
        press(page, "Share")
        press(page, "Make a link")
        guest.on("response", lambda answer: answer.status == 404 and faults.append(answer.url))
        guest.goto(page.get_by_label("Read-only link").input_value())
        expect(guest.get_by_text("Shared with you")).to_be_visible()
        expect(guest.get_by_role("figure").first).to_be_visible()
        expect(guest.get_by_role("button", name="gene sets")).to_have_count(0)
        guest.get_by_role("tab", name="Summary").click()
        expect(guest.get_by_role("region", name="Settings")).to_be_visible()
        expect(guest.get_by_role("main").get_by_role("link")).to_have_count(0)
        press(guest, "Download")
        assert saved(guest, "Report").suggested_filename == "genes-modules-report.html"

        press(page, "Stop sharing")
        expect(page.get_by_role("button", name="Make a link")).to_be_visible()
        guest.reload()
        expect(guest.get_by_role("heading", name="This link does not work")).to_be_visible()
    assert faults == []
