"""AnnData's h5ad: a matrix of observations by variables, with a table about each."""

from io import BytesIO
from typing import TypeAlias

import h5py
import numpy as np
import polars as pl
from numpy.typing import NDArray

from tidenet.errors import Refusal, examples
from tidenet.tables.formats.annotated import matrix_rows, sample_rows
from tidenet.tables.formats.contents import Contents
from tidenet.tables.formats.frames import grid_of_columns
from tidenet.tables.formats.sheets import chosen_sheet
from tidenet.tables.limits import check_shape, check_size

Element: TypeAlias = h5py.Group | h5py.Dataset


def read_h5ad(file_name: str, data: bytes, sheet: str | None) -> Contents:
    with h5py.File(BytesIO(data), "r") as file:
        _check_self_contained(file_name, file)
        paths = {"X": "X", **{name: f"layers/{name}" for name in file.get("layers", ())}}
        paths = {name: path for name, path in {**paths, "raw.X": "raw/X"}.items() if path in file}
        if not paths or not all(isinstance(file.get(part), h5py.Group) for part in ("obs", "var")):
            raise Refusal(
                file_name,
                "The file is HDF5, but not an h5ad file with a matrix, from anndata 0.7 or later.",
                "Save the table as CSV or TSV. For BIOM, use 'biom convert --to-tsv'.",
            )
        layer = chosen_sheet(
            file_name, list(paths), sheet or ("X" if "X" in paths else None), "layer"
        )
        values = _matrix(file_name, file[paths[layer]])
        names, described = _table(file_name, file["obs"])
        ids, annotations = _table(file_name, file["raw/var" if layer == "raw.X" else "var"])
    if values.shape != (len(names), len(ids)) or not values.size:
        raise Refusal(
            file_name,
            f"The matrix has {values.shape[0]:,} by {values.shape[1]:,} values, "
            f"for {len(names):,} observations and {len(ids):,} variables.",
            "Save the file again with anndata.",
        )
    notes = [
        f"The file is in h5ad format. Its observations are the samples, and '{layer}' is read."
    ]
    if others := [name for name in paths if name != layer]:
        notes.append(f"The option 'sheet' can choose {examples(others)} instead.")
    samples = names.to_list()
    if samples == [str(number) for number in range(len(samples))]:
        samples = [f"S{number + 1}" for number in range(len(samples))]  # row numbers are no times
    columns = [ids, *annotations.values(), *map(pl.Series, values)]
    grid = grid_of_columns(file_name, ["id", *annotations, *samples], columns)
    return Contents(
        matrix_rows(grid, range(1, grid.width - len(samples)), notes),
        sample_rows(file_name, samples, {name: one.to_list() for name, one in described.items()}),
        "rows",
        sheets=list(paths) if others else [],
        notes=notes,
    )


def _check_self_contained(file_name: str, file: h5py.File) -> None:
    """HDF5 can take its data from any file of this machine. No link is followed to find out."""

    def outside(name: str, link: object) -> str | None:
        if not isinstance(link, h5py.HardLink):
            return name
        item = file[name]
        return (
            name if isinstance(item, h5py.Dataset) and (item.external or item.is_virtual) else None
        )

    if name := file.visititems_links(outside):
        raise Refusal(
            file_name,
            f"'{name[:60]}' is a link to data elsewhere, and links are not followed.",
            "Save the file again with anndata, with all data inside it.",
        )


def _array(file_name: str, dataset: h5py.Dataset) -> NDArray[np.generic]:
    check_size(file_name, dataset.size, "cells")
    return dataset.asstr()[()] if h5py.check_string_dtype(dataset.dtype) else dataset[()]


def _matrix(file_name: str, element: Element) -> NDArray[np.generic]:
    is_dense = isinstance(element, h5py.Dataset)
    samples, variables = map(int, element.shape if is_dense else element.attrs["shape"])
    check_shape(file_name, variables, samples)
    if is_dense:
        return _array(file_name, element)
    from scipy import sparse  # slow to import

    kind = {"csr_matrix": sparse.csr_array, "csc_matrix": sparse.csc_array}
    parts = tuple(_array(file_name, element[part]) for part in ("data", "indices", "indptr"))
    matrix = kind[element.attrs["encoding-type"]](parts, shape=(samples, variables))
    matrix.check_format()  # an index out of range would write outside the array
    return matrix.toarray()


def _table(file_name: str, group: h5py.Group) -> tuple[pl.Series, dict[str, pl.Series]]:
    """The names of the rows, and the columns, as text."""
    columns = {name: _column(file_name, group[name]) for name in group.attrs["column-order"]}
    return _column(file_name, group[group.attrs["_index"]]), columns


def _column(file_name: str, element: Element) -> pl.Series:
    if isinstance(element, h5py.Dataset):
        check_size(file_name, element.size, "lines")
        values = _array(file_name, element)
        if "categories" in element.attrs:  # as anndata 0.7 wrote them
            return _labels(file_name, element.file[element.attrs["categories"]], values)
        cells = pl.Series(values.tolist() if values.dtype == object else values)
        return (
            (cells.fill_nan(None) if cells.dtype.is_float() else cells)
            .cast(pl.String)
            .fill_null("")
        )
    if "codes" in element:
        return _labels(file_name, element["categories"], _array(file_name, element["codes"]))
    is_missing = pl.Series(_array(file_name, element["mask"]))
    return _column(file_name, element["values"]).set(is_missing, "")


def _labels(file_name: str, categories: Element, codes: NDArray[np.generic]) -> pl.Series:
    """The code -1 stands for a missing value, and so picks the blank at the end."""
    labels = pl.concat([_column(file_name, categories), pl.Series([""])])
    return labels.gather(codes.astype(np.int64))
