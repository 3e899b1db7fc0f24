"""The game as lines of text, for a pipe or a screen reader."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import cruel
from cruel import Card, Move, Position, Verdict
from cruel.play import advice, words
from cruel.play.player import DAILY, Order, Player
from cruel.play.session import Session
from cruel.play.store.results import load_statistics
from cruel.play.store.settings import CHOICES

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
board        show the table again
moves        list the legal moves
hint         a move that keeps the game winnable
winnable     whether the game can still be won
rewind       go back to before the losing move
solution     list the moves that win
warning      turn the blocker warning off or on
new          a new deal; add a number, daily, winnable, easy, medium, hard, expert or any
games        list your other unfinished games; games 2 resumes the second
rules        explain the rules in force; rules pysol chooses those for new deals
stats        your statistics
quit         leave; the game is saved
A win after hint, winnable, rewind or solution is counted as assisted."""

_ALIASES = {"u": "undo", "h": "hint", "p": "preview", "q": "quit", "exit": "quit", "?": "help"}


class PlainGame:
    """An `interactive` player is asked to confirm a fatal move; a script's moves are played as given."""

    def __init__(
        self, player: Player, say: Callable[..., None], warn: Callable[..., None], *, interactive: bool
    ) -> None:
        self._player, self._say, self._warn, self._interactive = player, say, warn, interactive
        self._warned_of: tuple[Position, Move] | None = None
        self._commands: dict[str, Callable[[], None]] = {
            "redeal": lambda: self._play([advice.REDEAL]),
            "preview": self._preview,
            "undo": lambda: self._travelled("Undid", self._session.undo(), "undo"),
            "redo": lambda: self._travelled("Redid", self._session.redo(), "redo"),
            "restart": self._restart,
            "finish": self._finish,
            "board": self._show,
            "moves": lambda: self._say(f"Legal moves: {_listed(self._position.legal_moves())}"),
            "hint": self._hint,
            "winnable": self._winnable,
            "rewind": self._rewind,
            "solution": self._solution,
            "warning": self._toggle_warning,
            "stats": lambda: self._say(*words.statistics_lines(load_statistics(self._player.folder))),
            "help": lambda: self._say(*_HELP.splitlines()),
        }
        self._with_argument = {"new": self._new, "games": self._games, "rules": self._rules}

    @property
    def _session(self) -> Session:
        assert self._player.session
        return self._player.session

    @property
    def _position(self) -> Position:
        return self._session.position

    def run(self, lines: Iterable[str], order: Order | None) -> None:
        """Play the player's open game, or else the deal that `order` finds."""
        if order:
            self._deal(order)
        self._introduce()
        self._warn(*self._player.folder.take_notices())
        refusals = 0
        for line in lines:
            word = line.strip().lower()
            if _ALIASES.get(word, word) == "quit":
                break
            try:
                self._obey(line.strip())
                refusals = 0
            except cruel.CruelError as error:
                self._say(advice.sentence(error))
                refusals += not self._interactive
            self._warn(*self._player.folder.take_notices())
            if refusals >= MAX_REFUSALS:
                raise cruel.CruelError(f"{MAX_REFUSALS} lines in a row were refused, which is the limit")

    def _obey(self, line: str) -> None:
        word, _, argument = line.partition(" ")
        word = _ALIASES.get(word.lower(), word.lower())
        if word in self._with_argument:
            self._with_argument[word](argument.strip())
        elif word in self._commands and not argument:
            self._commands[word]()
        elif moves := self._moves_in(line):
            self._play(moves)

    def _moves_in(self, line: str) -> list[Move]:
        with suppress(cruel.NotationError):
            return [self._only_move(Card(line))]
        try:
            return cruel.parse_moves(line)
        except cruel.NotationError as error:
            cause = f"{line[:40]!r} is not a command" if line.isalpha() else str(error).rstrip(".")
            raise cruel.NotationError(f"{cause}. Type help for the commands") from None

    def _only_move(self, card: Card) -> Move:
        moves = [move for move in self._position.legal_moves() if move.card == card]
        if not moves:
            raise cruel.IllegalMoveError(advice.why_immovable(self._position, card))
        if len(moves) > 1:
            raise cruel.IllegalMoveError(f"the {card} has a choice: type {' or '.join(map(str, moves))}")
        return moves[0]

    def _play(self, moves: list[Move]) -> None:
        before = self._session.moves
        try:
            for move in moves:
                if self._hesitates(move):
                    break
                self._session.play(move)
                self._say(advice.sentence(advice.spoken(move)))
        finally:
            if self._session.moves > before:
                self._show()

    def _hesitates(self, move: Move) -> bool:
        warning = advice.blocker_warning(self._position, move)
        if (
            not warning
            or not self._player.settings.blocker_warning
            or self._warned_of == (self._position, move)
        ):
            return False
        if self._interactive:
            self._warned_of = self._position, move
        remedy = f"Type {move} again to play it." if self._interactive else "Type undo to take it back."
        self._say(f"Warning: {warning} {remedy}")
        return self._interactive

    def _introduce(self) -> None:
        title = words.title(self._session.game, self._session.progress)
        self._say(f"{title}, {self._position.rules} rules. Type help for the commands.")
        self._show()

    def _show(self) -> None:
        session, position = self._session, self._position
        if position.is_won:
            self._say(f"You won! {words.win_line(session)}.", "Type new for another deal, or quit.")
            return
        left = "" if position.redeals_left is None else f" ({position.redeals_left} left)"
        self._say(
            f"Foundations: {_listed(position.foundations)}",
            *_pile_lines(position),
            f"Moves: {session.moves}. Redeals: {session.redeals}{left}.",
        )
        if position.is_stuck:
            self._say("The game is stuck. Type undo, rewind, restart or new.")
        elif advice.only_goes_round(position):
            self._say("Play only goes round: no card can ever go home. Type undo, rewind, restart or new.")
        elif advice.finishing_line(position):
            self._say("Every card can now go home. Type finish to send them.")

    def _preview(self) -> None:
        after = self._position.preview()
        if after is None:
            raise cruel.CruelError("there will be no other redeal")
        rising = _listed(sorted(advice.rising(self._position)))
        self._say("The next redeal would give:", *_pile_lines(after), f"Coming to the top: {rising}")

    def _travelled(self, done: str, move: Move | None, verb: str) -> None:
        if move is None:
            raise cruel.CruelError(f"there is nothing to {verb}")
        self._say(f"{done} {advice.spoken(move)}.")
        self._show()

    def _restart(self) -> None:
        self._session.go_back_to(0)
        self._introduce()

    def _finish(self) -> None:
        if not (line := advice.finishing_line(self._position)):
            raise cruel.CruelError("sending cards home would not win the game from here")
        self._play(line)

    def _unwon(self) -> Position:
        if self._position.is_won:
            raise cruel.CruelError("the game is already won")
        return self._position

    def _hint(self) -> None:
        hint = cruel.hint(self._unwon())
        self._session.note_help(hint.verdict)
        self._say(f"Hint: {hint.move}" if hint.move else advice.verdict_text(hint.verdict))

    def _winnable(self) -> None:
        verdict = cruel.solve(self._unwon(), shorten=False).verdict
        self._session.note_help(verdict)
        self._say(advice.verdict_text(verdict))

    def _solution(self) -> None:
        solution = cruel.solve(self._unwon())
        self._session.note_help(solution.verdict)
        self._say(
            f"Solution: {_listed(solution.moves)}"
            if solution.moves
            else advice.verdict_text(solution.verdict)
        )

    def _rewind(self) -> None:
        self._unwon()
        review = cruel.analyse(self._session.game)
        self._say(advice.review_text(review))
        if review.last_winnable is not None:
            self._session.note_help(Verdict.WINNABLE)
            self._session.go_back_to(review.last_winnable)
            self._show()

    def _toggle_warning(self) -> None:
        self._player.change(blocker_warning=not self._player.settings.blocker_warning)
        self._say(f"The blocker warning is {'on' if self._player.settings.blocker_warning else 'off'}.")

    def _deal(self, order: Order) -> None:
        if not (found := order.find()):
            raise cruel.CruelError(order.failure)
        self._player.begin(*found)

    def _new(self, argument: str) -> None:
        if argument.lower() in ("", DAILY, *CHOICES["deals"]):
            self._deal(self._player.order(argument.lower()))
        else:
            self._player.begin(self._player.numbered(argument))
        self._introduce()

    def _games(self, argument: str) -> None:
        games = {str(number): save for number, save in enumerate(self._player.other_games(), 1)}
        if not argument:
            lines = [f"{number}: {words.save_line(save)}" for number, save in games.items()]
            self._say(*lines or ["You have no other unfinished game."])
        elif argument in games:
            self._player.resume(games[argument])
            self._introduce()
        else:
            raise cruel.CruelError(f"there is no game {argument[:40]!r}. Type games for the list")

    def _rules(self, argument: str) -> None:
        if argument:
            self._player.change(rules=str(cruel.Rules.parse(argument)))
            self._say(f"New deals will have {self._player.rules} rules. Type new to start one.")
            return
        before, after = (str(example).rstrip(" /-") for example in words.redeal_example(self._position.rules))
        self._say(*words.rules_lines(self._position.rules), f"So {before} becomes {after}.")


def _listed(items: Iterable[Card | Move]) -> str:
    return " ".join(map(str, items)) or "none"


def _pile_lines(position: Position) -> list[str]:
    return [
        f"Pile {number}: {' '.join(map(str, pile)) or '-'}" for number, pile in enumerate(position.piles, 1)
    ]
