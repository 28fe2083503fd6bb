"""What the programs that count reads add to a plain table."""

from dataclasses import replace

import polars as pl

from tidenet.errors import Question, Refusal, examples
from tidenet.tables.formats.annotated import matrix_rows
from tidenet.tables.formats.contents import Contents
from tidenet.tables.rows import HEADER_SEARCH, Rows

_FEATURE_COUNTS = ["Geneid", "Chr", "Start", "End", "Strand", "Length"]
_SUMMARIES = (  # of HTSeq, before and after version 0.6, and of STAR
    r"^(__)?(no_feature|too_low_aQual|not_aligned|alignment_not_unique)$|^__ambiguous$"
    r"|^N_(unmapped|multimapping|noFeature|ambiguous)$"
)


def read_feature_counts(rows: Rows) -> Contents | None:
    """Without its first line, the table may have been normalised since, and is a plain one."""
    if len(rows) < 3 or not rows[0][0].startswith("# Program:featureCounts"):
        return None
    if rows[1][: len(_FEATURE_COUNTS)] != _FEATURE_COUNTS:
        return None
    notes = ["The file holds read counts from featureCounts."]
    # The places of exons are text wherever a gene has several, and would pass for names.
    grid = rows.between(1).grid(rows[1])
    table = matrix_rows(grid, [], notes, unwanted=range(1, len(_FEATURE_COUNTS)))
    return Contents(table, orientation="rows", kind="counts", notes=notes)


def read_metaphlan(rows: Rows) -> Contents | None:
    """Known by the row of a kingdom, in percent, above that of one of its phyla."""
    labels = rows.between(0, HEADER_SEARCH).column(0)
    kingdoms = labels.str.contains(r"^k__\w+$").arg_true()
    if not len(kingdoms) or not labels.str.contains(r"^k__\w+\|p__|^#mpa_v").any():
        return None
    header = next((rows[row] for row in range(kingdoms[0]) if rows[row][0] == "clade_name"), [])
    first = 2 if "tax" in "".join(header[1:2]) else 1
    shares = pl.Series(rows[kingdoms[0]][first:], dtype=pl.String).cast(pl.Float64, strict=False)
    # Version 2 has a row of 'Metaphlan2_Analysis' below the header.
    is_filler = (rows.column(0) == "#SampleID") & rows.column(1).str.contains("(?i)^metaphlan")
    return Contents(
        rows.take(~is_filler.to_numpy()),
        orientation="rows",
        kind="auto" if (shares > 100.1).any() else "proportions",
        notes=["The file is a MetaPhlAn table."],
    )


def read_mothur(rows: Rows, label: str | None) -> Contents | None:
    """A shared file has the samples once for each label, the distance at which OTUs were made."""
    header = rows[0]
    if len(rows) < 2 or len(header) < 4 or header[:2] != ["label", "Group"]:
        return None
    if not header[2].startswith("num"):
        return None
    of_row = rows.column(0)
    labels = of_row[1:].unique(maintain_order=True).to_list()
    if len(labels) > 1 and label not in labels:
        raise Refusal(
            rows.file_name,
            f"The file has a table for each of the labels {examples(labels)}.",
            "Choose one with the option 'sheet'.",
            Question("sheet", labels),
        )
    kept = rows.take(of_row.is_in(["label", label if len(labels) > 1 else labels[0]]).to_numpy())
    grid = kept.grid(["label", "sample", *header[2:]]).without([0, 2])
    return Contents(
        Rows.of_grid(grid),
        orientation="columns",
        sheets=labels,
        notes=[f"The file is a shared file of mothur: 'label' and '{header[2]}' are left out."],
    )


def without_summaries(contents: Contents) -> Contents:
    """Reads that were given to no gene would count as the largest genes."""
    rows = contents.rows
    for labels in (rows.column(0), rows.column(-1)):
        is_summary = labels.str.contains(_SUMMARIES)
        if (labels == "no_feature").any():
            is_summary |= labels == "ambiguous"
        if is_summary.any() and not is_summary.all():
            names = labels.filter(is_summary).unique(maintain_order=True).to_list()
            note = f"Reads that belong to no gene are left out: {examples(names)}."
            kept = rows.take(~is_summary.to_numpy())
            return replace(contents, rows=kept, notes=[*contents.notes, note])
    return contents
