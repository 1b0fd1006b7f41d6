"""Random small puzzles, and a brute force that merges nothing and shares no rule code.

The brute force reads the data of a puzzle file, so it does not even share the model's classes.
"""

from itertools import combinations, permutations
from math import lcm

import networkx as nx
from hypothesis import assume
from hypothesis import strategies as st

from river_solver import Apart, Boat, NeverAlone, NotOutnumbered, Puzzle, Traveller, WithinShare
from river_solver.puzzles.files import to_data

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
    assume(Rulebook(to_data(puzzle)).start_is_safe() or draw(st.integers(0, 9)) == 9)
    return puzzle


@st.composite
def conflict_puzzles(draw):
    edges = draw(st.sets(st.sampled_from(list(combinations("abcde", 2)))))
    hub = [("a", item) for item in "bcde"] * draw(st.booleans())
    rules = [Apart(*edge, unless="man") for edge in sorted(edges) + hub]
    return Puzzle(["man", *"abcde"], Boat(draw(st.integers(2, 5)), rowers="man"), rules)


def listed(value):
    return value.split(",") if isinstance(value, str) else value


def among(t, words):
    return bool({t["name"], t.get("kind"), "anyone"} & set(listed(words)))


def total(group, key):
    return sum(t.get(key, 0) for t in group)  # halves and quarters are exact in binary


def fits(number, amount):
    if isinstance(amount, list):
        return any(fits(number, part) for part in amount)
    if isinstance(amount, str):
        low, high = amount.split("..")
        return float(low or 0) <= number <= float(high or "inf")
    return number == amount


def matches(line, group):
    def measure(word):
        some = [t for t in group if among(t, word)]
        return total(some, line["total"]) if "total" in line else len(some)

    return all(fits(measure(word), amount) for word, amount in line.get("group", {}).items())


def is_due(line, crossing):
    if "on" not in line:
        return True
    return crossing > 0 and fits((crossing - 1) % line.get("every", 10**9) + 1, line["on"])


def breaks(rule, group):
    if rule["type"] == "forbid":
        return bool(group) and matches(rule, group)
    who = [t for t in group if among(t, rule["who"])]
    if rule["type"] == "never_alone":
        return len(group) == len(who) == 1
    if rule["type"] == "not_outnumbered":
        by = [t for t in group if among(t, rule["by"])]
        return bool(who and by) and len(who) - len(by) < rule.get("margin", 0)
    if rule["type"] == "within_share":
        binds = len(who) == 1 if rule.get("lone") else who
        return binds and total(group, rule["total"]) > total(group, rule["limit"])

    def paired(a, b):
        return a.get("partner") == b["name"] or b.get("partner") == a["name"]

    unless = listed(rule.get("unless", []))
    return not any(among(t, unless) for t in group) and any(
        among(a, rule["who"])
        and among(b, rule["others"])
        and rule.get("couples", "any") in ("any", "within" if paired(a, b) else "across")
        and not ("partner" in unless and any(paired(a, t) for t in group))
        for a, b in permutations(group, 2)
    )


def can_share(crews, rows):
    """Whether each trip can be given to one of its crew, with nobody past their rows."""
    return not crews or any(
        rows[name] and can_share(crews[1:], rows | {name: rows[name] - 1}) for name in crews[0]
    )


