"""The game, full-screen and plain, over the public API. It is not part of that API."""
