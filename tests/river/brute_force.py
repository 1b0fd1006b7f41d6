"""Random small puzzles, and a brute force that merges nothing and shares no rule code."""

from itertools import combinations, permutations

import networkx as nx
from hypothesis import assume
from hypothesis import strategies as st

from river_solver import Apart, Boat, NeverAlone, NotOutnumbered, Puzzle, Traveller, WithinShare

SCOPES = st.sampled_from(["banks,boat,arrival"] * 3 + ["banks", "boat", "arrival", "banks,boat"])


RIVERS = [{}] * 4 + [
    {"places": ["left", "isle", "right"], "routes": routes}
    for routes in (
        None,
        [["left", "isle"], ["isle", "right"]],
        [["left", "isle"], ["isle", "right"], ["left", "isle", "right"]],
    )
]


@st.composite
def puzzles(draw):
    river = draw(st.sampled_from(RIVERS))
    room, travellers = (4 if river else 6), []
    for letter in "pqrst":
        shape = draw(st.sampled_from(["counted", "named", "couples"]))
        copies = min(draw(st.integers(1, 3)), room // 2 if shape == "couples" else room)
        room -= copies * (2 if shape == "couples" else 1)
        traits = {
            "kind": letter,
            "weight": draw(st.integers(1, 3)),
            "time": draw(st.integers(1, 4)),
            "start": draw(st.sampled_from([None] * 6 + ["right"])),
            "goal": draw(st.sampled_from([None] * 6 + ["left", "anywhere"])),
        }
        if shape == "counted" and copies:
            travellers.append(Traveller(f"{letter}_", copies, **traits))
        for n in range(copies * (shape != "counted")):
            travellers.append(Traveller(f"{letter}{n}", **traits))
            if shape == "couples":
                mate = traits | {"kind": "mate", "partner": f"{letter}{n}"}
                travellers.append(Traveller(f"{letter}{n}m", **mate))
    kinds = sorted({t.kind for t in travellers})
    who = st.sampled_from(kinds * 3 + [t.name for t in travellers] + ["anyone"])
    paired = "mate" in kinds
    guardians = st.lists(st.one_of(who, st.just("partner")) if paired else who, max_size=2)
    couples = st.sampled_from(["any", "within", "across"] if paired else ["any"])
    numbers = st.just("weight"), st.just("time")
    rule = st.one_of(
        st.builds(Apart, who, who, guardians, couples, scope=SCOPES),
        st.builds(NotOutnumbered, who, who, st.integers(-1, 1), scope=SCOPES),
        st.builds(NeverAlone, who, scope=SCOPES),
        st.builds(WithinShare, who, *numbers, st.booleans(), scope=SCOPES),
    )
    boat = Boat(
        draw(st.sampled_from([2, 2, 3, None])),
        rowers=draw(st.one_of(st.just("anyone"), who)),
        weight_limit=draw(st.sampled_from([None, None, 4, 6])),
        min_crew=draw(st.sampled_from([1] * 6 + [2])),
        goal=draw(st.sampled_from(["anywhere"] * 6 + ["left"])),
    )
    objective = draw(st.sampled_from(["crossings", "time"]))
    rules = draw(st.lists(rule, max_size=2))
    puzzle = Puzzle(travellers, boat, rules, objective=objective, **river)
    assume(start_is_safe(puzzle) or draw(st.integers(0, 9)) == 9)
    return puzzle


@st.composite
def conflict_puzzles(draw):
    edges = draw(st.sets(st.sampled_from(list(combinations("abcde", 2)))))
    hub = [("a", item) for item in "bcde"] * draw(st.booleans())
    rules = [Apart(*edge, unless="man") for edge in sorted(edges) + hub]
    return Puzzle(["man", *"abcde"], Boat(draw(st.integers(2, 5)), rowers="man"), rules)


def among(t, words):
    return bool({t.name, t.kind, "anyone"} & set(words))


def breaks(rule, group):
    who = [t for t in group if among(t, rule.who)]
    if isinstance(rule, NeverAlone):
        return len(group) == len(who) == 1
    if isinstance(rule, NotOutnumbered):
        by = [t for t in group if among(t, rule.by)]
        return bool(who and by) and len(who) - len(by) < rule.margin
    if isinstance(rule, WithinShare):
        binds = len(who) == 1 if rule.lone else who
        return binds and sum(t.weight for t in group) > sum(t.time for t in group)

    def paired(a, b):
        return a.partner == b.name or b.partner == a.name

    return not any(among(t, rule.unless) for t in group) and any(
        among(a, rule.who)
        and among(b, rule.others)
        and rule.couples in ("any", "within" if paired(a, b) else "across")
        and not ("partner" in rule.unless and any(paired(a, t) for t in group))
        for a, b in permutations(group, 2)
    )


def safe(puzzle, group, *scopes):
    return not any(set(scopes) & set(rule.scope) and breaks(rule, group) for rule in puzzle.rules)


def start_is_safe(puzzle):
    heads = [t for t in puzzle.travellers for _ in range(t.count)]
    groups = [[t for t in heads if (t.start or "left") == place] for place in puzzle.places]
    return all(safe(puzzle, group, "banks", "arrival") for group in groups)


def brute_force(puzzle):
    """The directed graph of positions, its start, and its goals."""
    heads, boat = [t for t in puzzle.travellers for _ in range(t.count)], puzzle.boat

    def position(places, here):
        return here, tuple(sorted((t.name, p) for t, p in zip(heads, places, strict=True)))

    first = [t.start or "left" for t in heads]
    graph, goals, start = nx.DiGraph(), set(), position(first, "left")
    graph.add_node(start)
    waiting = [(first, "left")] if start_is_safe(puzzle) else []
    for places, here in waiting:
        source = position(places, here)
        home = all(
            (t.goal or "right") in (p, "anywhere") for t, p in zip(heads, places, strict=True)
        )
        if home and boat.goal in (here, "anywhere"):
            goals.add(source)
        present = [i for i, place in enumerate(places) if place == here]
        sizes = range(boat.min_crew, (boat.capacity or len(heads)) + 1)
        for riders in (riders for size in sizes for riders in combinations(present, size)):
            load = [heads[i] for i in riders]
            ashore = {
                place: [t for i, t in enumerate(heads) if places[i] == place and i not in riders]
                for place in puzzle.places
            }
            if not (
                any(among(t, boat.rowers) for t in load)
                and sum(t.weight for t in load) <= (boat.weight_limit or 99)
                and safe(puzzle, load, "boat")
                and all(safe(puzzle, group, "banks") for group in ashore.values())
            ):
                continue
            for origin, *passed, there in (r[::way] for r in puzzle.routes for way in (1, -1)):
                passes = all(safe(puzzle, ashore[p] + load, "banks", "arrival") for p in passed)
                if origin == here and passes and safe(puzzle, ashore[there] + load, "arrival"):
                    after = [there if i in riders else place for i, place in enumerate(places)]
                    if (target := position(after, there)) not in graph:
                        waiting.append((after, there))
                    cost = max(t.time for t in load) if puzzle.objective == "time" else 1
                    graph.add_edge(source, target, weight=cost)
    return graph, start, goals


def best_and_count(graph, start, goals):
    if not goals:
        return None, 0
    before, distance = nx.dijkstra_predecessor_and_distance(graph, start)
    ways = {}
    for node in sorted(distance, key=distance.get):
        ways[node] = sum(ways[earlier] for earlier in before[node]) or 1
    best = min(distance[goal] for goal in goals)
    return best, sum(ways[goal] for goal in goals if distance[goal] == best)
