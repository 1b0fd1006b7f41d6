"""The ways of writing one step. Each module reads the whole of what it is given, or declines.

`arrows` reads one terse trip, and `runs` several on a line. `sentences` reads trips that are told
in `clauses`. `items` tries them all on a step's text, after `asides` has taken out its brackets.
"""
