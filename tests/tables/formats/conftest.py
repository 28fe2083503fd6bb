from io import BytesIO

import h5py
import numpy as np
import pytest
from openpyxl import Workbook
from scipy import sparse


@pytest.fixture(scope="session")
def workbook():
    """Rows by the name of their sheet, as xlsx. `change` may edit the first sheet."""

    def write(sheets, change=lambda sheet: None):
        book, target = Workbook(), BytesIO()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        change(book.worksheets[0])
        book.save(target)
        return target.getvalue()

    return write


@pytest.fixture(scope="session")
def h5ad():
    """Samples by variables, laid out as anndata does. `change` may edit the file."""

    def write(values, samples, variables, form="dense", change=lambda file: None):
        target, values = BytesIO(), np.array(values)
        with h5py.File(target, "w") as file:
            if form == "dense":
                file["X"] = values
            else:
                matrix = getattr(sparse, form)(values)
                for part in ("data", "indices", "indptr"):
                    file[f"X/{part}"] = getattr(matrix, part)
                file["X"].attrs.update({"encoding-type": form, "shape": values.shape})
            file["obs/_index"], file["var/_index"] = list(samples), list(variables)
            change(file)
            for table in (file["obs"], file["var"]):
                columns = [name for name in table if name != "_index"]
                table.attrs.update({"_index": "_index", "column-order": columns})
        return target.getvalue()

    return write


@pytest.fixture(scope="session")
def listed():
    return lambda rows: [rows[row] for row in range(len(rows))]
