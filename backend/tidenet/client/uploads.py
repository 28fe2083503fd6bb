"""Files on a server. One that is already there is not sent again."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, Self, get_args

from tidenet.client.connection import Connection
from tidenet.client.problems import Missing
from tidenet.errors import Refusal, examples
from tidenet.local.options import COMPANION_OPTIONS, File, source
from tidenet.tables.reading import AUTOMATIC

Kind = Literal["dataset", "network", "set", "schedule", "total"]


@dataclass(frozen=True)
class Upload:
    """A file that the server has read. It can be an input of any number of runs."""

    _server: Connection = field(repr=False, compare=False)
    id: str
    kind: str
    file_name: str
    counts: dict[str, int] = field(compare=False)
    created_at: datetime = field(repr=False)

    @classmethod
    def of(cls, server: Connection, kind: str, answer: dict[str, Any]) -> Self:
        created_at = datetime.fromisoformat(answer["created_at"])
        return cls(server, answer["id"], kind, answer["file_name"], answer["counts"], created_at)

    def preview(self) -> dict[str, Any]:
        """How it was read, as `tidenet inspect --json` shows it."""
        return self._server.call("GET", f"{route(self.kind)}/{self.id}")

    def delete(self) -> None:
        """The runs on a dataset or network are deleted with it."""
        with suppress(Missing):
            self._server.call("DELETE", f"{route(self.kind)}/{self.id}")


def route(kind: str) -> str:
    if kind not in get_args(Kind):
        remedy = f"Choose among {examples(get_args(Kind))}."
        raise Refusal("kind", f"There is no kind {kind!r:.80}.", remedy)
    return f"/{kind}s"


def upload(server: Connection, kind: str, file: File) -> Upload:
    file.must_exist()
    for path in file.paths:
        if not path.is_file():
            raise Refusal(str(path), "This is not a plain file.", "Give a file.")
    parts = {"file": source(file.path), **file.companions}
    overrides = {name: str(value) for name, value in file.overrides.items()}
    alike = {
        "reading": AUTOMATIC.model_dump() | overrides,
        **{f"{role}_name": None for role in COMPANION_OPTIONS},
        **{f"{role}_name": part.name for role, part in parts.items()},
    }

    def is_copy(earlier: dict[str, Any]) -> bool:
        return all(earlier[name] == value for name, value in alike.items()) and all(
            _has_content(server, f"{route(kind)}/{earlier['id']}/{role}", part.path)
            for role, part in reversed(parts.items())  # the small ones first
        )

    def attempt() -> dict[str, Any]:
        # Each try looks again, as only the answer to the last one may have been lost.
        if copy := next(filter(is_copy, server.items(route(kind))), None):
            return copy
        with ExitStack() as opened:
            files = {
                role: (part.name, opened.enter_context(part.path.open("rb")))
                for role, part in parts.items()
            }
            return server.once("POST", route(kind), files=files, data=overrides)

    return Upload.of(server, kind, server.persist(attempt))


def _has_content(server: Connection, remote: str, local: Path) -> bool:
    """The download stops at the first difference."""
    with suppress(Missing), server.stream("GET", remote) as response, local.open("rb") as file:
        return all(file.read(len(one)) == one for one in response.iter_bytes()) and not file.read(1)
    return False
