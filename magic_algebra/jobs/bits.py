"""Bit and vector instructions for kernels. LLVM picks the best that the processor has.

Importing this module loads numba, so only kernel modules do.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

__all__ = ["LANES", "count_bits", "highest_bit", "lanes_apart", "lowest_bit"]

LANES = 32


def _lowest_bit(_context: Any, _word: Any) -> Any:
    """The place of the lowest set bit of a word; 64 for none."""
    return types.int64(types.int64), lambda _c, build, _s, args: build.cttz(args[0], ir.IntType(1)(0))


def _highest_bit(_context: Any, _word: Any) -> Any:
    """The place of the highest set bit of a word; -1 for none."""

    def emit(_context: Any, build: Any, _signature: Any, args: Any) -> Any:
        return build.sub(ir.IntType(64)(63), build.ctlz(args[0], ir.IntType(1)(0)))

    return types.int64(types.int64), emit


def _count_bits(_context: Any, _word: Any) -> Any:
    """The number of set bits in a word."""
    return types.int64(types.int64), lambda _c, build, _s, args: build.ctpop(args[0])


def _lanes_apart(_context: Any, array: Any, _start: Any, _mask: Any) -> Any:
    """Bit i says that the int32 ``array[start + i]`` shares no bit with the mask, for ``LANES`` entries."""

    def emit(context: Any, build: Any, _signature: Any, args: Any) -> Any:
        lane = ir.IntType(32)
        vector = ir.VectorType(lane, LANES)
        zeros = vector([0] * LANES)
        first = build.gep(context.make_array(array)(context, build, args[0]).data, [args[1]])
        loaded = build.load(build.bitcast(first, vector.as_pointer()), align=4)
        single = build.insert_element(zeros, build.trunc(args[2], lane), lane(0))
        shared = build.and_(loaded, build.shuffle_vector(single, zeros, zeros))
        hits = build.icmp_unsigned("==", shared, zeros)
        return build.zext(build.bitcast(hits, ir.IntType(LANES)), ir.IntType(64))

    return types.int64(array, types.int64, types.int64), emit


lowest_bit = intrinsic(_lowest_bit)
highest_bit = intrinsic(_highest_bit)
count_bits = intrinsic(_count_bits)
lanes_apart = intrinsic(_lanes_apart)
