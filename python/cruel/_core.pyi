from collections.abc import Callable, Iterable, Mapping, Sequence
from threading import Event
from typing import ClassVar, Literal, Self, SupportsIndex, final, type_check_only

import numpy as np
from numpy.typing import NDArray

from cruel._bulk.result_arrays import ResultArrays
from cruel._solving.analysis import Analysis, Review
from cruel._solving.cause import Cause
from cruel._solving.difficulty import Difficulty
from cruel._solving.explain import Explanation
from cruel._solving.method import LookAhead
from cruel._solving.puzzle import Puzzle
from cruel._solving.solve import Hint, Solution

__all__ = [
    "POLICIES",
    "RESTRICTIONS",
    "VERSION",
    "Card",
    "CruelError",
    "FormatError",
    "Games",
    "IllegalMoveError",
    "LayoutError",
    "Limits",
    "Move",
    "NotationError",
    "Pool",
    "Position",
    "ProofError",
    "ReadingWarning",
    "Rules",
    "Simulator",
    "Source",
    "cores",
    "deal",
    "deal_name",
    "decode_text",
    "difficulty",
    "explain",
    "find_deal",
    "hint",
    "judge_moves",
    "load_value",
    "look_ahead",
    "method_line",
    "parse_moves",
    "prove",
    "puzzle_among",
    "puzzle_from",
    "read_line",
    "review",
    "solve",
    "solve_many",
]

VERSION: str
#: The names of the built-in policies.
POLICIES: tuple[str, ...]
#: The names that the `following` argument of `solve_many` accepts.
RESTRICTIONS: tuple[str, ...]

class CruelError(ValueError):
    """The base of the errors that this package raises when it refuses input.

    If the fault is at one place in a text, `line` and `column` say where, counting from 1.
    Otherwise they are None.
    """

    line: int | None
    column: int | None
    # This is set only when `line` is.
    _message_without_line: str

class NotationError(CruelError):
    """Raised for text that is not a card, move, rule set, deal or layout."""

class LayoutError(CruelError):
    """Raised for a layout that can be read, but that no game could reach."""

class IllegalMoveError(CruelError):
    """Raised for a move that the rules forbid in its position. `cause` gives the reason as data."""

    cause: Cause | None

class FormatError(CruelError):
    """Raised for stored data that is damaged, or that comes from a newer version."""

class ProofError(CruelError):
    """Raised for text that is not a proof, or that does not prove the position lost."""

class ReadingWarning(UserWarning):
    """Warns that a layout or a saved game was read in a way that its owner may not expect.

    For example, the text also fits a second position, or its title was not understood.
    """

