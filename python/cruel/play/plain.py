"""The game as lines of text, for a pipe or a screen reader."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import cruel
from cruel import Card, Move, Position
from cruel.play.core import menus, words
from cruel.play.core.controller import Controller
from cruel.play.core.player import Order, Player
from cruel.play.core.record import statistics
from cruel.play.core.view import Button, Message, Piles, Preview, View

# A program that sends this many bad lines in a row is not playing.
MAX_REFUSALS = 100

_HELP = """\
5S-6S        put the 5S on the 6S
5S-F         send the 5S home to its foundation
5S           the same, when the 5S has only one move
r            redeal
preview      show what the next redeal would give
undo, redo   take back a move, or play it again
restart      go back to the first position of this deal
finish       send every card home, when that alone wins
board        show the table again; copy gives it on one line
moves        list the legal moves
hint         a nudge, and typed again, the move; a script gets the move at once, or can ask for a nudge
winnable     whether the game can still be won
why          why it is lost, with the tries that fail
rewind       go back to before the losing move
review       go over the game: next, back, goto 12, answer, line, retry, close
solution     list the moves that win
lesson       the next lesson; lessons lists them, and lesson 3 takes one
puzzle       a puzzle; add easy, medium, hard, expert or mine
enter        enter a position card by card: take, pile 3, rules pysol, done; or paste KS QS / JS
warning      turn the blocker warning off or on; clock does the same for the clock
new          a new deal; add a number, daily, winnable, easy, medium, hard, expert or any
games        list your other unfinished games; games 2 resumes the second
rules        explain the rules in force; rules pysol chooses those for new deals; redeals draws all three
stats        your statistics
quit         leave; the game is saved
A win after hint, winnable, why, rewind, review or solution is counted as assisted."""

_ALIASES = {
    "u": "undo",
    "h": "hint",
    "p": "preview",
    "q": "quit",
    "exit": "quit",
    "?": "help",
    "leave": "close",
}
_TAKE_ARGUMENTS = {"new", "rules", "lesson", "puzzle", "goto", "paste", "take", "pile", "left", "set"}
_NOT_TYPED = {"play", "card", "tick", "toggle", "resume", "look", "pause"}
_MARKS = {"stuck": "Stuck", "blocker": "In their way", "focus": "Look at"}


class PlainGame:
    """An `interactive` player is asked to confirm a fatal move; a script's moves are played as given."""

    def __init__(
        self, player: Player, say: Callable[..., None], warn: Callable[..., None], *, interactive: bool
    ) -> None:
        self._player, self._say, self._warn, self._interactive = player, say, warn, interactive
        self._controller = Controller(player, lambda work: work()(), paced=False, scripted=not interactive)
        self._shown: View | None = None
        self._queries: dict[str, Callable[[], Iterable[str]]] = {
            "board": lambda: _table(self._controller.view()),
            "preview": lambda: _preview(self._position),
            "moves": lambda: [f"Legal moves: {_listed(self._position.legal_moves())}"],
            "copy": lambda: menus.copied(self._position),
            "rules": lambda: _rules(self._position.rules),
            "redeals": lambda: map(_example, cruel.Rules.OPTIONS["redeal"]),
            "stats": lambda: words.statistics_lines(
                statistics(player.store.results()), player.store.learning()
            ),
            "lessons": self._lessons,
            "games": self._games,
            "warning": lambda: self._toggle("blocker_warning"),
            "clock": lambda: self._toggle("clock"),
            "help": _HELP.splitlines,
        }

    @property
    def _position(self) -> Position:
        if (position := self._controller.view().position) is None:
            raise cruel.CruelError("there is no whole position on the table")
        return position

    def run(self, lines: Iterable[str], order: Order | None) -> None:
        """Play the player's open game, or else the deal that `order` finds."""
        self._controller.start(order)
        if order and not self._player.session:
            raise cruel.CruelError(order.failure)
        self._report(self._controller.view())
        refusals = 0
        for line in lines:
            word, _, argument = line.strip().partition(" ")
            word = _ALIASES.get(word.lower(), word.lower())
            if word == "quit" and not argument:
                break
            try:
                is_obeyed = self._obey(word, argument.strip(), line.strip())
            except cruel.CruelError as error:
                self._say(words.sentence(error))
                is_obeyed = False
            refusals = 0 if is_obeyed else refusals + (not self._interactive)
            if refusals >= MAX_REFUSALS:
                raise cruel.CruelError(f"{MAX_REFUSALS} lines in a row were refused, which is the limit")

    def _obey(self, word: str, argument: str, line: str) -> bool:
        if word in self._queries and not argument:
            self._say(*self._queries[word]())
            self._warn(*self._controller.settle())
            return True
        if word == "games":
            return self._do(self._resuming(argument))
        if word in _TAKE_ARGUMENTS or (
            not argument and word not in _NOT_TYPED and self._controller.knows(word)
        ):
            return self._do(f"{word} {argument}")
        if self._controller.activity.mode == "editor":
            return self._do(*("pile +" if part == "/" else f"card {part}" for part in line.split()))
        with suppress(cruel.NotationError):
            return self._do(f"card {Card(line)}")
        try:
            moves = cruel.parse_moves("R" if line.lower() == "redeal" else line)
        except cruel.NotationError as error:
            cause = f"{line[:40]!r} is not a command" if line.isalpha() else str(error).rstrip(".")
            raise cruel.NotationError(f"{cause}. Type help for the commands") from None
        return self._do(*(f"play {move}" for move in moves))

    def _do(self, *commands: str) -> bool:
        """Stops at one that is refused or questioned. The table is shown once, after them all."""
        is_obeyed, view = True, self._shown or self._controller.view()
        for number, command in enumerate(commands, 1):
            serial, is_obeyed = view.serial, self._controller.do(command)
            view = self._controller.view()
            if view.serial != serial and view.last and command.startswith(("play", "card")):
                self._say(words.sentence(words.spoken(view.last)))
            if number == len(commands) or not is_obeyed or (view.serial == serial and not self._passes(view)):
                break
            self._say(*_said(view.message))
        if commands:
            self._report(view)
        return is_obeyed

    def _passes(self, view: View) -> bool:
        """A script goes on past a redeal that was not needed."""
        return not self._interactive and view.mode == "game"

    def _report(self, view: View) -> None:
        shown = self._shown
        self._warn(*self._controller.settle())
        if shown is None or (shown.scene, shown.title) != (view.scene, view.title):
            self._say(f"{view.title}, {view.rules}. Type help for the commands.")
        self._say(*_said(view.message))
        if shown is None or shown.serial != view.serial:
            self._say(*_table(view))
        elif view.mode == "lesson":
            self._say(*(note.text for note in view.notes))
        self._shown = view

    def _toggle(self, name: str) -> list[str]:
        self._controller.do(f"toggle {name}")
        return [f"The {name.replace('_', ' ')} is {'on' if getattr(self._player.settings, name) else 'off'}."]

    def _rows(self, name: str) -> list[menus.Action]:
        menu = menus.menu(self._controller, name)
        return (
            [row for row in menu.rows if isinstance(row, menus.Action)]
            if isinstance(menu, menus.Menu)
            else []
        )

    def _lessons(self) -> list[str]:
        return [f"{row.command}: {row.label.replace('✓', '(done)')}" for row in self._rows("learn")]

    def _games(self) -> list[str]:
        rows = enumerate(self._rows("games"), 1)
        return [f"{number}: {row.label}; {row.detail}" if row.detail else row.label for number, row in rows]

    def _resuming(self, number: str) -> str:
        commands = {str(index): row.command for index, row in enumerate(self._rows("games"), 1) if row.detail}
        if number not in commands:
            raise cruel.CruelError(f"there is no game {number[:40]!r}. Type games for the list")
        return commands[number]


