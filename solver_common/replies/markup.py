"""Emphasis and LaTeX, taken out of text.

Markdown's own rules for emphasis will not do: they read the stars of ``C*2 G*4`` as italics.
"""

from __future__ import annotations

import html
import re
import unicodedata

BREAK = "\u2028"
"""Stands for a line break of LaTeX or HTML, which must not change the numbers of later lines."""

COMMANDS = {
    **dict.fromkeys(["to", "rightarrow", "Rightarrow", "longrightarrow", "implies"], " \u2192 "),
    **dict.fromkeys(["gets", "leftarrow", "Leftarrow", "longleftarrow"], " \u2190 "),
    **dict.fromkeys(["quad", "qquad", "hline", "displaystyle", "left", "right", "big"], " "),
    **dict.fromkeys(["times", "cdot", "ast"], "\u00d7"),
    **dict.fromkeys(["emptyset", "varnothing"], "\u2205"),
    **dict.fromkeys(["mid", "vert"], "|"),
    "div": "\u00f7",
}
LATEX = re.compile(
    r"""(?P<wrapper>\\(?:boxed|fbox|mbox|text(?:bf|it|tt|rm|sf)?|math(?:rm|bf|it|tt|sf))\ ?\{)
    | \\x(?P<arrow>right|left)arrow\{
    | (?P<subscript>_\{)
    | (?P<environment>\\(?:begin|end)\{[a-z*]{1,12}\}(?:\{[lcr|\ ]{1,20}\})?)
    | (?P<newline>\\\\(?:\[\d{1,2}(?:pt|mm|ex|em)\])?)
    | \\(?P<command>[a-zA-Z]+) | \\(?P<escaped>.) | [{}&]""",
    re.VERBOSE,
)
EMPHASIS = re.compile(
    r"""[`$\ufe0f\ufeff\u200b] | </?(?:b|i|em|strong|code|p|pre)>
    | (?<![\w*])\*{2,3}(?!\*) | (?<!\*)\*{2,3}(?![\d*])
    | (?<![\w*])(?:\*|_{1,2})(?=[^\W\d_])
    | (?<=[^\W_]|[.:)])(?:\*(?!\ ?[\d*(]|\w)|_{1,2}(?!\w))""",
    re.VERBOSE,
)
ENTITY = re.compile(r"&(?:lt|gt|amp|nbsp|rarr|larr|times|divide);")


def plain(text: str) -> str:
    """Text as it would be read aloud from the screen. It keeps its line ends."""
    text = unicodedata.normalize("NFC", text).replace("\u2019", "'")
    text = ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "\\" in text or "_{" in text:
        text = _without_latex(text)
    return EMPHASIS.sub("", re.sub(r"<br ?/?>", BREAK, text))


def _without_latex(text: str) -> str:
    closers: list[str] = []  # what stands for the closing of each open brace

    def replace(match: re.Match[str]) -> str:
        match match.lastgroup:
            case "wrapper":
                closers.append("")
                return ""
            case "subscript":
                closers.append("")
                return "_"
            case "arrow":
                closers.append(COMMANDS[match["arrow"] + "arrow"])
                return " "
            case "environment":
                return " "
            case "newline":
                return BREAK
            case "command":
                return COMMANDS.get(match["command"], match[0])
            case "escaped":
                return " " if match["escaped"] in "()[],;:! " else match["escaped"]
        if match[0] == "{":
            closers.append("}")
            return "{"
        if match[0] == "}":
            return closers.pop() if closers else "}"
        return " "  # an ampersand, which aligns columns

    return LATEX.sub(replace, text)
