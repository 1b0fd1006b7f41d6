"""Measure the river generator: variety, speed, lengths, and what can be seen at a glance.

Nothing here uses the generator's own notion of sameness, or its search.

    python benchmarks/river_sets.py [--tasks 1000] [--sizes 6]
"""

import argparse
import json
from collections import Counter, defaultdict
from itertools import combinations
from statistics import mean

import networkx as nx
import numpy as np
from figures import DOZEN_SOLVE, measure, say, table

from river_solver import Apart, Tasks, Trip, generate
from river_solver.model.positions import start
from river_solver.model.rulebook import cross
from river_solver.model.rules import IllegalTripError
from river_solver.puzzles.families import FAMILIES

UNIQUE = "river generate --size 6 --crossings 11-15 --unique --count 20"


def puzzle_of(entry):
    return Tasks.puzzle_of(entry["metadata"]["puzzle"])


def graph_of(puzzle):
    """The travellers, kinds and rules as a labelled graph that holds no names."""
    graph = nx.Graph()
    graph.add_node("", label=str((puzzle.boat.capacity, puzzle.boat.weight_limit)))
    for t in puzzle.travellers:
        graph.add_node(t.name, label=str((t.kind, t.weight, t.time, t.name in puzzle.rowers)))
        graph.add_edges_from((t.name, other, {"label": "pair"}) for other in [t.partner] if other)
    for number, rule in enumerate(puzzle.rules):
        graph.add_node(number, label=f"{rule.TYPE} {rule.scope}")
        if isinstance(rule, Apart) and not rule.uses_partners:
            for label, names in {"apart": rule.who + rule.others, "guard": rule.unless}.items():
                graph.add_edges_from(((number, name) for name in names), label=label)
    return graph


def count_distinct(puzzles):
    def same(one, other):
        return one["label"] == other["label"]

    kept = defaultdict(list)
    for graph in map(graph_of, puzzles):
        rivals = kept[str(sorted((graph.nodes[n]["label"], d) for n, d in graph.degree))]
        if not any(nx.is_isomorphic(graph, other, same, same) for other in rivals):
            rivals.append(graph)
    return sum(map(len, kept.values()))


def first_trips(puzzle):
    for heads in (1, 2, 3):
        for load in combinations(puzzle.by_name, heads):
            try:
                cross(puzzle, start(puzzle), Trip("left", "right", load))
            except IllegalTripError:
                continue
            yield load


def features(entry):
    puzzle, family = puzzle_of(entry), entry["metadata"]["family"]
    named = [rule for rule in puzzle.rules if isinstance(rule, Apart) and not rule.uses_partners]
    guards = Counter(name for rule in named for name in rule.unless)
    kept_apart = Counter(name for rule in named for name in rule.who + rule.others)
    weights = sorted(t.weight for t in puzzle.travellers)
    trips = list(first_trips(puzzle))
    return {
        **{name: family == name for name in FAMILIES},
        "any first trip": bool(trips),
        "first trips": len(trips),
        "first trips alone": sum(len(load) == 1 for load in trips),
        "rules": len(puzzle.rules),
        "rules without a guard": len(named) - guards.total(),
        "rowers": len(puzzle.rowers),
        "seats": puzzle.boat.capacity or 0,
        "letters": len(entry["question"]),
        "words": len(entry["question"].split()),
        "guards": len(guards),
        "guards who row": len(guards.keys() & puzzle.rowers),
        "rowers kept apart": sum(kept_apart[name] for name in puzzle.rowers),
        "guards kept apart": sum(kept_apart[name] for name in guards),
        "travellers in rules": len(guards | kept_apart),
        "most rules of one": max(kept_apart.values(), default=0),
        "weight limit": puzzle.boat.weight_limit or 0,
        "total weight": sum(weights),
        "room beside the heaviest": (puzzle.boat.weight_limit or 0) - weights[-1],
        "pairs that fit": sum(
            sum(load) <= (puzzle.boat.weight_limit or -1) for load in combinations(weights, 2)
        ),
        "total time": sum(t.time for t in puzzle.travellers),
    }


def tree(x, y, depth):
    """A decision tree, as a function of one row."""
    cuts = [(at, cut) for at in range(x.shape[1]) for cut in np.unique(x[:, at])[:-1]]
    if not depth or not cuts:
        return lambda _: y.mean() > 0.5

    def impurity(choice):
        low = x[:, choice[0]] <= choice[1]
        return sum(len(side) * side.var() for side in (y[low], y[~low]))

    at, cut = min(cuts, key=impurity)
    sides = [tree(x[part], y[part], depth - 1) for part in (x[:, at] <= cut, x[:, at] > cut)]
    return lambda row: sides[int(row[at] > cut)](row)


def logistic(x, y):
    middle, spread, weights = x.mean(0), x.std(0) + 1e-9, np.zeros(x.shape[1])
    scaled = (x - middle) / spread
    for _ in range(500):
        weights += 0.5 * scaled.T @ (y - 1 / (1 + np.exp(-scaled @ weights))) / len(y)
    return lambda row: (row - middle) / spread @ weights > 0


def glance(size, count):
    """How often each guesser is right on test tasks, half of them unsolvable. It learns on as many
    training tasks."""
    data = []
    for split in ("train", "test"):
        entries = list(Tasks(count, 1, size=size, unsolvable=0.5, split=split))
        rows = list(map(features, entries))
        x = np.array([list(row.values()) for row in rows], float)
        data.append((x, np.array([entry["metadata"]["solvable"] for entry in entries], float)))
    (x, y), (test_x, test_y) = data

    def accuracy(guess, rows):
        return float(np.mean([guess(row) for row in rows] == test_y))

    scores = {
        name: accuracy(tree(x[:, [at]], y, 2), test_x[:, [at]]) for at, name in enumerate(rows[0])
    }
    scores["all, by a tree"] = accuracy(tree(x, y, 4), test_x)
    scores["all, by logistic regression"] = accuracy(logistic(x, y), test_x)
    return scores


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--tasks", type=int, default=1000, help="of each split, for the guessers")
    parser.add_argument("--sizes", type=int, nargs="+", default=[6], help="for the guessers")
    args = parser.parse_args()
    train, test = (list(map(puzzle_of, Tasks(300, 1, split=s))) for s in ("train", "test"))
    distinct = count_distinct(test)
    shared = count_distinct(train) + distinct - count_distinct(train + test)
    run = measure([DOZEN_SOLVE, *UNIQUE.split()])
    assert len(list(map(json.loads, run.output.splitlines()))) == 20
    rows = [
        ["Distinct in 300 tasks of size 6", distinct],
        ["Of them, among 300 for training", shared],
        [f"CPU seconds for `{UNIQUE}`", f"{run.cpu:.1f}"],
    ]
    for size in range(4, 13, 2):
        say(f"lengths at size {size}")
        lengths = [line["answer"]["crossings"] for line in generate(30, 1, size=size)]
        rows.append([f"Mean crossings at size {size}", f"{mean(lengths):.1f}"])
    for size in args.sizes:
        say(f"guessing at size {size}")
        scores = glance(size, args.tasks)
        best = max(list(scores)[:-2], key=scores.get)
        for name in (best, *list(scores)[-2:]):
            rows.append([f"Solvable or not at size {size}, from {name}", f"{scores[name]:.1%}"])
    print(table(["Measure", "Result"], rows))


if __name__ == "__main__":
    main()
