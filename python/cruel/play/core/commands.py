"""Everything that a player can ask the game to do, each as a class.

A command's word, argument, key, label and help are defined here and nowhere else. The buttons, the menus and
the help of all three front ends are made from them. To find what a command does, look for its class in a
`match` statement: in an activity's `handle`, in `Controller`, or in `dialog_for`.
"""

from enum import Enum, auto
from typing import ClassVar

import msgspec

import cruel
from cruel import Card, Move

#: No argument needs a longer number than this.
_MOST_DIGITS = 8
#: No more of a bad argument than this is quoted back.
_LONGEST_QUOTE = 40


class Scope(Enum):
    """Where a command is of use."""

    ANYWHERE = auto()
    #: In the player's own game. A lesson or a puzzle may take some of these too.
    GAME = auto()
    #: In a review, a replay, a lesson or a puzzle.
    STUDY = auto()
    EDITOR = auto()


#: Every command's class, in the order in which the help lists them.
ALL_COMMANDS: list[type["Command"]] = []


class Command(msgspec.Struct, frozen=True, tag=True):
    """A request to the game. Its fields are its arguments, and its class variables describe it."""

    scope: ClassVar[Scope] = Scope.ANYWHERE
    #: What is typed for it in plain play. A command without a word cannot be typed.
    word: ClassVar[str] = ""
    #: Other words that mean the same.
    aliases: ClassVar[tuple[str, ...]] = ()
    #: What follows the word, as the help shows it. Square brackets mean that it may be left out.
    argument: ClassVar[str] = ""
    #: Its key in the terminal and in the browser.
    key: ClassVar[str] = ""
    #: Its name on a button.
    label: ClassVar[str] = ""
    #: Its name in a menu, where that is longer than its label.
    menu_label: ClassVar[str] = ""
    help: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        ALL_COMMANDS.append(cls)

    @classmethod
    def parse(cls, argument: str) -> "Command":
        """The command for the text that follows its word. A command that takes an argument overrides this."""
        return cls()

    def as_typed(self) -> str | None:
        """What plain play suggests typing in place of this command's button, if anything."""
        if not self.word:
            return None
        arguments = [str(value) for value in msgspec.structs.astuple(self) if value is not None]
        return " ".join([self.word, *arguments])


def parse_command(word: str, argument: str) -> Command | None:
    """The command that a player means by a word and the rest of the line, or None if there is none.

    Two commands may share a word if only one of them takes an argument, as `games` and `games 2` do.
    """
    named = [kind for kind in ALL_COMMANDS if kind.word and word in (kind.word, *kind.aliases)]
    with_argument = [kind for kind in named if kind.argument]
    without_argument = [kind for kind in named if not kind.argument]
    if without_argument and not argument:
        return without_argument[0]()
    if with_argument:
        return with_argument[0].parse(argument)
    return None


def _whole_number(text: str, refusal: str) -> int:
    if not text.isdecimal() or len(text) > _MOST_DIGITS:
        raise cruel.CruelError(refusal)
    return int(text)


# Playing


class Play(Command, frozen=True):
    """Plays a move. Plain play reads moves in their notation, so this command has no word."""

    move: Move

    scope = Scope.GAME
    label = "Play it"


class PlayCard(Command, frozen=True):
    """Plays a card's only move, or says why it has none."""

    card: Card

    scope = Scope.GAME


class Redeal(Command, frozen=True):
    scope = Scope.GAME
    key = "r"
    label = "Redeal"
    help = "gather the piles and deal them in fours again"


class TogglePreview(Command, frozen=True):
    key = "p"
    label = "Preview"
    help = "show or hide what the next redeal would give"


class ShowPreview(Command, frozen=True):
    word = "preview"
    aliases = ("p",)
    help = "show what the next redeal would give"


class LookAhead(Command, frozen=True):
    #: None stands for every legal move.
    move: Move | None = None

    word = "look"
    argument = "[MOVE]"
    help = "say which cards each move would spoil, or show the preview after one move"

    @classmethod
    def parse(cls, argument: str) -> Command:
        return cls(Move(argument) if argument else None)


class Undo(Command, frozen=True):
    scope = Scope.GAME
    word = "undo"
    aliases = ("u",)
    key = "u"
    label = "Undo"
    help = "take back a move"


