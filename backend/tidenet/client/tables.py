"""A run's tables as data frames.

The cells come from the TSV, which is streamed and keeps infinities. Their types come from the
JSON of a row or two, so that nothing is guessed from how a name looks.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from tidenet.client.connection import Connection
from tidenet.tables.export import without_text_mark


class Tables(Mapping[str, pl.DataFrame]):
    """Each is fetched when it is first asked for."""

    def __init__(self, server: Connection, run: str, names: list[str]) -> None:
        self._server, self._run, self._names = server, run, names
        self._fetched: dict[str, pl.DataFrame] = {}

    def __getitem__(self, name: str) -> pl.DataFrame:
        if name not in self:
            raise KeyError(name)
        if name not in self._fetched:
            with TemporaryDirectory(prefix="tidenet-") as scratch:
                self._fetched[name] = fetch_table(self._server, self._run, name, Path(scratch))
        return self._fetched[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"Tables({self._names})"


def fetch_table(server: Connection, run: str, name: str, folder: Path) -> pl.DataFrame:
    """It also leaves NAME.tsv in the folder."""
    route, tsv = f"/runs/{run}/tables/{name}", folder / f"{name}.tsv"
    server.download(f"{route}.tsv", tsv)
    text = pl.read_csv(tsv, separator="\t", infer_schema=False, glob=False)
    text.columns = without_text_mark(pl.Series(text.columns)).to_list()
    examples: dict[str, object] = {}  # the JSON of a cell that is not empty, for each column
    for column in text:
        if (
            column.name not in examples
            and (row := column.is_not_null().arg_true().first()) is not None
        ):
            cells = server.call("GET", route, params={"offset": row, "limit": 1})["columns"]
            examples |= {one: cell for one, (cell,) in cells.items() if cell is not None}
            examples.setdefault(column.name, 0.0)  # JSON has null for an infinity
    return pl.DataFrame([_typed(column, examples.get(column.name)) for column in text])


def _typed(cells: pl.Series, example: object) -> pl.Series:
    match example:
        case str():
            return without_text_mark(cells)
        case bool():
            return cells == "true"
        case int():
            return cells.cast(pl.Int64)
        case float():
            return cells.cast(pl.Float64)
    return pl.Series(cells.name, [None] * len(cells), pl.Null)
