"""For people who bring a search of their own: named sets, contestants, and data to learn from."""