class Redo(Command, frozen=True):
    scope = Scope.GAME
    word = "redo"
    key = "y"
    label = "Redo"
    help = "play again a move that was taken back"


class Restart(Command, frozen=True):
    scope = Scope.GAME
    word = "restart"
    key = "a"
    label = "Restart"
    menu_label = "Restart with the same cards"
    help = "go back to the first position of this deal"


class Finish(Command, frozen=True):
    scope = Scope.GAME
    word = "finish"
    key = "f"
    label = "Finish"
    help = "send every card home, when that alone wins"


class ShowBoard(Command, frozen=True):
    word = "board"
    help = "show the table again"


class ShowMoves(Command, frozen=True):
    word = "moves"
    help = "list the legal moves"


class CopyPosition(Command, frozen=True):
    word = "copy"
    label = "Copy this position"
    help = "give the position as text that can be pasted back, with its deal and moves"


# Asking the coach


class OpenCoachMenu(Command, frozen=True):
    scope = Scope.GAME
    label = "Ask the coach..."


class Hint(Command, frozen=True):
    scope = Scope.GAME
    word = "hint"
    aliases = ("h",)
    key = "h"
    label = "Hint"
    help = "give a nudge, or the move itself if asked again"


class Nudge(Command, frozen=True):
    scope = Scope.GAME
    word = "nudge"
    help = "give only the nudge; this is for scripts, where hint gives the move at once"


class AskWinnable(Command, frozen=True):
    scope = Scope.GAME
    word = "winnable"
    help = "say whether the game can still be won"


class ToggleIndicator(Command, frozen=True):
    key = "w"
    label = "Winnable?"
    menu_label = "Still winnable? Show or hide"
    help = "show or hide whether the game can still be won"


class Why(Command, frozen=True):
    scope = Scope.GAME
    word = "why"
    key = "x"
    label = "Why?"
    menu_label = "Why is it lost?"
    help = "show why the game is lost, with the tries that fail"


class Rewind(Command, frozen=True):
    scope = Scope.GAME
    word = "rewind"
    key = "b"
    label = "Rewind"
    menu_label = "Rewind to the losing move"
    help = "go back to just before the losing move"


class Review(Command, frozen=True):
    scope = Scope.GAME
    word = "review"
    key = "e"
    label = "Review"
    menu_label = "Review the game"
    help = "go over the game move by move"


class Solution(Command, frozen=True):
    scope = Scope.GAME
    word = "solution"
    key = "s"
    label = "Solution"
    menu_label = "Watch the solution"
    help = "show the moves that win, or that send most cards home"


# Choosing what to play


class OpenNewMenu(Command, frozen=True):
    key = "n"
    label = "New"
    menu_label = "New deal..."
    help = "choose a new deal, its difficulty and its rules"

    def as_typed(self) -> str | None:
        # Plain play has no menus, so it suggests the menu's first row.
        return NewDeal().as_typed()


class NewDeal(Command, frozen=True):
    #: A deal's name, "daily", or a choice of the `deals` setting. With None, that setting decides.
    which: str | None = None

    word = "new"
    argument = "[DEAL]"
    label = "Next deal"
    help = "take a new deal: a number, daily, winnable, easy, medium, hard, expert or any"

    @classmethod
    def parse(cls, argument: str) -> Command:
        return cls(argument or None)


class OpenNumberQuestion(Command, frozen=True):
    label = "A deal by number..."


class OpenLearnMenu(Command, frozen=True):
    key = "l"
    label = "Learn"
    menu_label = "Learn..."
    help = "take a lesson, solve a puzzle, or see how you are doing"


class OpenLessonsMenu(Command, frozen=True):
    label = "Lessons..."


class OpenPuzzlesMenu(Command, frozen=True):
    label = "Puzzles..."


class ListLessons(Command, frozen=True):
    word = "lessons"
    help = "list the lessons and the kinds of puzzle"


class StartLesson(Command, frozen=True):
    #: Lessons are numbered from 1. None stands for the first that has not been finished.
    number: int | None = None

    word = "lesson"
    argument = "[NUMBER]"
    label = "Lessons"
    help = "take the next lesson, or the one with this number"

    @classmethod
    def parse(cls, argument: str) -> Command:
        if not argument:
            return cls()
        return cls(_whole_number(argument, "lesson takes a number. Type lessons for the list"))


