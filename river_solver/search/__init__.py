"""State spaces, and finding, counting and listing the best plans in them."""
