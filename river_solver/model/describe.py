"""A puzzle in words, written from the same objects that the solver and the checker use."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from solver_common.words import counted, listed, plural

from .clauses import cost_clause, demand, timetable_words
from .parts import Boat, Traveller
from .patterns import Group
from .positions import Trip
from .puzzle import Puzzle
from .rule_types import Apart
from .rules import SCOPES, Rule
from .values import ANYWHERE
from .words import all_of, any_of, bare, craft, does, landing, roll, sentence, the

MOST_NAMED = 16  # on one bank; a larger crowd is counted by kind
SCOPE_WORDS = {
    "banks": "at every place while {called} is under way",
    "boat": "{inside}",
    "arrival": "among all who stand together when {called} lands",
}
SCOPE_WORDS_AT = {
    "banks": "on {} while {called} is under way",
    "boat": "in a boat that leaves {}",
    "arrival": "among all who stand together when {called} lands at {}",
}
AIMS = {
    "crossings": "fewest crossings",
    "time": "least total time",
    "cost": "least total cost and, at that cost, the fewest crossings",
}


def describe(puzzle: Puzzle) -> str:
    """Everything that a person needs to solve the puzzle, a paragraph a line."""
    river = chain(_boats(puzzle), _stamina(puzzle), _routes(puzzle))
    rules = ([text] for text in _rules(puzzle))
    paragraphs = [[puzzle.story], _cast(puzzle), river, *rules, _aim(puzzle)]
    lines = (" ".join(sentence(text) for text in paragraph if text) for paragraph in paragraphs)
    return "\n".join(line for line in lines if line)


def rule_words(puzzle: Puzzle, rule: Rule) -> str:
    """One rule as a sentence, with where and when it holds unless that is everywhere."""
    return sentence(rule_clause(puzzle, rule))


def rule_clause(puzzle: Puzzle, rule: Rule) -> str:
    """The same as part of a sentence."""
    if _holds_always(rule, *SCOPES):
        return demand(puzzle, rule)
    return _quarrel(puzzle, rule) or f"{demand(puzzle, rule)} (this holds {_reach(puzzle, rule)})"


def _holds_always(rule: Rule, *scopes: str) -> bool:
    return tuple(rule.scope) == scopes and rule.at is None and rule.timetable is None


def _quarrel(puzzle: Puzzle, rule: Rule) -> str | None:
    """A rule that only keeps two from riding together needs no word on where it holds."""
    match rule:
        case Apart(who, others, (), "any") if _holds_always(rule, "boat"):
            return f"{any_of(puzzle, who)} must not cross with {any_of(puzzle, others, 'another')}"
    return None


def group_words(puzzle: Puzzle, group: Group) -> str:
    """Those on a bank by name or, if they are many, counted by kind."""
    if len(group) <= MOST_NAMED:
        return ", ".join(roll(puzzle, group))
    kinds: Counter[str] = Counter()
    for name, number in group.items():
        kinds[puzzle.by_name[name].kind or "traveller"] += number
    return ", ".join(counted(kinds[kind], kind) for kind in sorted(kinds))


def party_words(puzzle: Puzzle, group: Group) -> str:
    """A group as part of a sentence: ``the farmer and 2 hens``."""
    if len(group) > MOST_NAMED:
        return listed(group_words(puzzle, group).split(", "))
    return listed(map(the, roll(puzzle, group)))


def errand_words(puzzle: Puzzle, trip: Trip) -> str:
    """``the farmer and the hen to the right bank``, to follow a verb such as ``send``."""
    party, to = party_words(puzzle, Counter(trip.load)), f"to {landing(trip.landing)}"
    if trip.boat:
        return f"{party} from {landing(trip.origin)} {to} in {the(trip.boat)}"
    return f"{party} {to}"


def trip_words(puzzle: Puzzle, trip: Trip) -> str:
    """``farmer, hen ->``, ``<- farmer``, or ``W1, W2 -> island``.

    A named boat comes first: ``skiff: Ann ->``, or ``skiff from left: Ann -> island``.
    """
    load = ", ".join(roll(puzzle, Counter(trip.load)))
    if len(puzzle.places) > 2:
        boat = f"{trip.boat} from {trip.origin}: " if trip.boat else ""
        return f"{boat}{load} -> {trip.landing}"
    boat = f"{trip.boat}: " if trip.boat else ""
    return f"{boat}{load} ->" if trip.origin == puzzle.places[0] else f"{boat}<- {load}"


def _called(traveller: Traveller) -> str:
    name, count = traveller.name, traveller.count
    return counted(count, bare(name)) if count > 1 else the(name)


def _cast(puzzle: Puzzle) -> Iterator[str]:
    if puzzle.places != ("left", "right"):
        yield f"The places are {listed(map(landing, puzzle.places))}"
    journeys: dict[tuple[str, str], list[Traveller]] = {}
    for t in puzzle.travellers:
        journeys.setdefault((puzzle.start_of(t), puzzle.goal_of(t)), []).append(t)
    for (origin, goal), party in journeys.items():
        end = "may end anywhere" if goal == ANYWHERE else f"must end on {landing(goal)}"
        who = listed(map(_called, party))
        if sum(t.count for t in party) == 1:
            yield f"{does(who, 'starts')} on {landing(origin)} and {end}"
        else:
            yield f"{who} start on {landing(origin)}. They {end}"
    yield from who_is_who(puzzle)


def who_is_who(puzzle: Puzzle) -> Iterator[str]:
    """The kinds, the partners and the numbers: all that a rule can know of the travellers."""
    for kind, names in puzzle.kinds.items():
        members = listed(_called(puzzle.by_name[name]) for name in names)
        several = sum(puzzle.by_name[name].count for name in names) > 1
        noun = bare(kind)
        yield f"The {plural(noun)} are {members}" if several else f"The {noun} is {members}"
    pairs = {tuple(puzzle.in_order([t.name, t.partner])): 0 for t in puzzle.travellers if t.partner}
    yield from (f"{listed(map(the, pair))} are partners" for pair in pairs)
    values: dict[str, list[str]] = {}
    for t in puzzle.travellers:
        whom = f"each {bare(t.name)}" if t.count > 1 else the(t.name)
        for key, value in {"weight": t.weight, "time": t.time, **t.numbers}.items():
            if value and key == "weight":
                yield f"{does(whom, 'weighs')} {value}"
            elif value and key == "time" and puzzle.light:
                yield f"{does(whom, 'needs')} {value} minute{'s' * (value != 1)} to cross"
            elif value:
                values.setdefault(key, []).append(f"{value} for {whom}")
    yield from (f"The {key} is {listed(said)}" for key, said in values.items())


def _boats(puzzle: Puzzle) -> Iterator[str]:
    for name, boat in puzzle.fleet.items():
        yield from _boat(puzzle, name, boat)
    if puzzle.boats:
        yield "One boat moves at a time, from wherever it lies, and none can be towed"


def _boat(puzzle: Puzzle, name: str | None, boat: Boat) -> Iterator[str]:
    called, holder, _, aboard, row = craft(puzzle, name)
    if name and boat.count > 1:
        called = f"Each of {counted(boat.count, bare(name))}"
    yield f"{called} starts at {landing(puzzle.berth_of(boat))}" + (
        "" if boat.goal == ANYWHERE else f" and must end at {landing(boat.goal)}"
    )
    it, who = (holder, " at a time") if puzzle.light else ("It", ", counting whoever rows")
    if boat.capacity is not None:
        yield f"{it} holds at most {boat.capacity}{who}"
    if boat.weight_limit is not None:
        yield f"{it} can carry a total weight of at most {boat.weight_limit}"
    if boat.min_crew > 1:
        yield f"{it} needs at least {boat.min_crew} {aboard}"
    if boat.weight_step is not None:
        yield f"Each of its loads must weigh within {boat.weight_step} of the one before"
    all_can = len(puzzle.rowers_of(name)) == len(puzzle.travellers)
    rowers = "Anyone" if all_can else f"Only {all_of(puzzle, boat.rowers)}"
    yield f"{rowers} can {row}{' it' if name else ''}"
    yield f"{called} must be carried on every trip" if puzzle.light else "Every trip needs a rower"


def _stamina(puzzle: Puzzle) -> Iterator[str]:
    for name, rides in puzzle.limited_riders.items():
        yield f"{the(name)} may be aboard for at most {counted(rides, 'trip')}"
    for name, rows in puzzle.limited_rowers.items():
        yield f"{the(name)} may row at most {counted(rows, 'trip')}"
    if puzzle.limited_rowers:
        yield "One person rows each trip, and those who can row no more may still ride"


def _routes(puzzle: Puzzle) -> Iterator[str]:
    both = [f"between {landing(way[0])} and {landing(way[-1])}" for way in puzzle.routes]
    single = [f"from {landing(way[0])} to {landing(way[-1])}" for way in puzzle.one_way]
    if both and len(puzzle.places) > 2:
        yield f"A trip may go either way {listed(both, 'or')}"
    if single:
        yield f"A trip may go one way {listed(single, 'or')}, and no other trip is possible"
    if not puzzle.passed:
        yield "It is stuck"
    for words, (_, *passed, _) in zip(
        [*both, *single], puzzle.routes + puzzle.one_way, strict=True
    ):
        if passed and any(rule.scope != ("boat",) for rule in puzzle.rules):
            yield (
                f"A trip {words} passes {listed(map(landing, passed))}, where the load must be "
                "safe together with those ashore"
            )


def _rules(puzzle: Puzzle) -> Iterator[str]:
    by_reach: dict[str, list[Rule]] = {}
    for rule in puzzle.rules:
        if not _quarrel(puzzle, rule):
            by_reach.setdefault(_reach(puzzle, rule), []).append(rule)
    for reach, rules in by_reach.items():
        yield from (demand(puzzle, rule) for rule in rules)
        subject = "That rule holds" if len(rules) == 1 else f"Those {len(rules)} rules hold"
        yield f"{subject} {reach}"
    yield from filter(None, (_quarrel(puzzle, rule) for rule in puzzle.rules))


def _reach(puzzle: Puzzle, rule: Rule) -> str:
    """Where and when a rule holds."""
    if _holds_always(rule, *SCOPES):
        ashore = "on both banks" if len(puzzle.places) == 2 else "at every place"
        return f"all the time, {ashore} and {craft(puzzle).inside}. After a trip, all step ashore"
    places = listed(map(landing, rule.at or ()), "or")
    phrases = SCOPE_WORDS if rule.at is None else SCOPE_WORDS_AT
    text = listed(phrases[scope].format(places, **craft(puzzle)._asdict()) for scope in rule.scope)
    if rule.timetable:
        text = f"only {timetable_words(rule.timetable)}, {text}"
    elif "arrival" in rule.scope:
        text = f"at the start{f' on {places}' if rule.at else ''}, {text}"
    elif "banks" in rule.scope:
        boatless = set(rule.at or puzzle.places) - set(map(puzzle.berth_of, puzzle.fleet.values()))
        if any(puzzle.start_of(t) in boatless for t in puzzle.travellers):
            text = f"at the start where no boat lies, {text}"
    everywhere = len(rule.scope) == len(SCOPES) and rule.at is None
    return text if everywhere else f"{text}, and nowhere else"


def _aim(puzzle: Puzzle) -> Iterator[str]:
    if puzzle.objective == "time":
        yield "Those who cross together go at the pace of the slowest"
    yield from (cost_clause(puzzle, line) for line in puzzle.costs)
    if puzzle.objective == "cost":
        yield "A trip costs the sum of all the charges that fit it, and nothing if none does"
    yield f"Find a plan with the {AIMS[puzzle.objective]}"
    if puzzle.deadline is not None:
        verb = "cost" if puzzle.objective == "cost" else "take"
        unit = "crossings" if puzzle.objective == "crossings" else "in all"
        minutes = " minutes" if puzzle.objective == "time" and puzzle.light else ""
        yield f"It may {verb} at most {puzzle.deadline}{minutes} {unit}"
