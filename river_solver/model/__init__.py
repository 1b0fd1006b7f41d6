"""What a puzzle is, how it is said in words, and how it is played. Each builds on the last.

- Data: ``values``, ``patterns``, ``parts``, ``rules``, ``rule_types``, ``consistency``, ``puzzle``.
- English: ``words`` for names, ``clauses`` for rules and costs, ``describe`` for a whole puzzle.
- Play: ``memory``, ``positions``, ``rulebook`` and ``plans``.
"""
