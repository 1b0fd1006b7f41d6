"""Travellers, boats, rules and plans, and how each says itself in words.

What a puzzle is:

- ``parts``: travellers and boats.
- ``rules`` and ``rule_types``: when a group is unsafe. ``costs``: what a trip is charged.
- ``patterns``: the amounts, patterns and timetables that rules and costs are written with.
- ``puzzle``: all of those together, which ``consistency`` checks and ``describe`` puts in words.

How it is played:

- ``positions``: who is where, and what a trip changes. ``memory``: what earlier trips leave behind.
- ``rulebook``: whether a trip is allowed, and what it costs.
- ``plans``: a sequence of allowed trips.

``words`` has the grammar that they share.
"""
