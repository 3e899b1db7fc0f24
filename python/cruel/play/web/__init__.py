"""The game in a browser: a server on the player's own machine, and the page that it serves."""
