"""The ways of laying out a plan. Each module reads the whole of its part, or declines.

- `printed`, `keys` and `landings` are the simplest, so read them first.
- `lists`, `tables` and `objects` have a trip to each entry. The last two share `fields`.
- `prose` finds trips in the `units` of running text, and `pictures` finds positions there.
- `states` reads a position, and the trip between two.
"""
