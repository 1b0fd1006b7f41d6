"""State spaces, and finding, counting and listing the best plans in them.

Read these first. They know nothing of rivers:

- ``space``: what a state space must offer. ``limits``: how much work a search may do.
- ``engine``: the search. ``listing``: the plans, one by one.

Users call ``solver``, which has ``solve`` and ``best_plans``, and ``graph``, which has
``state_graph``. There are two spaces. ``custom`` has a user's own moves, and a puzzle's is made so:

- ``symmetry``: who is interchangeable. ``layout``: a state as an integer, and the rules on sums.
- ``loads``: the ways to fill a boat. ``sailings``: which of those can sail next.
- ``merged``: the space that all these make. ``naming``: back to named travellers, and to words.
- ``bound`` and ``wide`` only make it faster: a lower bound, and a search by whole layers.
"""
