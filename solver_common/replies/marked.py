"""The part of a reply that its writer marked as the answer, by tags, a box or a label."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .errors import UnreadableError
from .markup import plain

THINKING = re.compile(
    r"<(/?)(think|thinking|thought|reasoning|scratchpad)>|\[(/?)(think)\]", re.IGNORECASE
)
ANSWER_TAG = re.compile(
    r"<(/?) ?(?:final[_ ])?answer ?>(?!(?:\W{0,5}</answer>)?[`'\"]? (?:tags?|block)\b)",
    re.IGNORECASE,
)
BOX = re.compile(r"\\(?:boxed|fbox) ?\{")
BRACE = re.compile(r"\\.|[{}]")
LABEL = re.compile(
    r"""(?:^|(?<=[.!?]\ ))[\ \t\#*_>]{0,12}
    (?:(?:so|thus|therefore|hence),?\ )?(?:here(?:\ is|'s)\ )?(?:(?:the|my)\ )?\*{0,2}
    (?: (?P<final>(?:final|corrected|correct|revised)\ (?:answer|solution|plan|moves)|answer)
      | solution|plan|moves|steps|trips )
    [*_]{0,2} (?: \ ?[:=](?!>) | \ is\b:? | (?(final)[\ \t]{0,4}$|(?!)) ) [*_]{0,2}
    | \b(?:the|my|a)\ (?:(?P<ending>answer)|solution|plan)\*{0,2}:\*{0,2}""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
TOTAL = re.compile(
    r"\W{0,9}(?:yes|\d+(?:\.\d+)?(?:\s*(?:min|sec|cross|trip|move|step|river|total|in|all)\w*){0,3})"
    r"[^\w<>\u2190-\u21ff]{0,9}",
    re.IGNORECASE,
)
OR = re.compile(
    r"\b(?:or|alternatively|otherwise)\b(?:\W{1,3}(?:else|maybe|perhaps|try|it is|possibly))?"
    r"\W*(?:answer>|boxed\{)?\Z",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Passage:
    """A stretch of a reply."""

    reply: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.reply[self.start : self.end]

    @property
    def line(self) -> int:
        """The number of its first line."""
        return self.reply.count("\n", 0, self.start) + 1

    @property
    def before(self) -> Passage:
        return Passage(self.reply, 0, self.start)

    @property
    def after(self) -> Passage:
        return Passage(self.reply, self.end, len(self.reply))

    def unreadable(self, reason: str) -> UnreadableError:
        return UnreadableError(reason, line=self.line)


def without_thinking(reply: str) -> Passage:
    """The reply with its thinking blanked out, so that the other lines keep their numbers."""
    spans: list[tuple[int, int]] = []
    opening: re.Match[str] | None = None
    for tag in THINKING.finditer(reply):
        closes = tag[1] or tag[3]
        if not closes:
            opening = opening or tag
        elif opening is None:  # Chat templates put the opening tag in the prompt.
            spans = [(0, tag.end())]
        elif (tag[2] or tag[4]).lower() == (opening[2] or opening[4]).lower():
            spans.append((opening.start(), tag.end()))
            opening = None
    if opening:
        raise Passage(reply, *opening.span()).unreadable(f"{opening[0]} is never closed")
    kept, done = [], 0
    for start, end in spans:
        kept += [reply[done:start], "\n" * reply.count("\n", start, end) or " "]
        done = end
    text = "".join(kept) + reply[done:]
    return Passage(text, 0, len(text))


def tagged(whole: Passage) -> Passage | None:
    """What the last answer tags hold. A stop sequence may have cut off the closing tag."""
    tags = list(ANSWER_TAG.finditer(whole.reply))
    openings = [at for at, tag in enumerate(tags) if not tag[1]]
    if not openings:
        return None
    last = openings[-1]
    closed = last + 1 < len(tags)
    answer = Passage(whole.reply, tags[last].end(), tags[last + 1].start() if closed else whole.end)
    if len(openings) > 1:
        if not closed:
            raise answer.unreadable("the last <answer> is never closed")
        refuse_choice(Passage(whole.reply, tags[last - 1].end(), tags[last].start()))
    return answer


def boxed(whole: Passage) -> Passage | None:
    """What the box holds. A boxed total is no answer, and nor is one of several unlike boxes."""
    boxes = [box for box in _boxes(whole) if not is_total(box.text)]
    return boxes[-1] if len({box.text for box in boxes}) == 1 else None


def labelled(whole: Passage) -> Passage | None:
    """What follows the last "Answer:", or else the only "Plan:", "moves =" or the like."""
    text = whole.text
    labels = [
        label
        for label in LABEL.finditer(text)
        if not is_total(text[label.end() : label.end() + 99].strip().partition("\n")[0])
    ]
    finals = [label for label in labels if label["final"] or label["ending"]]
    if not finals and len(labels) != 1:
        return None
    start, end = (whole.start + at for at in (finals or labels)[-1].span())
    if len(finals) > 1:
        refuse_choice(Passage(whole.reply, whole.start + finals[-2].end(), start))
    return Passage(whole.reply, end, whole.end)


def is_total(text: str) -> bool:
    """Whether text is just a figure, such as "17 minutes"."""
    return len(text) < 80 and bool(TOTAL.fullmatch(plain(text).strip()))


def _boxes(whole: Passage) -> Iterator[Passage]:
    at = whole.start
    while box := BOX.search(whole.reply, at, whole.end):
        depth = 1
        for brace in BRACE.finditer(whole.reply, box.end(), whole.end):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if depth == 0:
                yield Passage(whole.reply, box.end(), brace.start())
                at = brace.end()
                break
        else:
            raise Passage(whole.reply, *box.span()).unreadable("the box is never closed")


def refuse_choice(between: Passage) -> None:
    """Raise UnreadableError if the words that lead up to an answer make it one of two."""
    if OR.search(between.text[-80:]):
        raise between.unreadable("the reply offers a choice of answers")
