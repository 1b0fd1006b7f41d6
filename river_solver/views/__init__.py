"""Plans and state graphs as text, pages and pictures."""
