"""The game and its coach, with no terminal in them."""
