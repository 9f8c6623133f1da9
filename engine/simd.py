"""Fixed-width vectors for compiled code.

numba keeps an array in memory, but a `Vector` is an LLVM value that lives in registers. LLVM
lowers it to whatever the processor has: AVX-512, AVX2, SSE or NEON. A vector of 64-bit words also
serves as one long bit board. An operator's right side may be a scalar.
"""

import operator
from collections.abc import Callable
from typing import Any

import numba
import numba.extending
import numpy as np
import numpy.typing as npt
from llvmlite import ir
from numba.core import cgutils

from engine.jit import inlined

# These parts of numba have no type annotations.
_types: Any = numba.types
_extending: Any = numba.extending
_declare: Any = cgutils.get_or_insert_function

_I32, _I64 = ir.IntType(32), ir.IntType(64)


def aligned_zeros(count: int, dtype: npt.DTypeLike) -> npt.NDArray[Any]:
    """An array that starts on a cache line, so that no vector straddles two."""
    size = count * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size].view(dtype)


class Vector(_types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, lanes: int) -> None:
        self.dtype, self.lanes = dtype, lanes
        super().__init__(f"Vector({dtype}x{lanes})")


@_extending.register_model(Vector)
class _VectorModel(_extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        element = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.lanes))


def _intrinsic(typer: Callable[..., Any]) -> Any:
    return _extending.intrinsic(prefer_literal=True)(typer)


def _shuffle(builder: Any, first: Any, second: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(_I32, len(lanes))(lanes))


def _broadcast(context: Any, builder: Any, value: Any, kind: Any, vector: Vector) -> Any:
    if isinstance(kind, Vector):
        return value
    scalar = context.cast(builder, value, kind, vector.dtype)
    first = builder.insert_element(context.get_value_type(vector)(None), scalar, _I32(0))
    return _shuffle(builder, first, first, [0] * vector.lanes)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    vector = arguments[0].type
    element = "f32" if vector.element == ir.FloatType() else str(vector.element)
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    function = _declare(builder.module, signature, f"llvm.{name}.v{vector.count}{element}")
    return builder.call(function, arguments)


def _fold(builder: Any, vector: Any, combine: Callable[[Any, Any], Any]) -> Any:
    while (half := vector.type.count // 2) > 0:
        low = _shuffle(builder, vector, vector, list(range(half)))
        high = _shuffle(builder, vector, vector, list(range(half, 2 * half)))
        vector = combine(low, high)
    return builder.extract_element(vector, _I32(0))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, vector: Vector) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    index = context.cast(builder, arguments[1], signature.args[1], _types.intp)
    return builder.bitcast(builder.gep(data, [index]), context.get_value_type(vector).as_pointer())


def _larger(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


def _smaller(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", left, right), left, right)


def maximum(left: Any, right: Any) -> Any:
    """The larger float in each lane."""
    raise TypeError("only compiled code has vectors")


def minimum(left: Any, right: Any) -> Any:
    """The smaller float in each lane."""
    raise TypeError("only compiled code has vectors")


def _define(function: Any, for_integers: Any, for_floats: Any) -> None:
    @_extending.type_callable(function)  # type: ignore[untyped-decorator]
    def _(context: Any) -> Any:
        return lambda left, right: left if isinstance(left, Vector) else None

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, other = signature.args
        right = _broadcast(context, builder, arguments[1], other, vector)
        emit = for_floats if vector.dtype == _types.float32 else for_integers
        return emit(builder, arguments[0], right)

    _extending.lower_builtin(function, Vector, Vector)(lower)
    _extending.lower_builtin(function, Vector, _types.Number)(lower)


for _functions, _for_integers, _for_floats in (
    ((operator.add, operator.iadd), ir.IRBuilder.add, ir.IRBuilder.fadd),
    ((operator.sub, operator.isub), ir.IRBuilder.sub, ir.IRBuilder.fsub),
    ((operator.mul, operator.imul), ir.IRBuilder.mul, ir.IRBuilder.fmul),
    ((operator.truediv,), None, ir.IRBuilder.fdiv),
    ((operator.and_, operator.iand), ir.IRBuilder.and_, None),
    ((operator.or_, operator.ior), ir.IRBuilder.or_, None),
    ((operator.xor, operator.ixor), ir.IRBuilder.xor, None),
    ((maximum,), None, _larger),
    ((minimum,), None, _smaller),
):
    for _function in _functions:
        _define(_function, _for_integers, _for_floats)


@_intrinsic
def load(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    """Read from a flat index. `lanes` is a constant, or a vector of the same width."""
    if not isinstance(lanes, Vector | _types.IntegerLiteral):
        return None
    vector = Vector(array.dtype, lanes.lanes if isinstance(lanes, Vector) else lanes.literal_value)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments, vector), align=2)

    return vector(array, index, lanes), emit


@_intrinsic
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, signature, arguments, vector)
        builder.store(arguments[2], address, align=2)

    return _types.void(array, index, vector), emit


