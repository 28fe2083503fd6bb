"""Calls to a server: the key, trying again, and errors as refusals."""

import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import httpx

from tidenet.client.problems import Unavailable, check
from tidenet.errors import Refusal

Answer = TypeVar("Answer")

# The answer to an upload comes only when the server has read the file.
TIMEOUT = httpx.Timeout(600, connect=10)
FIRST_PAUSE, LONGEST_PAUSE = 0.1, 5.0


class Connection:
    def __init__(self, url: str, key: str, patience: float) -> None:
        self.url = _address(url)
        if not re.fullmatch(r"[!-~]+", key := key.strip()):
            cause = "This is not a key." if key else "There is no key."
            remedy = "Set it to your API key, or to the token that `tidenet serve` printed."
            raise Refusal("TIDENET_TOKEN", cause, remedy)
        self.patience = patience
        self._has_answered = False
        self._http = httpx.Client(
            base_url=f"{self.url}/api/v1",
            headers={"Authorization": f"Bearer {key}"},
            timeout=TIMEOUT,
            follow_redirects=False,  # the key and the data go only where the user said
        )

    def close(self) -> None:
        self._http.close()

    @contextmanager
    def stream(self, method: str, path: str, **request: Any) -> Iterator[httpx.Response]:  # noqa: ANN401
        """One try. What another try might cure is raised as `Unavailable`."""
        try:
            with self._http.stream(method, path, **request) as response:
                self._has_answered = True
                check(response, self.url)
                yield response
        except httpx.RequestError as error:
            cause = f"The server does not answer ({str(error) or type(error).__name__})."
            # One that has never answered is more likely misspelt than restarting.
            kind = Unavailable if self._has_answered else Refusal
            raise kind(self.url, cause, "Check the address, and that it is running.") from None

    def once(self, method: str, path: str, **request: Any) -> Any:  # noqa: ANN401
        with self.stream(method, path, **request) as response:
            try:
                return response.json() if response.read() else None
            except ValueError:
                cause = "The answer is not from Tidenet."
                raise Refusal(self.url, cause, "Give the address of its page.") from None

    def call(self, method: str, path: str, **request: Any) -> Any:  # noqa: ANN401
        """The answer's JSON. The request must be safe to repeat."""
        return self.persist(lambda: self.once(method, path, **request))

    def persist(self, attempt: Callable[[], Answer]) -> Answer:
        """Try until it succeeds, is refused for good, or `patience` would be used up."""
        pause, deadline = FIRST_PAUSE, None
        while True:
            try:
                return attempt()
            except Unavailable as refusal:
                deadline = deadline or time.monotonic() + self.patience
                seconds = max(pause, refusal.retry_after)
                if time.monotonic() + seconds > deadline:
                    raise
            time.sleep(seconds)
            pause = min(2 * pause, LONGEST_PAUSE)

    def items(self, path: str) -> Iterator[Any]:
        """A whole list, newest first. Pages are fetched as they are needed."""
        window = {"limit": 500}
        while True:
            page = self.call("GET", path, params=window)
            yield from page["items"]
            if page["next"] is None:
                return
            window["before"] = page["next"]

    def download(self, path: str, target: Path, **query: str | float | None) -> None:
        """The target gets the whole file, or stays as it was."""
        partial = target.with_name(f".tidenet-{secrets.token_hex(8)}")
        given = {name: value for name, value in query.items() if value is not None}

        def attempt() -> None:
            with self.stream("GET", path, params=given) as response, partial.open("wb") as file:
                file.writelines(response.iter_bytes())

        try:
            self.persist(attempt)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _address(url: str) -> str:
    """A refusal does not quote it, as it may be a link with a token."""
    remedy = "Give it as in https://lab.example.org/tidenet, with the key in TIDENET_TOKEN."
    try:
        parsed = httpx.URL(url)
    except httpx.InvalidURL:
        parsed = httpx.URL()
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise Refusal("server", "This is not a web address.", remedy)
    if parsed.userinfo or parsed.query or parsed.fragment:
        raise Refusal("server", "The address holds more than a host and a path.", remedy)
    return str(parsed.copy_with(query=None, fragment=None)).rstrip("/")
