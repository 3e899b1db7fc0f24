"""Reads PySolFC's saved games. They are pickles, so their opcodes are only looked at, and never run."""

import io
import pickletools
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from cruel._core import CruelError, FormatError, Move, Position, Rules, deal, deal_name

MAX_BYTES = 4 * 2**20
_RULES = {104: "pysol", 404: "pysol_perseverance", 977: "pysol_relaxed"}
_MS_MARK = 2**1000
# The stacks are the talon, four foundations, twelve piles and, since version 2.15, a hidden one.
_FOUNDATIONS, _PILES = range(1, 5), range(5, 17)
_REDEALS = {17: "bottom_up", 18: "top_down"}


class Save(NamedTuple):
    """`start` is the deal's name if the moves lead from it to the position, and else the position itself."""

    start: str | Position
    rules: Rules
    moves: list[Move]
    played: int


def read(data: bytes) -> Save:
    if len(data) > MAX_BYTES:
        raise FormatError(f"this PySolFC save is larger than the limit of {MAX_BYTES // 2**20} MiB")
    try:
        # Damage can look like an old pickle's text with a bad escape in it.
        with warnings.catch_warnings(action="ignore"):
            values = list(_values(data))
        return _save(iter(values))
    except FormatError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, StopIteration) as error:
        cause = f": {error}" if isinstance(error, CruelError) else ", or cut short"
        raise FormatError(f"this PySolFC save is damaged{cause}") from None


def _save(values: Iterator[Any]) -> Save:
    _name, _version, _version_tuple, _bookmark, _game_version, game, seed, _generator = islice(values, 8)
    if _whole(game) not in _RULES:
        raise FormatError(
            f"this is PySolFC's save of its game {game}, "
            "not of Cruel (104), Perseverance (404) or Relaxed Cruel (977)"
        )
    count = _whole(next(values))
    rules = Rules.parse(f"{_RULES[game]},redeal={_REDEALS[count]}")
    stacks = [[_card(next(values), next(values)) for _ in range(next(values))] for _ in range(count)]
    redeals = _whole(next(values)) - 1
    left = None if rules.max_redeals is None else rules.max_redeals - redeals
    position = Position.from_piles([stacks[pile] for pile in _PILES], rules, redeals_left=left)
    home = [card for foundation in _FOUNDATIONS for card in stacks[foundation]]
    on_table = {*home, *(card for pile in _PILES for card in stacks[pile])}
    rest = list(values)
    if len(on_table) != 52 or sum(map(len, stacks)) != 52 or rest[-1] != "EOF":
        raise ValueError
    with suppress(ValueError, LookupError, TypeError, StopIteration):
        record = next(value for value in rest if isinstance(value, dict) and "history" in value)
        name = deal_name(f"pysol:ms{seed - _MS_MARK}" if seed >= _MS_MARK else f"pysol:{seed}")
        moves, positions = _replay(deal(name, rules), record["history"])
        if positions[_whole(record["index"])] == position:
            return Save(name, rules, moves, record["index"])
    return Save(position, rules, [], 0)


def _replay(start: Position, history: list[Any]) -> tuple[list[Move], list[Position]]:
    """As much of the history as our rules allow. It runs on into the moves that were undone."""
    moves, positions = [], [start]
    with suppress(ValueError, LookupError, TypeError):
        for steps in history:
            move = _move(positions[-1], steps)
            positions.append(positions[-1].play(move))
            moves.append(move)
    return moves, positions


def _move(position: Position, steps: list[dict[str, int]]) -> Move:
    # A redeal is recorded card by card.
    if len(steps) > 1:
        return Move("R")
    step = steps[0]
    card = position.piles[_PILES.index(step["from_stack_id"])][-step["ncards"]]
    if step["to_stack_id"] in _FOUNDATIONS:
        return Move(f"{card}-F")
    return Move(f"{card}-{position.piles[_PILES.index(step['to_stack_id'])][-1]}")


def _card(number: object, _is_face_up: object) -> str:
    suit, rank = divmod(_whole(number), 13)
    return "A23456789TJQK"[rank] + "CSHD"[suit]


def _whole(value: object) -> int:
    if type(value) is not int or not 0 <= value < 2**32:
        raise ValueError
    return value


def _values(data: bytes) -> Iterator[Any]:
    """Each pickle in turn as plain data. An object becomes the dictionary of its attributes."""
    file = io.BytesIO(data)
    memo: dict[int, Any] = {}
    while file.tell() < len(data):
        frames: list[list[Any]] = [[]]
        for opcode, argument, _ in pickletools.genops(file):
            _step(opcode, argument, frames, memo)
        yield frames[0].pop()


def _step(
    opcode: pickletools.OpcodeInfo, argument: Any, frames: list[list[Any]], memo: dict[int, Any]
) -> None:
    """`frames` is the stack, cut at each mark."""
    name = opcode.name
    if name == "MARK":
        frames.append([])
    elif name == "MEMOIZE" or name.endswith("PUT"):
        memo[len(memo) if argument is None else _whole(argument)] = frames[-1][-1]
    elif name.endswith("GET"):
        frames[-1].append(memo[argument])
    elif name in ("APPEND", "APPENDS", "SETITEM", "SETITEMS"):
        items = (
            frames.pop() if name.endswith("S") else [frames[-1].pop() for _ in opcode.stack_before[1:]][::-1]
        )
        if name.startswith("APPEND"):
            frames[-1][-1].extend(items)
        else:
            pairs = zip(items[::2], items[1::2], strict=True)
            frames[-1][-1].update((key, value) for key, value in pairs if isinstance(key, str))
    elif name == "BUILD":
        frames[-1][-2:] = [frames[-1][-1]]
    elif name != "STOP":
        if pickletools.markobject in opcode.stack_before:
            frames.pop()
        else:
            del frames[-1][len(frames[-1]) - len(opcode.stack_before) :]
        made: object = {"EMPTY_LIST": [], "LIST": [], "EMPTY_DICT": {}, "DICT": {}}.get(name, argument)
        frames[-1] += [made] * len(opcode.stack_after)
