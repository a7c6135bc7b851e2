"""Bit and vector instructions for kernels. LLVM picks the best that the processor has.

Importing this module loads numba, so only kernel modules do.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from llvmlite import ir
from numba import types
from numba.core.base import BaseContext
from numba.core.typing import Context, Signature
from numba.extending import intrinsic

__all__ = ["LANES", "count_bits", "highest_bit", "lanes_apart", "lowest_bit"]

LANES = 32

# An intrinsic is given the types of its arguments. It returns its signature, and a function that emits its code.
Values: TypeAlias = Sequence[ir.Value]
Intrinsic: TypeAlias = tuple[Signature, Callable[[BaseContext, ir.IRBuilder, Signature, Values], ir.Value]]

_DEFINED_AT_ZERO = ir.IntType(1)(0)


def _on_a_word(instruction: Callable[[ir.IRBuilder, ir.Value], ir.Value]) -> Intrinsic:
    def emit(_context: BaseContext, build: ir.IRBuilder, _signature: Signature, args: Values) -> ir.Value:
        return instruction(build, args[0])

    return types.int64(types.int64), emit


def _lowest_bit(_context: Context, _word: types.Type) -> Intrinsic:
    """The place of the lowest set bit of a word; 64 for none."""
    return _on_a_word(lambda build, word: build.cttz(word, _DEFINED_AT_ZERO))


def _highest_bit(_context: Context, _word: types.Type) -> Intrinsic:
    """The place of the highest set bit of a word; -1 for none."""
    return _on_a_word(lambda build, word: build.sub(ir.IntType(64)(63), build.ctlz(word, _DEFINED_AT_ZERO)))


def _count_bits(_context: Context, _word: types.Type) -> Intrinsic:
    """The number of set bits in a word."""
    return _on_a_word(lambda build, word: build.ctpop(word))


def _lanes_apart(_context: Context, array: types.Array, _start: types.Type, _mask: types.Type) -> Intrinsic:
    """Bit i says that the int32 ``array[start + i]`` shares no bit with the mask, for ``LANES`` entries."""

    def emit(context: BaseContext, build: ir.IRBuilder, _signature: Signature, args: Values) -> ir.Value:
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
