"""Plays the games of a `Batched` policy.

Each thread has a *pool* of games in the core, which plays their moves and starts a new game whenever
one ends. This module shows the pool's games to the user's function, and hands back its actions.
"""

from __future__ import annotations

import math
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cruel import _core
from cruel._bulk.batch import Batch, checked_actions, take_snapshot
from cruel._bulk.deals import Indexable, pieces
from cruel._bulk.games_in_play import GamesInPlay
from cruel._bulk.policies import Batched
from cruel._bulk.result_arrays import ResultArrays
from cruel._core import Games, IllegalMoveError, Pool, Position, Rules, Source
from cruel._support.waiting import as_they_finish

# A pool has at most this many games in play at once.
ROWS = 2048
# Each task has its own pool, which is partly empty while its last games finish, so long tasks waste less.
# But with very long tasks, one thread would still be working after the others had finished.
_MAX_GAMES_IN_A_TASK = 2**18


class _Task(NamedTuple):
    """The games that one pool plays."""

    #: A piece of the deals, in the form that the core takes. Several tasks may share one.
    source: Source
    #: The numbers of these games, counted from the first game of `source`.
    games: range
    #: The index in the whole simulation of the first game of `source`.
    offset: int


def play_batched(
    policy: Batched,
    deals: Indexable,
    rules: Rules | str | None,
    repeats: int,
    threads: int,
    results: ResultArrays,
) -> list[NDArray[np.uint8]]:
    """Play every game and fill in the `results`. Returns the games' moves, for `PackedLines.join`."""
    if len(deals) == 0:
        return []
    shared_rules = _core.deal(deals[0], rules).rules
    action_count = Games(shared_rules).action_count
    stopped = Event()

    def run(task: _Task) -> NDArray[np.uint8]:
        pool = Pool(
            task.source,
            shared_rules,
            first_game=task.games.start,
            end_game=task.games.stop,
            repeats=repeats,
            max_rows=ROWS,
        )
        while (rows := pool.rows) and not stopped.is_set():
            snapshot = take_snapshot(rows, action_count, pool.observe)
            in_play = GamesInPlay(pool, task.offset)
            object.__setattr__(snapshot, "_in_play", in_play)  # A snapshot is frozen.
            actions = checked_actions(policy.choose(snapshot), rows)
            in_play.expire()
            refused = pool.step(actions)
            if refused is not None:
                game = task.offset + refused.game
                game_name = f"game {game}, from {deals[game // repeats]}"
                raise _illegal_action_error(int(actions[refused.row]), refused.position, game_name)
        return pool.finish(results.view(task.offset + task.games.start, len(task.games)))

    tasks = _split_into_tasks(deals, rules, repeats, threads)
    if threads == 1:
        return [run(task) for task in tasks]
    with ThreadPoolExecutor(threads, "cruel-batched") as executor:
        try:
            futures = [executor.submit(run, task) for task in tasks]
            # If any task fails, its exception is raised here without waiting for the others.
            for future in as_they_finish(futures):
                future.result()
            return [future.result() for future in futures]
        finally:
            stopped.set()
            executor.shutdown(cancel_futures=True)


def _split_into_tasks(deals: Indexable, rules: Rules | str | None, repeats: int, threads: int) -> list[_Task]:
    games_per_thread = math.ceil(len(deals) * repeats / threads)
    task_size = min(max(games_per_thread, ROWS), _MAX_GAMES_IN_A_TASK)
    tasks = []
    for piece in pieces(deals, rules):
        games = range(piece.size * repeats)
        offset = piece.indices.start * repeats
        for first in range(0, len(games), task_size):
            tasks.append(_Task(piece.source, games[first : first + task_size], offset))
    return tasks


def _illegal_action_error(action: int, position: Position, game_name: str) -> IllegalMoveError:
    error = _why_illegal(action, position)
    error.args = (f"action {action} is not allowed in {game_name}: {error}",)
    error.add_note(f"the game stood at {position}")
    return error


def _why_illegal(action: int, position: Position) -> IllegalMoveError:
    is_in_range = 0 <= action < Games(position.rules).action_count
    move = Batch([position]).move(row=0, action=action) if is_in_range else None
    if move is None:
        return IllegalMoveError("it stands for no move")
    try:
        position.play(move)
    except IllegalMoveError as error:
        return error
    # The rules accept a redeal that changes nothing, but it is not one of the legal actions.
    return IllegalMoveError("it would change nothing")
