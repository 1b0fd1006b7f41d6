"""Plans written in many notations, with their verdicts worked out from the plain rules."""

import json
from collections import Counter

from river_solver import Trip, solve
from river_solver.model.positions import is_goal, start
from river_solver.model.rulebook import cross, trip_costs
from river_solver.model.rules import IllegalTripError
from solver_common.words import plural

NUMBERS = ["no", "one", "two", "three", "four", "five", "six"]


def random_trips(puzzle, rng):
    """Part or all of a best plan, and then perhaps a few trips that need not be legal."""
    best = list(solve(puzzle).plan or [])
    trips = best[: rng.choice([len(best), rng.randint(0, len(best))])]
    everyone = [t.name for t in puzzle.travellers for _ in range(t.count)]
    for _ in range(rng.randint(0 if len(trips) > 1 else 2, 3)):
        origin, landing = puzzle.places[:: -1 if len(trips) % 2 else 1]
        load = rng.sample(everyone, rng.randint(1, 2))
        if puzzle.sole_rower:
            load = dict.fromkeys([puzzle.sole_rower, load[0]])
        trips.append(Trip(origin, landing, tuple(load)))
    return trips


def true_verdict(puzzle, trips):
    """The verdict, the step and the cost."""
    position = start(puzzle)
    for number, trip in enumerate(trips, 1):
        try:
            position = cross(puzzle, position, trip)
        except IllegalTripError:
            return "illegal", number, None
    cost = sum(trip_costs(puzzle, trips))
    if not is_goal(puzzle, position):
        return "unfinished", None, cost
    return "optimal" if cost == solve(puzzle).cost else "valid", None, cost


def riders(puzzle, trip, in_words=False):
    words = []
    for name, heads in Counter(trip.load).items():
        if puzzle.by_name[name].count > 1:
            noun = name if heads == 1 else plural(name)
            words.append(f"{NUMBERS[heads] if in_words else heads} {noun}")
        else:
            words.append(f"the {name}" if in_words and name.isalpha() and name.islower() else name)
    return words


def terse(puzzle, trips, rng):
    gap = rng.choice([", ", " + ", " and ", " & "])
    out, back = rng.choice(
        [
            ("{} ->", "<- {}"),
            ("{} \u2192", "{} \u2190"),
            ("--> {}", "<-- {}"),
            ("({}) =>", "({}) <="),
            ("{} -> right", "{} -> left"),
            ("left to right: {}", "right to left: {}"),
            ("[{}]", "[{}]"),
            ("{}", "{}"),
        ]
    )
    return [
        (out if t.origin == "left" else back).format(gap.join(riders(puzzle, t))) for t in trips
    ]


def told(puzzle, trips, rng):
    texts = []
    for trip in trips:
        first, *rest = riders(puzzle, trip, in_words=True)
        way = "across" if trip.origin == "left" else "back"
        way = rng.choice([way, f"to the {trip.landing} bank"])
        s = "" if len(trip.load) > 1 else "s"
        forms = [f"{' and '.join([first, *rest])} {verb}{s} {way}" for verb in ("travel", "walk")]
        if len(rest) == 1 and trip.load[0] in puzzle.rowers:
            forms += [f"{first} takes {rest[0]} {way}", f"{first} goes {way} with {rest[0]}"]
        text = rng.choice(forms)
        texts.append(text.replace("the ", "The ", 1) + "." if text[:4] == "the " else text + ".")
    return texts


def listed(puzzle, trips, rng):
    label = rng.choice(["{}. ", "{}) ", "Step {}: ", "**Trip {}:** ", "### Move {}\n", "- ", ""])
    texts = rng.choice([terse, told])(puzzle, trips, rng)
    bold = rng.choice(["", "", "**", "`"])
    lines = [f"{label.format(n)}{bold}{text}{bold}" for n, text in enumerate(texts, 1)]
    return rng.choice(["\n", "\n", "\n\n"]).join(lines)


def on_one_line(puzzle, trips, rng):
    write, gap = rng.choice([(terse, "; "), (told, " ")])
    return gap.join(write(puzzle, trips, rng))


def as_data(puzzle, trips, rng):
    key = rng.choice(["load", None])
    data = [{key: list(t.load), "to": t.landing} if key else list(t.load) for t in trips]
    data = rng.choice([data, {"moves": data}])
    return rng.choice(
        [json.dumps(data), json.dumps(data, indent=2), f"moves = {[list(t.load) for t in trips]!r}"]
    )


def as_positions(puzzle, trips, rng):
    """None for a plan that moves someone who is not there, which no position can show."""
    here = Counter(start(puzzle).banks["left"])
    positions = [(*here.values(), "L")]
    for trip in trips:
        (here.subtract if trip.origin == "left" else here.update)(trip.load)
        if not all(0 <= here[t.name] <= t.count for t in puzzle.travellers):
            return None
        positions.append((*here.values(), trip.landing[0].upper()))
    return rng.choice([" -> ", "\n"]).join(f"({','.join(map(str, p))})" for p in positions)


WRITERS = [listed, listed, listed, on_one_line, as_data, as_positions]
FRAMES = [
    "{}",
    "```\n{}\n```",
    "<think>\nIt may be impossible.\n```\n[]\n```\n</think>\n\n{}",
    "I have checked every trip.\n<answer>\n{}\n</answer>\nI did not use brute force.",
    "Let me see.\n\n**Final answer:**\n{}",
]


def written(puzzle, trips, rng):
    """A reply that gives these trips."""
    text = rng.choice(WRITERS)(puzzle, trips, rng) or listed(puzzle, trips, rng)
    return rng.choice(FRAMES).format(text)
