from playwright.sync_api import expect


def test_the_launch_link_opens_the_page_and_its_token_leaves_the_address(page, server):
    expect(page.get_by_role("heading", name="Add your data")).to_be_visible()
    assert page.url == f"{server.url}/"
    page.reload()
    expect(page.get_by_role("heading", name="Add your data")).to_be_visible()


def test_the_token_is_asked_for_until_it_is_right(stranger, server):
    stranger.goto("/")
    for pasted, shown in [("wrong", "was not accepted"), (server.link, "Add your data")]:
        stranger.get_by_label("Link or token").fill(pasted)
        stranger.get_by_role("button", name="Continue").click()
        expect(stranger.get_by_text(shown)).to_be_visible()


def test_a_token_that_a_proxy_adds_is_enough(stranger, server, matrix_file):
    server.upload(matrix_file)
    stranger.set_extra_http_headers({"Authorization": f"Bearer {server.token}"})
    stranger.goto("/")
    expect(stranger.get_by_role("link", name=matrix_file.name).first).to_be_visible()
