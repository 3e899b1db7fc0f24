"""What the game keeps between runs: saves, results and settings."""
