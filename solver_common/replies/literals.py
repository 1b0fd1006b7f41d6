"""Lists and objects, written in JSON or Python."""

from __future__ import annotations

import ast
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

DEEPEST = 12
LONGEST_PYTHON = 200_000
"""Python's parser takes hundreds of bytes of memory for each character."""

COMMENT = re.compile(r"(?<=[\s,\]}])//[^\n\"]{0,200}$", re.MULTILINE)
STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"?')


def parse_literal(text: str) -> list[Any] | dict[Any, Any] | None:
    """The list or object that the text is, or None."""
    text = text.strip()
    if text[:1] + text[-1:] not in ("[]", "{}"):
        return None
    skeleton = STRING.sub("", text)
    if list(bracketed(skeleton)) != [(0, len(skeleton))]:
        return None
    value = None
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError, OverflowError):
        try:
            value = json.loads(COMMENT.sub("", text), object_pairs_hook=_unique, strict=False)
        except json.JSONDecodeError:
            if len(text) <= LONGEST_PYTHON:
                with warnings.catch_warnings(action="ignore"):  # of odd escapes
                    value = ast.literal_eval(text)
    return value if isinstance(value, list | dict) else None


def bracketed(text: str) -> Iterator[tuple[int, int]]:
    """The spans of the outermost matched brackets, unless they are nested too deeply."""
    opened: list[int] = []
    spans: list[tuple[int, int, int]] = []  # start, end and depth
    for bracket in re.finditer(r"[][{}]", text):
        if bracket[0] in "[{":
            opened.append(bracket.start())
        elif opened:
            start, depth = opened.pop(), 1
            while spans and spans[-1][0] > start:
                depth = max(depth, spans.pop()[2] + 1)
            spans.append((start, bracket.end(), depth))
    return ((start, end) for start, end, depth in spans if depth <= DEEPEST)


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return found
