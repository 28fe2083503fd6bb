"""What the user can say about how a file is to be read."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Repeats = Literal["auto", "series", "replicates"]
DecimalMark = Literal["auto", "point", "comma"]
Values = Literal["auto", "counts", "abundances", "proportions", "ratios", "log", "other"]


class Reading(BaseModel):
    """Overrides of what the reader would decide by itself."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    orientation: Literal["auto", "rows", "columns", "long"] = Field(
        default="auto",
        description="Whether the variables are the file's rows or its columns, or the table is "
        "long, with one value in each row. For an adjacency matrix, where the sources are.",
    )
    sheet: str | None = Field(
        default=None, description="The sheet of a workbook, or the layer of an h5ad file."
    )
    names: str | None = Field(default=None, description="The column that names the variables.")
    measure: str | None = Field(
        default=None,
        description="The values to use where each sample has several: a column of a long table, "
        "or a part of the headers such as 'TPM'.",
    )
    rank: str | None = Field(
        default=None, description="The one rank to use from a table of nested clades, as 'genus'."
    )
    times: str | None = Field(
        default=None,
        description="Times for labels that are not times, as 'pre=0, late=6h, blank=skip'.",
    )
    repeats: Repeats = Field(
        default="auto",
        description="Whether repeated time courses are separate series or replicates of one.",
    )
    decimal: DecimalMark = Field(
        default="auto", description="The decimal mark, for numbers such as 1,234 that fit both."
    )
    values: Values = Field(
        default="auto",
        description="What the values are, which decides how they are prepared: raw read counts, "
        "abundances on a linear scale (TPM, intensities), proportions, or ratios to a reference. "
        "'other' values are used as they are, and so are 'log' values unless replicates show "
        "that they were not normalised.",
    )


AUTOMATIC = Reading()
