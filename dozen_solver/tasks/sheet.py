"""Dozen's tasks as a sheet to print for a class."""

from collections.abc import Iterable

from dozen_solver.board import Board
from dozen_solver.views.boards import board_drawing
from solver_common.tasks import Entry
from solver_common.views import sheet
from solver_common.views.saving import FileName
from solver_common.words import counted

MOST_BOARDS = 200
INSTRUCTIONS = [
    "Make every number on the board 12, in as few moves as you can.",
    "In a move, you pick a column (A to E) or a row (F to J). Then you add, subtract, multiply or "
    "divide all five of its numbers by the same digit, from 1 to 9. Every number must stay a "
    "whole number from 1 to 99.",
    "Write one move on each line. G+7 adds 7 to row G, and D\u00f74 divides column D by 4.",
]
SIGNS = str.maketrans("*/", "\u00d7\u00f7")


def save_sheet(tasks: Iterable[Entry], path: FileName) -> None:
    sheet.save_sheet(path, "Dozen", INSTRUCTIONS, list(map(_exercise, tasks)))


def _exercise(task: Entry) -> sheet.Exercise:
    moves = task["answer"].translate(SIGNS).split()
    length = counted(len(moves), "move")
    return sheet.Exercise(
        record=task,
        paragraphs=[f"This board can be solved in {length}."],
        picture=board_drawing(Board.parse(task["metadata"]["puzzle"])),
        lines=(len(moves) // 3 + 2) * 3,  # full rows, with lines to spare for a longer answer
        verdict=f"A shortest way, in {length}:",
        steps=moves,
    )
