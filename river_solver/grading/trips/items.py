"""The text of one step: its trips, told tersely or in sentences, and the remarks around them.

A terse trip or run is tried first. Any other text loses its asides, and is cut at stops and dashes.
Each part is then trips, the last trip told again, or a remark, whose risk `remarks` weighs.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from river_solver.errors import brief
from river_solver.grading.phrases import BANK, BANK_LABEL, NUMBERS, WAY
from river_solver.grading.remarks import Risk, describes, is_statement, is_title, risk_of
from river_solver.grading.spelling import ENGLISH, NAME, PLACE, Spelling
from river_solver.grading.steps import Step, follows, merged, retold
from solver_common.replies import UnreadableError
from solver_common.replies.patterns import grammar

from .arrows import read_trip
from .asides import without_asides
from .clauses import CARRY, GO, ROW
from .runs import read_run
from .sentences import read_sentence

LONGEST_PROSE = 5000
"""Only terse notations may fill a longer step."""

COMMENT = re.compile(r"(?:^| )(?:#(?![0-9])|//)")
STOP = re.compile(r"[.!?]+(?: |$)|;")
BANK_PICTURE = grammar(r"(?:[^a-z<>]|\b(?:and|the|boat|torch|empty|none|nobody|b)\b)*")
DASH = re.compile(r" -+ |\u2014|: | = |:$")
FIELD = grammar(
    r"""(?:action|move|trip|load|(?:in (?:the )?)?boat(?: carries| load| contents)?|passengers?
    |cargo|who(?: crosses)?|people|aboard|direction|travell?ers|crossing|answer)(?= ?:) ?: ?"""
)
NO_RIDER = grammar(
    r"""every\w+|some\w+|any\w+|no\w+|this|that|these|those|they|them|you|which|each|safe\w*|done
    |is|are|was|were|has|have|stays?|waits?|remains?|total|time|state|goal|result|end"""
)
KNOWN = grammar(
    rf"""{CARRY}|{ROW}|{GO}|{WAY}|{BANK}|{NUMBERS}|{ENGLISH.pattern}|alone|together|river
    |bridge|bank|side|torch|\w+self|\w+ing|\w+ly|but|next|again|leaves?|only|just|another|remaining|last"""
)


@dataclass
class Item:
    """What a step's text says."""

    text: str
    steps: list[Step] = field(default_factory=list)
    risk: Risk = Risk.NONE
    """The most that any of its remarks might change the plan."""
    subject: tuple[str, ...] = ()
    """Whom a later "he" would mean."""
    error: UnreadableError | None = None
    in_words: bool = False
    is_misspelt: bool = False
    """Whether it is a trip, but for a name that the puzzle does not have."""
    is_one_word: bool = False
    """Whether it is a strange word and perhaps a remark, which may be a load or a caption."""

    def complaint(self, spelling: Spelling) -> UnreadableError:
        """Why there is no trip in it."""
        if self.error:
            return self.error
        stranger = spelling.stranger(self.text, KNOWN)
        if stranger and (self.is_misspelt or len(self.text.split()) < 4):
            return UnreadableError(spelling.complaint(stranger[0]))
        return UnreadableError(f"cannot read {brief(self.text)} as a trip")

    def check(self) -> None:
        """Raise UnreadableError if the trips may not be all that it says."""
        if self.error:
            raise self.error
        if self.risk is Risk.HIGH:
            raise UnreadableError(f"{brief(self.text)} may say more than the trips that were read")


def read_item(
    spelling: Spelling, text: str, subject: tuple[str, ...] = (), beside: Step | None = None
) -> Item:
    """Read a step. `beside` is the trip that the text may be a note on."""
    item = _read(spelling, text, subject, beside)
    if not item.steps and not item.error and (mended := _mended(spelling, text)):
        item.is_one_word = all(step.is_bare and len(step.load or ()) == 1 for step in mended)
        item.is_misspelt = not item.is_one_word
        item.risk = Risk.HIGH if item.is_misspelt else item.risk
    return item


def _mended(spelling: Spelling, text: str) -> list[Step]:
    """The trips that the text would be, if its first strange word were a traveller's name."""
    stranger = spelling.stranger(text, KNOWN)
    if stranger is None or NO_RIDER.fullmatch(stranger[0].lower()):
        return []
    name = spelling.puzzle.travellers[-1].name
    mended = _read(spelling, text[: stranger.start()] + name + text[stranger.end() :], (), None)
    return [step for step in mended.steps if name in (step.load or ())]


def _read(spelling: Spelling, text: str, subject: tuple[str, ...], beside: Step | None) -> Item:
    item = Item(text, subject=subject)
    try:
        if steps := _terse(spelling, spelling.shape(text, terse=True)):
            item.steps = steps
        elif len(text) > LONGEST_PROSE:
            item.risk = Risk.HIGH
        else:
            _read_parts(spelling, item, beside)
    except UnreadableError as error:
        item.steps, item.risk, item.error = [], Risk.HIGH, error
    return item


def _terse(spelling: Spelling, shape: str) -> list[Step] | None:
    step = read_trip(spelling, shape)
    if step is None:
        return read_run(spelling, shape)
    says_something = step.load is not None or step.boat or re.search(rf"[<>]|{WAY}|\bto\b", shape)
    return [step] if says_something else None


