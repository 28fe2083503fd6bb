"""Files to upload and to run on."""

import numpy as np
import polars as pl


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
