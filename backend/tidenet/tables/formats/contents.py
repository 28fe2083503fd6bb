"""What a file holds, whatever its format."""

from dataclasses import dataclass, field
from typing import Literal

from tidenet.tables.reading import Values
from tidenet.tables.rows import Rows


@dataclass(frozen=True)
class Contents:
    rows: Rows
    # A sample sheet that the file carries: a header that starts with 'sample', then a row each.
    samples: Rows | None = None
    # These two are set only where the format settles them.
    orientation: Literal["auto", "rows", "columns"] = "auto"
    kind: Values = "auto"
    sheets: list[str] = field(default_factory=list)  # that could be chosen, if several
    notes: list[str] = field(default_factory=list)
