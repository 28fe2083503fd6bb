"""A sparse matrix times a narrow block of columns, which is all the work of a diffusion."""

from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from tidenet.methods.compiled import compiled

Block = NDArray[np.floating]  # nodes x columns, contiguous, with ROW_BYTES in each row
ROW_BYTES = 128


def block_width(dtype: type[np.floating]) -> int:
    return ROW_BYTES // np.dtype(dtype).itemsize


@intrinsic  # type: ignore[untyped-decorator]
def _mix_rows(_: Any, out: Any, rows: Any, shares: Any, block: Any) -> Any:  # noqa: ANN401
    """`out[:] = shares @ block[rows]`, with the sum held in vector registers.

    Written as a loop, Numba keeps the sum in memory, and is no faster than SciPy.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:  # noqa: ANN401
        target, indices, factors, source = (
            context.make_array(kind)(context, builder, array)
            for kind, array in zip(signature.args, arguments, strict=True)
        )
        size = block.dtype.bitwidth // 8
        row = ir.VectorType(context.get_value_type(block.dtype), ROW_BYTES // size)
        first_lane = ir.Constant(ir.VectorType(ir.IntType(32), row.count), None)
        all_rows = builder.bitcast(source.data, row.as_pointer())
        total = cgutils.alloca_once_value(builder, row(None))
        with cgutils.for_range(builder, indices.nitems) as loop:
            at = builder.load(builder.gep(indices.data, [loop.index]))
            share = builder.load(builder.gep(factors.data, [loop.index]))
            lanes = builder.insert_element(row(None), share, ir.IntType(32)(0))
            lanes = builder.shuffle_vector(lanes, lanes, first_lane)
            term = builder.fmul(lanes, builder.load(builder.gep(all_rows, [at]), align=size))
            builder.store(builder.fadd(builder.load(total), term), total)
        builder.store(builder.load(total), builder.bitcast(target.data, row.as_pointer()), size)

    return types.void(out, rows, shares, block), generate


@compiled
def product(
    starts: NDArray[np.int32], rows: NDArray[np.int32], shares: Block, block: Block, out: Block
) -> None:
    """The matrix is given as the three arrays of CSR."""
    for node in range(len(out)):
        first, last = starts[node], starts[node + 1]
        _mix_rows(out[node], rows[first:last], shares[first:last], block)
