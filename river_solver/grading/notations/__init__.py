"""The ways of writing a plan. Each module reads the whole of what it is given, or declines."""
