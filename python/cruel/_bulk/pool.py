"""Plays games by a `Batched` policy. The core steps, ends and refills them; this asks for the actions."""

from __future__ import annotations

from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from threading import Event
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cruel import _core
from cruel._bulk.batch import Batch, checked_actions, filled_snapshot
from cruel._bulk.deals import Indexable, pieces
from cruel._bulk.policies import Batched
from cruel._core import Games, IllegalMoveError, Pool, Position, Rules, Source

ROWS = 2048
#: A pool runs part empty at its end, so it had better be long; but threads should finish together.
_MOST_GAMES = 1 << 18


class _Task(NamedTuple):
    source: Source
    #: Counted within the source, and the index of the first in the results.
    games: range
    first: int


def play(
    policy: Batched,
    deals: Indexable,
    rules: Rules | str | None,
    repeats: int,
    threads: int,
    columns: tuple[NDArray[Any], NDArray[Any], NDArray[Any], NDArray[Any]],
) -> list[NDArray[np.uint8]]:
    """Fills the columns, and gives the games' lines."""
    if not len(deals):
        return []
    own_rules, stopped = _core.deal(deals[0], rules).rules, Event()
    actions = Games(own_rules).actions

    def run(task: _Task) -> NDArray[np.uint8]:
        pool = Pool(task.source, own_rules, (task.games.start, task.games.stop), repeats, ROWS)
        while (rows := pool.rows) and not stopped.is_set():
            chosen = checked_actions(policy.choose(filled_snapshot(rows, actions, pool.show)), rows)
            if refused := pool.step(chosen):
                row, game, position = refused
                game += task.first - task.games.start
                raise _refusal(int(chosen[row]), position, f"game {game}, from {deals[game // repeats]}")
        won, cards_home, moves, redeals = (column[task.first :][: len(task.games)] for column in columns)
        return pool.finish((won, cards_home, moves, redeals))

    tasks = []
    size = min(max(-(-len(deals) * repeats // threads), ROWS), _MOST_GAMES)
    for part, source in pieces(deals, rules):
        starts = range(len(deals))[part]
        games = range(len(starts) * repeats)
        tasks += [_Task(source, games[at : at + size], starts.start * repeats + at) for at in games[::size]]
    if threads == 1:
        return list(map(run, tasks))
    with ThreadPoolExecutor(threads, "cruel-batched") as executor:
        try:
            futures = [executor.submit(run, task) for task in tasks]
            for future in wait(futures, return_when=FIRST_EXCEPTION).done:
                future.result()
            return [future.result() for future in futures]
        finally:
            stopped.set()
            executor.shutdown(cancel_futures=True)


def _refusal(action: int, position: Position, game: str) -> IllegalMoveError:
    batch, error = Batch([position]), IllegalMoveError("it would change nothing")
    try:
        if not 0 <= action < batch.observe().masks.shape[1] or (move := batch.move(0, action)) is None:
            raise IllegalMoveError("it stands for no move")
        position.play(move)
    except IllegalMoveError as refusal:
        error = refusal
    error.args = (f"action {action} is not allowed in {game}: {error}",)
    error.add_note(f"the game stood at {position}")
    return error