def _read_parts(spelling: Spelling, item: Item, beside: Step | None) -> None:
    """Read the parts between stops, dashes and brackets, each as trips or else as a remark."""
    terse, *comments = COMMENT.split(spelling.shape(item.text, terse=True), maxsplit=1)
    remarks: list[str] = []
    if steps := _terse(spelling, terse.strip()):
        item.steps = steps
        asides = comments
    else:
        shape, *comments = COMMENT.split(spelling.shape(item.text), maxsplit=1)
        shape, asides = without_asides(spelling, shape)
        asides += comments
        for sentence in STOP.split(shape):
            cells = [cell.strip() for cell in sentence.split("|")]
            for cell in cells:
                if len(cells) > 1 and BANK_PICTURE.fullmatch(cell):
                    continue
                _read_sentence(spelling, item, cell, remarks)
        if BANK_LABEL.match(shape) and not item.steps:
            asides = [f"{shape} {aside}" for aside in asides]
    remarks += [aside for aside in asides if not _retells(spelling, item, aside)]
    if any(not step.load for step in item.steps) and _may_be_loads(spelling, item, remarks):
        item.steps, item.risk = [], Risk.HIGH
    known = item.steps or ([beside] if beside else [])
    aboard = tuple(name for step in known for name in step.aboard(spelling.puzzle))
    item.risk = max([item.risk, *(risk_of(spelling, remark, aboard) for remark in remarks)])


def _may_be_loads(spelling: Spelling, item: Item, remarks: list[str]) -> bool:
    """Beside a trip with no load, as in "L -> R: goat", a remark may be the load misspelt."""
    said = [DASH.split(remark)[0] for remark in remarks if re.search(rf"\w|{NAME}", remark)]
    if said and not spelling.puzzle.sole_rower:
        return True
    is_terse = any(step.load is None for step in item.steps) or "alone" not in item.text.lower()
    return is_terse and any(not describes(words) and len(words.split()) < 4 for words in said)


def _read_sentence(spelling: Spelling, item: Item, shape: str, remarks: list[str]) -> None:
    """Add a sentence's trips to the item, or else the sentence to the remarks."""
    shape = re.sub(r"^[-*] |^then ", "", shape)
    shape = FIELD.sub("", shape) if FIELD.match(shape) else shape
    steps = _trips(spelling, item, shape, remarks)
    if steps is None and (label := BANK_LABEL.match(shape)):  # or a title, such as "Finish:"
        if not re.search(PLACE, label[0]) and read_sentence(spelling, shape[label.end() :].strip()):
            steps = _trips(spelling, item, shape[label.end() :].strip(), remarks)
    elif steps is None:
        steps = _titled_trips(spelling, item, shape, remarks)
    if steps is None:
        remarks.append(shape)
        is_picture = re.search(f"{NAME}|,", shape) and BANK_PICTURE.fullmatch(shape.lstrip("> "))
        if not is_picture and (not is_statement(shape) or shape.startswith(("(", "[", "{"))):
            item.risk = Risk.HIGH
    elif not item.steps or not steps or _comes_next(item.steps, steps[0]):
        item.steps += steps
    elif same := retold(spelling.puzzle, item.steps[-1:], steps):
        item.steps[-1:] = same
    else:
        raise UnreadableError("cannot tell whether this is one trip or two; give each its own line")


def _comes_next(steps: list[Step], step: Step) -> bool:
    last = steps[-1]
    after_a_return = len(steps) > 1 and last.back and step.is_bare
    return follows(last, step) or bool(
        after_a_return or (step.back and last.is_bare and last.load != step.load)
    )


def _titled_trips(
    spelling: Spelling, item: Item, shape: str, remarks: list[str]
) -> list[Step] | None:
    """Trips with a title before them or a remark after, set off by a colon or a dash."""
    steps: list[Step] = []
    titles: list[str] = []
    for part in DASH.split(shape):
        told = _trips(spelling, item, part.strip(), remarks)
        if told is None:
            (remarks if steps else titles).append(part)
        elif (same := retold(spelling.puzzle, steps, told)) is not None:
            steps = same
        elif len(told) == 1 and told[0].is_bare:
            remarks.append(part)
        else:
            raise UnreadableError("the step is told twice, and differently")
    if any(step.load is None for step in steps):
        remarks += titles
    only_names = item.steps and all(step.is_bare for step in steps)
    if not steps or only_names or not all(is_title(spelling, title, steps) for title in titles):
        return None
    return steps


def _trips(spelling: Spelling, item: Item, shape: str, remarks: list[str]) -> list[Step] | None:
    """The trips of a part, whose trailing remark is added to the others."""
    if not shape.strip(" .,"):
        return []
    if steps := _terse(spelling, shape):
        return steps
    if told := read_sentence(spelling, shape, item.subject):
        item.subject, item.in_words = told.subject, True
        remarks.append(told.remark)
        return told.steps
    return None


def _retells(spelling: Spelling, item: Item, aside: str) -> bool:
    """Whether an aside is the item's trip again, or its heading. If so it is taken in."""
    if re.match(r"(?:across|over):", aside):  # It says who has crossed so far.
        return False
    rest: list[str] = []
    try:
        told = _trips(spelling, Item(aside, subject=item.subject), aside, rest)
    except UnreadableError:
        return False
    if not told or any(rest):
        return False
    if len(item.steps) > 1 and len(told) == 1 and told[0].load is not None:
        return any(merged(spelling.puzzle, step, told[0]) for step in item.steps)
    if same := retold(spelling.puzzle, item.steps, told):
        if item.steps or not told[0].is_bare or told[0].load == ():
            item.steps = same
            return True
    elif not told[0].is_bare and told[0].load is None:
        raise UnreadableError("the trip points both ways")
    return False
