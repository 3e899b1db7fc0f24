"""How the game teaches: the method's words, the lessons, the puzzles, and the player's habits."""
