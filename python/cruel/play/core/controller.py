"""The controller: the one game behind every front end.

The menus, the lessons and the puzzles are imported when they are first used, so that the first table is
drawn sooner.
"""

import msgspec
from msgspec.structs import replace

import cruel
from cruel._support.notes import collecting_notes
from cruel.play.core import commands, words
from cruel.play.core.activities.activity import Context
from cruel.play.core.activities.editor import EditorActivity
from cruel.play.core.activities.game import GameActivity
from cruel.play.core.activities.no_game import NoGameActivity
from cruel.play.core.activities.waiting import WaitingActivity
from cruel.play.core.commands import Command, Scope
from cruel.play.core.deals import DEAL_KINDS, DealRequest
from cruel.play.core.dialogs import Dialog
from cruel.play.core.front_end import FrontEnd
from cruel.play.core.gestures import Gesture
from cruel.play.core.learning.gathering import Gatherer, gather_while_waiting
from cruel.play.core.losses import is_plainly_lost
from cruel.play.core.player import Player
from cruel.play.core.search import Runner
from cruel.play.core.selection import Selection
from cruel.play.core.session import Session
from cruel.play.core.stack import ActivityStack
from cruel.play.core.view import Button, View
from cruel.play.store import CHOICES, SWITCHES, Learning

#: These keys work in every activity but the editor, where letters type cards.
_KEYS_EVERYWHERE = (
    Button.hidden(commands.OpenNewMenu()),
    Button.hidden(commands.OpenLearnMenu()),
    Button.hidden(commands.EnterPosition()),
    Button.hidden(commands.OpenGamesMenu()),
    Button.hidden(commands.ShowStatistics()),
    Button.hidden(commands.OpenOptions()),
    Button.hidden(commands.OpenMainMenu()),
    Button.hidden(commands.ShowHelp()),
    Button.hidden(commands.ToggleMarks()),
    Button.hidden(commands.NextColours()),
)


class Reply(msgspec.Struct, frozen=True):
    """What a front end must know of a command, beside the new view."""

    #: A refused command has changed nothing, and the view's message says why.
    is_refused: bool = False
    #: A dialog for the front end to open.
    dialog: Dialog | None = None
    #: Whether the player wants to leave the program.
    quits: bool = False


