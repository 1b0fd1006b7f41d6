"""River puzzles as one web page. The page holds every state, so its script knows no rule."""
