"""How far the player has come with the lessons and the puzzles."""

import msgspec
from msgspec.structs import replace

import cruel
from cruel.play.store.formats import Count, Format

LEARNING_FORMAT = Format("cruel-learning", version=1)


class Learning(msgspec.Struct, frozen=True):
    #: Whether the game has offered the lessons. It does so once.
    offered: bool = False
    #: The names of the lessons that have been finished.
    lessons: tuple[str, ...] = ()
    #: For each grade, how many puzzles have been tried.
    tried: dict[cruel.Difficulty, Count] = msgspec.field(default_factory=dict)
    #: For each grade, how many puzzles were solved at the first try.
    solved: dict[cruel.Difficulty, Count] = msgspec.field(default_factory=dict)
    #: The ids of the games that were never closed, and whose saves have been searched for a puzzle instead.
    studied: tuple[str, ...] = ()

    def with_lessons_offered(self) -> "Learning":
        return replace(self, offered=True)

    def with_lesson_finished(self, name: str) -> "Learning":
        if name in self.lessons:
            return self
        return replace(self, lessons=(*self.lessons, name))

    def with_puzzle_tried(self, grade: cruel.Difficulty, *, is_solved: bool) -> "Learning":
        tried = self.tried.get(grade, 0) + 1
        solved = self.solved.get(grade, 0)
        if is_solved:
            solved += 1
        return replace(self, tried=self.tried | {grade: tried}, solved=self.solved | {grade: solved})

    def with_game_studied(self, game_id: str) -> "Learning":
        return replace(self, studied=(*self.studied, game_id))


def read_learning(document: object) -> Learning:
    return LEARNING_FORMAT.read(document, Learning)