class Controller:
    """A front end gives it commands and gestures, draws its `view`, and then calls `save`.

    The activity in front handles a command if it can. Otherwise the controller does.
    """

    def __init__(self, player: Player, front_end: FrontEnd, run: Runner) -> None:
        self.player = player
        self._stack = ActivityStack()
        self._context = Context(player, front_end, run, self._stack)
        self._stack.start_over(NoGameActivity(self._context))
        self._selection = Selection()
        self._gatherer = Gatherer(player.store, run)
        #: Whether the open game was won or plainly lost when it was last saved.
        self._was_game_finished = False
        #: The view in which the last gesture was made. A held card is let go once the cards change.
        self._view_at_last_gesture: View | None = None
        self._should_offer_lessons = front_end is not FrontEnd.SCRIPT and not player.store.learning().offered

    def start(self, request: DealRequest | None = None) -> None:
        """Looks for the deal that is requested, or else shows the player's open game."""
        if request:
            self._look_for_deal(request)
        elif self.player.session:
            self._show_game(self.player.session)
            # These have been printed on standard error, but a front end that draws a table hides that.
            if self._context.front_end.draws_table:
                self._tell_notes(self.player.opening_notes)

    def view(self) -> View:
        activity, selection = self._stack.front, self._selection
        view = replace(
            activity.view(),
            answer=activity.answer,
            activity_number=self._stack.activity_number,
            position_number=activity.position_number,
        )
        if not self._context.front_end.draws_table:
            return view
        if self._view_at_last_gesture and view.follows_a_change(self._view_at_last_gesture):
            selection.put_down()
        return replace(
            view,
            buttons=(*view.buttons, *self._common_buttons(view)),
            answer=selection.prompt or view.answer,
            held_moves=selection.held_moves,
            suggested_move=selection.wanted_move or view.suggested_move,
            cursor=selection.cursor if view.moves else None,
        )

    def do(self, command: Command) -> Reply:
        """Carries out a command."""
        from cruel.play.core.menus import dialog_for

        if isinstance(command, commands.Quit):
            return Reply(quits=True)
        # Plain play has no background, so it gathers mistakes only when they are about to be used.
        uses_mistakes = isinstance(command, commands.ShowStatistics | commands.StartPuzzle)
        if uses_mistakes and not self._context.front_end.draws_table:
            if self.player.session:
                self.player.session.hand_in_lines()
            gather_while_waiting(self.player.store)
        try:
            if dialog := dialog_for(command, self._stack.front):
                return Reply(dialog=dialog)
            if not self._only_changes_drawing(command):
                self._selection.put_down()
                self._stack.front.answer = None
            if not self._stack.front.handle(command):
                self._handle(command)
        except cruel.CruelError as error:
            return self._refuse(error)
        return Reply()

    def gesture(self, gesture: Gesture) -> Reply:
        """Carries out a key, a click or a drop."""
        view = self._view_at_last_gesture = self.view()
        try:
            command = self._selection.interpret(gesture, view)
        except cruel.CruelError as error:
            return self._refuse(error)
        return self.do(command) if command else Reply()

    def answer(self, kind: type[Command], text: str) -> Reply:
        """Carries out what was typed in answer to a `Question`, whose `answered_by` is `kind`."""
        try:
            command = kind.parse(text.strip())
        except cruel.CruelError as error:
            return self._refuse(error)
        return self.do(command)

    def tick(self) -> None:
        """Lets time pass. A front end calls this when the last view's `tick_after` is over."""
        self._stack.front.tick()

    def save(self) -> list[str]:
        """Stores what has been done. Returns any new trouble with storing, to be told to the player.

        This may start a job that gathers mistakes.
        """
        if self.player.session:
            self.player.session.save()
            # A script may undo thousands of times, so its lines wait until its game is closed.
            if self._context.front_end is not FrontEnd.SCRIPT:
                self.player.session.hand_in_taken_back_lines()
        if self._context.front_end.draws_table:
            self._hand_in_finished_game()
            self._gatherer.keep_up()
        if self._should_offer_lessons and isinstance(self._stack.front, GameActivity):
            self._should_offer_lessons = False
            self.player.store.change_learning(Learning.with_lessons_offered)
        return self.player.store.take_notices()

    def close(self) -> None:
        """Cancels every search, and stores all that is not yet stored."""
        self._stack.close_all()
        self._gatherer.cancel()
        self.player.close()

    def _hand_in_finished_game(self) -> None:
        """Has the open game searched for mistakes at the moment when it becomes won or plainly lost.

        Any moves that the player goes on to make in a lost game are handed in when it is closed.
        """
        session = self.player.session
        if session is None:
            return
        is_finished = session.position.is_won or is_plainly_lost(session.position)
        if is_finished and not self._was_game_finished:
            session.hand_in_lines()
        self._was_game_finished = is_finished

    def _only_changes_drawing(self, command: Command) -> bool:
        """Whether the coach's words and the held card should outlast a command."""
        is_setting = isinstance(
            command, commands.TogglePreview | commands.ToggleMarks | commands.ChangeSetting
        )
        return is_setting and self._context.front_end.draws_table

    def _common_buttons(self, view: View) -> tuple[Button, ...]:
        if view.mode == "editor":
            return ()
        # The key that quits from the game only leaves any other activity.
        if view.mode not in ("game", "waiting"):
            return (*_KEYS_EVERYWHERE, Button.hidden(commands.Leave(), key=commands.Quit.key))
        if self._context.front_end is FrontEnd.TERMINAL:
            return (*_KEYS_EVERYWHERE, Button.of(commands.Quit()))
        return _KEYS_EVERYWHERE

    def _refuse(self, error: cruel.CruelError) -> Reply:
        self._selection.put_down()
        front = self._stack.front
        # On a drawn table the refusal takes the place of the status, so it must keep the status's buttons.
        buttons = front.view().status.buttons if self._context.front_end.draws_table else ()
        front.tell(words.sentence(error), "bad", *buttons)
        return Reply(is_refused=True)

    def _handle(self, command: Command) -> None:
        """Carries out a command that the activity in front does not know."""
        settings = self.player.settings
        match command:
            case commands.NewDeal(which):
                self._new_deal(which)
            case commands.Resume(name):
                self._resume_named(name)
            case commands.ResumeListed(number):
                self._resume_listed(number)
            case commands.StartLesson(number):
                self._start_lesson(number)
            case commands.StartPuzzle():
                self._look_for_puzzle(command)
            case commands.EnterPosition():
                self._stack.open_over_game(EditorActivity(self._context))
            case commands.EditPosition():
                self._edit_position()
            case commands.Paste(content):
                self._paste(content)
            case commands.PlayEntered():
                self._play_entered()
            case commands.Leave():
                self._stack.close_front()
            case commands.Cancel():
                self._stack.front.cancel_question()

            case commands.ChooseRules(rules):
                self.player.change_settings(rules=str(rules))
                new_deal = Button.of(commands.OpenNewMenu())
                self._stack.front.tell(f"New deals will have {words.rules_name(rules)}.", "plain", new_deal)
            case commands.ChangeSetting(name, value):
                self._change_setting(name, value)
            case commands.TogglePreview():
                self.player.change_settings(preview=not self._stack.front.shows_preview)
                self._stack.front.needs_preview = False
            case commands.ToggleMarks():
                self.player.change_settings(mark_movable=not settings.mark_movable)
            case commands.ToggleIndicator():
                self._set_indicator(is_on=not settings.indicator)
            case commands.ToggleWarning():
                self.player.change_settings(blocker_warning=not settings.blocker_warning)
                self._tell_switch("blocker warning", is_on=not settings.blocker_warning)
            case commands.ToggleClock():
                self.player.change_settings(clock=not settings.clock)
                self._tell_switch("clock", is_on=not settings.clock)
            case commands.NextColours():
                self._next_colours()

            case _ if command.scope is Scope.GAME and isinstance(self._stack.bottom, GameActivity):
                raise cruel.CruelError("that is for your own game. Leave this first")
            case _ if command.word:
                raise cruel.CruelError(f"{command.word!r} is not a command here")
            case _:
                raise cruel.CruelError("that cannot be done here")

    # Choosing what is on the table

    def _show_game(self, session: Session) -> None:
        game = GameActivity(self._context, session)
        self._stack.start_over(game)
        if self._should_offer_lessons and not game.view().status.text:
            lessons = Button.of(commands.StartLesson(), key=commands.OpenLearnMenu.key)
            game.tell("New to Cruel? Short lessons teach the moves, and a method that wins.", "good", lessons)

    def _new_deal(self, which: str | None) -> None:
        if which is None:
            self._look_for_deal(self.player.deal_request())
        elif which.lower() in DEAL_KINDS:
            self._look_for_deal(self.player.deal_request(which.lower()))
        else:
            self._show_game(self.player.begin(self.player.named_deal(which)))

    def _look_for_deal(self, request: DealRequest) -> None:
        waiting = WaitingActivity(
            self._context,
            wanted=request.description,
            find=request.find,
            on_found=lambda deal: self._show_game(self.player.begin_chosen(deal)),
            failure=request.failure,
        )
        self._stack.open_over_game(waiting)

    def _start_lesson(self, number: int | None) -> None:
        from cruel.play.core.activities.lesson import LessonActivity

        self._stack.open_over_game(LessonActivity(self._context, number))

    def _look_for_puzzle(self, command: commands.StartPuzzle) -> None:
        from cruel.play.core.activities.puzzle import PuzzleActivity
        from cruel.play.core.learning.puzzles import PuzzleRequest

        front = self._stack.front
        skipped = front.kept if isinstance(front, PuzzleActivity) else None
        request = PuzzleRequest(self.player, command.kind, skipped)
        waiting = WaitingActivity(
            self._context,
            wanted="a puzzle",
            find=request.find,
            on_found=lambda found: self._stack.open_over_game(PuzzleActivity(self._context, found, command)),
            failure=request.failure,
        )
        self._stack.open_over_game(waiting)

    def _resume_named(self, name: str) -> None:
        for save in self.player.other_games():
            if save.path.stem == name:
                self._show_game(self.player.resume(save))
                return
        raise cruel.CruelError("that game is no longer among the unfinished ones")

    def _resume_listed(self, number: int) -> None:
        saves = self.player.other_games()
        if not 1 <= number <= len(saves):
            raise cruel.CruelError(f"there is no game '{number}'. Type games for the list")
        self._show_game(self.player.resume(saves[number - 1]))

    def _edit_position(self) -> None:
        front = self._stack.front
        view = front.view()
        # Whatever lies over the game shows what the solver has found: a review, a solution or a puzzle.
        is_assisted = view.position is not None and (view.is_assisted or not isinstance(front, GameActivity))
        self._stack.open_over_game(EditorActivity(self._context, view.position, is_assisted=is_assisted))

    def _paste(self, content: bytes) -> None:
        """Begins a deal or a saved game. A bare layout goes to the editor, where its rules can be checked."""
        front = self._stack.front
        with collecting_notes() as notes:
            try:
                game = cruel.Game.parse(content)
            except cruel.LayoutError:
                # These piles may be possible only under the rules that the player has chosen.
                game = cruel.Game.parse(content, front.rules)
        if game.deal is not None or game.moves:
            self._show_game(self.player.begin(game))
        else:
            position = game.start
            if isinstance(front, EditorActivity) and position.rules == cruel.Rules():
                position = cruel.Position.from_piles(position.piles, front.rules)
            self._stack.open_over_game(EditorActivity(self._context, position))
        self._tell_notes(notes)

    def _tell_notes(self, notes: list[str]) -> None:
        if notes:
            self._stack.front.tell(" ".join(notes), "alert")

    def _play_entered(self) -> None:
        editor = self._stack.front
        if not isinstance(editor, EditorActivity):
            raise cruel.CruelError("no position is being entered")
        game = cruel.Game(editor.entered_position())
        self._show_game(self.player.begin(game, is_assisted=editor.is_assisted))

    # Settings

    def _change_setting(self, name: str, value: str) -> None:
        if name == "indicator" and value in ("on", "off"):
            self._set_indicator(is_on=value == "on")
        elif name in SWITCHES and value in ("on", "off"):
            self.player.change_settings(**{name: value == "on"})
        elif value in CHOICES.get(name, ()):
            self.player.change_settings(**{name: value})
        elif name in SWITCHES or name in CHOICES:
            raise cruel.CruelError(f"{name} can be {words.listed(CHOICES.get(name, ('on', 'off')), 'or')}")
        else:
            raise cruel.CruelError(
                f"there is no such setting. The settings are {words.listed([*CHOICES, *SWITCHES])}"
            )

    def _set_indicator(self, *, is_on: bool) -> None:
        self.player.change_settings(indicator=is_on)
        game = self._stack.front
        if isinstance(game, GameActivity):
            game.update_indicator()
            if is_on:
                game.tell("A win with the indicator on counts as assisted.")

    def _tell_switch(self, name: str, *, is_on: bool) -> None:
        self._stack.front.tell(f"The {name} is {'on' if is_on else 'off'}.")

    def _next_colours(self) -> None:
        """Goes round the dark table and the light one, each with two colours of card and then with four."""
        settings = self.player.settings
        if settings.four_colours:
            self.player.change_settings(
                look="light" if settings.look == "dark" else "dark", four_colours=False
            )
        else:
            self.player.change_settings(four_colours=True)
        settings = self.player.settings
        colours = "four" if settings.four_colours else "two"
        self._stack.front.tell(f"{settings.look.title()} table, {colours}-colour cards.")
