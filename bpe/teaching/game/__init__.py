"""The game's moves and score, under any method."""
