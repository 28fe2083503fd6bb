"""How large a file may be. A genome over 200 samples is 100 MB and 12 million cells."""

from tidenet.errors import Refusal

LIMITS = {"bytes": 2_000_000_000, "lines": 20_000_000, "columns": 500_000, "cells": 200_000_000}


def check_size(file_name: str, count: int, of: str) -> None:
    if count > LIMITS[of]:
        raise Refusal(
            file_name,
            f"The file has {count:,} {of}, and the limit is {LIMITS[of]:,}.",
            "Keep only the variables and samples that you need.",
        )
