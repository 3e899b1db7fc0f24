"""Which moves win, and where a game was lost."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, overload

from cruel._bulk.deals import Target
from cruel._core import Move, Position, Rules, deal
from cruel._game.game import Game
from cruel._records import Record
from cruel._solving.cause import Cause
from cruel._solving.explain import Explanation, explain
from cruel._solving.solve import Solution, Verdict, solve

if TYPE_CHECKING:
    from threading import Event


@dataclass(frozen=True, slots=True)
class Analysis(Record):
    """A position's verdict, and its legal moves by whether the game can still be won after them."""

    verdict: Verdict
    winning: tuple[Move, ...]
    losing: tuple[Move, ...]
    unknown: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Review(Record):
    """A played game's verdict, and where it was lost.

    `last_winnable` is how many moves had been played when it was last known to be winnable (None if never),
    and `winning_line` wins from there. `losing_move` is the move played there, if it is proven to lose.
    `cause` is the part of the `reason` that tells why it is lost or undecided, as data.
    `explanation` tells a player why the losing move lost. Without one, it tells why the start is lost if that
    is known, or else the last position.
    """

    verdict: Verdict
    last_winnable: int | None
    losing_move: Move | None
    winning_line: tuple[Move, ...]
    reason: str
    cause: Cause | None = field(default=None, kw_only=True, compare=False, repr=False)
    explanation: Explanation | None = field(default=None, kw_only=True, compare=False, repr=False)


@overload
def analyse(
    target: Game,
    *,
    rules: Rules | str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int | None = None,
    cancel: Event | None = None,
) -> Review: ...
@overload
def analyse(
    target: Target,
    *,
    rules: Rules | str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int | None = None,
    cancel: Event | None = None,
) -> Analysis: ...
def analyse(
    target: Game | Target,
    *,
    rules: Rules | str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int | None = None,
    cancel: Event | None = None,
) -> Review | Analysis:
    """Judge each legal move of a position or deal, or find the move that lost a `Game`.

    Limits are as for `solve`, and apply to each position that is examined.
    """
    decide = partial(
        solve,
        rules=rules,
        time_limit=time_limit,
        node_limit=node_limit,
        memory_limit=memory_limit,
        cancel=cancel,
    )
    if isinstance(target, Game):
        return _review(target.positions, target.moves, decide)
    return _judge_moves(deal(target, rules), decide)


def _judge_moves(position: Position, decide: partial[Solution]) -> Analysis:
    own = decide(position, shorten=False)
    moves: dict[Verdict, list[Move]] = {verdict: [] for verdict in Verdict}
    for move in position.legal_moves():
        is_settled = own.verdict is Verdict.UNWINNABLE or own.moves[:1] == (move,)
        moves[own.verdict if is_settled else decide(position.play(move), shorten=False).verdict].append(move)
    winning, losing, unknown = (tuple(moves[verdict]) for verdict in Verdict)
    if winning or position.is_won:
        return Analysis(Verdict.WINNABLE, winning, losing, unknown)
    return Analysis(Verdict.UNKNOWN if unknown else Verdict.UNWINNABLE, winning, losing, unknown)


def _review(positions: tuple[Position, ...], moves: tuple[Move, ...], decide: partial[Solution]) -> Review:
    # A lost game stays lost, so bisect between the last known win and the first known loss.
    known: dict[int, Solution] = {}
    last, won, lost = len(moves), -1, len(positions)
    untried = [last]
    while untried:
        probe = untried[len(untried) // 2]
        known[probe] = decide(positions[probe], shorten=False)
        won = probe if known[probe].verdict is Verdict.WINNABLE else won
        lost = probe if known[probe].verdict is Verdict.UNWINNABLE else lost
        gave_up = sum(solution.verdict is Verdict.UNKNOWN for solution in known.values()) > 3
        untried = [] if gave_up else [index for index in range(won + 1, lost) if index not in known]

    verdict = Verdict.UNWINNABLE if lost <= last else known[last].verdict
    explanation = None
    if lost <= last:
        blamed = (positions[won], moves[won]) if 0 <= won == lost - 1 else (positions[last if lost else 0],)
        explanation = explain(*blamed, **decide.keywords)
    review = partial(Review, verdict, explanation=explanation)
    if won < 0:
        first = known[min(lost, last)]
        reason = f"it was lost from the start: {first.reason}" if lost == 0 else first.reason
        return review(None, None, (), reason, cause=first.cause)
    shortened = decide(positions[won])
    line = shortened.moves or known[won].moves
    if won == last:
        return review(won, None, line, (shortened if shortened.moves else known[won]).reason)
    after = next(known[index] for index in sorted(known) if index > won)
    if lost == won + 1:
        reason = f"move {lost}, {moves[won]}, lost it: {after.reason}"
        return review(won, moves[won], line, reason, cause=after.cause)
    reason = f"it was winnable before move {won + 1}; after that, {after.reason}"
    return review(won, None, line, reason, cause=after.cause)