class StartPuzzle(Command, frozen=True):
    #: A grade, a habit's name, or "mine" for a mistake that is due. None takes any, those that are due first.
    kind: str | None = None

    word = "puzzle"
    argument = "[KIND]"
    label = "A puzzle"
    help = "solve a puzzle: mine for a mistake of yours, or a grade or habit from lessons"

    @classmethod
    def parse(cls, argument: str) -> Command:
        return cls(argument.lower() or None)


class EnterPosition(Command, frozen=True):
    word = "enter"
    key = "i"
    label = "Bring a position"
    help = "enter a position card by card"


class EditPosition(Command, frozen=True):
    word = "edit"
    help = "change the position on the table; if you had help with it, the new game is assisted"


class Paste(Command, frozen=True):
    """Takes a layout, a deal's name or a saved game, as text or as the bytes of a file."""

    content: bytes

    word = "paste"
    argument = "LAYOUT"
    help = "bring a whole position, such as KS QS / JS"

    @classmethod
    def parse(cls, argument: str) -> Command:
        return cls(argument.encode(errors="replace"))


class OpenGamesMenu(Command, frozen=True):
    key = "g"
    label = "Unfinished games"
    menu_label = "Unfinished games..."
    help = "go on with one of your other games"


class ListGames(Command, frozen=True):
    word = "games"
    help = "list your other unfinished games"


class ResumeListed(Command, frozen=True):
    #: The game's place in the list of unfinished games, from 1.
    number: int

    word = "games"
    argument = "NUMBER"
    help = "resume the game with this number in that list"

    @classmethod
    def parse(cls, argument: str) -> Command:
        refusal = f"there is no game {argument[:_LONGEST_QUOTE]!r}. Type games for the list"
        return cls(_whole_number(argument, refusal))


class Resume(Command, frozen=True):
    #: The name of the game's file, without its ending.
    name: str


# Rules, statistics and settings


class ShowRules(Command, frozen=True):
    word = "rules"
    help = "explain the rules in force"


class ChooseRules(Command, frozen=True):
    rules: cruel.Rules

    word = "rules"
    argument = "RULES"
    help = "choose the rules for new deals, or for the position that is being entered"

    @classmethod
    def parse(cls, argument: str) -> Command:
        return cls(cruel.Rules.parse(argument))


class OpenRulesQuestion(Command, frozen=True):
    label = "Type the rules..."


class ShowRedeals(Command, frozen=True):
    word = "redeals"
    help = "show the three kinds of redeal by an example"


class ShowStatistics(Command, frozen=True):
    word = "stats"
    key = "t"
    label = "Statistics"
    help = "show your statistics, your habits and your next step"


class OpenOptions(Command, frozen=True):
    key = "o"
    label = "Options"
    menu_label = "Options..."
    help = "change the settings"


class ChangeSetting(Command, frozen=True):
    name: str
    #: One of the setting's choices, or "on" or "off".
    value: str

    word = "set"
    argument = "NAME VALUE"
    help = "change a setting, as in: set deals hard"

    @classmethod
    def parse(cls, argument: str) -> Command:
        name, _, value = argument.partition(" ")
        return cls(name, value)


class ToggleWarning(Command, frozen=True):
    word = "warning"
    help = "turn off or on the warning before a move that loses in pile 1"


class ToggleClock(Command, frozen=True):
    word = "clock"
    help = "turn the clock on or off"


class ToggleMarks(Command, frozen=True):
    key = "v"
    label = "Marks"
    help = "mark the cards that can move, or stop marking them"


class NextColours(Command, frozen=True):
    key = "c"
    label = "Colours"
    help = "change the colours of the table and the cards"


# Getting around


class OpenMainMenu(Command, frozen=True):
    key = "m"
    label = "Menu"
    help = "open the menu"


class ShowHelp(Command, frozen=True):
    word = "help"
    aliases = ("?",)
    key = "?"
    label = "Help"
    menu_label = "Keys and rules"
    help = "show this help"


class Cancel(Command, frozen=True):
    scope = Scope.GAME
    word = "cancel"
    key = "Esc"
    label = "Cancel"
    help = "drop a question, a hint or a warning"

    def as_typed(self) -> str | None:
        # In plain play the next line does the same, so there is no need to suggest it.
        return None


class Quit(Command, frozen=True):
    word = "quit"
    aliases = ("q", "exit")
    key = "q"
    label = "Quit"
    help = "leave; the game is saved"


