"""Grading written answers, from a line of keys to a language model's whole reply.

`verdict` replays the moves. `printed` reads what a program printed or a player typed, and any
other text goes through `solver_common.replies`, which finds the answer in it. `plans` then reads
that answer with the notations: `signs`, `sentences`, `fields` and `states`. Nothing here needs
numba, short of a claim that a nearly locked board is impossible.
"""
