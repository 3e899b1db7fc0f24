"""Writes a count with its noun, for the commands and the game alike."""


def counted(count: int, noun: str) -> str:
    """Return, for example, "1 move" or "1,200 moves"."""
    ending = "" if count == 1 else "s"
    return f"{count:,} {noun}{ending}"
