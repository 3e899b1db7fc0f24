"""Reads PySolFC's saved games.

A save is a series of pickles. In order, they hold eight values of header, the number of stacks, the
cards of each stack, the number of the current round of dealing, some records of which one holds the
history of moves, and the text "EOF".
"""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from cruel._core import CruelError, FormatError, Move, Position, ReadingWarning, Rules, deal, deal_name
from cruel._game.pickle_data import read_pickles, small_integer

MAX_BYTES = 4 * 2**20
_RULES_BY_GAME_ID = {104: "pysol", 404: "pysol_perseverance", 977: "pysol_relaxed"}
# PySolFC adds this to the seed of a deal such as "ms24", to tell it from deal "24".
_MS_SEED_OFFSET = 2**1000
# PySolFC calls every place that holds cards a stack. Stack 0 is the talon, from which the cards are dealt.
_FOUNDATION_STACKS = range(1, 5)
_PILE_STACKS = range(5, 17)
# Before version 2.15, PySolFC had another redeal and let runs move in Cruel too. Version 2.15 also added a
# hidden stack, so the number of stacks tells which rules a save was played by.
_OPTIONS_BY_STACK_COUNT = {17: "redeal=bottom_up,runs=true", 18: "redeal=top_down"}


class Save(NamedTuple):
    """A saved game, of whose `moves` the first `played` are played and the rest are undone.

    `start` is the deal's name. If the history does not lead from that deal to the saved position,
    `start` is the saved position instead, and there are no moves.
    """

    start: str | Position
    rules: Rules
    moves: list[Move]
    played: int


def read(data: bytes) -> Save:
    """Read a save. Raises `FormatError` if it is damaged, too large or of another kind of game."""
    if len(data) > MAX_BYTES:
        raise FormatError(f"this PySolFC save is larger than the limit of {MAX_BYTES // 2**20} MiB")
    try:
        # Damaged data can look like a string with a bad escape in it, which Python would warn about.
        with warnings.catch_warnings(action="ignore"):
            values = list(read_pickles(data))
        return _read_save(iter(values))
    except FormatError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, StopIteration) as error:
        detail = f": {error}" if isinstance(error, CruelError) else ", or cut short"
        raise FormatError(f"this PySolFC save is damaged{detail}") from None


def _read_save(values: Iterator[Any]) -> Save:
    """Raises one of the errors that `read` reports as damage, such as a bare `ValueError`, for bad values."""
    _name, _version, _version_tuple, _bookmark, _game_version, game_id, seed, _generator = islice(values, 8)
    if small_integer(game_id) not in _RULES_BY_GAME_ID:
        raise FormatError(
            f"this is PySolFC's save of its game {game_id}, "
            "not of Cruel (104), Perseverance (404) or Relaxed Cruel (977)"
        )
    position = _read_position(values, _RULES_BY_GAME_ID[game_id])
    records = list(values)
    if records[-1] != "EOF":
        raise ValueError
    if save := _with_history(position, seed, records):
        return save
    if _has_card_taken_back(records):
        cause = "A card was taken back from a foundation, which our rules do not allow"
    else:
        cause = "The moves in this save do not lead from its deal to its table"
    # The stack level makes the warning name the line that called `Game.load` or `Game.parse`.
    warnings.warn(f"{cause}, so the game starts at the saved table.", ReadingWarning, stacklevel=5)
    return Save(position, position.rules, moves=[], played=0)


def _read_position(values: Iterator[Any], rules_name: str) -> Position:
    stack_count = small_integer(next(values))
    rules = Rules.parse(f"{rules_name},{_OPTIONS_BY_STACK_COUNT[stack_count]}")
    stacks = [_read_stack(values) for _ in range(stack_count)]
    if any(card.startswith("A") for pile in _PILE_STACKS for card in stacks[pile]):
        raise FormatError(
            "in this PySolFC save an ace was taken back from its foundation, which our rules do not allow: "
            "undo that move in PySolFC, and save again"
        )
    # The first deal is round 1.
    redeals_made = small_integer(next(values)) - 1
    redeals_left = None if rules.max_redeals is None else rules.max_redeals - redeals_made
    position = Position.from_piles([stacks[pile] for pile in _PILE_STACKS], rules, redeals_left=redeals_left)

    # Each card must appear once, on a foundation or in a pile.
    on_table = {card for stack in (*_FOUNDATION_STACKS, *_PILE_STACKS) for card in stacks[stack]}
    if len(on_table) != 52 or sum(map(len, stacks)) != 52:
        raise ValueError
    return position


def _read_stack(values: Iterator[Any]) -> list[str]:
    cards = []
    for _ in range(next(values)):
        # PySolFC numbers the cards from 0, suit by suit, and from the ace to the king within a suit.
        suit, rank = divmod(small_integer(next(values)), 13)
        _is_face_up = next(values)
        cards.append("A23456789TJQK"[rank] + "CSHD"[suit])
    return cards


def _with_history(position: Position, seed: Any, records: list[Any]) -> Save | None:
    """Return the save as a deal and its moves, or None if these do not lead to the saved `position`."""
    with suppress(ValueError, LookupError, TypeError, StopIteration):
        record = _record_of_moves(records)
        name = deal_name(f"pysol:ms{seed - _MS_SEED_OFFSET}" if seed >= _MS_SEED_OFFSET else f"pysol:{seed}")
        moves, positions = _replay(deal(name, position.rules), record["history"])
        played = small_integer(record["index"])
        if positions[played] == position:
            return Save(name, position.rules, moves, played)
    return None


def _has_card_taken_back(records: list[Any]) -> bool:
    with suppress(ValueError, LookupError, TypeError, AttributeError, StopIteration):
        record = _record_of_moves(records)
        played = record["history"][: small_integer(record["index"])]
        return any(step.get("from_stack_id") in _FOUNDATION_STACKS for steps in played for step in steps)
    return False


def _record_of_moves(records: list[Any]) -> dict[str, Any]:
    return next(value for value in records if isinstance(value, dict) and "history" in value)


def _replay(start: Position, history: list[Any]) -> tuple[list[Move], list[Position]]:
    """Play the history, undone moves included, up to the first move that our rules forbid."""
    moves = []
    positions = [start]
    with suppress(ValueError, LookupError, TypeError):
        for steps in history:
            move = _move_from(positions[-1], steps)
            positions.append(positions[-1].play(move))
            moves.append(move)
    return moves, positions


def _move_from(position: Position, steps: list[dict[str, int]]) -> Move:
    # A redeal is recorded as a step for each card, and any other move as a single step.
    if len(steps) > 1:
        return Move("R")
    step = steps[0]
    from_pile = position.piles[_PILE_STACKS.index(step["from_stack_id"])]
    card = from_pile[-step["ncards"]]
    if step["to_stack_id"] in _FOUNDATION_STACKS:
        return Move(f"{card}-F")
    to_pile = position.piles[_PILE_STACKS.index(step["to_stack_id"])]
    return Move(f"{card}-{to_pile[-1]}")
