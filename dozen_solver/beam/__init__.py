"""Beam search. Each kernel lies beside the Python that steers it.

The learned beam goes one layer of boards deeper at a time. To follow it, read in this order:

    state       the arrays and counters of one beam
    candidates  evaluate a board, and give its best few moves a priority each
    selection   make the next layer from the layer's best candidates
    workers     the loop over layers, shared among threads
    learned     the Python around it: widths, deadlines and Ctrl-C

``scored`` is the textbook beam, which makes every child and scores it with ``handmade`` or with a
heuristic of the user's.
"""
