"""The real server, behind a proxy at a sub-path that goes wrong on cue."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tidenet.client import Client, Refusal

LOST, CUT = "the answer is lost", "the answer is cut short"


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        proxy, path = self.server, self.path.removeprefix("/lab/api/v1")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        proxy.seen.append(path)
        cue = f"{self.command} {path.rpartition('/')[2]}"
        fault = proxy.faults[cue].pop(0) if proxy.faults.get(cue) else None
        if isinstance(fault, int):
            self.send_response(fault)
            self.send_header("Retry-After", str(proxy.retry_after))
            self.send_header("Location", f"http://localhost:{proxy.server_port}/moved")
            self.end_headers()
            return
        headers = {name: value for name, value in self.headers.items() if name != "Host"}
        answer = proxy.api.request(self.command, path, content=body, headers=headers)
        if fault != LOST:
            self.send_response(answer.status_code)
            self.send_header("Content-Length", str(len(answer.content)))
            self.end_headers()
            end = answer.content.index(b"\n") + 9 if fault == CUT else None
            self.wfile.write(answer.content[:end])

    do_GET = do_POST = relay


@pytest.fixture
def proxy(server):
    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.api, proxy.seen, proxy.faults, proxy.retry_after = server.api, [], {}, 0
        proxy.url = f"http://127.0.0.1:{proxy.server_port}/lab/"
        Thread(target=proxy.serve_forever, args=[0.01]).start()
        yield proxy
        proxy.shutdown()


def test_a_run_is_made_once_and_fetched_whole_through_outages(server, proxy, genes):
    proxy.faults = {
        "POST datasets": [LOST],
        "POST runs": [LOST, 429],
        "GET events": [502, 500, CUT],
        "GET modules.tsv": [CUT],
    }
    with Client(proxy.url, server.token) as client:
        first = client.submit("modules", genes, k=3)
        second = client.submit("modules", genes, k=2)  # answered while it is still queued
        assert second.tables["modules"]["module"].value_counts().height == 2
        (upload,) = [one for one in client.uploads() if one.file_name == genes.name]
    assert not any(proxy.faults.values())
    runs = server.api.get("/runs", params={"subject": upload.id}).json()["items"]
    assert [one["id"] for one in runs] == [second.id, first.id]


@pytest.mark.parametrize(("status", "cause"), [(307, "redirects to"), (429, "Too Many Requests")])
def test_neither_a_redirect_nor_too_long_a_wait_is_followed(server, proxy, status, cause):
    proxy.faults, proxy.retry_after = {"GET abc": [status]}, 3600
    with Client(proxy.url, server.token) as client, pytest.raises(Refusal, match=cause):
        client.get_run("abc")
    assert proxy.seen == ["/runs/abc"]
