"""What the player is told on winning."""

from cruel._support.plural import counted
from cruel.play.core import words
from cruel.play.core.session import Session
from cruel.play.core.statistics import statistics
from cruel.play.core.view import Victory
from cruel.play.store import Result


def victory_of(session: Session, results: list[Result]) -> Victory:
    """Sums up a won game. `results` are all of the player's, this game's included."""
    progress = session.progress
    redeals = counted(session.redeal_count, "redeal")
    if progress.par is not None:
        redeals += f" (par {progress.par})"
    summary = f"{counted(session.move_count, 'move')}, {redeals}, {words.clock(progress.seconds)}"
    if progress.assisted:
        return Victory(f"{summary}, assisted")

    total = statistics(results).get(str(session.position.rules))
    # A game that was brought here already won has no result, so there may be none for its rules.
    if total is None:
        return Victory(summary)
    records = [f"Won {total.won:,} of {total.played:,} · streak {total.streak:,}"]
    # Par is the fewest redeals that win the deal. It counts only if the whole game was played here.
    if progress.whole and session.redeal_count == progress.par:
        records.append("At par!")
    # A first win would hold every record, so those are told only from the second win on.
    if total.won > 1 and round(progress.seconds, 1) == total.best_seconds:
        records.append("Your best time!")
    if total.won > 1 and session.move_count == total.fewest_moves:
        records.append("Your fewest moves!")
    return Victory(summary, tuple(records))