class Rulebook:
    """A state is the boats' places, everyone's places, the limited rides that were taken, the
    crews that had no tireless rower, the last weights, and the number of crossings made."""

    def __init__(self, data):
        self.data, self.places = data, data.get("places", ["left", "right"])
        cast = data["travellers"]
        cast = cast if isinstance(cast, dict) else {name: {} for name in cast}
        self.cast = {name: traits | {"name": name} for name, traits in cast.items()}
        self.boats = data.get("boats") or {"": data["boat"]}
        usual = [] if "one_way" in data else combinations(self.places, 2)
        both_ways = [way[::step] for way in data.get("routes", usual) for step in (1, -1)]
        self.routes = both_ways + data.get("one_way", [])
        self.lines = data.get("rules", []) + data.get("costs", [])
        self.start = self.starts(self.boats), self.starts(self.cast), (), (), (), 0

    def starts(self, movers):
        places = [
            (name, mover.get("start", self.places[0]))
            for name, mover in movers.items()
            for _ in range(mover.get("count", 1))
        ]
        return tuple(sorted(places))

    def is_goal(self, state):
        goals = [(self.boats[name].get("goal", "anywhere"), at) for name, at in state[0]]
        goals += [(self.cast[name].get("goal", self.places[-1]), at) for name, at in state[1]]
        return all(goal in (at, "anywhere") for goal, at in goals)

    def is_safe(self, names, place, crossing, *scopes):
        for rule in self.data.get("rules", []):
            usual = "banks,arrival" if "at" in rule else "banks,boat,arrival"
            if (
                set(scopes) & set(listed(rule.get("scope", usual)))
                and place in listed(rule.get("at", self.places))
                and is_due(rule, crossing)
                and breaks(rule, [self.cast[name] for name in names])
            ):
                return False
        return True

    def start_is_safe(self):
        boats, where = self.start[:2]
        for place in self.places:
            scopes = ["arrival"] if any(at == place for _, at in boats) else ["arrival", "banks"]
            if not self.is_safe([name for name, at in where if at == place], place, 0, *scopes):
                return False
        return True

    def cost(self, load, origin, landing, crossing):
        objective, group = self.data.get("objective", "crossings"), [self.cast[n] for n in load]
        cost = {"crossings": 1, "cost": 0, "time": max(t.get("time", 0) for t in group)}[objective]
        for line in self.data.get("costs", []):
            if (
                origin in listed(line.get("from", self.places))
                and landing in listed(line.get("to", self.places))
                and is_due(line, crossing)
                and matches(line, group)
            ):
                times = sum(among(t, line["each"]) for t in group) if "each" in line else 1
                cost += line["cost"] * times
        return cost

    def memory_after(self, state, name, load):
        """None if the boat cannot take the load, whatever the rules."""
        boat, group = self.boats[name], [self.cast[rider] for rider in load]
        *_, ridden, crews, weights, made = state
        rowers = [t for t in group if among(t, boat.get("rowers", "anyone"))]
        weight, weights = total(group, "weight"), dict(weights)
        ridden = sorted([*ridden, *(t["name"] for t in group if "rides" in t)])
        if all("rows" in t for t in rowers):
            crews = tuple(sorted([*crews, tuple(t["name"] for t in rowers)]))
        if (
            not boat.get("min_crew", 1) <= len(load) <= boat.get("capacity", 99)
            or weight > boat.get("weight_limit", 99)
            or abs(weight - weights.get(name, weight)) > boat.get("weight_step", 99)
            or any(ridden.count(rider) > self.cast[rider]["rides"] for rider in ridden)
            or not can_share(crews, {n: t.get("rows") for n, t in self.cast.items()})
        ):
            return None
        if "weight_step" in boat:
            weights[name] = weight
        settled = 4 if any("on" in line and "every" not in line for line in self.lines) else 0
        period = lcm(*(line.get("every", 1) for line in self.lines))
        made = made + 1 if made + 1 < settled + period else settled
        return tuple(ridden), crews, tuple(sorted(weights.items())), made

    def trips(self, state):
        """Each legal trip's next state and cost."""
        boats, where, crossing = state[0], state[1], state[-1] + 1
        for name, here in dict.fromkeys(boats):
            present = [rider for rider, at in where if at == here]
            loads = (load for n in range(len(present)) for load in combinations(present, n + 1))
            for load in dict.fromkeys(loads):
                memory = self.memory_after(state, name, load)
                if memory is None or not self.is_safe(load, here, crossing, "boat"):
                    continue
                stay, moored = list(where), list(boats)
                moored.remove((name, here))
                for rider in load:
                    stay.remove((rider, here))
                ashore = {p: tuple(n for n, at in stay if at == p) for p in self.places}
                for there in self.landings(ashore, load, here, crossing):
                    banks = tuple(sorted(stay + [(rider, there) for rider in load]))
                    after = tuple(sorted([*moored, (name, there)])), banks, *memory
                    yield after, self.cost(load, here, there, crossing)

    def landings(self, ashore, load, here, crossing):
        if not all(self.is_safe(ashore[p], p, crossing, "banks") for p in ashore):
            return
        for origin, *passed, there in self.routes:
            if (
                origin == here
                and all(
                    self.is_safe(ashore[p] + load, p, crossing, "banks", "arrival") for p in passed
                )
                and self.is_safe(ashore[there] + load, there, crossing, "arrival")
            ):
                yield there


A_CROSSING = 1 / 4096
"""What a trip adds to its cost under the objective "cost", so that fewer crossings break ties."""


def brute_force(puzzle, *, past_goals=True, most_states=None):
    """The directed graph of states, its start, and its goals. None if it is past `most_states`."""
    book = Rulebook(puzzle if isinstance(puzzle, dict) else to_data(puzzle))
    extra = A_CROSSING if book.data.get("objective") == "cost" else 0
    graph, goals = nx.DiGraph(), set()
    graph.add_node(book.start)
    waiting = [book.start] if book.start_is_safe() else []
    for state in waiting:
        if most_states and len(waiting) > most_states:
            return None
        if book.is_goal(state):
            goals.add(state)
        for target, cost in book.trips(state) if past_goals or state not in goals else ():
            if target not in graph:
                waiting.append(target)
            graph.add_edge(state, target, weight=cost + extra, cost=cost)
    return graph, book.start, goals


def best_and_count(graph, start, goals):
    if not goals:
        return None, 0
    before, distance = nx.dijkstra_predecessor_and_distance(graph, start)
    ways = {}
    for node in sorted(distance, key=distance.get):
        ways[node] = sum(ways[earlier] for earlier in before[node]) or 1
    best = min(distance[goal] for goal in goals)
    return best, sum(ways[goal] for goal in goals if distance[goal] == best)
