"""What can be proved: lower bounds, shortest solutions and dead blocks."""
