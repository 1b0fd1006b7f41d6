"""Search for the hardest river crossing of a size, for `hardest` in the catalog.

The class: everyone crosses in a boat for two, some can row, and there are any number of rules
"X must not be with Y unless Z is there", which hold on the banks, in the boat and on arrival.
The hardest has the longest best plan. For each number of rowers, this prints that length, and the
rules as the catalog writes them.

    python benchmarks/hardest_rivers.py 4 5 6 7               # exhaustive; size 8 takes far longer
    python benchmarks/hardest_rivers.py 9 --anneal 1000000    # the best found in so many steps
"""

import argparse
from itertools import combinations

import numpy as np
from numba import njit

from river_solver import Apart, Boat, Puzzle, solve

NAMES = "ABCDEFGHI"
WORDS = 4  # of 64 bits, enough for a set of the 252 rules of nine travellers
MOST_REMEMBERED = 2_000_000


def all_rules(size):
    pairs = combinations(range(size), 2)
    return [(*pair, guard) for pair in pairs for guard in range(size) if guard not in pair]


def tables(size, rowers):
    """The loads, with the first travellers rowing, and the rules that each group breaks: in the
    boat, and when it is on one bank and the rest are on the other."""
    aboard = np.zeros((2**size, WORDS), np.uint64)
    for at, (one, other, guard) in enumerate(all_rules(size)):
        for group in range(2**size):
            if group >> one & 1 and group >> other & 1 and not group >> guard & 1:
                aboard[group, at // 64] |= np.uint64(1 << at % 64)
    loads = [group for group in range(2**size) if group.bit_count() <= 2 and group % 2**rowers]
    return np.array(loads), aboard, aboard | aboard[::-1]


@njit(inline="always")
def breaks(rules, table, group):
    found = np.uint64(0)
    for word in range(WORDS):
        found |= rules[word] & table[group, word]
    return found != 0


@njit
def crossings(rules, loads, aboard, ashore, distance, queue, legal):
    """The length of a best plan, or 0. A state is twice the group beside the boat, plus its bank.

    `distance` is filled in, as one more than the crossings to each state that was reached.
    """
    everyone, count = len(aboard) - 1, 0
    for load in loads:
        legal[count] = load
        count += not breaks(rules, aboard, load)
    distance[:] = 0
    queue[0], distance[2 * everyone], head, tail = 2 * everyone, 1, 0, 1
    while head < tail:
        state, head = queue[head], head + 1
        for load in legal[:count]:
            group = everyone ^ state >> 1 | load
            after = 2 * group + 1 - state % 2
            if load & ~(state >> 1) or distance[after] or breaks(rules, ashore, group):
                continue
            if after == 2 * everyone + 1:
                return distance[state]
            distance[after], queue[tail], tail = distance[state] + 1, after, tail + 1
    return 0


@njit
def exhaust(rowers, loads, aboard, ashore):
    """The longest best plan, and its rules.

    A rule never shortens a plan, so a hardest puzzle may as well have every rule that its best
    plan obeys. So this grows plans a trip at a time, each with all the rules that it has not yet
    broken. Rules only go as it grows, so a plan is given up once they allow a short cut, and once
    they allow any solution, that is the longest to be had from it. Of two who have so far done the
    same, only the first need be tried alone: `tied` has a bit for each who is like the next.
    """
    everyone = len(aboard) - 1
    distance, queue = np.zeros(2 * len(aboard), np.int64), np.zeros(2 * len(aboard), np.int64)
    legal, rules = loads.copy(), np.zeros(WORDS, np.uint64)
    best, best_rules = 0, rules.copy()
    stack = [(2 * everyone, 0, everyone ^ 1 << rowers - 1, ~rules)]
    seen = {(0, rules[0], rules[1], rules[2], rules[3])}
    while stack:
        state, depth, tied, kept = stack.pop()
        for load in loads:
            if load & ~(state >> 1) or tied & load >> 1 & ~load:
                continue
            group = everyone ^ state >> 1 | load
            after = 2 * group + 1 - state % 2
            for word in range(WORDS):
                rules[word] = kept[word] & ~(aboard[load, word] | ashore[group, word])
            length = crossings(rules, loads, aboard, ashore, distance, queue, legal)
            if length > best:
                best, best_rules = length, rules.copy()
            key = after, rules[0], rules[1], rules[2], rules[3]
            if not length and distance[after] == depth + 2 and key not in seen:
                if len(seen) > MOST_REMEMBERED:
                    seen.clear()
                seen.add(key)
                stack.append((after, depth + 1, tied & ~(load ^ load >> 1), rules.copy()))
    return best, best_rules


@njit
def anneal(count, steps, seed, loads, aboard, ashore):
    """Add, drop or swap a rule, and keep a change that shortens the plan only now and then."""
    np.random.seed(seed)
    distance, queue = np.zeros(2 * len(aboard), np.int64), np.zeros(2 * len(aboard), np.int64)
    legal, rules = loads.copy(), np.zeros(WORDS, np.uint64)
    length, best, best_rules, other = 0, 0, rules.copy(), rules.copy()
    for step in range(steps):
        other[:] = rules
        for _ in range(np.random.randint(3)):
            for _ in range(count):
                at = np.random.randint(count)
                bit = np.uint64(1) << np.uint64(at % 64)
                if other[at // 64] & bit:
                    other[at // 64] ^= bit
                    break
        for _ in range(np.random.randint(3)):
            at = np.random.randint(count)
            other[at // 64] |= np.uint64(1) << np.uint64(at % 64)
        new = crossings(other, loads, aboard, ashore, distance, queue, legal)
        heat = 1.0 - 0.7 * step / steps
        if new and np.random.random() < np.exp((new - length) / heat):
            rules[:], length = other, new
            if new > best:
                best, best_rules = new, other.copy()
    return best, best_rules


def puzzle_of(size, rowers, rules):
    names = NAMES[:size]
    apart = [Apart(*(names[traveller] for traveller in rule)) for rule in rules]
    return Puzzle(list(names), Boat(2, rowers=list(names[:rowers])), apart)


def needed_rules(size, rowers, length, words):
    """The rules that are needed for the length, as the real solver finds it."""
    rules = [r for at, r in enumerate(all_rules(size)) if int(words[at // 64]) >> at % 64 & 1]
    assert solve(puzzle_of(size, rowers, rules)).crossings == length
    for rule in list(rules):
        fewer = [other for other in rules if other != rule]
        rules = fewer if solve(puzzle_of(size, rowers, fewer)).crossings == length else rules
    return [[NAMES[traveller] for traveller in rule] for rule in rules]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("sizes", type=int, nargs="+", choices=range(4, 10))
    parser.add_argument("--anneal", type=int, metavar="STEPS")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for size in args.sizes:
        for rowers in range(1, size + 1):
            if args.anneal:
                found = anneal(len(all_rules(size)), args.anneal, args.seed, *tables(size, rowers))
            else:
                found = exhaust(rowers, *tables(size, rowers))
            rules = " ".join(map("".join, needed_rules(size, rowers, *found)))
            print(f"size {size}, {rowers} rowing: {found[0]} crossings: {rules}", flush=True)


if __name__ == "__main__":
    main()
