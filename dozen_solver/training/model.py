"""The network of ``kernels/network.py`` in floating point, with its loss and gradients."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..heuristics.weights import HEADS, rectangle_kinds
from ..kernels.learning import table_rows
from ..kernels.network import DEEP, LAYERS, LINE, PAIRS, RUNG, SCORE_STRIDE, SEAT, SPAN
from ..kernels.packed import STEP_COUNT, Bytes, Floats
from ..kernels.selfplay import FARTHEST, Lessons
from ..kernels.vectors import LANES
from .tape import Node, Tape, node

Parameters = dict[str, Floats]

BLOCK = 32
"""Boards that go through the layers together: few enough to stay in the cache."""
TEMPERATURE = 0.3
"""A move that is this much worse should be tried e times less often."""
ROUGH_SHARE = 0.5
"""The weight of the rough distance in the loss."""

# Parameters are about unit-sized. These gains suit them to sums of tokens and to distances.
_GAINS = {"pair": 0.4, "line": 0.4, "side": 0.3, "deep": 0.3, "verdict": 0.3, "policy": 2.0}
_GAINS |= {"glance": 2.0, "residues": 0.5, "traits": 0.5}


def _shared_rows() -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """What a difference, and a kind of rectangle, have in common with others.

    Rare rows of a table learn from common ones through these. Exporting sums them away.
    """
    residues = [
        (sum(range(2, d)) + (at - 98) % d, 100 + at) for at in range(SPAN) for d in range(2, 10)
    ]
    traits = [(det, det) for det in range(SPAN)]
    for kind, (p, q) in enumerate(rectangle_kinds()[1].tolist(), SPAN):
        misses = [(k, a - d * b) for k, d in enumerate((0, 2, 3, 4)) for a, b in ((p, q), (q, p))]
        traits += [(abs(p - q), kind), *((600 + 400 * k + miss, kind) for k, miss in misses)]
    return residues, traits


def _tokens(count: int) -> Iterable[tuple[int, int]]:
    return ((token, token) for token in range(count))


class Model:
    """``load`` parameters, ``learn`` from lessons, and then read the ``gradients``."""

    def __init__(self) -> None:
        kinds = SPAN + len(rectangle_kinds()[1])
        self._nodes = nodes = {
            "seats": node(1, 100 + SPAN, SEAT),
            "residues": node(1, sum(range(2, 10)), SEAT),
            "rectangles": node(1, kinds, RUNG),
            "traits": node(1, 2016, RUNG),
        }
        for name, (inputs, outputs) in LAYERS.items():
            padded = -(-outputs // LANES) * LANES
            nodes[name], nodes[f"{name}_bias"] = node(inputs, padded), node(padded)
        for name in HEADS:
            nodes[name], nodes[f"{name}_bias"] = node(LINE), node(1)
        self._transposed = {name: node(*nodes[name].value.T.shape).value for name in LAYERS}
        self._sharing, self._tape = Tape(), Tape()
        residues, traits = _shared_rows()
        self._sharing.route(nodes["residues"], nodes["seats"], residues)
        self._sharing.route(nodes["traits"], nodes["rectangles"], traits)
        self._rows = np.zeros((BLOCK, 50, 5), np.int32), np.zeros((BLOCK, 100, 4), np.int32)
        self._glance, self._look, self._scores = self._build()

    def _build(self) -> tuple[Node, Node, Node]:
        tape, nodes = self._tape, self._nodes
        members = [(pair, line) for pair in range(20) for line in PAIRS[pair]]

        def new(tokens: int, channels: int) -> Node:
            return tape.node(BLOCK, tokens, channels)

        def dense(name: str, x: Node, rectify: bool, y: Node | None = None) -> Node:
            y = y or new(x.value.shape[1], nodes[name].value.shape[1])
            tape.dense(x, nodes[name], self._transposed[name], nodes[f"{name}_bias"], y, rectify)
            return y

        def pool(table: str, gates: Node, crossing: bool) -> Node:
            rows = self._rows[table == "rectangles"]
            token = np.arange(rows.shape[1], dtype=np.int32)
            targets = 5 - 5 * (2 * token // len(token)) + token % 5 if crossing else token // 5
            out = new(targets.max() + 1, gates.value.shape[2])
            tape.pool(nodes[table], rows, gates, targets, out)
            return out

        def sides(name: str, lines: Node) -> Node:
            channels = lines.value.shape[2]
            both = new(2, 2 * channels)
            tape.route(lines, both, [(line, line // 5) for line in range(10)])
            tape.route(lines, both, [(line, 1 - line // 5) for line in range(10)], (0, channels))
            return dense(name, both, True)

        pairs = dense("pair", pool("rectangles", new(20, RUNG), False), True)
        line_in = new(10, SEAT + LINE)
        tape.route(pool("seats", new(10, SEAT), False), line_in, _tokens(10))
        tape.route(pairs, line_in, members, (0, SEAT))
        lines = dense("line", line_in, True)
        glance = sides("side", lines)

        mixed = new(10, LINE)
        tape.route(dense("context", glance, False), mixed, [(n // 5, n) for n in range(10)])
        dense("mix", lines, True, mixed)
        informed = new(10, LINE)
        for part in (lines, mixed):
            tape.route(part, informed, _tokens(10))
        gates, seat_gates = dense("line_gate", informed, False), new(10, SEAT)
        tape.route(gates, seat_gates, _tokens(10))
        rung_gates = dense("pair_gate", pairs, False)
        tape.route(gates, rung_gates, [(line, pair) for pair, line in members], (SEAT, 0))
        deep_in = new(10, LINE + SEAT + RUNG)
        tape.route(informed, deep_in, _tokens(10))
        tape.route(pool("seats", seat_gates, True), deep_in, _tokens(10), (0, LINE))
        tape.route(pool("rectangles", rung_gates, True), deep_in, _tokens(10), (0, LINE + SEAT))
        deep = dense("deep", deep_in, True)
        assert deep.value.shape[2] == DEEP
        return glance, sides("verdict", deep), dense("policy", deep, False)

    def initial(self, random: np.random.Generator) -> Parameters:
        spreads = {name: inputs**-0.5 for name, (inputs, _) in LAYERS.items()}
        spreads |= {"seats": 0.03, "residues": 0.1, "rectangles": 0.02, "traits": 0.04}
        spreads |= {"policy": 0.01, "glance": 0.02, "look": 0.02}
        return {
            name: random.normal(0, spreads.get(name, 0), value.shape).astype(np.float32)
            for name, (value, _) in self._nodes.items()
        }

    def adopt(self, arrays: Parameters) -> Parameters:
        """Parameters whose ``export`` is ``arrays``."""
        arrays = arrays | {"seats": np.concatenate([arrays["values"], arrays["differences"]])}
        return {
            name: (arrays.get(name, 0) + np.zeros_like(value)) / _GAINS.get(name, 1.0)
            for name, (value, _) in self._nodes.items()
        }

    def load(self, parameters: Parameters) -> None:
        """Take new parameters and clear the gradients."""
        for name, (value, slope) in self._nodes.items():
            np.multiply(parameters[name], _GAINS.get(name, 1.0), out=value)
            slope.fill(0)
        for name, transposed in self._transposed.items():
            transposed[:] = self._nodes[name].value.T
        self._sharing.forward()

    def export(self) -> Parameters:
        """The loaded parameters as the arrays of a weights file."""
        arrays = {name: value.copy() for name, (value, _) in self._nodes.items()}
        del arrays["residues"], arrays["traits"]
        arrays["values"], arrays["differences"] = np.split(arrays.pop("seats")[0], [100])
        return arrays | {"rectangles": arrays["rectangles"][0]}

    def predict(self, boards: Bytes) -> tuple[Floats, Floats, Floats]:
        """For one block: the rough distance, the final one, and ``scores[board, line, step]``."""
        table_rows(boards, rectangle_kinds()[0], *self._rows)
        self._tape.forward()
        rough, change = (
            sides.value.sum(1) @ self._nodes[name].value + self._nodes[f"{name}_bias"].value
            for name, sides in zip(HEADS, (self._glance, self._look), strict=True)
        )
        return rough, rough + change, self._scores.value

    def learn(self, lessons: Lessons) -> NDArray[np.float64]:
        """Add to the gradients. Returns the mean losses: rough, final, and of the scores."""
        count = len(lessons.boards)
        distance = np.minimum(1 + lessons.distances.min(1), FARTHEST)
        tried = lessons.moves >= 0
        wanted = _log_softmax(-lessons.distances / TEMPERATURE, tried)
        line, step = np.divmod(lessons.moves, STEP_COUNT)
        columns = np.where(tried, line * SCORE_STRIDE + step, STEP_COUNT)  # a spare column
        columns = columns + (np.arange(count) % BLOCK * 10 * SCORE_STRIDE)[:, None]
        errors, guess = np.zeros((2, count), np.float32), np.zeros_like(wanted)
        for start in range(0, count, BLOCK):
            part = slice(start, start + BLOCK)
            rough, final, scores = self.predict(lessons.boards[part])
            errors[:, part] = rough - distance[part], final - distance[part]
            of_rough, of_final = errors[:, part].clip(-1, 1) / count  # Huber's loss
            slopes = ROUGH_SHARE * of_rough + of_final, of_final
            for name, sides, slope in zip(HEADS, (self._glance, self._look), slopes, strict=True):
                sides.slope[:] = slope[:, None, None] * self._nodes[name].value
                self._nodes[name].slope[:] += slope @ sides.value.sum(1)
                self._nodes[f"{name}_bias"].slope[:] += slope.sum()
            # Moves that were not tried get no gradient: if their scores rise, they are tried.
            guess[part] = _log_softmax(scores.take(columns[part]), tried[part])
            self._scores.slope.put(
                columns[part], (np.exp(guess[part]) - np.exp(wanted[part])) / count
            )
            self._tape.backward()
        huber = np.where(abs(errors) < 1, errors**2 / 2, abs(errors) - 0.5).mean(1)
        return np.array([*huber, (np.exp(wanted) * (wanted - guess)).sum(1).mean()], np.float64)

    def gradients(self) -> Parameters:
        """Call it once, after ``learn``."""
        self._sharing.backward()
        return {name: slope * _GAINS.get(name, 1.0) for name, (_, slope) in self._nodes.items()}


def _log_softmax(scores: Floats, allowed: NDArray[np.bool_]) -> Floats:
    scores = np.where(allowed, scores, np.float32(-1e4))
    scores = np.maximum(scores - scores.max(1, keepdims=True), -40)
    result: Floats = scores - np.log(np.exp(scores).sum(1, keepdims=True))
    return result
