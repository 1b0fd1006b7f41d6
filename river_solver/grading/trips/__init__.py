"""The ways of writing one step. Each module reads the whole of what it is given, or declines."""
