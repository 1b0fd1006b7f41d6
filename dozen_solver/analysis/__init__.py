"""Questions about boards, games and whole deals, answered with the solver."""
