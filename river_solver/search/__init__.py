"""State spaces, and finding, counting and listing the best plans in them.

Read these first. The engine, and what it needs of a state space, know nothing of rivers:

- ``space``: what a state space must offer. ``limits``: how much work a search may do.
- ``engine``: the search, on a networkx graph that ``lazy`` makes as it is walked.
- ``listing``: the plans, one by one.

What users call:

- ``solver``: ``solve`` and ``best_plans``, and the choice of a space and a search.
- ``survey``: the whole graph within reach, which ``graph`` puts in words as ``state_graph``.

The two simple spaces, whose moves are ``listed`` one by one:

- ``custom``: a user's own moves.
- ``plain``: the plain rule book. ``river`` has what it shares with the merged space.

The merged space, which solves nearly every puzzle:

- ``symmetry``: who is interchangeable. ``layout``: a state as an integer.
- ``judge``: the rules, on sums. ``loads``: the ways to fill a boat.
- ``sailings``: which of those can sail next. ``merged``: the space that all these make.
- ``naming``: from merged plans back to named travellers.
- ``bound`` and ``wide`` only make it faster: a lower bound, and a search by whole layers.
"""