@final
class Card:
    """A playing card, made from its rank and suit: `Card("5S")` is the five of spades.

    The ranks are A, 2 to 9, T, J, Q and K, and the suits are C, D, H and S. Text that is not a
    card raises `NotationError`. Cards sort by rank and then by suit, and `str` gives their text.

    >>> Card("TD").rank, Card("TD").suit
    (10, 'D')
    """

    def __new__(cls, text: str, /) -> Self: ...
    @property
    def rank(self) -> int:
        """The rank, from 1 for an ace to 13 for a king."""
    @property
    def suit(self) -> Literal["C", "D", "H", "S"]:
        """The suit: "C" for clubs, "D" for diamonds, "H" for hearts or "S" for spades."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __lt__(self, other: Card, /) -> bool: ...
    def __le__(self, other: Card, /) -> bool: ...
    def __gt__(self, other: Card, /) -> bool: ...
    def __ge__(self, other: Card, /) -> bool: ...

@final
class Move:
    """A move, made from its text.

    `Move("5S-F")` sends the five of spades to its foundation, `Move("5S-6S")` builds it on the
    six, and `Move("R")` is the redeal. Text that is not a move raises `NotationError`. Whether a
    move is legal is checked only when it is played, and any function that takes a move also
    takes its text.

    >>> Move("5S-6S").target
    Card('6S')
    """

    def __new__(cls, text: Move | str, /) -> Self: ...
    @property
    def card(self) -> Card | None:
        """The card that moves, or None for the redeal. When a run moves, this is its highest card."""
    @property
    def target(self) -> Card | None:
        """The card that is built on, or None if this is not a build."""
    @property
    def is_foundation(self) -> bool:
        """Whether the card goes to its foundation."""
    @property
    def is_redeal(self) -> bool:
        """Whether this move is the redeal."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Rules:
    """A set of rules. `Rules()` is standard Cruel, and each keyword changes one rule.

    The property of the same name describes each keyword, and a choice that does not exist raises
    `ValueError`. Any function that takes rules also takes their text, which `str` gives and
    `Rules.parse` reads. `Rules.NAMES` lists the named sets, and `Rules.OPTIONS` maps each keyword
    to its choices.

    >>> print(Rules(max_redeals=2, runs=True))
    perseverance
    """

    NAMES: ClassVar[tuple[str, ...]]
    """The names of the rule sets that `Rules.parse` knows."""
    OPTIONS: ClassVar[Mapping[str, tuple[str | int | None, ...]]]
    """A mapping from each keyword of `Rules` to its choices, with the default first."""
    def __new__(
        cls,
        *,
        redeal: Literal["bottom_up", "top_down", "reverse"] = "bottom_up",
        redeal_when: Literal["anytime", "stuck"] = "anytime",
        max_redeals: SupportsIndex | None = None,
        build: Literal["suit", "alternate"] = "suit",
        runs: bool = False,
    ) -> Self: ...
    @staticmethod
    def parse(text: str) -> Rules:
        """Read rules from a name, from changes such as "max_redeals=2", or from both.

        Commas separate the parts, and `Rules.NAMES` lists the names. Without a name, the changes
        apply to standard Cruel. Text that cannot be read raises `NotationError`.

        >>> Rules.parse("perseverance,build=alternate")
        Rules(max_redeals=2, build='alternate', runs=True)
        """
    @property
    def redeal(self) -> Literal["bottom_up", "top_down", "reverse"]:
        """How a redeal gathers the piles before it deals them again in fours.

        "bottom_up" takes the piles from first to last, each from its bottom card. "top_down" takes
        each from its top card instead. "reverse" takes them from last to first, each from its top.
        """
    @property
    def redeal_when(self) -> Literal["anytime", "stuck"]:
        """When a redeal is allowed: "anytime", or "stuck" if it must wait until no card can move."""
    @property
    def max_redeals(self) -> int | None:
        """How many redeals a game may use, from 0 to 255, or None if there is no limit."""
    @property
    def build(self) -> Literal["suit", "alternate"]:
        """How cards are built down on the piles: in the same "suit", or in "alternate" colours."""
    @property
    def runs(self) -> bool:
        """Whether several cards at the top of a pile may move together if they are in build order."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Position:
    """The cards on the table, together with the rules and the number of redeals left.

    A position never changes: `play` returns a new one. Get one from `deal`, `Position.parse` or
    `Position.from_piles`. `str` gives its layout, without the rules.

    >>> deal(42).play("2S-F").cards_home
    1
    """

    @staticmethod
    def parse(
        text: str | bytes, rules: Rules | str | None = None, *, redeals_left: SupportsIndex | None = None
    ) -> Position:
        """Read a layout from text, or from the bytes of a file.

        The simplest layout lists each pile from its bottom card, with "/" between piles. Cards that
        are left out are on the foundations. `rules` and `redeals_left` override what the text says.

        Raises `NotationError` if the text cannot be read, and `LayoutError` if no game could
        arrange the cards in that way. Gives a `ReadingWarning` if the text leaves room for doubt.

        >>> Position.parse("KS QS / JS").legal_moves()
        [Move('JS-F'), Move('JS-QS'), Move('R')]
        """
    @staticmethod
    def from_piles(
        piles: Iterable[Iterable[Card | str]],
        rules: Rules | str | None = None,
        *,
        redeals_left: SupportsIndex | None = None,
    ) -> Position:
        """Make a position from up to 12 piles, each listed from its bottom card.

        A card is a `Card` or its text, and cards that are left out are on the foundations.
        `redeals_left` defaults to all that the `rules` allow. Raises `LayoutError` if no game could
        arrange the cards in that way.

        >>> Position.from_piles([["KS", "QS"], ["JS"]]) == Position.parse("KS QS / JS")
        True
        """
    @staticmethod
    def from_observation(observation: Iterable[SupportsIndex], rules: Rules | str | None = None) -> Position:
        """Rebuild the position that one row of `Snapshot.observations` shows.

        An observation does not record the rules, so pass `rules` unless they are standard Cruel.
        Raises `ValueError` if the numbers are not an observation.
        """
    @property
    def cards_home(self) -> int:
        """How many of the 48 dealt cards are on the foundations. The four aces are not counted."""
    def action(self, move: Move | str) -> int:
        """Return the action number that stands for a move in a `Batch` or a Gymnasium environment.

        Raises `IllegalMoveError` if the move is not legal in this position.
        """
    @property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        """The 12 piles, each listed from its bottom card to its top card, which is the playable one."""
    @property
    def row(self) -> tuple[Card, ...]:
        """The cards of all the piles, in the order in which a redeal would gather them and deal them."""
    @property
    def foundations(self) -> tuple[Card, Card, Card, Card]:
        """The top card of each foundation, in the order clubs, diamonds, hearts, spades."""
    @property
    def rules(self) -> Rules:
        """The rules by which this position is played."""
    @property
    def redeals_left(self) -> int | None:
        """How many redeals may still be made, or None if the rules set no limit."""
    @property
    def is_won(self) -> bool:
        """Whether every card is on its foundation."""
    @property
    def is_stuck(self) -> bool:
        """Whether the game is plainly lost, because no move leads anywhere.

        A position may be unwinnable long before it is stuck, and `solve` can tell when it is.
        """
    @property
    def blocker(self) -> tuple[Card, Card] | None:
        """A card that can never leave the first pile and a lower card of its suit beneath it, or None.

        Such a pair proves that the game is lost. None does not prove that it can be won.
        """
    @property
    def goes_round(self) -> bool:
        """Whether play can only go round in circles.

        This is true if at most 40 positions can be reached, and no card can go to a foundation in
        any of them.
        """
    def why_not(self, card: Card | str) -> str | None:
        """Say in a sentence why a card cannot move. Returns None if it has a legal move.

        >>> deal(42).why_not("7C")
        'The 7C is covered by the 7S.'
        """
    def legal_moves(self) -> list[Move]:
        """List the legal moves: first those to a foundation, then the builds, and last the redeal.

        A redeal that would change nothing is left out, although `play` accepts it.
        """
    def play(self, move: Move | str) -> Position:
        """Return the position after a move, which is a `Move` or its text.

        Raises `IllegalMoveError` if the rules forbid the move, and `NotationError` if the text is
        not a move.
        """
    def preview(self) -> Position | None:
        """Return the position that a redeal would give now, or None if no redeal is to come.

        It answers even if the rules make the redeal wait until no card can move.
        """
    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def deal(deal: SupportsIndex | str | Position, rules: Rules | str | None = None) -> Position:
    """Return the opening position of a deal.

    `deal` is a number from 0 to 2**64 - 1, or a name such as "pysol:24" for one of PySolFC's
    games. `rules` is a `Rules` or its text. By default a number is played by the "cruel" rules,
    and PySolFC's games by the "pysol" rules. A `Position` is returned unchanged.

    Raises `ValueError` for a number out of range, `NotationError` for a name or rules that cannot
    be read, and `CruelError` if `rules` differ from those of a `Position`.

    >>> deal(42).piles[0]
    (Card('7C'), Card('7S'), Card('6H'), Card('4S'))
    """

def parse_moves(text: str | bytes) -> list[Move]:
    """Read a list of moves from text, or from the bytes of a file.

    Spaces, commas or new lines may separate the moves. Anything that is not a move raises
    `NotationError`, whose `line` and `column` say where it is. No move is checked for legality.

    >>> parse_moves("2S-F, 4H-5H R")
    [Move('2S-F'), Move('4H-5H'), Move('R')]
    """

# Everything below is private to the package.

def deal_name(deal: SupportsIndex | str) -> str: ...
def decode_text(text: str | bytes) -> str: ...
def load_value(payload: bytes) -> Card | Move | Rules | Position: ...
def cores() -> int: ...

@final
class Limits:
    def __new__(
        cls,
        time_limit: float | None = None,
        node_limit: SupportsIndex | None = None,
        memory_limit: SupportsIndex | None = None,
        cancel: Event | None = None,
    ) -> Self: ...
    def batch_node_limit(self, rules: Rules) -> int: ...

def solve(
    position: Position, limits: Limits, *, shorten: bool, prune: bool, minimise: str | None
) -> Solution: ...
def prove(position: Position, limits: Limits) -> str | None: ...
def hint(position: Position, limits: Limits) -> Hint: ...
def judge_moves(position: Position, limits: Limits) -> Analysis: ...
def review(positions: Sequence[Position], moves: Sequence[Move], limits: Limits) -> Review: ...
def explain(position: Position, move: Move | str | None, limits: Limits) -> Explanation | None: ...
def look_ahead(position: Position) -> list[LookAhead]: ...
def method_line(start: Position) -> list[Move]: ...
def puzzle_from(start: Position, limits: Limits) -> Puzzle | None: ...
def puzzle_among(positions: Sequence[Position], limits: Limits) -> Puzzle | None: ...
def difficulty(position: Position, cancel: Event | None) -> Difficulty | None: ...
def find_deal(
    start: SupportsIndex,
    tries: SupportsIndex,
    difficulty: Difficulty | str | None,
    rules: Rules | str | None,
    cancel: Event | None,
) -> int | None: ...

@final
class Source:
    def __new__(cls, deals: range | list[object] | NDArray[np.uint64], rules: Rules | str | None) -> Self: ...

def solve_many(
    source: Source,
    limits: Limits,
    verdicts: NDArray[np.int8],
    nodes: NDArray[np.uint32],
    optimal: NDArray[np.bool_],
    *,
    threads: SupportsIndex | None,
    keep_lines: bool,
    shorten: bool,
    prune: bool,
    following: str | None,
    minimise: str | None,
) -> NDArray[np.uint8]: ...
def read_line(start: Position, actions: bytes) -> list[Move]: ...

@final
class Simulator:
    def __new__(cls, seed: SupportsIndex, repeats: SupportsIndex, threads: SupportsIndex | None) -> Self: ...
    @property
    def repeats(self) -> int: ...
    @property
    def threads(self) -> int: ...
    def fill(self, policy: str | dict[str, float], source: Source, results: ResultArrays) -> None: ...
    def replay(self, policy: str | dict[str, float], start: Position, repeat: int) -> PlayedGame: ...
    def play_by_function(
        self, function: Callable[[Position], Move | str | None], start: Position
    ) -> PlayedGame: ...

@final
@type_check_only
class PlayedGame:
    @property
    def line(self) -> list[Move]: ...
    @property
    def won(self) -> bool: ...
    @property
    def cards_home(self) -> int: ...
    @property
    def moves(self) -> int: ...
    @property
    def redeals(self) -> int: ...
    @property
    def ending(self) -> int: ...

@final
class Pool:
    RESIGN: ClassVar[int]
    def __new__(
        cls, source: Source, rules: Rules, *, first_game: int, end_game: int, repeats: int, max_rows: int
    ) -> Self: ...
    @property
    def rows(self) -> int: ...
    def observe(
        self,
        observations: NDArray[np.uint8],
        masks: NDArray[np.uint8],
        cards_home: NDArray[np.uint8],
        stuck: NDArray[np.bool_],
    ) -> None: ...
    def games(self) -> Games: ...
    def numbers(self) -> NDArray[np.intp]: ...
    def revisits(self) -> NDArray[np.uint8]: ...
    def step(self, actions: NDArray[np.int64]) -> RefusedAction | None: ...
    def finish(self, results: ResultArrays) -> NDArray[np.uint8]: ...

@final
@type_check_only
class RefusedAction:
    @property
    def row(self) -> int: ...
    @property
    def game(self) -> int: ...
    @property
    def position(self) -> Position: ...

@final
class Games:
    OBSERVATION_SIZE: ClassVar[int]
    def __new__(cls, rules: Rules) -> Self: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def size(self) -> int: ...
    @property
    def action_count(self) -> int: ...
    def position(self, row: int) -> Position: ...
    def to_move(self, row: int, action: SupportsIndex) -> Move | None: ...
    def set(self, rows: NDArray[np.uintp], source: Source) -> None: ...
    def check_actions(self, actions: NDArray[np.int64], resting: NDArray[np.bool_] | None) -> bytes: ...
    def step(
        self,
        actions: bytes | None,
        observations: NDArray[np.uint8],
        masks: NDArray[np.uint8],
        cards_home: NDArray[np.uint8],
        stuck: NDArray[np.bool_],
    ) -> None: ...
    def count_children(self) -> int: ...
    def children(self, parents: NDArray[np.intp], actions: NDArray[np.uint8]) -> Games: ...
    def select(self, rows: NDArray[np.uintp]) -> Games: ...
    def keys(self, keys: NDArray[np.uint64]) -> None: ...
    def evaluate(self, scores: NDArray[np.float32]) -> None: ...
