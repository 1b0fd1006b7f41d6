"""Grading answers to river crossings.

`reading` turns text or data into steps, with a `grammar` over a puzzle's `vocabulary`. Only then
does `check` play the steps through the rules.
"""