def _listed(items: Iterable[Card | Move]) -> str:
    return " ".join(map(str, items)) or "none"


def _typed(buttons: Iterable[Button]) -> list[str]:
    commands = [button.command.removeprefix("open ") for button in buttons if button.shown != "never"]
    commands = [command for command in commands if not command.startswith(("play", "toggle", "cancel"))]
    return [f"Type {words.listed(dict.fromkeys(commands), 'or')}."] if commands else []


def _said(message: Message | None) -> list[str]:
    return " ".join([message.text, *_typed(message.ways)]).splitlines() if message else []


def _piles(piles: Piles) -> list[str]:
    return [f"Pile {number}: {' '.join(map(str, pile)) or '-'}" for number, pile in enumerate(piles, 1)]


def _table(view: View) -> list[str]:
    if view.victory:
        return [
            f"You won! {view.victory[0]}.",
            *view.victory[1:],
            "Type new for another deal, review, or quit.",
        ]
    lines = _piles(view.piles)
    if view.position:
        lines = [f"Foundations: {_listed(view.foundations)}", *lines, *menus.copied(view.position)[1:]]
    counts = [f"{count.label}: {count.value}." for count in view.counts]
    lines += [" ".join(counts[:2]), *counts[2:]]
    if view.mode == "editor":
        return [
            *lines,
            f"Unused: {_listed(view.unused)}",
            view.standing.text,
            "Type cards, / for the next pile, take, redeals, done or close.",
        ]
    if view.mode == "lesson" and view.position and view.shows_preview:
        lines += _preview(view.position)
    for mark, label in _MARKS.items():
        if cards := [card for card in view.marks if view.marks[card] == mark]:
            lines.append(f"{label}: {_listed(cards)}")
    if view.mode == "watch" and view.timeline:
        lines.append(f"The whole try: {_listed(view.timeline.moves)}")
    own = (button for button in view.buttons if view.mode != "game" and not button.command.startswith("open"))
    standing = view.standing._replace(ways=(*view.standing.ways, *own))
    return [*lines, *(note.text for note in view.notes), *_said(standing if standing.text else None)]


def _preview(position: Position) -> list[str]:
    if (preview := Preview.of(position)) is None:
        raise cruel.CruelError("there will be no other redeal")
    return [
        "The next redeal would give:",
        *_piles(preview.piles),
        f"Coming to the top: {_listed(sorted(preview.rising))}",
        f"Could then move: {_listed(sorted(preview.movable))}",
    ]


def _example(redeal: object) -> str:
    before, after = (str(example).rstrip(" /-") for example in words.redeal_example(redeal))
    return f"With redeal={redeal}, {before} becomes {after}."


def _rules(rules: cruel.Rules) -> list[str]:
    return [*words.rules_lines(rules), _example(rules.redeal)]
