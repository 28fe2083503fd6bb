import asyncio
import re

import httpx
import pytest
from fastapi.responses import PlainTextResponse

from tests.support.problems import problem_of
from tidenet.api.guard import Guard
from tidenet.api.principal import SingleToken
from tidenet.settings import Settings


@pytest.fixture
def stranger(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


@pytest.mark.parametrize("authorization", [None, "Bearer wrong", "Bearer é", "Basic {token}"])
def test_every_call_needs_the_token(server, stranger, authorization):
    paths = stranger.get("/openapi.json").json()["paths"]
    calls = [(method, path) for path in paths for method in paths[path] if path != "/healthz"]
    assert len(calls) > 20
    header = authorization and authorization.format(token=server.token).encode()
    for method, path in calls:
        answer = stranger.request(
            method,
            re.sub(r"\{\w+\}", "x", path),
            params={"token": server.token},
            headers={"Authorization": header} if header else {},
        )
        problem_of(answer, 401)
        assert answer.headers["www-authenticate"] == "Bearer"


def test_a_single_token_has_no_accounts(server):
    assert server.api.get("/me").json() == {"name": None, "role": None}
    for path in ("/keys", "/people"):
        assert "no accounts" in problem_of(server.api.get(path), 404)["cause"]


def test_health_needs_no_token(stranger):
    assert stranger.get("/healthz").json() == {"status": "ok"}


@pytest.mark.parametrize("host", ["example.org", "127.0.0.1.example.org:8000", "localhost.:1"])
def test_other_host_names_are_refused(server, host):
    assert problem_of(server.api.get("/datasets", headers={"Host": host}), 400)["place"] == "Host"


def test_localhost_through_a_tunnel_is_accepted(server):
    headers = {"Host": "localhost:9999", "Origin": "http://localhost:9999"}
    assert server.api.get("/datasets", headers=headers).status_code == 200


@pytest.mark.parametrize("origin", ["https://example.org", "null", "http://127.0.0.1:1"])
def test_other_origins_are_refused(server, origin):
    answer = server.api.get("/datasets", headers={"Origin": origin})
    assert problem_of(answer, 403)["place"] == "Origin"


def test_a_huge_request_is_refused_with_or_without_a_stated_length(server):
    body, headers = b" " * 2_000_000, {"Content-Type": "application/json"}
    problem_of(server.api.post("/runs", content=body, headers=headers), 413)
    problem_of(server.api.post("/runs", content=iter([body]), headers=headers), 413)


@pytest.mark.parametrize("path", ["/", "/docs"])
def test_pages_load_nothing_from_elsewhere_and_hold_no_token(server, stranger, path):
    page = stranger.get(path)
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert server.token not in page.text
    assets = re.findall(r'(?:src|href)="([^"]+)"', page.text)
    assert assets
    for asset in assets:
        assert re.match(r"/\w", asset)
        assert stranger.get(asset).status_code == 200


def test_built_assets_are_kept_and_the_page_is_not(stranger):
    page = stranger.get("/")
    script = re.search(r'src="(/assets/[^"]+)"', page.text)[1]
    assert page.headers["cache-control"] == "no-cache"
    assert "immutable" in stranger.get(script).headers["cache-control"]
    assert stranger.get("/assets/gone.js").headers["cache-control"] == "no-cache"


@pytest.mark.parametrize(("host", "encoding"), [("127.0.0.1", None), ("lab.test", "gzip")])
def test_answers_are_compressed_only_for_other_machines(host, encoding):
    app = Guard(PlainTextResponse("a" * 5000), Settings(allowed_hosts={host}), SingleToken("t"))
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app))  # opens no socket
    answer = asyncio.run(client.get(f"http://{host}/"))
    assert (answer.headers.get("content-encoding"), answer.text) == (encoding, "a" * 5000)
