import pytest

from river_solver import Boat, Limits, Puzzle, TooLargeError, load, solve, verify

COUPLES = {"couples": 2}
ISLAND = {"couples": 1, "island": "via"}


@pytest.mark.parametrize(
    "plan",
    [
        "hfwhcfh",
        "H,F,W,H,C,F,H",
        "H, F, W, H, C, F, H.",
        "H\tF\tW\tH\tC\tF\tH",
        "\ufeffH\r\nF\r\nW\r\nH\r\nC\r\nF\r\nH\r\n",
        "FH F FW FH FC F FH",
        "FH> <F FW> <FH FC> <F FH>",
        "FH> F< FW> FH< FC> F< FH>",
        ">FH <F >FW <FH >FC <F >FH",
        "+H -F +W -H +C -F +H",
        "hen;back;wolf;hen;corn;back;hen",
        "+ hen\n+ farmer\n+ wolf\n+ hen\n+ corn\n+ farmer\n+ hen",
        "hen farmer wolf hen corn farmer hen",
        "farmer hen, farmer, farmer wolf, farmer hen, farmer corn, farmer, farmer hen",
        "farmer+hen farmer farmer+wolf farmer+hen farmer+corn farmer farmer+hen",
        "Solution:\n- hen\n- farmer\n- wolf\n- hen\n- corn\n- farmer\n- hen",
        "1) hen 2) farmer 3) wolf 4) hen 5) corn 6) farmer 7) hen",
        "Step 1: hen\nStep 2: alone\nStep 3: wolf\nStep 4: hen\n"
        "Step 5: corn\nStep 6: farmer\nStep 7: hen",
        '[["hen"], [], ["wolf"], ["hen"], ["corn"], [], ["hen"]]',
        "[['hen'], [],\n ['wolf'], ['hen'], ['corn'], [], ['hen']]",
        '["H", "F", "W", "H", "C", "F", "H"]',
        "['H', 'F', 'W', 'H', 'C', 'F', 'H']",
        "Let me think. The hen goes first.\n\nAnswer: H F W H C F H",
        "The farmer takes the hen across. The farmer returns alone. He takes the wolf across. "
        "He brings the hen back. He takes the corn to the right bank. He returns. "
        "He takes the hen.",
        "Take the hen over, return, take the wolf over, bring the hen back, "
        "take the corn over, go back, take the hen over",
        [["hen"], ["farmer"], ["wolf"], ["hen"], ["corn"], ["farmer"], ["hen"]],
    ],
)
def test_the_farmer_in_many_hands(plan):
    assert str(verify(load("farmer"), plan)) == "optimal: 7 crossings, and no plan does better"


@pytest.mark.parametrize(
    ("name", "params", "plan"),
    [
        ("missionaries", {}, "2C> <1C 2C> <1C 2M> <1M1C 2M> <1C 2C> <1C 2C>"),
        ("missionaries", {}, "cc c cc c mm mc mm c cc c cc"),
        ("missionaries", {}, "(0,2) (0,1) (0,2) (0,1) (2,0) (1,1) (2,0) (0,1) (0,2) (0,1) (0,2)"),
        ("missionaries", {"missionaries": 1, "cannibals": 1}, "1 missionary and 1 cannibal ->"),
        ("missionaries", {"missionaries": 0}, "Two cannibals cross; one cannibal returns; 2 x C"),
        ("couples", COUPLES, "H1W1> <H1 H1H2> <H2 H2W2>"),
        ("couples", COUPLES, "h1 w1\nh1\nh1 h2\nh2\nh2 w2"),
        ("couples", ISLAND, "H1, W1 -> island\nH1, W1 -> right"),
        ("couples", ISLAND, "H1W1>I H1W1>R"),
        ("couples", ISLAND, "(H1, W1) -> island, (H1, W1) -> right"),
        (
            "couples",
            ISLAND,
            "left -> island: H1, W1\nH1 and W1 row from the island to the right bank",
        ),
        ("actors", COUPLES, "A1 a1 ->; <- A1; A1 A2 ->; <- A2; A2 a2 ->"),
        ("torch", {}, "1,2 1 5,10 2 1,2"),
        ("torch", {}, "1, 2  1  5, 10  2  1, 2"),
        ("torch", {}, "[[1, 2], [1], [5, 10], [2], [1, 2]]"),
        ("torch", {}, "(1, 2) (1) (5, 10) (2) (1, 2)"),
        ("torch", {}, "+{1,2}-{1}+{5,10}-{2}+{1,2}"),
        ("torch", {}, "+{1, 2} \u2212{1} + {5, 10} - {2} + {1, 2}"),
        ("torch", {}, "+1,2 -1 +5,10 -2 +1,2"),
        ("torch", {}, "1. 1 + 2 ->\n2. <- 1\n3. 5 + 10 ->\n4. <- 2\n5. 1 + 2 ->"),
        ("torch", {}, "1. (1, 2) ->\n2. <- (1)\n3. (5, 10) ->\n4. <- (2)\n5. (1, 2) ->"),
        ("torch", {"times": "1.5,4,4", "capacity": 3}, "1.5, 4A, 4b"),
        ("conflicts", {}, "b f a b c f b"),
        ("couples", {"couples": 4}, "This puzzle is impossible."),
        ("couples", {"couples": 4}, "There is no solution"),
        ("couples", {"couples": 4}, "I tried everything.\n**Answer:** UNSOLVABLE"),
        ("couples", {"couples": 4}, '"impossible"'),
    ],
)
def test_other_puzzles_in_many_hands(name, params, plan):
    verdict = verify(load(name, **params), plan)
    assert verdict.verdict == "optimal", verdict


