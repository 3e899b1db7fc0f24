"""What the game can tell a player about a position. Cards are named in notation."""

from itertools import product

import cruel
from cruel import Card, Move, Position, Verdict

REDEAL = Move("R")
_FEW_POSITIONS = 40


def home(card: Card) -> Move:
    return Move(f"{card}-F")


def spoken(move: Move) -> str:
    if move.is_redeal:
        return "redeal"
    return f"{move.card} home" if move.is_foundation else f"{move.card} on {move.target}"


def sentence(text: object) -> str:
    text = str(text)
    return f"{text[:1].upper()}{text[1:].rstrip('.')}."


def refusal(position: Position, move: Move) -> str | None:
    """Why a move is illegal, in the engine's words."""
    try:
        position.play(move)
    except cruel.IllegalMoveError as error:
        return sentence(error)
    return None


def why_immovable(position: Position, card: Card) -> str:
    """For a card without a legal move."""
    pile = next((pile for pile in position.piles if card in pile), None)
    if pile is None:
        return f"The {card} is home, and cards never come back from a foundation."
    if card != pile[-1]:
        return f"The {card} is covered by the {pile[pile.index(card) + 1]}."
    ranks = "A23456789TJQK"
    needed = next(f"{ranks[top.rank]}{top.suit}" for top in position.foundations if top.suit == card.suit)
    if card.rank == len(ranks):
        return f"The {card} cannot move: a king only goes home, and the {needed} must go first."
    suits = card.suit if position.rules.build == "suit" else "CS" if card.suit in "DH" else "DH"
    targets = " or ".join(map("".join, product(ranks[card.rank], suits)))
    return f"The {card} cannot move: no pile ends in {targets}, and {needed} must go home first."


def blocker_warning(position: Position, move: Move) -> str | None:
    """For a legal move that provably kills the first pile."""
    blocker = position.play(move).blocker
    if blocker is None or position.blocker is not None:
        return None
    return f"That fixes the {blocker[0]} over the {blocker[1]} in pile 1 for ever."


def rising(position: Position) -> frozenset[Card]:
    """The covered cards that the next redeal would bring to the top."""
    after = position.preview()
    return frozenset() if after is None else _tops(after) - _tops(position)


def _tops(position: Position) -> frozenset[Card]:
    return frozenset(pile[-1] for pile in position.piles if pile)


def finishing_line(position: Position) -> list[Move]:
    """The win that takes only sending cards home; empty if there is none."""
    line = []
    while move := next((move for move in position.legal_moves() if move.is_foundation), None):
        line.append(move)
        position = position.play(move)
    return line if position.is_won else []


def only_goes_round(position: Position) -> bool:
    """Whether play can reach only a few positions, and can send no card home from any."""
    seen, pending = {position}, [position]
    for reached in pending:
        for move in reached.legal_moves():
            if move.is_foundation or len(seen) > _FEW_POSITIONS:
                return False
            if (after := reached.play(move)) not in seen:
                seen.add(after)
                pending.append(after)
    return not position.is_won


def verdict_text(verdict: Verdict) -> str:
    return {
        Verdict.WINNABLE: "This game can still be won.",
        Verdict.UNWINNABLE: "This game can no longer be won.",
        Verdict.UNKNOWN: "Unknown: the solver could not decide this position.",
    }[verdict]


def review_text(review: cruel.Review) -> str:
    """What a rewind to `review.last_winnable` shows."""
    if review.last_winnable is None:
        if review.verdict is Verdict.UNWINNABLE and review.reason.startswith("it was lost from the start"):
            return "No move was to blame: this deal could never be won."
        return "Unknown: the solver found no point at which this game could be won."
    if review.verdict is Verdict.WINNABLE:
        return "Nothing to rewind: this game can still be won."
    number, instead = review.last_winnable + 1, spoken(review.winning_line[0])
    if review.losing_move is None:
        return f"Winnable before move {number}, by {instead}; after it, unknown."
    return f"Move {number} ({spoken(review.losing_move)}) lost the game; {instead} would have won."
