"""One int16 layer of the network and its gradients, generated for the registers of the target.

A matrix lies as ``[input pair][output][2]``, the shape that x86's multiply-and-add-pairs takes.
Sums are wrapping int32 on every target, so all targets give the same numbers.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils

from .vectors import I16, I32, I64, call, pointer, primitive, read, repeat, write

WEIGHT_BITS = 12
"""A weight of 1.0 is stored as ``1 << WEIGHT_BITS``."""
_CHUNK = 16  # every layer's inputs and outputs are multiples of this


class Layer(NamedTuple):
    """It maps ``rows`` rows of the work array, from ``source`` on, to rows from ``target`` on."""

    rows: int
    inputs: int
    outputs: int
    source: int
    target: int
    rectify: bool
    source_padding: int = 0
    target_padding: int = 0

    @property
    def source_stride(self) -> int:
        return self.inputs + self.source_padding

    @property
    def target_stride(self) -> int:
        return self.outputs + self.target_padding


def _target(ctx: Any) -> tuple[int, int, str | None]:
    """Sums in a register, registers to spend on sums, and the instruction that pairs them."""
    triple, _, features = ctx.codegen().magic_tuple()
    if "+avx512bw" in features:
        return 16, 20, "llvm.x86.avx512.pmaddw.d.512"
    if "+avx2" in features:
        return 8, 10, "llvm.x86.avx2.pmadd.wd"
    return (4, 10, "llvm.x86.sse2.pmadd.wd") if triple.startswith("x86_64") else (4, 20, None)


def _pair_sums(b: Any, instruction: str | None, left: Any, right: Any) -> Any:
    count = left.type.count
    if instruction:
        return call(b, instruction, ir.VectorType(I32, count // 2), left, right)
    products = b.mul(*(b.sext(side, ir.VectorType(I32, count)) for side in (left, right)))
    lanes = (ir.Constant(ir.VectorType(I32, count // 2), list(range(k, count, 2))) for k in (0, 1))
    return b.add(*(b.shuffle_vector(products, products, half) for half in lanes))


def _step(b: Any, base: Any, index: Any, size: int, more: int = 0) -> Any:
    return b.gep(base, [b.add(b.mul(index, I64(size)), I64(more))])


def _all(kind: Any, value: int) -> Any:
    return ir.Constant(kind, [value] * kind.count)


def _multiply(
    ctx: Any,
    b: Any,
    shape: tuple[int, int, int],
    left: tuple[Any, int, int],
    matrix: Any,
    start: Callable[[Any, Any, Any], Any],
    finish: Callable[[Any, Any, Any], None],
) -> None:
    """A product of ``shape`` (rows, inputs, outputs), in tiles that fill the registers.

    ``left`` is an address, and the strides of its rows and of its pairs. For each vector of
    sums, ``start(row, column, kind)`` gives the first value and ``finish`` takes the last.
    """
    (rows, inputs, outputs), (source, row_gap, pair_gap) = shape, left
    lanes, registers, instruction = _target(ctx)
    tall = max(n for n in range(1, 6) if rows % n == 0)
    wide = max(n for n in range(1, registers // tall + 1) if outputs // lanes % n == 0)
    sums, pairs = ir.VectorType(I32, lanes), ir.VectorType(I16, 2 * lanes)
    totals = {(r, c): cgutils.alloca_once(b, sums) for r in range(tall) for c in range(wide)}
    with (
        cgutils.for_range(b, I64(outputs // lanes // wide)) as across,
        cgutils.for_range(b, I64(rows // tall)) as down,
    ):
        top, edge = b.mul(down.index, I64(tall)), b.mul(across.index, I64(lanes * wide))
        places = {(r, c): (b.add(top, I64(r)), b.add(edge, I64(c * lanes))) for r, c in totals}
        for tile, total in totals.items():
            b.store(start(*places[tile], sums), total)
        block, strip = _step(b, source, top, row_gap), _step(b, matrix, edge, 2)
        with cgutils.for_range(b, I64(inputs // 2)) as pair:
            columns = [
                read(b, _step(b, strip, pair.index, 2 * outputs, 2 * lanes * c), pairs)
                for c in range(wide)
            ]
            for r in range(tall):
                two = read(b, _step(b, block, pair.index, pair_gap, r * row_gap), I32)
                spread = b.bitcast(repeat(b, two, lanes), pairs)
                for c in range(wide):
                    more = _pair_sums(b, instruction, spread, columns[c])
                    b.store(b.add(b.load(totals[r, c]), more), totals[r, c])
        for tile, total in totals.items():
            finish(*places[tile], b.load(total))


def _apply(ctx: Any, b: Any, layer: Layer, work: Any, matrix: Any, bias: Any) -> None:
    """Without a ``bias``, the products are added to what the target holds."""

    def target(row: Any, column: Any) -> Any:
        return b.gep(_step(b, work, row, layer.target_stride, layer.target), [column])

    def start(row: Any, column: Any, sums: Any) -> Any:
        at = target(row, column) if bias is None else b.gep(bias, [column])
        first = b.sext(read(b, at, ir.VectorType(I16, sums.count)), sums)
        return b.add(b.shl(first, _all(sums, WEIGHT_BITS)), _all(sums, 1 << WEIGHT_BITS - 1))

    def finish(row: Any, column: Any, total: Any) -> None:
        sums = total.type
        value = b.ashr(total, _all(sums, WEIGHT_BITS))
        for name, limit in (("smax", 0 if layer.rectify else -32768), ("smin", 32767)):
            value = call(b, f"llvm.{name}.v{sums.count}i32", sums, value, _all(sums, limit))
        write(b, target(row, column), b.trunc(value, ir.VectorType(I16, sums.count)))

    left = b.gep(work, [I64(layer.source)]), layer.source_stride, 2
    _multiply(ctx, b, layer[:3], left, matrix, start, finish)


def _starts(ctx: Any, b: Any, sig: Any, args: Any, *offsets: Any) -> list[Any]:
    return [pointer(ctx, b, *each) for each in zip(sig.args, args, offsets, strict=False)]


def forward(layer: Layer, at: int) -> Any:
    """Make ``apply(work, weights)``. ``weights[at:]`` holds the matrix and then the bias."""

    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> None:
        work, matrix = _starts(ctx, b, sig, args, I64(0), I64(at))
        _apply(ctx, b, layer, work, matrix, b.gep(matrix, [I64(layer.inputs * layer.outputs)]))

    return primitive(lambda _, work, weights: (types.void(work, weights), generate))


def _add_floats(b: Any, address: Any, integers: Any) -> None:
    floats = ir.VectorType(ir.FloatType(), integers.type.count)
    write(b, address, b.fadd(read(b, address, floats), b.sitofp(integers, floats)))


def backward(layer: Layer, at: int, noted: int, block: int) -> Any:
    """Make ``apply(work, slopes, transposed, gradient, notes, slot)`` for one board of a block.

    ``slopes`` lies as ``work`` does, and ``gradient`` and ``transposed`` as the weights do. It
    adds to the slopes of the layer's inputs and to the gradient of its bias. For ``outer``, it
    writes inputs and slopes to ``notes[noted:]``, two rows interleaved.
    """
    rows, inputs, outputs = layer[:3]
    chunk, wide = ir.VectorType(I16, _CHUNK), ir.VectorType(I32, _CHUNK)
    order = [k // 2 + k % 2 * _CHUNK for k in range(2 * _CHUNK)]
    zipped = ir.Constant(ir.VectorType(I32, 2 * _CHUNK), order)
    paddings = layer.target_padding, layer.source_padding
    reverse = Layer(rows, outputs, inputs, layer.target, layer.source, False, *paddings)

    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> None:
        offsets = 0, 0, at, at + inputs * outputs, noted
        work, slopes, matrix, bias, notes = _starts(ctx, b, sig, args, *map(I64, offsets))
        with cgutils.for_range(b, I64(rows // 2)) as pair:
            line = b.add(b.mul(args[5], I64(rows // 2)), pair.index)

            def both(array: Any, first: int, stride: int) -> list[Any]:
                return [_step(b, array, pair.index, 2 * stride, first + k * stride) for k in (0, 1)]

            for lane in range(0, inputs, _CHUNK):
                two = [
                    read(b, p, chunk) for p in both(work, layer.source + lane, layer.source_stride)
                ]
                write(
                    b, _step(b, notes, line, 2 * inputs, 2 * lane), b.shuffle_vector(*two, zipped)
                )
            for lane in range(0, outputs, _CHUNK):
                where, two = (layer.target + lane, layer.target_stride), []
                for output, place in zip(both(work, *where), both(slopes, *where), strict=True):
                    two.append(read(b, place, chunk))
                    if layer.rectify:
                        live = b.icmp_signed(">", read(b, output, chunk), _all(chunk, 0))
                        two[-1] = b.select(live, two[-1], _all(chunk, 0))
                        write(b, place, two[-1])
                note = _step(b, notes, line, 2 * outputs, block * rows * inputs + 2 * lane)
                write(b, note, b.shuffle_vector(*two, zipped))
                _add_floats(b, b.gep(bias, [I64(lane)]), b.add(*(b.sext(v, wide) for v in two)))
        _apply(ctx, b, reverse, slopes, matrix, None)

    def apply(
        _: Any, work: Any, slopes: Any, transposed: Any, gradient: Any, notes: Any, slot: Any
    ) -> Any:
        return types.void(work, slopes, transposed, gradient, notes, types.intp), generate

    return primitive(apply)


def outer(layers: Sequence[tuple[Layer, int, int, int]]) -> Any:
    """Make ``apply(notes, gradient)``, which adds a whole block's share to each matrix's gradient.

    ``layers`` holds the arguments of each ``backward``. Gradients lie as ``[input][output]``.
    """

    def add_one(ctx: Any, b: Any, layer: Layer, gradient: Any, notes: Any, block: int) -> None:
        rows, inputs, outputs = block * layer.rows, layer.inputs, layer.outputs

        def finish(row: Any, column: Any, total: Any) -> None:
            _add_floats(b, b.gep(_step(b, gradient, row, outputs), [column]), total)

        left, slopes = (notes, 2, 2 * inputs), b.gep(notes, [I64(rows * inputs)])
        _multiply(ctx, b, (inputs, rows, outputs), left, slopes, lambda *a: _all(a[2], 0), finish)

    def generate(ctx: Any, b: Any, sig: Any, args: Any) -> None:
        for layer, at, noted, block in layers:
            notes, gradient = _starts(ctx, b, sig, args, I64(noted), I64(at))
            add_one(ctx, b, layer, gradient, notes, block)

    return primitive(lambda _, notes, gradient: (types.void(notes, gradient), generate))
