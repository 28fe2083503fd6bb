"""A run on a server: following it, and taking its results."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Self

from tidenet.client.connection import Connection
from tidenet.client.following import Progress, State, follow, reporting
from tidenet.client.problems import Missing
from tidenet.errors import Refusal
from tidenet.local.options import AnyPath

if TYPE_CHECKING:
    import networkx as nx
    import polars as pl

    from tidenet.analyses.declaration import Summary


class RemoteRun:
    """Once it has succeeded it can be an input of the next run. Its results wait for that."""

    def __init__(self, server: Connection, answer: object) -> None:
        self._server = server
        self.state = State.model_validate(answer)
        self.id = self.state.id
        self._route = f"/runs/{self.id}"

    def __repr__(self) -> str:
        return f"RemoteRun(id={self.id!r}, analysis={self.state.analysis!r}, {self.state.status})"

    def refresh(self) -> State:
        self.state = State.model_validate(self._server.call("GET", self._route))
        return self.state

    def wait(self, progress: Progress | None = None) -> Self:
        """Until it has succeeded. If it fails or is cancelled, this raises a `Refusal`."""
        if not self.state.has_ended:
            with reporting(progress) as report:
                self.state = follow(self._server, self.id, report)
        if self.state.error:
            raise Refusal(**dict(self.state.error))
        if self.state.status == "cancelled":
            raise Refusal(f"run {self.id}", "It was cancelled.", "Start it again.")
        return self

    def cancel(self) -> None:
        """A run that has ended stays as it is."""
        self.state = State.model_validate(self._server.call("POST", f"{self._route}/cancel"))

    def delete(self) -> None:
        with suppress(Missing):
            self._server.call("DELETE", self._route)

    @property
    def summary(self) -> "Summary":
        from tidenet.analyses.declaration import Summary

        return Summary.model_validate(self.wait().state, from_attributes=True)

    @cached_property
    def tables(self) -> "Mapping[str, pl.DataFrame]":
        from tidenet.client.tables import Tables

        return Tables(self._server, self.id, [table.name for table in self.wait().state.tables])

    def network(self, *, confidence: float | None = None, series: str | None = None) -> "nx.Graph":
        """The network that it found, or the one that it was given with the results on its nodes."""
        import networkx as nx

        with TemporaryDirectory(prefix="tidenet-") as scratch:
            file = Path(scratch, "network.graphml")
            graph = nx.read_graphml(
                self.download(file.name, file, confidence=confidence, series=series)
            )
        return nx.relabel_nodes(graph, dict(graph.nodes(data="name")))

    def download(self, name: str, to: AnyPath, **query: str | float | None) -> Path:
        """Write a file such as `report.html`, `tables.xlsx` or `tables/edges.tsv` to a path."""
        target = Path(to, Path(name).name) if Path(to).is_dir() else Path(to)
        self.wait()
        self._server.download(f"{self._route}/{name}", target, **query)
        return target

    def save(self, out: AnyPath) -> Path:
        """Write the folder that a local run would, with the same care for what is there."""
        from tidenet.client.folder import LINK, fill
        from tidenet.local.output import Output

        output, tables = Output(Path(out)), list(self.tables)
        with output.staging(tables, [], [LINK]) as folder:
            fill(folder, self._server, self.id, tables)
        return output.folder
