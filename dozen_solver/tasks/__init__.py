"""Dozen as a task set, and the grading of a file of replies to the tasks of either puzzle."""
