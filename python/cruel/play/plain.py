"""Plain play: the game as lines of text, for a pipe or a screen reader."""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress

import cruel
from cruel import Card
from cruel.play.core import commands, words
from cruel.play.core.commands import Command
from cruel.play.core.controller import Controller, Reply
from cruel.play.core.deals import DealRequest
from cruel.play.core.dialogs import Dialog, PositionPage, StatisticsPage, TextPage
from cruel.play.core.front_end import FrontEnd
from cruel.play.core.player import Player
from cruel.play.core.search import Job
from cruel.play.core.statistics_text import statistics_lines
from cruel.play.core.table_text import board_lines, message_lines, next_step_line
from cruel.play.core.view import REDEAL, View

# A program that sends this many bad lines in a row is not playing.
MAX_REFUSALS = 100
# No more of a bad line than this is quoted back.
_LONGEST_QUOTE = 40


class PlainGame:
    def __init__(
        self, player: Player, say: Callable[..., None], warn: Callable[..., None], *, is_script: bool
    ) -> None:
        """`say` prints lines on standard output, and `warn` on standard error."""
        self._say = say
        self._warn = warn
        self._is_script = is_script
        self._jobs: deque[Job] = deque()
        front_end = FrontEnd.SCRIPT if is_script else FrontEnd.PLAIN
        self._controller = Controller(player, front_end, self._jobs.append)
        #: The view that was last printed.
        self._shown = self._controller.view()

    def run(self, lines: Iterable[str], request: DealRequest | None) -> None:
        """Plays the deal that is requested, or else the player's open game, until `lines` end or say quit."""
        self._controller.start(request)
        view = self._finish_searches()
        # The player has a session, which is their open game, only if the deal was found.
        if request and not self._controller.player.session:
            raise cruel.CruelError(request.failure)
        self._report(view)

        refusals_in_a_row = 0
        for line in lines:
            reply = self._obey(line.strip())
            if reply.quits:
                return
            refusals_in_a_row = refusals_in_a_row + 1 if reply.is_refused else 0
            if self._is_script and refusals_in_a_row >= MAX_REFUSALS:
                raise cruel.CruelError(f"{MAX_REFUSALS} lines in a row were refused, which is the limit")

    def _obey(self, line: str) -> Reply:
        word, _, argument = line.partition(" ")
        try:
            if command := commands.parse_command(word.lower(), argument.strip()):
                return self._do_command(command)
            if self._shown.editor:
                return self._do_each(_read_placements(line))
            return self._do_each(_read_moves(line))
        except cruel.CruelError as error:
            self._say(words.sentence(error))
            return Reply(is_refused=True)

    def _do_command(self, command: Command) -> Reply:
        reply = self._controller.do(command)
        if reply.dialog:
            self._say(*_dialog_lines(reply.dialog))
        elif not reply.quits:
            try:
                view = self._finish_searches()
            except KeyboardInterrupt:
                view = self._stop_looking()
            self._report(view)
        return reply

    def _do_each(self, steps: list[Command]) -> Reply:
        """Makes a line's moves, or places its cards, until one is refused or draws a warning.

        Each move is told as it is made, and the table is printed once, at the end.
        """
        reply, view = Reply(), self._shown
        for number, step in enumerate(steps, 1):
            before = view
            reply = self._controller.do(step)
            view = self._finish_searches()
            was_made = view.follows_a_change(before)
            if was_made and view.last_move:
                self._say(words.sentence(words.spoken(view.last_move)))
            # A move that draws a warning is not made, and a person's line stops there. In a script's game
            # that happens only to a redeal that would change nothing, so the later moves are still good.
            goes_on = was_made or (self._is_script and view.mode == "game")
            if number == len(steps) or reply.is_refused or not goes_on:
                self._report(view)
                break
            if view.answer:
                self._say(*message_lines(view.answer))
        return reply

    def _finish_searches(self) -> View:
        """Runs the searches that the last command has started, and returns the view after them."""
        view = self._controller.view()
        if not self._jobs:
            return view
        if view.mode == "waiting":
            self._warn(f"{view.status.text} Ctrl-C stops it.")
        while self._jobs:
            job = self._jobs.popleft()
            # A job does its slow work, and returns the function that gives the result to the game.
            hand_over = job()
            hand_over()
        return self._controller.view()

    def _stop_looking(self) -> View:
        """Answers Ctrl-C. A person who is waiting for a deal or a puzzle goes back to their game."""
        if self._is_script or self._controller.view().mode != "waiting":
            raise KeyboardInterrupt
        self._controller.do(commands.Leave())
        self._say("Stopped looking.")
        return self._finish_searches()

    def _report(self, view: View) -> None:
        """Prints what has changed since the last view that was printed."""
        self._warn(*self._controller.save())
        # A review's title changes when it turns to another line.
        is_other_line = view.mode == "review" and view.title != self._shown.title
        if view.activity_number != self._shown.activity_number or is_other_line:
            self._say(f"{view.title}, {view.rules}. Type help for the commands.")
        if view.answer:
            self._say(*message_lines(view.answer))
        if view.follows_a_change(self._shown):
            self._say(*board_lines(view))
        elif view.mode == "lesson":
            # The board is not printed again, so a note that repeats the lesson's task is printed alone.
            self._say(*(note.text for note in view.notes))
        self._shown = view


def _read_moves(line: str) -> list[Command]:
    """Reads a line as one card, such as "5S", or as moves, such as "5S-F r 4H-5H"."""
    with suppress(cruel.NotationError):
        return [commands.PlayCard(Card(line))]
    if line.lower() == "redeal":
        return [commands.Play(REDEAL)]
    try:
        return [commands.Play(move) for move in cruel.parse_moves(line)]
    except cruel.NotationError as error:
        first_word = line.split()[0].lower()
        # A single word of letters was probably meant as a command, and not as a move.
        if line.isalpha():
            cause = f"{line[:_LONGEST_QUOTE]!r} is not a command"
        elif any(kind.word == first_word for kind in commands.ALL_COMMANDS):
            cause = f"{first_word!r} takes nothing after it"
        else:
            cause = str(error).rstrip(".")
        raise cruel.NotationError(f"{cause}. Type help for the commands") from None


def _read_placements(line: str) -> list[Command]:
    """Reads a line of cards for the editor, such as "KS QS / KH"."""
    return [commands.NextPile() if word == "/" else commands.PlaceCard(Card(word)) for word in line.split()]


def _dialog_lines(dialog: Dialog) -> list[str]:
    if isinstance(dialog, StatisticsPage):
        return [*statistics_lines(dialog.totals, dialog.training), next_step_line(dialog.training.next_step)]
    # The commands that open any other kind of dialog have no word, so they cannot be typed.
    assert isinstance(dialog, TextPage | PositionPage)
    return dialog.lines
