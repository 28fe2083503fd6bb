"""Uploading files and starting runs."""

import os
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from tidenet.client.connection import Connection
from tidenet.client.following import Progress, reporting
from tidenet.client.runs import RemoteRun
from tidenet.client.submission import Analysis, start
from tidenet.client.uploads import Kind, Upload, route, upload
from tidenet.errors import Refusal, examples
from tidenet.local.options import AnyPath, File, as_file, sort_options

if TYPE_CHECKING:
    from tidenet.local.output import Output

Input = AnyPath | File | Upload | RemoteRun


class Client:
    """A Tidenet server, whose `run` takes the place of `tidenet.run`.

    >>> lab = tidenet.Client("https://lab.example.org/tidenet")
    >>> lab.run("discover", "genes.csv", samples="sheet.csv", k=6).tables["edges"]

    The key is TIDENET_TOKEN unless it is given. While the server is busy or restarting, a call
    is tried again for `patience` seconds. What cannot be used raises a `Refusal`.
    """

    def __init__(self, url: str, key: str | None = None, *, patience: float = 300) -> None:
        key = os.environ.get("TIDENET_TOKEN", "") if key is None else key
        self._server = Connection(url, key, patience)

    def __repr__(self) -> str:
        return f"Client({self._server.url!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._server.close()

    def upload(
        self, file: AnyPath | File, /, kind: Kind = "dataset", **options: AnyPath | None
    ) -> Upload:
        """`options` are those of `File`. An equal upload that is already there is given instead."""
        return upload(self._server, kind, as_file(file, options))

    def uploads(self, kind: Kind = "dataset") -> Iterator[Upload]:
        """Newest first."""
        return (Upload.of(self._server, kind, one) for one in self._server.items(route(kind)))

    def runs(self) -> Iterator[RemoteRun]:
        """Newest first."""
        return (RemoteRun(self._server, one) for one in self._server.items("/runs"))

    def get_run(self, id: str) -> RemoteRun:
        if not id.isalnum():
            raise Refusal("id", f"{id!r:.80} is not the id of a run.", "Give a run's `id`.")
        return RemoteRun(self._server, self._server.call("GET", f"/runs/{id}"))

    def submit(self, analysis: str, first: Input, /, **options: Input | float | None) -> RemoteRun:
        """Start a run and return at once. The arguments are those of `run`."""
        chosen = self._analysis(analysis)
        inputs, parameters = sort_options(chosen.inputs, {chosen.inputs[0].name: first, **options})
        with start(self._server, chosen, inputs, parameters, lambda *_: None) as run:
            return run

    def run(
        self,
        analysis: str,
        first: Input,
        /,
        *,
        out: AnyPath | None = None,
        progress: Progress | None = None,
        **options: Input | float | None,
    ) -> RemoteRun:
        """Run an analysis and wait for it, as `tidenet.run` does. Ctrl-C cancels it.

        An input may also be an `Upload`, or a run on this server.
        """
        from tidenet.local.output import Output

        given = {self._analysis(analysis).inputs[0].name: first, **options}
        return self.run_into(None if out is None else Output(Path(out)), analysis, given, progress)

    def run_into(
        self,
        output: "Output | None",
        analysis: str,
        options: Mapping[str, Any],
        progress: Progress | None = None,
    ) -> RemoteRun:
        """`run` for the command, which has the first input among the options."""
        from tidenet.client.folder import LINK, fill

        chosen = self._analysis(analysis)
        inputs, parameters = sort_options(chosen.inputs, options)
        sources = [path for one in inputs.values() if isinstance(one, File) for path in one.paths]
        tables = [table.name for table in chosen.tables]
        staging = output.staging(tables, sources, [LINK]) if output else nullcontext()
        with reporting(progress) as report, staging as folder:
            with start(self._server, chosen, inputs, parameters, report) as run:
                run.wait(report)
            if folder:
                report(1.0, "Fetching the results")
                fill(folder, self._server, run.id, list(run.tables))
        return run

    @cached_property
    def _analyses(self) -> dict[str, Analysis]:
        listed = map(Analysis.model_validate, self._server.call("GET", "/analyses"))
        return {analysis.name: analysis for analysis in listed}

    def _analysis(self, name: str) -> Analysis:
        if name not in self._analyses:
            remedy = f"Choose among {examples(list(self._analyses), most=20)}."
            raise Refusal("analysis", f"There is no analysis {name!r:.80}.", remedy)
        return self._analyses[name]
