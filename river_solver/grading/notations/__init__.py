"""The ways of laying out a plan. Each module reads the whole of its part, or declines."""
