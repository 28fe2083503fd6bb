"""Tables as tab-separated text."""

from pathlib import Path
from typing import IO

import polars as pl


def write_tsv(frame: pl.DataFrame, target: Path | IO[bytes]) -> None:
    frame.write_csv(target, separator="\t")
