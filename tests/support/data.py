"""Files to upload and to run on."""

import numpy as np
import polars as pl
from openpyxl import Workbook


def write_time_course(path, variables, times=12, noise=0.15):
    """Variables g0, g1, ... in rows; variable i follows the curve i % 3."""
    time = np.linspace(0, 1, times)
    curves = np.array([np.sin(6 * time), np.cos(6 * time), 2 * time - 1])
    values = curves[np.arange(variables) % 3]
    values += np.random.default_rng(0).normal(0, noise, values.shape)
    columns = {f"{10 * index}min": column.round(4) for index, column in enumerate(values.T)}
    frame = pl.DataFrame({"gene": [f"g{index}" for index in range(variables)], **columns})
    frame.write_csv(path, separator="\t")
    return path


def write_workbook(path, **sheets):
    """Each sheet is given as its rows."""
    book = Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def write_counts(path, failed=None):
    """Raw counts of 400 genes at 6 times in triplicate. The first 12 rise or fall."""
    rng, times = np.random.default_rng(0), np.repeat(np.arange(6), 3)
    slopes = np.r_[np.linspace(0.5, 0.9, 6), np.linspace(-0.8, -0.5, 6), np.zeros(388)]
    counts = rng.poisson(rng.lognormal(6, 0.5, (400, 1)) * 2 ** np.outer(slopes, times - 2.5))
    columns = {f"{time}h_rep{at % 3 + 1}": counts[:, at] for at, time in enumerate(times)}
    if failed:
        columns[failed] = rng.poisson(2, 400)
    pl.DataFrame({"gene": [f"id{index}" for index in range(400)], **columns}).write_csv(path)
    return path
