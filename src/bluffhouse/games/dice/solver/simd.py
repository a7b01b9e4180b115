"""One float32 for each of a player's cups, as a single Numba value with `+`, `-`, `*` and `/`.

A player has 6, 21 or 56 cups. Over loops that short, compiled code spends longer on set-up than
on arithmetic. Here the width is part of the type, so a kernel is compiled for it, and LLVM fits
each operation to the processor's registers. Memory is reached through bare pointers: nothing
checks an index.
"""
# mypy: disable-error-code="no-untyped-call, untyped-decorator"

import operator
from collections.abc import Callable
from math import comb
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

ALIGN = 8  # every width is a multiple of this
_INDEX = ir.IntType(32)
# Callers pass values, where the definitions below take a context and then the values' types.
_intrinsic: Callable[[Any], Callable[..., Any]] = intrinsic


def padded(count: int) -> int:
    return -(-count // ALIGN) * ALIGN


class _Lanes(types.Type):
    def __init__(self, dice: int) -> None:
        self.dice = dice
        self.cups = comb(dice + 5, 5)
        self.width = padded(self.cups)
        super().__init__(name=f"Lanes({dice})")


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
    return _repeat(builder, context.cast(builder, value, kind, types.float32), width)


def _repeat(builder: Any, number: Any, width: int) -> Any:
    return _shuffle(
        builder, builder.insert_element(_vector(1)(None), number, _INDEX(0)), [0] * width
    )


def _operands(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    width = signature.return_type.width
    pairs = zip(args, signature.args, strict=True)
    return [_spread(context, builder, value, kind, width) for value, kind in pairs]


def _row(builder: Any, pointer: Any, index: Any, width: int) -> Any:
    place = builder.gep(pointer, [index], source_etype=ir.FloatType())
    return builder.bitcast(place, _vector(width).as_pointer())


def _load(builder: Any, pointer: Any, index: Any, width: int) -> Any:
    return builder.load(_row(builder, pointer, index, width), align=4, typ=_vector(width))


def _weigh(builder: Any, weights: list[Any], pointer: Any, index: Any, width: int) -> Any:
    """The sum of consecutive rows, each times its weight, added in pairs so that none waits."""
    terms = []
    for row, weight in enumerate(weights):
        at = builder.add(index, index.type(row * width))
        terms.append(
            builder.fmul(_repeat(builder, weight, width), _load(builder, pointer, at, width))
        )
    while len(terms) > 1:
        terms = [*terms[2:], builder.fadd(terms[0], terms[1])]
    return terms[0]


def _define(operation: Callable[..., Any], instruction: str) -> None:
    @type_callable(operation)
    def typing(_: Any) -> Any:
        return lambda left, right: left if isinstance(left, _Lanes) else None

    @lower_builtin(operation, _Lanes, types.Any)
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return getattr(builder, instruction)(*_operands(context, builder, signature, args))


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")


@_intrinsic
def lanes_for(_: Any, dice: Any) -> Any:
    """Zeros for a player with as many dice as the tuple has items."""
    kind = _Lanes(len(dice))
    return kind(dice), lambda *_: _vector(kind.width)(None)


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
def scratch(_: Any, like: Any) -> Any:
    """A pointer to 32 rows on the stack, which last until the calling function returns."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        rows = cgutils.alloca_once(builder, _vector(ALIGN), size=32 * like.width // ALIGN)
        return builder.bitcast(rows, ir.FloatType().as_pointer())

    return types.CPointer(types.float32)(like), emit


@_intrinsic
def load(_: Any, pointer: Any, index: Any, like: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _load(builder, args[0], args[1], like.width)

    return like(pointer, types.intp, like), emit


@_intrinsic
def store(_: Any, pointer: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _row(builder, args[0], args[1], value.width), align=4)
        return context.get_dummy_value()

    return types.none(pointer, types.intp, value), emit


@_intrinsic
def where_positive(_: Any, test: Any, yes: Any, no: Any) -> Any:
    """`yes` in the lanes where `test` is above zero, and `no` in the others."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes, *choices = _operands(context, builder, signature, args)
        return builder.select(builder.fcmp_ordered(">", lanes, lanes.type(None)), *choices)

    return test(test, yes, no), emit


@_intrinsic
def larger(_: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        both = _operands(context, builder, signature, args)
        return builder.select(builder.fcmp_ordered(">", *both), *both)

    return left(left, right), emit


@_intrinsic
def any_positive(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        above = builder.fcmp_ordered(">", args[0], args[0].type(None))
        bits = builder.bitcast(above, ir.IntType(value.width))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(value), emit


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


@_intrinsic
def tally(_: Any, reach: Any, members: Any, out: Any) -> Any:
    """Write to `out[face, count]` the reach of the cups that hold so many of that face.

    `members[cup, face, count]` is 1 for those cups. Each cup's row is padded.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        columns, start = padded(6 * (reach.dice + 1)), context.get_constant(types.intp, 0)
        weights = [builder.extract_element(args[0], _INDEX(cup)) for cup in range(reach.cups)]
        sums = _weigh(builder, weights, args[1], start, columns)
        builder.store(sums, _row(builder, args[2], start, columns), align=4)
        return context.get_dummy_value()

    return types.none(reach, members, out), emit


@_intrinsic
def expect(_: Any, tallied: Any, face: Any, table: Any, block: Any, theirs: Any, mine: Any) -> Any:
    """The sum, over their counts of a face, of `tallied[face, count] * table[block, count]`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        counts, number, single = theirs.dice + 1, args[1].type, ir.FloatType()
        first = builder.mul(args[1], number(counts))
        places = [builder.add(first, number(count)) for count in range(counts)]
        weights = [
            builder.load(builder.gep(args[0], [place], source_etype=single), typ=single)
            for place in places
        ]
        start = builder.mul(args[3], number(counts * mine.width))
        return _weigh(builder, weights, args[2], start, mine.width)

    return mine(tallied, types.intp, table, types.intp, theirs, mine), emit
