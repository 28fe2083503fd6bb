"""How hot loops are compiled."""

import os
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])
_HERE = Path(__file__).parent


def compiled(function: Function) -> Function:
    """Compile with Numba, cached on disk and free of the GIL so that parts run side by side.

    Sums may be reordered for SIMD; NaN and infinity keep their meaning.
    """
    numba.config.CACHE_DIR = _cache_folder(Path(function.__code__.co_filename).parent)
    compile_ = numba.njit(
        cache=True,
        forceinline=True,
        nogil=True,
        error_model="numpy",
        fastmath={"reassoc", "contract", "arcp", "nsz"},
    )
    return cast(Function, compile_(function))


@cache
def _cache_folder(package: Path) -> str:
    """Named after the compiled sources: Numba would miss a change in a callee's file."""
    texts = [file.read_bytes() for file in sorted({*package.glob("*.py"), *_HERE.glob("*.py")})]
    digest = sha256(b"".join(text for text in texts if b"@compiled" in text)).hexdigest()
    return str(Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("tidenet"), digest[:16]))
