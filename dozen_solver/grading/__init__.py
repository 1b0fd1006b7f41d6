"""Grading written answers, from a line of keys to a language model's whole reply.

Read the modules in this order, from the outside in:

1. `verdict` replays the moves. `solvable` checks a claim of "impossible", and only that may need
   numba, on a nearly locked board.
2. `printed` reads what a program printed or a player typed. Any other text goes through
   `solver_common.replies`, which finds the answer in it.
3. `plans` cuts that answer into `clauses`, gathers them into `runs`, and puts each to `doubts`.
4. The notations are `signs` and `sentences`, which are built of `words` and joined by `mentions`,
   and then `fields` and `states`.
"""
