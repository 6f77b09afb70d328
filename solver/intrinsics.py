"""How Numba compiles the steps of `lanes`. LLVM picks the vector instructions for the processor at hand."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable
from numba.types import Array, Integer, int64

from . import lanes

_WORD, _FLAG, _INDEX = ir.IntType(64), ir.IntType(1), ir.IntType(32)
_VECTOR = 8  # words in the widest register


def _compiles(step: Any, *kinds: type) -> Callable[[Callable[..., Any]], None]:
    """Have the decorated function build `step`. It gets arrays as pointers, and whole numbers as 64-bit words."""

    def register(build: Callable[..., Any]) -> None:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            arguments = (
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, Array)
                else context.cast(builder, value, kind, int64)
                for kind, value in zip(signature.args, values, strict=True)
            )
            return build(builder, *arguments)

        @wraps(step)
        def typer(*given: Any) -> Any:
            return int64 if all(isinstance(kind, Integer) or kind == int64[::1] for kind in given) else None

        type_callable(step)(lambda context: typer)
        lower_builtin(step, *kinds)(lower)

    return register


def _at(builder: Any, words: Any, start: Any, count: int) -> Any:
    return builder.bitcast(builder.gep(words, [start]), ir.VectorType(_WORD, count).as_pointer())


def _load(builder: Any, words: Any, start: Any, count: int) -> Any:
    return builder.load(_at(builder, words, start, count), align=8)


def _lacking(builder: Any, tests: Any, start: Any, bit: Any, count: int) -> Any:
    vector = ir.VectorType(_WORD, count)
    first = builder.insert_element(vector(None), bit, _INDEX(0))
    bits = builder.shuffle_vector(first, first, ir.VectorType(_INDEX, count)(None))
    return builder.icmp_unsigned("==", builder.and_(_load(builder, tests, start, count), bits), vector(None))


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments)


@_compiles(lanes.popcount, Integer)
def _popcount(builder: Any, word: Any) -> Any:
    return builder.ctpop(word)


@_compiles(lanes.lowest_bit, Integer)
def _lowest_bit(builder: Any, word: Any) -> Any:
    return builder.cttz(word, _FLAG(1))


@_compiles(lanes.meet_lacking, Array, Array, Integer, Integer)
def _meet_lacking(builder: Any, words: Any, tests: Any, start: Any, bit: Any) -> Any:
    run = _load(builder, words, start, lanes.RUN)
    kept = builder.select(_lacking(builder, tests, start, bit, lanes.RUN), run, run.type([-1] * lanes.RUN))
    return _call(builder, f"llvm.vector.reduce.and.v{lanes.RUN}i64", _WORD, kept)


@_compiles(lanes.copy_lacking, Array, Array, Integer, Integer, Array, Integer)
def _copy_lacking(builder: Any, words: Any, tests: Any, start: Any, bit: Any, target: Any, end: Any) -> Any:
    for offset in range(0, lanes.RUN, _VECTOR):
        first = builder.add(start, _WORD(offset))
        run, lacking = _load(builder, words, first, _VECTOR), _lacking(builder, tests, first, bit, _VECTOR)
        name = f"llvm.experimental.vector.compress.v{_VECTOR}i64"
        kept = _call(builder, name, run.type, run, lacking, run.type(ir.Undefined))
        builder.store(kept, _at(builder, target, end, _VECTOR), align=8)
        end = builder.add(end, builder.ctpop(builder.zext(builder.bitcast(lacking, ir.IntType(_VECTOR)), _WORD)))
    return end
