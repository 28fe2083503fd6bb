"""Names for the array types that methods exchange, and the joining of records of them."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Record = TypeVar("Record")


def joined(pieces: list[Record], axis: int = 0) -> Record:
    """Dataclasses whose every field is an array, concatenated field by field."""
    fields = zip(*(vars(piece).values() for piece in pieces), strict=True)
    return type(pieces[0])(*(np.concatenate(arrays, axis) for arrays in fields))
