"""Tables as tab-separated text that is safe to open in a spreadsheet."""

from pathlib import Path
from typing import IO

import polars as pl
import polars.selectors as cs

# Text that already starts with the mark gets one more, so that reading can always take one off.
_FORMULA = r"'*\s*[=+\-@]"
_HARMLESS = r"^[+-](([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)?$"  # a number, or a bare sign


def write_tsv(frame: pl.DataFrame | pl.LazyFrame, target: Path | IO[bytes]) -> None:
    """Numbers at full precision, an empty cell for null and NaN, and text that stays text."""
    text = cs.string(include_categorical=True) | cs.enum()
    cells = [_with_text_mark(text.cast(pl.String)), cs.float().fill_nan(None)]
    names = pl.DataFrame({"name": frame.collect_schema().names()}, schema={"name": pl.String})
    titles = names.with_columns(title=_with_text_mark(pl.col("name")))
    frame.lazy().with_columns(cells).rename(dict(titles.rows())).sink_csv(target, separator="\t")


def without_text_mark(cells: pl.Series) -> pl.Series:
    return cells.str.replace(f"^'({_FORMULA})", "${1}")


def _with_text_mark(text: pl.Expr) -> pl.Expr:
    """An apostrophe before what a spreadsheet would run as a formula."""
    is_formula = text.str.contains(f"^{_FORMULA}") & ~text.str.contains(_HARMLESS)
    return pl.when(is_formula).then("'" + text).otherwise(text).name.keep()
