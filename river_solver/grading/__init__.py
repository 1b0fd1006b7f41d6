"""Reading written plans, and giving verdicts on them.

Read the modules in this order, from the outside in:

1. `check` gives the verdict, and `replay` plays the `steps` of a plan through the rules.
2. `reading` takes whatever was handed in. `solver_common.replies` finds the answer in a reply.
3. `layout` finds the `drafts` of plans in that answer, with a module of `notations` for each way of
   laying one out. `surroundings` checks the words before and after a draft.
4. `trips` reads the text of one step, and `remarks` weighs the words in it that are no trip.
5. `spelling` turns text into *shapes*, which all the patterns match, and `phrases` has the patterns
   for a load and a heading.
"""
