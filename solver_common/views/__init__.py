"""What the two puzzles' pictures and replays share."""
