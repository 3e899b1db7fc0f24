"""What there is to say of a game's position without asking the solver, and what the player can do next."""

import cruel
from cruel import Move, Position
from cruel.play.core import commands, words
from cruel.play.core.view import REDEAL, Button, Message

_NEW_DEAL = Button.of(commands.OpenNewMenu(), label="New deal")
_WAYS_BACK = (Button.of(commands.Why()), Button.of(commands.Undo()), Button.of(commands.Rewind()))
_AT_A_DEAD_END = (*_WAYS_BACK, Button.of(commands.Restart()), _NEW_DEAL)


def status_of(game: cruel.Game, *, tells_of_blockers: bool) -> Message:
    position = game.position
    if position.is_won:
        return Message("You won!", "good", (Button.default(commands.NewDeal()),))
    if position.is_stuck:
        return Message("The game is stuck: no move leads anywhere.", "alert", _AT_A_DEAD_END)
    if position.goes_round:
        return Message("Play only goes round: no card can ever go home.", "alert", _AT_A_DEAD_END)
    if position.blocker and tells_of_blockers:
        text = f"Lost: no redeal can lift the {words.blockage(position, *position.blocker)}."
        # If the game was blocked from its start, it is no use to offer a way back.
        if game.start.blocker:
            best_line = Button.of(commands.Solution(), label="Best line")
            return Message(text, "bad", (Button.of(commands.Why()), best_line, _NEW_DEAL))
        return Message(text, "bad", (*_WAYS_BACK, _NEW_DEAL))
    if finishing_moves(position):
        return Message("Every card can now go home.", "good", (Button.of(commands.Finish()),))
    if position.legal_moves() == [REDEAL]:
        return Message("No card can move. Redeal.")
    return Message()


def finishing_moves(position: Position) -> list[Move]:
    """The moves that win by sending cards home alone. It is empty if that does not win."""
    moves: list[Move] = []
    while True:
        homeward = [move for move in position.legal_moves() if move.is_foundation]
        if not homeward:
            return moves if position.is_won else []
        moves.append(homeward[0])
        position = position.play(homeward[0])
