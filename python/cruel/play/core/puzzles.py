"""Finds puzzles: positions where only one move wins. They come from the player's games or from deals."""

import random
from itertools import islice
from threading import Event

import msgspec

import cruel
from cruel.play.core import words
from cruel.play.core.deals import RANDOM_DEALS
from cruel.play.core.player import Player
from cruel.play.store import Save

#: The kind of puzzle that comes from one of the player's own games. The other kinds are the grades.
MINE = "mine"
_KINDS = (MINE, *cruel.Difficulty)
_MOST_GAMES_TRIED = 20
_MOST_DEALS_TRIED = 300
_SECONDS_PER_TRY = 1.0


class FoundPuzzle(msgspec.Struct, frozen=True):
    puzzle: cruel.Puzzle
    #: The player's own game, if the puzzle comes from one.
    source: Save | None = None

    @property
    def gives_away_its_source(self) -> bool:
        """Whether the puzzle tells the player something about their game that they had not found alone.

        It tells nothing if they played the winning move in that position, the last time that they met it.
        """
        if self.source is None:
            return False
        game = self.source.game
        last_met = max(index for index, met in enumerate(game.positions) if met == self.puzzle.position)
        is_where_game_stands = last_met == len(game.moves)
        return is_where_game_stands or game.moves[last_met] != self.puzzle.move


class PuzzleRequest:
    """A puzzle that has yet to be found. Without a kind, the player's unfinished games are tried first."""

    def __init__(self, player: Player, kind: str | None) -> None:
        if kind is not None and kind not in _KINDS:
            raise cruel.CruelError(f"a puzzle is {words.listed(_KINDS, 'or')}")
        self._kind = kind
        self._rules = player.rules
        self._own_games = _unstudied_games(player, kind) if kind in (None, MINE) else []

    @property
    def failure(self) -> str:
        """What to say if there is no such puzzle."""
        if self._kind == MINE:
            return "None of your unfinished games holds a new puzzle."
        return "No such puzzle was found under these rules."

    def find(self, cancel: Event) -> FoundPuzzle | None:
        """Looks for the puzzle, which may be slow. None if none is found or `cancel` is set."""
        for save in self._own_games:
            if puzzle := cruel.puzzle(save.game, time_limit=_SECONDS_PER_TRY, cancel=cancel):
                return FoundPuzzle(puzzle, save)
        if self._kind == MINE:
            return None
        for number in random.sample(RANDOM_DEALS, _MOST_DEALS_TRIED):
            if cancel.is_set():
                return None
            puzzle = cruel.puzzle(number, rules=self._rules, time_limit=_SECONDS_PER_TRY, cancel=cancel)
            if puzzle and self._kind in (None, puzzle.difficulty):
                return FoundPuzzle(puzzle)
        return None


def _unstudied_games(player: Player, kind: str | None) -> list[Save]:
    """The latest unfinished games that have not been a puzzle."""
    passed_over = set(player.store.learning().studied)
    # A puzzle could give the open game away, so that game is used only if the player asks for their own.
    if player.session and kind != MINE:
        passed_over.add(player.session.progress.id)
    saves = player.store.saves.latest_first()
    unstudied = (save for save in saves if save.is_unfinished and save.progress.id not in passed_over)
    return list(islice(unstudied, _MOST_GAMES_TRIED))
