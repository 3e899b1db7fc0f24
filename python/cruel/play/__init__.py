"""The game, in a terminal, in a browser and as plain text. It uses the public API, and is not part of it."""
