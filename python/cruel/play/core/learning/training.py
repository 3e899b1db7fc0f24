"""How the player's training stands: their habits, how they compare with the method, and what to do next."""

from contextlib import suppress
from typing import Literal

import msgspec

import cruel
from cruel._support.plural import counted
from cruel.play.core import commands
from cruel.play.core.commands import Command
from cruel.play.core.learning import lessons
from cruel.play.core.learning.gathering import games_in_play
from cruel.play.core.learning.method import HABITS
from cruel.play.core.learning.puzzles import MINE, puzzles_on_offer
from cruel.play.core.statistics import is_unassisted_win
from cruel.play.store import KeptPuzzle, Learning, Result, Store

_RECENT_GAMES = 20
#: A trend compares two halves of the recent games. With fewer games than this in a half, it would be chance.
_FEWEST_GAMES_IN_A_HALF = 3
#: The method plays this many deals in about a hundredth of a second.
_MOST_DEALS_COMPARED = 100

Trend = Literal["fading", "steady", "growing"]


class HabitRecord(msgspec.Struct, frozen=True):
    name: str
    #: In how many of the recent games it showed.
    games: int
    #: None if too few games have been played to tell.
    trend: Trend | None


class MethodComparison(msgspec.Struct, frozen=True):
    """How the player and the method did on the same deals."""

    deals: int
    own_wins: int
    method_wins: int


class NextStep(msgspec.Struct, frozen=True):
    label: str
    command: Command


class Training:
    """Games that are still being played are left out of everything here, so that nothing gives them away."""

    def __init__(self, store: Store, rules: str | None = None) -> None:
        """With `rules`, only the games and puzzles under those rules are counted."""
        in_play = games_in_play(store)
        ids_in_play = {save.progress.id for save in in_play}
        #: The results by the ids of their games, the earliest first.
        self._results = {
            game_id: result
            for game_id, result in store.results.by_game().items()
            if game_id not in ids_in_play and rules in (None, result.rules)
        }
        recent_ids = list(self._results)[-_RECENT_GAMES:]
        puzzles = [puzzle for puzzle in puzzles_on_offer(store, in_play) if rules in (None, puzzle.rules)]

        self.learning: Learning = store.learning()
        self.recent_games = len(recent_ids)
        #: The habits that showed in the recent games, the commonest first.
        self.habits = _habit_records(recent_ids, puzzles)
        self.puzzles_due = sum(puzzle.is_due for puzzle in puzzles)
        self.puzzles_solved = sum(puzzle.due is None for puzzle in puzzles)
        self.puzzles_waiting = len(puzzles) - self.puzzles_due - self.puzzles_solved

    def next_step(self) -> NextStep:
        if self.puzzles_due:
            return NextStep(f"Put right {counted(self.puzzles_due, 'mistake')}", commands.StartPuzzle(MINE))
        if self.habits:
            name = self.habits[0].name
            number = lessons.lesson_on_rule(HABITS[name].rule)
            if lessons.LESSONS[number - 1].name in self.learning.lessons:
                return NextStep(f"Puzzles on {HABITS[name].title.lower()}", commands.StartPuzzle(name))
            return _lesson_step(number)
        if unfinished := lessons.first_unfinished(self.learning.lessons):
            return _lesson_step(unfinished)
        return NextStep("Play a new deal by the method", commands.NewDeal())

    def comparison(self) -> MethodComparison:
        """Plays the method on the player's latest numbered deals."""
        results = [result for result in self._results.values() if result.deal][-_MOST_DEALS_COMPARED:]
        own_wins = sum(map(is_unassisted_win, results))
        return MethodComparison(len(results), own_wins, sum(map(_method_wins, results)))


def _lesson_step(number: int) -> NextStep:
    return NextStep(f"Lesson {number}: {lessons.LESSONS[number - 1].title}", commands.StartLesson(number))


def _method_wins(result: Result) -> bool:
    # A result's file is not checked for whether its deal's name is a real one.
    with suppress(cruel.CruelError):
        return result.deal is not None and cruel.play_method(result.deal, rules=result.rules).position.is_won
    return False


def _habit_records(game_ids: list[str], puzzles: list[KeptPuzzle]) -> list[HabitRecord]:
    """`game_ids` must come earliest first."""
    mistakes = [puzzle.mistake for puzzle in puzzles if puzzle.mistake]
    records = []
    for name in HABITS:
        games_with_it = {mistake.game_id for mistake in mistakes if mistake.habit == name}
        showed = [game_id in games_with_it for game_id in game_ids]
        if any(showed):
            records.append(HabitRecord(name, sum(showed), _trend(showed)))
    return sorted(records, key=lambda record: record.games, reverse=True)


def _trend(showed: list[bool]) -> Trend | None:
    """`showed` says for each game, the earliest first, whether a habit showed in it."""
    half = len(showed) // 2
    if half < _FEWEST_GAMES_IN_A_HALF:
        return None
    earlier, later = sum(showed[:half]), sum(showed[-half:])
    if later < earlier:
        return "fading"
    if later > earlier:
        return "growing"
    return "steady"
