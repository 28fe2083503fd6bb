"""How hot loops are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile with Numba, cached on disk and free of the GIL so that parts run side by side.

    Sums may be reordered for SIMD; NaN and infinity keep their meaning.
    """
    compile_ = numba.njit(
        cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract", "arcp", "nsz"}
    )
    return cast(Function, compile_(function))
