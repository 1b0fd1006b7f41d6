"""A puzzle in words, written from the same objects that the solver and the checker use."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from solver_common.words import counted, plural

from .puzzle import ANYWHERE, Puzzle, Traveller
from .rules import ANYONE, Group, Rule
from .words import landing, listing, sentence, the

MOST_NAMED = 16  # on one bank; a larger crowd is counted by kind
SCOPE_WORDS = {
    "banks": "at every place while the boat is under way",
    "boat": "in the boat",
    "arrival": "among all who stand together when the boat lands",
}


def describe(puzzle: Puzzle) -> str:
    """Everything that a person needs to solve the puzzle, a paragraph a line."""
    paragraphs = [[puzzle.story], _cast(puzzle), _boat(puzzle), _rules(puzzle), _aim(puzzle)]
    lines = (" ".join(sentence(text) for text in paragraph if text) for paragraph in paragraphs)
    return "\n".join(line for line in lines if line)


def rule_words(puzzle: Puzzle, rule: Rule) -> str:
    return sentence(rule.words(puzzle))


def group_words(puzzle: Puzzle, group: Group) -> str:
    """Those on a bank by name or, if they are many, counted by kind."""
    if len(group) <= MOST_NAMED:
        return ", ".join(puzzle.roll(group))
    kinds: Counter[str] = Counter()
    for name, number in group.items():
        kinds[puzzle.by_name[name].kind or "traveller"] += number
    return ", ".join(counted(kinds[kind], kind) for kind in sorted(kinds))


def _called(traveller: Traveller) -> str:
    name, count = traveller.name, traveller.count
    return counted(count, name) if count > 1 else the(name)


def _cast(puzzle: Puzzle) -> Iterator[str]:
    if puzzle.places != ("left", "right"):
        yield f"The places are {listing(map(landing, puzzle.places))}"
    journeys: dict[tuple[str, str], list[Traveller]] = {}
    for t in puzzle.travellers:
        journeys.setdefault((puzzle.start_of(t), puzzle.goal_of(t)), []).append(t)
    for (origin, goal), party in journeys.items():
        end = "may end anywhere" if goal == ANYWHERE else f"must end on {landing(goal)}"
        verb = "starts" if sum(t.count for t in party) == 1 else "start"
        yield f"{listing(map(_called, party))} {verb} on {landing(origin)} and {end}"
    for kind, names in puzzle.kinds.items():
        members = listing(_called(puzzle.by_name[name]) for name in names)
        several = sum(puzzle.by_name[name].count for name in names) > 1
        yield f"The {plural(kind)} are {members}" if several else f"The {kind} is {members}"
    pairs = {tuple(puzzle.in_order([t.name, t.partner])): 0 for t in puzzle.travellers if t.partner}
    if pairs:
        yield "The partners are " + "; ".join(listing(map(the, pair)) for pair in pairs)
    for key in dict.fromkeys(
        ["weight", "time", *(k for t in puzzle.travellers for k in t.numbers)]
    ):
        values = [
            f"{value} for {f'each {t.name}' if t.count > 1 else the(t.name)}"
            for t in puzzle.travellers
            if (value := {"weight": t.weight, "time": t.time, **t.numbers}.get(key))
        ]
        if values:
            yield f"The {key} is {listing(values)}"


def _boat(puzzle: Puzzle) -> Iterator[str]:
    boat = puzzle.boat
    yield f"The boat starts at {landing(puzzle.boat_start)}" + (
        "" if boat.goal == ANYWHERE else f" and must end at {landing(boat.goal)}"
    )
    if boat.capacity is not None:
        yield f"It holds at most {boat.capacity}, counting whoever rows"
    if boat.weight_limit is not None:
        yield f"It bears a total weight of at most {boat.weight_limit}"
    if boat.min_crew > 1:
        yield f"It needs at least {boat.min_crew} aboard"
    if ANYONE in boat.rowers or len(puzzle.rowers) == len(puzzle.travellers):
        yield "Anyone can row, and the boat cannot cross empty"
    else:
        yield f"Only {puzzle.all_of(boat.rowers)} can row, and every trip needs a rower"
    if len(puzzle.places) > 2 or not puzzle.routes:
        routes = (f"between {landing(way[0])} and {landing(way[-1])}" for way in puzzle.routes)
        yield (
            f"A trip may go either way {listing(routes, 'or')}" if puzzle.routes else "It is stuck"
        )
    for origin, *passed, goal in puzzle.routes:
        if passed and any(rule.ashore for rule in puzzle.rules):
            yield (
                f"A trip between {landing(origin)} and {landing(goal)} passes "
                f"{listing(map(landing, passed))}, where the load must be safe together "
                "with those ashore"
            )


def _rules(puzzle: Puzzle) -> Iterator[str]:
    scopes = Counter(tuple(rule.scope) for rule in puzzle.rules)
    for scope, number in scopes.items():
        yield from (rule.words(puzzle) for rule in puzzle.rules if rule.scope == scope)
        subject = "That rule holds" if number == 1 else f"Those {number} rules hold"
        where = listing(SCOPE_WORDS[part] for part in scope)
        start = "" if scope == ("boat",) else "at the start, "
        yield f"{subject} {start}{where}" + ("" if len(scope) == 3 else ", and nowhere else")


def _aim(puzzle: Puzzle) -> Iterator[str]:
    timed = puzzle.objective == "time"
    if timed:
        yield "A trip takes the time of its slowest rider"
    yield f"Find a plan with the {'least total time' if timed else 'fewest crossings'}"
    if puzzle.deadline is not None:
        yield f"It may take at most {puzzle.deadline} {'in all' if timed else 'crossings'}"
