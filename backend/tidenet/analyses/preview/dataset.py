"""The preview of a dataset."""

from dataclasses import replace
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from tidenet.analyses.arrangement import arrange, natural_order
from tidenet.analyses.preparation.recognition import recognise
from tidenet.analyses.preparation.transforms import transform
from tidenet.analyses.preview.samples import SamplePca, out_of_place, sample_pca, thin
from tidenet.analyses.preview.sheet import SampleRow, SeriesPreview, sample_rows, series_of
from tidenet.analyses.preview.values import Heatmap, ValuesPreview, even_subset, heatmap, histogram
from tidenet.tables.records import Dataset
from tidenet.tables.replicates import looks_like_replicates

MOST_VARIABLES = 5000  # that the pictures are made from


class DatasetPreview(BaseModel):
    variables: int
    samples: int
    times: list[float] | None = Field(description="Sorted and distinct; null if none are given.")
    time_unit: str | None
    missing: int = Field(description="The number of missing values.")
    orientation: Literal["rows", "columns", "long"] = Field(description="Where the variables are.")
    choices: dict[str, list[str]] = Field(description="What else a reading option could be.")
    aliases: int = Field(description="The number of variables that have another name.")
    series: list[SeriesPreview] = Field(description="Empty if no times are given.")
    sheet: list[SampleRow]
    values: ValuesPreview
    heatmap: Heatmap
    pca: SamplePca | None = Field(description="Null for under 3 or over 3,000 samples.")
    notes: list[str] = Field(description="What the reader decided or noticed.")
    looks_like_replicates: bool = Field(description="The series seem to repeat one trajectory.")


def preview_dataset(dataset: Dataset) -> DatasetPreview:
    sheet, table, recognised = dataset.samples, sample_rows(dataset), recognise(dataset)
    rows = natural_order(dataset.variables)[even_subset(len(dataset.variables), MOST_VARIABLES)]
    arranged = arrange(dataset.values[rows], sheet)
    prepared = transform(arranged.course, recognised.kind)
    is_absent = np.any([np.zeros(len(rows)), *prepared.set_aside.values()], axis=0)
    is_shown = ~is_absent | is_absent.all()
    course = replace(arranged.course, values=prepared.values[is_shown])
    variables = [dataset.variables[row] for row in rows[is_shown]]
    samples = [sheet.names[column] for column in arranged.columns]

    suspects = {} if sheet.times is None else out_of_place(course, samples)
    suspects |= thin(table, len(dataset.variables), recognised.kind == "counts")
    in_file_order = course.values[:, np.argsort(arranged.columns)]
    return DatasetPreview(
        variables=len(dataset.variables),
        samples=len(sheet.names),
        times=None if sheet.times is None else sorted(set(sheet.times)),
        time_unit=sheet.time_unit,
        missing=sum(row.missing or 0 for row in table),
        orientation=dataset.orientation,
        choices=dataset.choices,
        aliases=len(dataset.aliases),
        series=series_of(sheet),
        sheet=table,
        values=ValuesPreview(
            kind=recognised.kind,
            reason=recognised.reason,
            preparation=prepared.steps,
            histogram=histogram(
                arranged.course.values, prepared.is_transformed and recognised.kind != "log"
            ),
        ),
        heatmap=heatmap(course.values, variables, samples),
        pca=sample_pca(course, samples, suspects),
        notes=list(dataset.notes),
        looks_like_replicates=looks_like_replicates(
            replace(dataset, variables=tuple(variables), values=in_file_order)
        ),
    )
