"""The backward pass of a dense int16 layer, for training.

A *delta* is the gradient of the loss in one activation. ``backward`` carries one sample's deltas
from a layer's outputs to its inputs. The gradient of the matrix is ``inputs.T @ deltas``, which is
quick only with many rows, so ``backward`` just saves both on a *tape*. ``matrix_gradient`` then
does one product for a whole *microbatch* of samples.

A layer's part of the tape, with pairs of rows interleaved as ``matmul.py`` wants them:

    inputs of sample 0, sample 1, ... | deltas of sample 0, sample 1, ...
"""

from collections.abc import Collection
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils

from .dense import Buffer, Layer, generate_layer
from .instructions import current_target
from .matmul import Product, element, multiply
from .vectors import I16, I32, I64, constant, picked, primitive, read, write

_CHUNK = 16  # every layer's inputs and outputs are multiples of this
_SHORTS, _INTS = ir.VectorType(I16, _CHUNK), ir.VectorType(I32, _CHUNK)


class TrainedLayer(NamedTuple):
    """A layer, and where its parts lie in the weights (and their gradient) and on the tape."""

    layer: Layer
    weights_at: int
    tape_at: int
    microbatch: int
    """The samples that the tape has room for."""

    @property
    def tape_rows(self) -> int:
        return self.microbatch * self.layer.rows

    @property
    def tape_deltas_at(self) -> int:
        return self.tape_at + self.tape_rows * self.layer.inputs

    @property
    def tape_end(self) -> int:
        return self.tape_deltas_at + self.tape_rows * self.layer.outputs


class _RowPair(NamedTuple):
    """Two adjacent rows of a layer, by their pair's number in the sample and on the tape."""

    in_sample: Any
    on_tape: Any


def backward(trained: TrainedLayer) -> Any:
    """Make the operation ``apply(work, deltas, transposed, gradient, tape, slot)`` for one sample.

    It adds to the deltas of the layer's inputs and to the gradient of its bias, and fills sample
    number ``slot`` of the tape. ``deltas`` lies as ``work`` does, and ``gradient`` and
    ``transposed`` as the weights do.
    """
    layer = trained.layer

    @primitive(lambda *kinds: types.void(*kinds[:-1], types.intp))
    def apply(
        builder: Any, work: Any, deltas: Any, transposed: Any, gradient: Any, tape: Any, slot: Any
    ) -> None:
        transposed = builder.gep(transposed, [I64(trained.weights_at)])
        bias_gradient = builder.gep(gradient, [I64(trained.weights_at + layer.matrix_size)])
        taped_inputs = builder.gep(tape, [I64(trained.tape_at)])
        taped_deltas = builder.gep(tape, [I64(trained.tape_deltas_at)])
        first_on_tape = builder.mul(slot, I64(layer.rows // 2))

        with cgutils.for_range(builder, I64(layer.rows // 2)) as loop:
            pair = _RowPair(loop.index, builder.add(first_on_tape, loop.index))
            for column in range(0, layer.inputs, _CHUNK):
                places = _addresses(builder, work, layer.source, pair, column)
                inputs = [read(builder, place, _SHORTS) for place in places]
                _record(builder, taped_inputs, layer.inputs, pair, column, inputs)
            for column in range(0, layer.outputs, _CHUNK):
                upper, lower = _output_deltas(builder, layer, work, deltas, pair, column)
                _record(builder, taped_deltas, layer.outputs, pair, column, [upper, lower])
                both = builder.add(builder.sext(upper, _INTS), builder.sext(lower, _INTS))
                _add_as_floats(builder, builder.gep(bias_gradient, [I64(column)]), both)

        reverse = Layer(source=layer.target, target=layer.source, relu=False)
        generate_layer(builder, current_target(), reverse, deltas, transposed, bias=None)

    return apply


def _addresses(builder: Any, array: Any, buffer: Buffer, pair: _RowPair, column: int) -> list[Any]:
    """Where a column lies in each of the pair's two rows."""
    upper = element(builder, array, pair.in_sample, 2 * buffer.stride, buffer.start + column)
    return [upper, builder.gep(upper, [I64(buffer.stride)])]


def _output_deltas(
    builder: Any, layer: Layer, work: Any, deltas: Any, pair: _RowPair, column: int
) -> list[Any]:
    """A chunk of both rows' deltas. Those that a ReLU blocks become 0, in ``deltas`` too."""
    zero, chunks = constant(_SHORTS, 0), []
    outputs = _addresses(builder, work, layer.target, pair, column)
    places = _addresses(builder, deltas, layer.target, pair, column)
    for output, place in zip(outputs, places, strict=True):
        chunk = read(builder, place, _SHORTS)
        if layer.relu:
            active = builder.icmp_signed(">", read(builder, output, _SHORTS), zero)
            chunk = builder.select(active, chunk, zero)
            write(builder, place, chunk)
        chunks.append(chunk)
    return chunks


def _record(
    builder: Any, tape: Any, width: int, pair: _RowPair, column: int, chunks: list[Any]
) -> None:
    """Write a chunk of each of two rows to the tape, interleaved."""
    order = [first + lane for lane in range(_CHUNK) for first in (0, _CHUNK)]
    place = element(builder, tape, pair.on_tape, 2 * width, 2 * column)
    write(builder, place, picked(builder, order, *chunks))


def matrix_gradient(layers: Collection[TrainedLayer]) -> Any:
    """Make the operation ``apply(tape, gradient)``, for a full tape.

    It adds the microbatch's share to the gradient of each layer's matrix. These lie plainly, as
    ``[input][output]``.
    """

    @primitive(types.void)
    def apply(builder: Any, tape: Any, gradient: Any) -> None:
        for trained in layers:
            _add_matrix_gradient(builder, trained, tape, gradient)

    return apply


def _add_matrix_gradient(builder: Any, trained: TrainedLayer, tape: Any, gradient: Any) -> None:
    layer = trained.layer

    def finish(row: Any, column: Any, sums: Any) -> None:
        first = element(builder, gradient, row, layer.outputs, trained.weights_at)
        _add_as_floats(builder, builder.gep(first, [column]), sums)

    # These strides read the taped inputs as their transpose.
    product = Product(
        rows=layer.inputs,
        inputs=trained.tape_rows,
        outputs=layer.outputs,
        left=builder.gep(tape, [I64(trained.tape_at)]),
        row_stride=2,
        group_stride=2 * layer.inputs,
        right=builder.gep(tape, [I64(trained.tape_deltas_at)]),
    )
    multiply(builder, current_target(), product, finish)


def _add_as_floats(builder: Any, address: Any, integers: Any) -> None:
    floats = ir.VectorType(ir.FloatType(), integers.type.count)
    total = builder.fadd(read(builder, address, floats), builder.sitofp(integers, floats))
    write(builder, address, total)
