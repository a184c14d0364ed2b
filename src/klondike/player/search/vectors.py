"""A row of the network held in vector registers, for kernels only.

A vector holds 16-bit whole numbers or IEEE singles, so every processor gets the same bits.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types

WIDTH = 64

Vector = Any
_extending: Any = extending
_types: Any = types


class _VectorType(_types.Type):  # type: ignore[misc]
    pass


_FLOATS, _WHOLE = _VectorType("Floats"), _VectorType("Whole")
_LAYOUTS = {
    _FLOATS: ir.VectorType(ir.FloatType(), WIDTH),
    _WHOLE: ir.VectorType(ir.IntType(16), WIDTH),
}
_extending.register_model(_VectorType)(
    lambda manager, kind: _extending.models.PrimitiveModel(manager, kind, _LAYOUTS[kind])
)


def _address(target: Any, builder: Any, signature: Any, arguments: Any, kind: Any) -> Any:
    start = target.make_array(signature.args[0])(target, builder, arguments[0]).data
    return builder.gep(builder.bitcast(start, _LAYOUTS[kind].as_pointer()), [arguments[1]])


def _load(_context: Any, matrix: Any, _row: Any) -> Any:
    kind = _FLOATS if matrix.dtype == _types.float32 else _WHOLE

    def generate(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(target, builder, signature, arguments, kind), align=2)

    return kind(matrix, _types.int64), generate


def _store(_context: Any, matrix: Any, _row: Any, _floats: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(target, builder, signature, arguments, _FLOATS)
        builder.store(arguments[2], address, align=4)

    return _types.void(matrix, _types.int64, _FLOATS), generate


def _add(_context: Any, kind: Any, _right: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.fadd(*arguments) if kind == _FLOATS else builder.add(*arguments)

    return kind(kind, kind), generate


def _scale(_context: Any, kind: Any, _factor: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        layout, (vector, factor) = _LAYOUTS[_FLOATS], arguments
        first = builder.insert_element(layout(None), factor, ir.IntType(32)(0))
        repeated = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))
        return builder.fmul(vector if kind == _FLOATS else builder.sitofp(vector, layout), repeated)

    return _FLOATS(kind, _types.float32), generate


def _eighth(_context: Any, _whole: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ashr(arguments[0], _LAYOUTS[_WHOLE]([3] * WIDTH))

    return _WHOLE(_WHOLE), generate


def _where_positive(_context: Any, test: Any, kind: Any) -> Any:
    def generate(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        compare = builder.fcmp_ordered if test == _FLOATS else builder.icmp_signed
        positive = compare(">", arguments[0], _LAYOUTS[test](None))
        return builder.select(positive, arguments[1], _LAYOUTS[kind](None))

    return kind(test, kind), generate


load: Callable[[Any, int], Vector] = _extending.intrinsic(_load)
"""A row of a contiguous float32 or int16 matrix that is WIDTH wide."""

store: Callable[[Any, int, Vector], None] = _extending.intrinsic(_store)
add: Callable[[Vector, Vector], Vector] = _extending.intrinsic(_add)
eighth: Callable[[Vector], Vector] = _extending.intrinsic(_eighth)

scale: Callable[[Vector, float], Vector] = _extending.intrinsic(_scale)
"""Gives floats, from either kind."""

where_positive: Callable[[Vector, Vector], Vector] = _extending.intrinsic(_where_positive)
"""The second argument where the first is above zero, and zero elsewhere."""
