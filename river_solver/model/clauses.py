"""Rules and costs in English: what each demands, and what is wrong when a rule is broken."""

from solver_common.words import listed, plural

from .patterns import Amount, Group, Pattern, Span, Timetable, among
from .puzzle import Puzzle
from .rule_types import Apart, NeverAlone, NotOutnumbered, WithinShare
from .rules import Cost, Rule
from .values import ANYONE, PARTNER, plain
from .words import all_of, any_of, bare, does, is_several, landing, one, possessive, roll, the

WHOSE = {"any": "", "within": " who is their partner", "across": " who is not their partner"}


def demand(puzzle: Puzzle, rule: Rule) -> str:
    """What a rule demands. ``describe.rule_clause`` adds where and when."""
    match rule:
        case Apart(who, others, unless):
            text = f"{any_of(puzzle, who)} must not be with {any_of(puzzle, others, 'anyone else')}"
            guardians = [any_of(puzzle, [name]) for name in unless if name != PARTNER]
            if PARTNER in unless:
                owner = the(who[0]) if len(who) == 1 else "the former"
                guardians.append(f"{possessive(owner)} own partner")
            proviso = f" unless {does(listed(guardians, 'or'), 'is')} there" if unless else ""
            return text + WHOSE[rule.couples] + proviso
        case NotOutnumbered(who, by, margin):
            few, many = all_of(puzzle, who), all_of(puzzle, by)
            if margin > 0:
                return f"{few} must outnumber {many} by at least {margin} when they are together"
            excess = f" by more than {-margin}" if margin else ""
            return f"{many} must not outnumber {few}{excess} when they are together"
        case NeverAlone(who) if ANYONE in who:
            return "nobody may be alone"
        case NeverAlone(who):
            return f"{any_of(puzzle, who)} must never be alone"
        case WithinShare(who, total, limit, lone):
            return (
                f"in a group with {'exactly one' if lone else 'any'} of {all_of(puzzle, who)}, "
                f"the total {total} must not exceed the total {limit}"
            )
    return f"a group {_pattern_words(puzzle, rule.pattern)} is forbidden"


def offence(puzzle: Puzzle, rule: Rule, group: Group) -> str | None:
    """What is wrong with the group, or None if the rule allows it."""
    if not rule.forbids(puzzle, group):
        return None
    match rule:
        case Apart() if pair := rule.clash(puzzle, group):
            first, second = (one(puzzle, name) for name in pair)
            if rule.harm:
                return f"{first} {rule.harm} {second}"
            partners = puzzle.partners[pair[0]] if PARTNER in rule.unless else set()
            missing = puzzle.in_order(puzzle.select(rule.unless) | partners)
            without = f" without {any_of(puzzle, missing)}" if missing else ""
            return f"{does(first, 'is')} with {second}{without}"
        case NotOutnumbered():
            sides = [among(group, names) for names in rule.selections(puzzle)]
            few, many = (sum(side.values()) for side in sides)
            who, by = (listed(roll(puzzle, side)) for side in sides)
            how = "outnumbered by" if few < many else f"not {rule.margin} ahead of"
            return f"{does(who, 'is' if few == 1 else 'are')} {how} {by}"
        case NeverAlone():
            return f"{does(any_of(puzzle, group), 'is')} alone"
        case WithinShare():
            total, limit = (f"{key} of {plain(puzzle.total(group, key))}" for key in rule.numbers)
            who = listed(roll(puzzle, among(group, puzzle.select(rule.who))))
            return f"a {total} is with {who}, against a {limit}"
    return f"there is a group {_pattern_words(puzzle, rule.pattern)}"


def cost_clause(puzzle: Puzzle, line: Cost) -> str:
    parts = ["a trip"]
    for word, places in (("from", line.from_), ("to", line.to)):
        if places:
            parts.append(f"{word} {listed(map(landing, places), 'or')}")
    if line.group:
        parts.append(_pattern_words(puzzle, line.pattern))
    if line.timetable:
        parts.append(timetable_words(line.timetable))
    parts.append(f"{'takes a further' if puzzle.objective == 'time' else 'costs'} {line.cost}")
    if line.each:
        whom = "traveller" if ANYONE in line.each else f"of {all_of(puzzle, line.each)}"
        parts.append(f"for each {whom} aboard")
    return " ".join(parts)


def timetable_words(timetable: Timetable) -> str:
    """``on crossings 1 and 2 of every 4``."""
    spans = [
        f"{low} onwards" if high is None else _span_words((low or 1, high))
        for low, high in timetable.on.spans
    ]
    noun = "crossing" if len(spans) == 1 and spans[0].isdigit() else "crossings"
    cycle = f" of every {timetable.every}" if timetable.every else ""
    return f"on {noun} {listed(spans)}{cycle}"


def _pattern_words(puzzle: Puzzle, pattern: Pattern) -> str:
    """``with at least 2 wolves and exactly 1 ox and without the farmer``."""
    present, absent = [], []
    for word, amount in pattern.amounts.items():
        many = _amount_words(amount)
        if pattern.total is not None:
            whose = "" if word == ANYONE else f" for {all_of(puzzle, [word])}"
            present.append(f"a total {pattern.total} of {many}{whose}")
        elif word == ANYONE:
            present.append(f"{many} in all")
        elif amount.spans == ((0, 0),):
            absent.append(word)
        elif is_several(puzzle, word):
            present.append(f"{many} {bare(word) if amount.ends[-1] == 1 else plural(bare(word))}")
        else:
            is_there = 1 in amount and 0 not in amount
            present.append(the(word) if is_there else f"{many} of {the(word)}")
    parts = [f"with {listed(present)}"] if present else []
    if absent:
        parts.append(f"without {any_of(puzzle, absent)}")
    return " and ".join(parts)


def _amount_words(amount: Amount) -> str:
    """``exactly 1``, ``2 to 4``, ``0 or at least 3``."""
    text = listed(map(_span_words, amount.spans), "or")
    return f"exactly {text}" if all(low == high for low, high in amount.spans) else text


def _span_words(span: Span) -> str:
    low, high = span
    if low is None:
        return f"at most {high}"
    if high is None:
        return f"at least {low}"
    return str(low) if low == high else f"{low} to {high}"
