"""Questions about one position or game: verdicts, hints, grades, explanations, puzzles and proofs."""
