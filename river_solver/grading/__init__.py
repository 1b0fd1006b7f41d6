"""Reading written plans, and giving verdicts on them."""
