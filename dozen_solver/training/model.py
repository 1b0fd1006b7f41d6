"""The network of ``kernels/network.py`` in torch, and its loss."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from ..heuristics.weights import HEADS, rectangle_kinds
from ..kernels.network import LAYERS, LINE, PAIRS, RUNG, SCORES, SEAT, SPAN
from ..kernels.packed import STEP_COUNT, Bytes, Ints
from ..kernels.pooling import pool, pool_gradient, table_rows
from ..kernels.selfplay import FARTHEST, Lessons

Tensor = Any
Parameters = dict[str, Tensor]

TEMPERATURE = 0.3
"""A move that is this much worse should be tried e times less often."""

# Sums of five tokens and distances of forty moves are scaled to suit unit-sized weights.
# ``export`` folds the scales into the weights.
_GAINS = {"pair": 0.4, "line": 0.4, "side": 0.3, "deep": 0.3, "verdict": 0.3, "policy": 2.0}
_GAINS |= {"glance": 2.0, "look": 1.0}

_SEAT_TOKENS, _RUNG_TOKENS = np.arange(50, dtype=np.int32), np.arange(100, dtype=np.int32)
_OWN_LINE, _OWN_PAIR = _SEAT_TOKENS // 5, _RUNG_TOKENS // 5
_SEAT_CROSSING = 5 - 5 * (_SEAT_TOKENS // 25) + _SEAT_TOKENS % 5
_RUNG_CROSSING = 5 - 5 * (_RUNG_TOKENS // 50) + _RUNG_TOKENS % 5
_MEMBERS = torch.tensor([[float(line in pair) for line in range(10)] for pair in PAIRS])


def _traits() -> tuple[Tensor, Tensor]:
    """What a difference and a kind of rectangle have in common with others, as table rows.

    Sharing these lets rare rows learn from common ones. ``export`` sums them away.
    """
    differences = np.arange(-98, 99)
    moduli = np.arange(2, 10)
    residues = differences[:, None] % moduli + np.cumsum(moduli) - moduli
    p, q = rectangle_kinds()[1].T
    small = [p - q, p, q, p - 2 * q, q - 2 * p, p - 3 * q, q - 3 * p, p - 4 * q, q - 4 * p]
    rows = [abs(small[0])] + [400 + 400 * (k // 2) + 200 + v for k, v in enumerate(small[1:])]
    rectangles = np.full((SPAN + len(p), len(rows)), 399)
    rectangles[:SPAN, 0] = np.arange(SPAN)
    rectangles[SPAN:] = np.stack(rows, axis=1).clip(0, 1999)
    return torch.tensor(residues), torch.tensor(rectangles)


_RESIDUES, _RECTANGLE_TRAITS = _traits()


def initial(seed: int) -> Parameters:
    random = torch.Generator().manual_seed(seed)

    def normal(scale: float, *shape: int) -> Tensor:
        return torch.randn(*shape, generator=random) * scale

    parameters = {
        "values": normal(0.03, 100, SEAT),
        "differences": normal(0.03, SPAN, SEAT),
        "residues": normal(0.1, int(_RESIDUES.max()) + 1, SEAT),
        "rectangles": normal(0.02, len(_RECTANGLE_TRAITS), RUNG),
        "traits": normal(0.04, 2000, RUNG),
    }
    for name, (inputs, outputs) in LAYERS.items():
        parameters[name] = normal((0.1 if name == "policy" else 1) * inputs**-0.5, outputs, inputs)
        parameters[f"{name}_bias"] = torch.zeros(outputs)
    for name in HEADS:
        parameters[name], parameters[f"{name}_bias"] = normal(0.02, LINE), torch.zeros(1)
    return {name: tensor.requires_grad_() for name, tensor in parameters.items()}


def _folded(parameters: Parameters) -> Parameters:
    """The arrays that the kernels know: traits summed into their tables, gains into weights."""
    arrays = {name: tensor * _GAINS.get(name, 1.0) for name, tensor in parameters.items()}
    for table, traits, rows in (
        ("differences", "residues", _RESIDUES),
        ("rectangles", "traits", _RECTANGLE_TRAITS),
    ):
        shared = arrays.pop(traits).index_select(0, rows.ravel())
        arrays[table] = arrays[table] + 0.5 * shared.view(*rows.shape, -1).sum(1)
    return arrays


def export(parameters: Parameters) -> dict[str, NDArray[np.float32]]:
    return {name: tensor.detach().numpy() for name, tensor in _folded(parameters).items()}


class _Pool(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(ctx: Any, table: Tensor, gates: Tensor, rows: Ints, targets: Ints) -> Tensor:
        out = torch.zeros(len(rows), targets.max() + 1, table.shape[1])
        ctx.inputs = (table.detach().numpy(), rows, gates.detach().numpy(), targets)
        pool(*ctx.inputs, out.numpy())  # type: ignore[call-arg]
        return out

    @staticmethod
    def backward(ctx: Any, of_out: Tensor) -> tuple[Tensor, Tensor, None, None]:
        table, rows, gates, targets = ctx.inputs
        of_table, of_gates = torch.zeros(table.shape), torch.zeros(gates.shape)
        slopes = of_out.contiguous().numpy()
        pool_gradient(table, rows, gates, targets, slopes, of_table.numpy(), of_gates.numpy())
        return of_table, of_gates, None, None


def forward(parameters: Parameters, boards: Bytes, dtype: Any) -> tuple[Tensor, Tensor, Tensor]:
    """The rough distance, the final one, and ``scores[board, line * SCORES + step]``."""
    count, w = len(boards), _folded(parameters)
    seats, rungs = np.empty((count, 50, 5), np.int32), np.empty((count, 100, 4), np.int32)
    table_rows(boards, rectangle_kinds()[0], seats, rungs)
    seat_table, members = torch.cat([w["values"], w["differences"]]), _MEMBERS.to(dtype)

    def pooled(table: Tensor, gates: Tensor, rows: Ints, targets: Ints) -> Tensor:
        return _Pool.apply(table, gates.float().contiguous(), rows, targets).to(dtype)

    def dense(name: str, x: Tensor) -> Tensor:
        return functional.linear(x, w[name].to(x.dtype), w[f"{name}_bias"].to(x.dtype))

    def sides(name: str, lines: Tensor) -> Tensor:
        own = lines.view(count, 2, 5, -1).sum(2).float()
        return dense(name, torch.cat([own, own.flip(1)], 2)).relu()

    def head(name: str, both: Tensor) -> Tensor:
        return both.sum(1) @ w[name] + w[f"{name}_bias"]

    own_seats = pooled(seat_table, torch.zeros(count, 10, SEAT), seats, _OWN_LINE)
    own_rungs = pooled(w["rectangles"], torch.zeros(count, 20, RUNG), rungs, _OWN_PAIR)
    pairs = dense("pair", own_rungs).relu()
    lines = dense("line", torch.cat([own_seats, members.T.expand(count, -1, -1) @ pairs], 2)).relu()
    side = sides("side", lines)
    rough = head("glance", side)

    change = dense("mix", lines).view(count, 2, 5, -1) + dense("context", side.to(dtype))[:, :, None]
    lines = lines + change.relu().view(count, 10, -1)
    seat_gates, rung_gates = dense("line_gate", lines).split([SEAT, RUNG], 2)
    rung_gates = dense("pair_gate", pairs) + members.expand(count, -1, -1) @ rung_gates
    crossing_seats = pooled(seat_table, seat_gates, seats, _SEAT_CROSSING)
    crossing_rungs = pooled(w["rectangles"], rung_gates, rungs, _RUNG_CROSSING)
    deep = dense("deep", torch.cat([lines, crossing_seats, crossing_rungs], 2)).relu()
    final = rough + head("look", sides("verdict", deep))
    return rough, final, dense("policy", deep).view(count, -1)


def losses(parameters: Parameters, lessons: Lessons, dtype: Any) -> Tensor:
    """The errors of the rough distance, of the final one, and of the scores."""
    rough, final, scores = forward(parameters, lessons.boards, dtype)
    moves, after = torch.from_numpy(lessons.moves).long(), torch.from_numpy(lessons.distances)
    distance = (1 + after.amin(1)).clamp(max=FARTHEST)
    columns = moves.clamp(min=0)
    tried = scores.gather(1, columns // STEP_COUNT * SCORES + columns % STEP_COUNT).float()
    # Moves that were not tried get no gradient: if they rise, they are tried.
    guess = tried.masked_fill(moves < 0, -1e4).log_softmax(1)
    wanted = (-after / TEMPERATURE).masked_fill(moves < 0, -1e4).log_softmax(1)
    return torch.stack(
        [
            functional.huber_loss(rough, distance),
            functional.huber_loss(final, distance),
            (wanted.exp() * (wanted - guess)).sum(1).mean(),
        ]
    )
