"""A real `tidenet serve` or `tidenet host`, and the calls that tests make to it."""

import os
import re
import shutil
import signal
import subprocess
import sysconfig
import tempfile
import time
from contextlib import contextmanager, suppress
from copy import copy
from pathlib import Path

import httpx
import psutil

TIDENET = shutil.which("tidenet", path=sysconfig.get_path("scripts"))
PATIENCE_SECONDS = 180  # a first run may have to compile
PASSWORD = "a long enough password"


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.03)
    return value


def environment(**settings):
    """This process's, with these as its only Tidenet settings."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("TIDENET_")}
    return kept | {f"TIDENET_{name.upper()}": str(value) for name, value in settings.items()}


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def descendant(parent, argument):
    """The live process under `parent` that has this argument, as soon as there is one."""

    def find():
        for process in psutil.Process(parent.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if argument in process.cmdline():
                    return process
        return None

    return wait_for(find, argument)


class Server:
    def __init__(self, data_dir, command=TIDENET, browser=False, **settings):
        self.data_dir, self.port = data_dir, 0
        self._command = [command, "serve", "--data-dir", data_dir]
        self._command += [] if browser else ["--no-browser"]
        self._settings = settings

    def __enter__(self):
        self._output = tempfile.NamedTemporaryFile(suffix=".log")
        self.process = subprocess.Popen(
            [*self._command, "--port", str(self.port)],
            cwd=self.data_dir.parent,
            env=environment(**self._settings),
            stdout=self._output,
            stderr=subprocess.STDOUT,
        )
        wait_for(lambda: "Ctrl-C" in self.log or self.process.poll() is not None, "the server")
        address = re.search(r"running at (http://[\d.]+:(\d+))", self.log)
        assert address, self.log
        self.url, self.port = address[1], int(address[2])
        self._connect()
        return self

    def _connect(self):
        self.link, self.token = re.search(r"http://\S+/\?token=(\S+)", self.log).group(0, 1)
        self.api = self.client(self.token)

    def client(self, token=None):
        """Without a token it acts as a browser does: it keeps cookies and names its origin."""
        return httpx.Client(
            base_url=f"{self.url}/api/v1",
            headers={"Authorization": f"Bearer {token}"} if token else {"Origin": self.url},
            timeout=PATIENCE_SECONDS,
            trust_env=False,
            verify=False,  # there is no TLS here, and loading the certificates is slow
        )

    def __exit__(self, *_):
        self.api.close()
        self.stop()
        print(self.log)
        self._output.close()

    @property
    def log(self):
        return Path(self._output.name).read_text()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE_SECONDS)

    @contextmanager
    def stopped(self):
        """Starts again afterwards, on the same port."""
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def descendant(self, argument):
        return descendant(self.process, argument)

    def upload(self, path, kind="datasets", **fields):
        answer = self.api.post(
            f"/{kind}", files={"file": (path.name, path.read_bytes())}, data=fields
        )
        assert answer.status_code == 201, answer.text
        return answer.json()["id"]

    def start(self, analysis, inputs, **parameters):
        body = {"analysis": analysis, "inputs": inputs, "parameters": parameters}
        answer = self.api.post("/runs", json=body)
        assert answer.status_code == 202, answer.text
        return answer.json()["id"]

    def run(self, run_id):
        return self.api.get(f"/runs/{run_id}").raise_for_status().json()

    def wait_until(self, run_id, status):
        wait_for(lambda: self.run(run_id)["status"] == status, f"the run to be {status}")

    def finish(self, run_id):
        wait_for(lambda: self.run(run_id)["finished_at"], "the run to end")
        return self.run(run_id)


class Host(Server):
    """With accounts. It acts as the first admin: `.browser` has a session, `.api` a key."""

    def __init__(self, data_dir, **settings):
        super().__init__(data_dir, **settings)
        self._command = [TIDENET, "host", "--data-dir", data_dir]

    def _connect(self):
        self._clients = []
        if first := re.search(r"first admin at (\S+)", self.log):
            self._join("admin", first[1])
        else:
            self.browser, self.api = self.sign_in("admin"), self.client(self.token)

    def __exit__(self, *_):
        for client in self._clients:
            client.close()
        super().__exit__()

    def client(self, token=None):
        self._clients.append(super().client(token))
        return self._clients[-1]

    def sign_in(self, name, password=PASSWORD):
        browser = self.client()
        browser.post("/session", json={"name": name, "password": password}).raise_for_status()
        return browser

    def member(self, name):
        """The same server, acting as a new member."""
        invited = self.browser.post("/people", json={"name": name}).raise_for_status().json()
        member = copy(self)
        member.id = invited["person"]["id"]
        member._join(name, invited["path"])
        return member

    def using(self, key):
        """The same server, acting as the owner of this API key."""
        holder = copy(self)
        holder.api = self.client(key)
        return holder

    def _join(self, name, link):
        self.link, self.browser = link, self.client()
        given = {"secret": link.partition("#")[2], "name": name, "password": PASSWORD}
        self.browser.post("/welcome", json=given).raise_for_status()
        self.token = self.browser.post("/keys", json={"name": "tests"}).json()["secret"]
        self.api = self.client(self.token)