# Reviews, replays, lessons and puzzles


class StepForward(Command, frozen=True):
    scope = Scope.STUDY
    word = "next"
    key = "→"
    label = "Forward"
    help = "go one move forward, or on to a lesson's next step"


class StepBack(Command, frozen=True):
    scope = Scope.STUDY
    word = "back"
    key = "←"
    label = "Back"
    help = "go one move back"


class GoTo(Command, frozen=True):
    moves: int

    scope = Scope.STUDY
    word = "goto"
    argument = "NUMBER"
    help = "go to the position after this many moves"

    @classmethod
    def parse(cls, argument: str) -> Command:
        return cls(_whole_number(argument, "goto takes a number of moves"))


class GoToStart(Command, frozen=True):
    scope = Scope.STUDY
    key = "Home"
    label = "Start"


class GoToEnd(Command, frozen=True):
    scope = Scope.STUDY
    key = "End"
    label = "End"


class PlayOrPause(Command, frozen=True):
    scope = Scope.STUDY
    key = "Space"
    label = "Play"


class ShowAnswer(Command, frozen=True):
    scope = Scope.STUDY
    word = "answer"
    key = "s"
    label = "Answer"
    help = "show the move that wins, in a puzzle or at a review's mistake"


class Retry(Command, frozen=True):
    scope = Scope.STUDY
    word = "retry"
    key = "Enter"
    label = "Try again from here"
    help = "play on from the position that the review shows"


class OtherLine(Command, frozen=True):
    scope = Scope.STUDY
    word = "line"
    key = "d"
    label = "Other line"
    help = "review another line that you played and took back"


class AnotherTry(Command, frozen=True):
    scope = Scope.STUDY
    word = "another"
    key = "Enter"
    label = "Another try"
    help = "show another of the tries that fail"


class Leave(Command, frozen=True):
    scope = Scope.STUDY
    word = "close"
    aliases = ("leave",)
    key = "Esc"
    label = "Leave"
    help = "go back to your game; this also leaves the editor"


# The editor


class PlaceCard(Command, frozen=True):
    card: Card

    scope = Scope.EDITOR


class TakeBack(Command, frozen=True):
    #: None stands for the last card.
    card: Card | None = None

    scope = Scope.EDITOR
    word = "take"
    argument = "[CARD]"
    key = "Backspace"
    label = "Take back"
    help = "take back the last card, or this one"

    @classmethod
    def parse(cls, argument: str) -> Command:
        return cls(Card(argument) if argument else None)


class ChoosePile(Command, frozen=True):
    #: Piles are numbered from 1.
    number: int

    scope = Scope.EDITOR
    word = "pile"
    argument = "NUMBER"
    help = "add the next cards to this pile; + and - mean the next and the previous one"

    @classmethod
    def parse(cls, argument: str) -> Command:
        if argument == "+":
            return NextPile()
        if argument == "-":
            return PreviousPile()
        return cls(_whole_number(argument, "pile takes a number from 1 to 12, or + or -"))


class NextPile(Command, frozen=True):
    scope = Scope.EDITOR
    key = "→"
    label = "Next pile"


class PreviousPile(Command, frozen=True):
    scope = Scope.EDITOR
    key = "←"
    label = "Previous pile"


class OpenRedealMenu(Command, frozen=True):
    scope = Scope.EDITOR
    key = "r"
    label = "Redeal"
    menu_label = "See the redeals..."


class OpenRulesMenu(Command, frozen=True):
    scope = Scope.EDITOR
    key = "o"
    label = "Rules"
    menu_label = "Other rules..."


class OpenPasteQuestion(Command, frozen=True):
    scope = Scope.EDITOR
    key = "v"
    label = "Paste"


class SetRedealsLeft(Command, frozen=True):
    redeals: int

    scope = Scope.EDITOR
    word = "left"
    argument = "NUMBER"
    help = "say how many redeals are left"

    @classmethod
    def parse(cls, argument: str) -> Command:
        return cls(_whole_number(argument, "left takes a number of redeals"))


class ClearTable(Command, frozen=True):
    scope = Scope.EDITOR
    word = "clear"
    key = "x"
    label = "Clear"
    help = "take every card off the table"


class PlayEntered(Command, frozen=True):
    scope = Scope.EDITOR
    word = "done"
    key = "Enter"
    label = "Play it"
    help = "play the position that has been entered"
