"""A game in progress, and the saved games that it can be read from."""
