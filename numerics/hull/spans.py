"""Bare views of contiguous arrays, for compiled helpers.

numba's arrays carry seven words or more, count references and wrap negative indices. Across the solver that tripled
the time to compile. A span is a pointer and a length, and supports `len`, `span[i]`, `span[i, j]` and `span[i:]`, with
the meaning that they have for an array, so the same helpers run on arrays in the interpreter.
"""

import operator
from typing import Any

from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

_NAMED_TUPLE: Any = types.BaseNamedTuple


class _Span(types.Type):
    def __init__(self, dtype: Any, ndim: int) -> None:
        self.dtype, self.ndim = dtype, ndim
        super().__init__(name=f"Span{ndim}({dtype})")


@register_model(_Span)
class _SpanModel(models.StructModel):
    def __init__(self, manager: Any, span: Any) -> None:
        sizes = [("length", types.intp), ("stride", types.intp)][: span.ndim]
        super().__init__(manager, span, [("data", types.CPointer(span.dtype)), *sizes])


def borrow(owner: Any) -> Any:
    """An array, or a named tuple with arrays, as spans. Compiled code must `keep` the owner until it is done."""
    return owner


def keep(owners: Any) -> None:
    """Mark arrays as still in use, since numba frees each after its last mention."""


def _borrowed_type(owner: Any) -> Any:
    if isinstance(owner, types.Array) and owner.layout == "C":
        return _Span(owner.dtype, owner.ndim)
    if isinstance(owner, _NAMED_TUPLE):
        return types.NamedTuple([_borrowed_type(field) for field in owner.types], owner.instance_class)
    return owner


def _borrowed_value(context: Any, builder: Any, owner: Any, value: Any) -> Any:
    if isinstance(owner, types.Array):
        array = context.make_array(owner)(context, builder, value)
        parts = [array.data, *(builder.extract_value(array.shape, axis) for axis in range(owner.ndim))]
    elif isinstance(owner, _NAMED_TUPLE):
        parts = [_borrowed_value(context, builder, t, builder.extract_value(value, i)) for i, t in enumerate(owner)]
    else:
        return value
    return context.make_tuple(builder, _borrowed_type(owner), parts)


type_callable(borrow)(lambda context: lambda owner: _borrowed_type(owner))
type_callable(keep)(lambda context: lambda owners: types.none)
lower_builtin(borrow, types.Any)(lambda context, builder, call, v: _borrowed_value(context, builder, *call.args, *v))
lower_builtin(keep, types.Any)(lambda context, builder, call, values: context.get_dummy_value())
type_callable(len)(lambda context: lambda span: types.intp if isinstance(span, _Span) else None)
lower_builtin(len, _Span)(lambda context, builder, call, values: builder.extract_value(values[0], 1))


def _indexed(span: Any, index: Any) -> tuple[Any, Any]:
    """The type that an index is converted to, and the type of the result."""
    if isinstance(index, types.SliceType):
        return index, span
    if isinstance(index, types.BaseTuple):
        return types.UniTuple(types.intp, 2), span.dtype
    return types.intp, span.dtype if span.ndim == 1 else _Span(span.dtype, 1)


def _reading(span: Any, index: Any) -> Any:
    if not isinstance(span, _Span):
        return None
    index, item = _indexed(span, index)
    return item(span, index)


def _writing(span: Any, index: Any, stored: Any) -> Any:
    return types.none(span, *_indexed(span, index)) if isinstance(span, _Span) else None


type_callable(operator.getitem)(lambda context: _reading)
type_callable(operator.setitem)(lambda context: _writing)


def _address(builder: Any, span: Any, value: Any, index: Any, position: Any) -> Any:
    offset = position if index == types.intp else builder.extract_value(position, 0)
    if span.ndim == 2:
        offset = builder.mul(offset, builder.extract_value(value, 2))
    if isinstance(index, types.BaseTuple):
        offset = builder.add(offset, builder.extract_value(position, 1))
    return builder.gep(builder.extract_value(value, 0), [offset], inbounds=True)


@lower_builtin(operator.getitem, _Span, types.Any)
def _get(context: Any, builder: Any, call: Any, values: Any) -> Any:
    (span, index), (value, position) = call.args, values
    address = _address(builder, span, value, index, position)
    if not isinstance(call.return_type, _Span):
        return builder.load(address)
    sizes = [builder.extract_value(value, 1 + axis) for axis in range(span.ndim)]
    if isinstance(index, types.SliceType):
        sizes[0] = builder.sub(sizes[0], builder.extract_value(position, 0))
    return context.make_tuple(builder, call.return_type, [address, *sizes[-call.return_type.ndim :]])


@lower_builtin(operator.setitem, _Span, types.Any, types.Any)
def _set(context: Any, builder: Any, call: Any, values: Any) -> Any:
    builder.store(values[2], _address(builder, call.args[0], values[0], call.args[1], values[1]))
    return context.get_dummy_value()
