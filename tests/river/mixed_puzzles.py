"""Random small puzzles that mix every key of version 2, as the data of a puzzle file."""

from hypothesis import strategies as st

SCOPES = ["banks", "boat", "arrival", "banks,boat", "banks,arrival", "banks,boat,arrival"]
HEADS = [0, 1, 1, 2, "2..", "3..", "..1", "1..2", [0, "3.."], [1, 3]]
TOTALS = [2, 3.5, "4..", "4.5..", "..1.5", "2..3", [1, "5.."]]
TIMETABLES = [
    {"on": 1},
    {"on": "..2"},
    {"on": "3.."},
    {"on": [2, "4.."]},
    {"on": "2..3"},
    {"every": 2, "on": 2},
    {"every": 3, "on": [1, 3]},
    {"every": 4, "on": "2.."},
]
ISLAND = {"places": ["left", "isle", "right"]}
RING = [["left", "isle"], ["isle", "right"], ["right", "left"]]
RIVERS = [
    *[{}] * 8,
    {"one_way": [["left", "right"]]},
    {"one_way": [["left", "right"], ["right", "left"]]},
    ISLAND,
    ISLAND | {"one_way": RING},
    ISLAND | {"routes": [["left", "isle"], ["isle", "right"], ["left", "isle", "right"]]},
    ISLAND | {"routes": [["left", "isle"]], "one_way": [["left", "isle", "right"], RING[2]]},
]


def mixed_puzzles():
    """Hypothesis favours empty and minimal choices, which would leave most features out of most
    puzzles. So it supplies the random numbers, and each feature has a fixed chance."""
    return st.randoms(use_true_random=True).map(lambda random: Maker(random).puzzle())


class Maker:
    def __init__(self, random):
        self.random, self.pick = random, random.choice

    def maybe(self, chance, key, values):
        return {key: self.pick(values)} if self.random.random() < chance else {}

    def puzzle(self):
        river = self.pick(RIVERS)
        self.places = river.get("places", ["left", "right"])
        self.cast = self.travellers(self.pick([3, 4]) if "places" in river else self.pick([4, 5]))
        self.words = [*self.cast, "anyone", *[t["kind"] for t in self.cast.values()] * 2]
        data = {"version": 2, "travellers": self.cast, **river}
        if self.random.random() < 0.3:
            names = self.pick([["skiff"], ["skiff", "punt"], ["skiff", "punt"]])
            data["boats"] = {name: self.boat(count=self.pick([1, 1, 2])) for name in names}
        else:
            data["boat"] = self.boat(count=1)
        self.limit_stamina(data.get("boats", {"": data.get("boat")}).values())
        data["rules"] = [self.rule() for _ in range(self.pick([0, 1, 1, 2, 3]))]
        data["objective"] = self.pick(["crossings", "time", "cost"])
        if data["objective"] != "crossings":
            data["costs"] = [self.cost() for _ in range(self.pick([0, 1, 2, 3]))]
            data |= self.maybe(0.2, "deadline", [0, 3, 6.5, 10, 15])
        return data

    def travellers(self, room):
        cast = {}
        for kind in "pqrst":
            shape = self.pick(["counted", "named", "named", "couples"])
            copies = min(self.pick([1, 2, 2, 3]), room // 2 if shape == "couples" else room)
            room -= copies * (2 if shape == "couples" else 1)
            traits = {
                "kind": kind,
                "weight": self.pick([1, 1.5, 2]),
                "time": self.pick([1, 2, 2.5]),
            }
            traits |= self.maybe(0.15, "start", self.places)
            traits |= self.maybe(0.15, "goal", [*self.places, "anywhere"])
            if shape == "counted" and copies:
                cast[f"{kind}_"] = traits | {"count": copies}
                continue
            for n in range(copies):
                cast[f"{kind}{n}"] = dict(traits)
                if shape == "couples":
                    cast[f"{kind}{n}m"] = traits | {"kind": "mate", "partner": f"{kind}{n}"}
        return cast

    def boat(self, count):
        boat = self.maybe(0.9, "capacity", [2, 2, 3]) | self.maybe(0.3, "rowers", self.words)
        boat |= self.maybe(0.15, "weight_limit", [3, 4.5]) | self.maybe(0.05, "min_crew", [2])
        boat |= self.maybe(0.15, "start", self.places) | self.maybe(0.15, "goal", self.places)
        if count > 1:
            return boat | {"count": count}
        return boat | self.maybe(0.2, "weight_step", [0, 1, 1.5, 2])

    def limit_stamina(self, boats):
        rowers = {boat.get("rowers", "anyone") for boat in boats}
        rides, rows = self.pick([0, 0, 0.4]), self.pick([0, 0, 0.8])
        for name, traits in self.cast.items():
            if traits.get("count", 1) == 1:
                traits |= self.maybe(rides, "rides", [0, 1, 1, 2, 3, 3])
                if rowers & {name, traits["kind"], "anyone"}:
                    traits |= self.maybe(rows, "rows", [0, 1, 2, 3])

    def pattern(self):
        total = self.maybe(0.25, "total", ["weight", "time"])
        words = [self.pick(self.words) for _ in range(self.pick([1, 2, 2]))]
        return {"group": {word: self.pick(TOTALS if total else HEADS) for word in words}} | total

    def timetable(self):
        return self.pick(TIMETABLES) if self.random.random() < 0.3 else {}

    def some_places(self):
        return [*self.places, self.places[:2], self.places[-2:]]

    def rule(self):
        who, others, guardian = (self.pick(self.words) for _ in range(3))
        apart = {"type": "apart", "who": who, "others": others, "unless": guardian}
        if any("partner" in traits for traits in self.cast.values()):
            apart |= self.maybe(0.5, "unless", ["partner"])
            apart |= self.maybe(0.3, "couples", ["within", "across"])
        kinds = [
            apart,
            apart,
            {"type": "not_outnumbered", "who": who, "by": others, "margin": self.pick([-1, 0, 1])},
            {"type": "never_alone", "who": who},
            {"type": "within_share", "who": who, "total": "weight", "limit": "time", "lone": True},
            *({"type": "forbid", **self.pattern()} for _ in range(3)),
        ]
        where = self.maybe(0.6, "scope", SCOPES) | self.maybe(0.3, "at", self.some_places())
        return self.pick(kinds) | where | self.timetable()

    def cost(self):
        line = {"cost": self.pick([0, 0.25, 1, 2, 5])} | self.timetable()
        line |= self.maybe(0.4, "each", [*self.words, self.words[:2]])
        line |= self.maybe(0.25, "from", self.some_places())
        line |= self.maybe(0.25, "to", self.some_places())
        return line | (self.pattern() if self.random.random() < 0.4 else {})