@pytest.mark.parametrize("plan", ["AN A AO", "ON O AO", "ONE N NA", "AN Ada AO"])
def test_initials_that_spell_a_count_are_initials(plan):
    names = ["Ada", "Nina", "Otto", "Eva"]
    puzzle = load(
        {"version": 2, "travellers": {name: {} for name in names}, "boat": {"capacity": 3}}
    )
    assert len(verify(puzzle, plan).plan) == 3


@pytest.mark.parametrize(
    ("name", "params", "plan", "expected"),
    [
        ("farmer", {}, "C", "illegal at step 1: the wolf ate the hen on the left bank"),
        ("farmer", {}, "hen, wolf ->", "illegal at step 1: the boat holds 2, not 3"),
        ("farmer", {}, "hen ->\nfarmer ->", "illegal at step 2: the boat is at the right bank"),
        (
            "farmer",
            {},
            "farmer, farmer ->",
            "illegal at step 1: the farmer is named more than once",
        ),
        ("farmer", {}, "H F W H C F H H", "unfinished: after 8 crossings"),
        ("farmer", {}, "H F W H C F H H H", "valid: 9 crossings, where the best takes 7"),
        ("farmer", {}, "farmer, hen", "unfinished: after 1 crossing"),
        ("farmer", {}, "F, H", "illegal at step 1"),
        ("farmer", {}, '{"plan": [["hen"]}', "unreadable: line 1, column 18"),
        ("farmer", {}, "H\n" * 20_001, "unreadable: expected at most 20,000 trips"),
        ("farmer", {}, "[]", "unfinished: after 0 crossings"),
        ("farmer", {}, None, "unreadable: the reply holds no answer"),
        ("farmer", {}, "hen\nfarmer\nwolff", "unreadable: line 3, column 1: at 'wolff'"),
        ("farmer", {}, [["goat"]], "unreadable: at 'goat', expected a name from the puzzle"),
        ("farmer", {}, "farmer;hen\nfarmer", "unreadable: line 1, column 7"),
        ("farmer", {}, "1. hen\n...\n7. hen", "unreadable: line 2, column 1"),
        ("farmer", {}, "hen -> (and the wolf)", "unreadable: line 1, column 8"),
        ("farmer", {}, "The hen takes the farmer over.", "illegal at step 1: the hen cannot row"),
        ("farmer", {}, "The hen crosses alone.", "illegal at step 1: nobody aboard can row"),
        ("farmer", {}, "[" * 5000, "unreadable"),
        ("farmer", {}, "H " * (3 << 20), "unreadable: expected an answer within the limit"),
        ("missionaries", {}, "[[]]", "illegal at step 1: the boat cannot cross empty"),
        ("missionaries", {}, "CC> <MM", "illegal at step 2: the right bank has 0 missionaries"),
        ("missionaries", {}, "999999 C ->\n" * 9, "unreadable: expected at most"),
        ("missionaries", {"cannibals": 4}, "CC>", "illegal at step 1: the start already breaks"),
        ("missionaries", {}, "the cannibals ->", "unreadable: line 1, column 5"),
        ("monkeys", {}, "2 small monkeys ->", "illegal at step 1: nobody aboard can row"),
        ("weights", {}, "2a 1a ->", "illegal at step 1: the load weighs 3"),
        ("weights", {}, "1 1 ->", "unreadable: line 1, column 1"),
        ("actors", {}, "A_1 a_2 ->", "illegal at step 1: a_2 is with A_1 without A_2 in the boat"),
        ("torch", {"deadline": 17}, "1,2 1 1,5 1 1,10", "illegal at step 5: the deadline of 17"),
        (
            "couples",
            ISLAND,
            "H1 W1 ->",
            "unreadable: line 1, column 1: at 'H1', expected a landing",
        ),
        ("couples", ISLAND, "H1 W1 -> right", "illegal at step 1: the boat cannot go straight"),
        ("soldiers", {"soldiers": 1}, "BB> <B S>", "unfinished"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_are_named(name, params, plan, expected):
    assert str(verify(load(name, **params), plan)).startswith(expected)


def test_names_need_not_be_words():
    puzzle = Puzzle(["Mr. O'Neil", "<b>", "\U0001f43a", "back", "to-do"], Boat(2))
    assert verify(puzzle, solve(puzzle).plan.to_text()).verdict == "optimal"


def test_accents_match_however_they_are_encoded():
    assert verify(Puzzle(["Zo\u00eb"], Boat(1)), "Zoe\u0308 ->").verdict == "optimal"


def test_too_large_is_never_called_optimal():
    tight = Limits(states=3)
    verdict = verify(load("farmer"), "HFWHCFH", limits=tight)
    assert (verdict.verdict, verdict.best_cost) == ("valid", None) and "unknown" in verdict.reason
    with pytest.raises(TooLargeError):
        verify(load("farmer"), "impossible", limits=tight)


def test_a_boat_is_never_chosen_because_it_makes_the_trip_legal():
    puzzle = Puzzle(["Ann", "Bob", "Cy"], boats={"skiff": Boat(2), "canoe": Boat(1)})
    assert verify(puzzle, "skiff: Ann, Bob ->\nCy crosses in the canoe.").verdict == "optimal"
    assert "expected the boat, skiff or canoe" in verify(puzzle, "Ann, Bob ->\nCy ->").reason


def test_a_changed_table_is_judged_or_declined():
    puzzle = load("farmer")
    table = str(solve(puzzle))
    assert verify(puzzle, table.replace("farmer, hen ->", "farmer ->", 1)).step == 1
    assert verify(puzzle, f"{table} or else impossible").error.fields["line"] == 12
