"""How large a file may be. A genome over 200 samples is 100 MB and 12 million cells."""

from tidenet.errors import Refusal

LIMITS = {
    "bytes": 2_000_000_000,
    "lines": 20_000_000,
    "columns": 500_000,
    "cells": 200_000_000,
    "nodes or edges": 2_000_000,  # of GraphML
}
KEEP_LESS = "Keep only the variables and samples that you need."
DELETE_STRAY_CELLS = "Delete any cells far from the table, or save the sheet as CSV."
_GROWTH = 100  # tables pack about 4 to 1, and bombs 1,000 to 1


def check_size(file_name: str, count: int, of: str) -> None:
    if count > LIMITS[of]:
        raise Refusal(
            file_name, f"The file has {count:,} {of}, and the limit is {LIMITS[of]:,}.", KEEP_LESS
        )


def check_shape(file_name: str, height: int, width: int) -> None:
    check_size(file_name, height * width, "cells")
    check_size(file_name, height, "lines")
    check_size(file_name, width, "columns")


def check_unpacked(file_name: str, packed: int, unpacked: int) -> None:
    most = min(max(100_000_000, _GROWTH * packed), LIMITS["bytes"])
    if unpacked > most:
        reach, remedy = "data that is packed so tightly", "Save the table as plain CSV or TSV."
        if most == LIMITS["bytes"]:
            reach, remedy = "any file", KEEP_LESS
        raise Refusal(
            file_name,
            f"The file unpacks to more than {most:,} bytes, the limit for {reach}.",
            remedy,
        )


def decoding_bytes(file_size: int) -> int:
    """The memory in which a workbook, Parquet or h5ad file must be decoded."""
    return min(1_000_000_000 + _GROWTH * file_size, 8_000_000_000)


def decoding_seconds(file_size: int) -> int:
    return min(30 + file_size // 500_000, 600)