@_intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to bring an element into the cache, without waiting for it."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, signature, arguments, Vector(_types.int8, 1))
        kind = ir.FunctionType(ir.VoidType(), [address.type, _I32, _I32, _I32])
        function = _declare(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, _I32(0), _I32(3), _I32(1)])

    return _types.void(array, index), emit


def _shifter(upwards: bool) -> Any:
    def shift(_: Any, board: Any, bits: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            words, lanes = arguments[0], board.lanes
            amount = _broadcast(context, builder, arguments[1], bits, board)
            if upwards:
                lower = _shuffle(builder, words, words.type(None), [lanes, *range(lanes - 1)])
                return _call(builder, "fshl", words.type, words, lower, amount)
            higher = _shuffle(builder, words, words.type(None), list(range(1, lanes + 1)))
            return _call(builder, "fshr", words.type, higher, words, amount)

        return board(board, bits), emit

    return _intrinsic(shift)


# A whole bit board, moved by fewer than 64 places towards its high or its low end.
shift_up, shift_down = _shifter(upwards=True), _shifter(upwards=False)


@_intrinsic
def any_bit(_: Any, board: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.icmp_unsigned("!=", _fold(builder, arguments[0], builder.or_), _I64(0))

    return _types.boolean(board), emit


@_intrinsic
def count_bits(_: Any, board: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _fold(builder, _call(builder, "ctpop", arguments[0].type, *arguments), builder.add)

    return _types.int64(board), emit


@_intrinsic
def lowest_bit(_: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    return _types.int64(_types.int64), emit


@inlined
def without(board: Any, removed: Any) -> Any:
    return board & (removed ^ -1)


@_intrinsic
def to_floats(_: Any, vector: Any) -> Any:
    floats = Vector(_types.float32, vector.lanes)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.sitofp(arguments[0], context.get_value_type(floats))

    return floats(vector), emit


@_intrinsic
def multiply_add(_: Any, vector: Any, factor: Any, addend: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        times = _broadcast(context, builder, arguments[1], factor, vector)
        return _call(builder, "fmuladd", times.type, arguments[0], times, arguments[2])

    return vector(vector, factor, addend), emit


@_intrinsic
def square_root(_: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _call(builder, "sqrt", arguments[0].type, arguments[0])

    return vector(vector), emit


@_intrinsic
def total(_: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _fold(builder, arguments[0], builder.fadd)

    return _types.float32(vector), emit


@_intrinsic
def largest(_: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _fold(builder, arguments[0], lambda low, high: _larger(builder, low, high))

    return _types.float32(vector), emit


@_intrinsic
def lanes_reaching(_: Any, vector: Any, limit: Any) -> Any:
    """A bit for each of up to 64 lanes that holds at least `limit`. Integers have no sign."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        limits = _broadcast(context, builder, arguments[1], limit, vector)
        compare = builder.fcmp_ordered if vector.dtype == _types.float32 else builder.icmp_unsigned
        reaching = compare(">=", arguments[0], limits)
        return builder.zext(builder.bitcast(reaching, ir.IntType(vector.lanes)), _I64)

    return _types.int64(vector, limit), emit
