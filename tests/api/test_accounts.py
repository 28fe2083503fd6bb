import subprocess

from tests.support.command import tidenet
from tests.support.problems import problem_of
from tests.support.server import PASSWORD, PATIENCE_SECONDS, TIDENET, environment

NEW = "another long password"


def attempt(browser, name, password, **options):
    return browser.post("/session", json={"name": name, "password": password}, **options)


def follow(browser, link, password=NEW):
    given = {"secret": link.strip().partition("#")[2], "name": "ignored", "password": password}
    return browser.post("/welcome", json=given)


def test_the_link_for_the_first_admin_works_once(hosted):
    assert hosted.api.get("/me").json() == {"name": "admin", "role": "admin"}
    assert problem_of(follow(hosted.client(), hosted.link), 422)["place"] == "link"


def test_a_session_is_a_safe_cookie_that_ends_at_sign_out_or_a_new_password(hosted):
    member, browser = hosted.member("cookies"), hosted.client()
    https = {"Origin": hosted.url.replace("http", "https")}
    for headers in (https, {}):
        cookies = attempt(browser, " Cookies", PASSWORD, headers=headers).headers
        for cookie in cookies.get_list("set-cookie"):
            assert "; HttpOnly" in cookie
            assert "; SameSite=strict" in cookie
            assert ("; Secure" in cookie) == bool(headers)
    session = browser.cookies["tidenet_session"]
    problem_of(hosted.client(session).get("/me"), 401)  # it is no key
    problem_of(browser.delete("/session", headers={"Origin": "https://example.org"}), 403)
    unnamed = browser.build_request("DELETE", "/session")
    del unnamed.headers["Origin"]
    problem_of(browser.send(unnamed), 403)
    assert browser.delete("/session").status_code == 204
    problem_of(browser.get("/me", headers={"Cookie": f"tidenet_session={session}"}), 401)

    elsewhere = hosted.sign_in("cookies")
    for current, password in ((NEW, NEW), (PASSWORD, "hunter2")):
        refused = member.browser.put("/password", json={"current": current, "password": password})
        assert password not in problem_of(refused, 422)["detail"]
    member.browser.put("/password", json={"current": PASSWORD, "password": NEW}).raise_for_status()
    problem_of(elsewhere.get("/me"), 401)
    problem_of(attempt(elsewhere, "cookies", PASSWORD), 422)
    assert member.browser.get("/me").json() == member.api.get("/me").json()
    stored = b"".join(file.read_bytes() for file in hosted.data_dir.glob("tidenet.sqlite*"))
    secrets = (PASSWORD, NEW, member.token, member.link[-40:], *member.browser.cookies.values())
    assert not [secret for secret in secrets if secret.encode() in stored]


def test_guessing_is_throttled_but_keeps_no_known_browser_or_new_link_out(hosted):
    member, stranger = hosted.member("guessed"), hosted.client()
    unknown = problem_of(attempt(stranger, "nobody", "wrong"), 422)
    for _ in range(10):
        assert problem_of(attempt(stranger, "guessed", "wrong"), 422) == unknown
    throttled = attempt(stranger, "guessed", PASSWORD)
    problem_of(throttled, 429)
    assert 0 < int(throttled.headers["retry-after"]) <= 900
    assert attempt(member.browser, "guessed", PASSWORD).status_code == 204

    link = tidenet("password", "Guessed", "--data-dir", hosted.data_dir).output
    assert follow(stranger, link).status_code == 204
    assert stranger.get("/me").json() == {"name": "guessed", "role": "member"}
    problem_of(member.browser.get("/me"), 401)
    assert "admin" in tidenet("password", "x", "--data-dir", hosted.data_dir, code=1).output


def test_a_key_manages_no_account_and_can_be_revoked(hosted):
    key = hosted.browser.post("/keys", json={"name": "<b>x</b>"}).json()
    program = hosted.client(key.pop("secret"))
    assert hosted.browser.get("/keys").json()[0] == key
    for path in ("/keys", "/people"):
        problem_of(program.post(path, json={"name": "more"}), 403)
    assert hosted.browser.delete(f"/keys/{key['id']}").status_code == 204
    problem_of(program.get("/runs"), 401)


def test_an_admin_changes_others_only_and_names_are_unique(hosted):
    member = hosted.member("promoted")
    problem_of(hosted.browser.post("/people", json={"name": "Promoted"}), 422)
    hosted.browser.patch(f"/people/{member.id}", json={"role": "admin"}).raise_for_status()
    problem_of(member.browser.delete(f"/people/{member.id}"), 422)
    hosted.browser.patch(f"/people/{member.id}", json={"role": "member"}).raise_for_status()
    problem_of(member.browser.get("/people"), 403)


def test_serve_refuses_a_folder_with_accounts(hosted, tmp_path):
    database = f"sqlite:///{hosted.data_dir / 'tidenet.sqlite'}"
    refused = subprocess.run(
        [TIDENET, "serve", "--no-browser", "--port", "0", "--data-dir", tmp_path],
        env=environment(database_url=database),
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )
    assert (refused.returncode, "It has accounts" in refused.stderr) == (1, True)
