"""The --out folder: it gets a whole run or stays as it was, and the user's files are left alone."""

import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from tidenet.analyses import run_folder
from tidenet.analyses.run_folder import RECORD, REPORT, RunRecord
from tidenet.errors import Refusal


def earlier_run(folder: Path) -> RunRecord | None:
    try:
        return run_folder.read_record(folder)
    except (FileNotFoundError, ValidationError):
        return None


def is_edges_of_a_run(path: Path) -> bool:
    """Unchanged and still in its run's folder, which knows how they were inferred."""
    if path.name != "edges.tsv" or (run := earlier_run(path.parent)) is None:
        return False
    is_unchanged = run.files.get(path.name) == run_folder.sha256(path)
    return is_unchanged and run_folder.table_path(path.parent, "edges").exists()


class Output:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.is_moving = False  # to stop now would leave a part of two runs
        nearest = next(one for one in (self.folder, *self.folder.parents) if one.is_dir())
        self._staged = nearest / f".tidenet-{secrets.token_hex(8)}"

    @contextmanager
    def staging(
        self, tables: Sequence[str], sources: Sequence[Path], others: Sequence[str] = ()
    ) -> Iterator[Path]:
        """A hidden folder to fill. Once that has succeeded, its files replace the earlier run's.

        It may get these `tables`, the record, the report, and files with the `others` names.
        """
        needed = [self.folder / name for name in (RECORD, REPORT, *others)]
        for table in tables:
            needed += [self.folder / f"{table}.tsv", run_folder.table_path(self.folder, table)]
        _replaceable(self.folder, needed, sources)  # refuse before the work, not after it
        self._staged.mkdir()
        try:
            yield self._staged
            self.is_moving = True
            for path in _replaceable(self.folder, needed, sources):
                path.unlink()
            _move(self._staged, self.folder)
        finally:
            self.discard()

    def discard(self) -> None:
        shutil.rmtree(self._staged, ignore_errors=True)


def _replaceable(out: Path, needed: Sequence[Path], sources: Sequence[Path]) -> list[Path]:
    """The files of an earlier run that are as it wrote them. Any other in the way is refused."""
    remedy = "Move it, or choose another --out."
    if out.is_file():
        raise Refusal(str(out), "This is a file, not a folder.", remedy)
    earlier = earlier_run(out)
    written = {out / name: digest for name, digest in earlier.files.items()} if earlier else {}
    ours = [path for path in written if path.is_file() and path.resolve().is_relative_to(out)]
    for path in ours:
        if run_folder.sha256(path) != written[path]:
            raise Refusal(str(path), "It was edited after the earlier run wrote it.", remedy)
    if earlier:
        ours.append(out / RECORD)
        for path in sources:
            if path.resolve() in (out, *ours):
                raise Refusal(str(path), "This input would be replaced by the results.", remedy)
    for path in needed:
        if path.exists() and path not in ours:
            raise Refusal(str(path), "It is not from an earlier run, and would be lost.", remedy)
    return ours


def _move(staged: Path, out: Path) -> None:
    if not out.exists():
        out.parent.mkdir(parents=True, exist_ok=True)
        staged.rename(out)
        return
    (out / run_folder.PARQUET).mkdir(exist_ok=True)
    for name in (*run_folder.read_record(staged).files, RECORD):
        (staged / name).rename(out / name)
