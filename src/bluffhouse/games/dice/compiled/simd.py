"""One float32 for each of a player's cups, as a single Numba value with `+`, `-`, `*` and `/`.

A player has from 6 to 252 cups. Over loops that short, compiled code spends longer on set-up than
on arithmetic. Here the width is part of the type, so a kernel is compiled for it, and LLVM fits
each operation to the processor's registers. Memory is reached through bare pointers: nothing
checks an index.
"""
# mypy: disable-error-code="no-untyped-call, untyped-decorator"

import operator
from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from bluffhouse.games.dice.compiled.records import CHUNK

ALIGN = 8  # every width is a multiple of this
LINE = 16  # the float32s in a cache line
_INDEX = ir.IntType(32)
# Callers pass values, where the definitions below take a context and then the values' types.
_intrinsic: Callable[[Any], Callable[..., Any]] = intrinsic


def padded(count: int) -> int:
    return -(-count // ALIGN) * ALIGN


def aligned(shape: tuple[int, ...]) -> NDArray[np.float32]:
    """Zeros that start on a cache line."""
    cells = np.zeros(prod(shape) + LINE, np.float32)
    return cells[-cells.ctypes.data % 64 // 4 :][: prod(shape)].reshape(shape)


class _Lanes(types.Type):
    def __init__(self, count: int) -> None:
        self.width = padded(count)
        super().__init__(name=f"Lanes({self.width})")


def _vector(width: int) -> Any:
    return ir.VectorType(ir.FloatType(), width)


@register_model(_Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _vector(kind.width))


def _shuffle(builder: Any, value: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(value, value, ir.VectorType(_INDEX, len(order))(order))


def _spread(context: Any, builder: Any, value: Any, kind: Any, width: int) -> Any:
    """Lanes as they are, and a number in every lane."""
    if isinstance(kind, _Lanes):
        return value
    number = context.cast(builder, value, kind, types.float32)
    single = builder.insert_element(_vector(1)(None), number, _INDEX(0))
    return _shuffle(builder, single, [0] * width)


def _operands(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    width = signature.return_type.width
    pairs = zip(args, signature.args, strict=True)
    return [_spread(context, builder, value, kind, width) for value, kind in pairs]


def _row(builder: Any, pointer: Any, index: Any, width: int) -> Any:
    place = builder.gep(pointer, [index], source_etype=ir.FloatType())
    return builder.bitcast(place, _vector(width).as_pointer())


def _define(operation: Callable[..., Any], instruction: str) -> None:
    @type_callable(operation)
    def typing(_: Any) -> Any:
        return lambda left, right: left if isinstance(left, _Lanes) else None

    @lower_builtin(operation, _Lanes, types.Any)
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        operands = _operands(context, builder, signature, args)
        return getattr(builder, instruction)(*operands, flags=["contract"])  # may fuse * and +


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")


@_intrinsic
def zeros(_: Any, like: Any) -> Any:
    return like(like), lambda *_: _vector(like.width)(None)


@_intrinsic
def width(_: Any, like: Any) -> Any:
    return types.intp(like), lambda context, *_: context.get_constant(types.intp, like.width)


@_intrinsic
def address(_: Any, array: Any) -> Any:
    """A pointer to a contiguous array, which the caller must keep alive."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return context.make_array(array)(context, builder, args[0]).data

    return types.CPointer(array.dtype)(array), emit


@_intrinsic
def load(_: Any, pointer: Any, index: Any, like: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row = _row(builder, args[0], args[1], like.width)
        return builder.load(row, align=4, typ=_vector(like.width))

    return like(pointer, types.intp, like), emit


@_intrinsic
def store(_: Any, pointer: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _row(builder, args[0], args[1], value.width), align=4)
        return context.get_dummy_value()

    return types.none(pointer, types.intp, value), emit


def _item(context: Any, builder: Any, signature: Any, args: Any, width: int) -> Any:
    kind, places = signature.args[0], cgutils.unpack_tuple(builder, args[1])
    index = [
        context.cast(builder, place, its_kind, types.intp)
        for place, its_kind in zip(places, signature.args[1], strict=True)
    ]
    array = context.make_array(kind)(context, builder, args[0])
    item = cgutils.get_item_pointer(context, builder, kind, array, index)
    return builder.bitcast(item, _vector(width).as_pointer())


@_intrinsic
def chunk(_: Any, array: Any, index: Any) -> Any:
    """CHUNK items of an array from an index on, for code that serves every number of cups."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        item = _item(context, builder, signature, args, CHUNK)
        return builder.load(item, align=4, typ=_vector(CHUNK))

    return _Lanes(CHUNK)(array, index), emit


@_intrinsic
def put(_: Any, array: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _item(context, builder, signature, args, value.width), align=4)
        return context.get_dummy_value()

    return types.none(array, index, value), emit


def _filling(width: int) -> Callable[..., Any]:
    """A function that puts a number in each of so many lanes."""

    def fill(_: Any, number: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return _spread(context, builder, args[0], number, width)

        return _Lanes(width)(number), emit

    return _intrinsic(fill)


filled, line_of = _filling(CHUNK), _filling(LINE)


@_intrinsic
def where_positive(_: Any, test: Any, yes: Any, no: Any) -> Any:
    """`yes` in the lanes where `test` is above zero, and `no` in the others."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes, *choices = _operands(context, builder, signature, args)
        return builder.select(builder.fcmp_ordered(">", lanes, lanes.type(None)), *choices)

    return test(test, yes, no), emit


def _left_if(comparison: str) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        both = _operands(context, builder, signature, args)
        return builder.select(builder.fcmp_ordered(comparison, *both), *both)

    return emit


@_intrinsic
def larger(_: Any, left: Any, right: Any) -> Any:
    return left(left, right), _left_if(">")


@_intrinsic
def smaller(_: Any, left: Any, right: Any) -> Any:
    return left(left, right), _left_if("<")


@_intrinsic
def total(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums = _shuffle(builder, args[0], list(range(ALIGN)))
        for start in range(ALIGN, value.width, ALIGN):
            sums = builder.fadd(sums, _shuffle(builder, args[0], list(range(start, start + ALIGN))))
        for step in (4, 2, 1):
            swapped = _shuffle(builder, sums, [lane ^ step for lane in range(ALIGN)])
            sums = builder.fadd(sums, swapped)
        return builder.extract_element(sums, _INDEX(0))

    return types.float32(value), emit


def _picked(builder: Any, items: Any, places: Any) -> Any:
    """With AVX-512, LLVM turns this into one permutation for each register."""
    picked = _vector(places.type.count)(None)
    for lane in map(_INDEX, range(places.type.count)):
        item = builder.extract_element(items, builder.extract_element(places, lane))
        picked = builder.insert_element(picked, item, lane)
    return picked


@_intrinsic
def look_up(_: Any, table: Any, pointer: Any, index: Any) -> Any:
    """The lanes of `table` that a row of int32 names."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row, place = ir.VectorType(_INDEX, table.width), builder.gep(args[1], [args[2]])
        names = builder.load(builder.bitcast(place, row.as_pointer()), align=4, typ=row)
        return _picked(builder, args[0], names)

    return table(table, pointer, types.intp), emit


def lookup_in(length: int) -> Callable[..., Any]:
    """A function that picks a chunk from so many items of an array, by a chunk of int32 indices."""

    def lookup(_: Any, table: Any, start: Any, indices: Any, at: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            def loaded(first: int, kind: Any) -> Any:
                arguments = signature.replace(args=signature.args[first:])
                item = _item(context, builder, arguments, args[first:], 1)
                return builder.load(builder.bitcast(item, kind.as_pointer()), align=4, typ=kind)

            order = [*range(length), *[0] * (LINE - length)]
            items = _shuffle(builder, loaded(0, _vector(length)), order)
            return _picked(builder, items, loaded(2, ir.VectorType(_INDEX, CHUNK)))

        return _Lanes(CHUNK)(table, start, indices, at), emit

    return _intrinsic(lookup)


@_intrinsic
def positive_bits(_: Any, value: Any) -> Any:
    """An integer with a bit for each lane that is above zero, the first lane's lowest."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        above = builder.fcmp_ordered(">", args[0], args[0].type(None))
        return builder.zext(builder.bitcast(above, ir.IntType(value.width)), ir.IntType(64))

    return types.int64(value), emit


@_intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set, in an integer other than 0."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.true_bit)

    return types.int64(types.int64), emit
