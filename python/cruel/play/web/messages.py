"""What the page and the server say to each other, in JSON. `page/types.js` describes the same for the page.

The page sends requests. For each, the server sends the new `State` to every page, and then a `Response` to
the page that asked. A command that the page sends is one that it was given in a button or a menu.
"""

from functools import reduce
from operator import or_
from typing import Any

import msgspec
from msgspec.structs import replace

import cruel
from cruel import Card, Move, Position
from cruel.play.core import commands, words
from cruel.play.core.commands import ALL_COMMANDS, Command
from cruel.play.core.controller import Controller, Reply
from cruel.play.core.dialogs import Dialog, StatisticsPage, TrainingReport
from cruel.play.core.gestures import Gesture
from cruel.play.core.preview import MovePreview, Preview
from cruel.play.core.statistics import Statistics, is_unassisted_win
from cruel.play.core.statistics_text import daily_line
from cruel.play.core.view import Mark, Message, View
from cruel.play.store import Settings

#: The most characters in a command or an answer.
MAX_COMMAND = 2000
MAX_FILE_BYTES = 2**20
_CHARTED_GAMES = 200
#: No more of the decoder's complaint than this is sent back, since it may quote the message.
_LONGEST_QUOTE = 200
_COMMANDS_BY_NAME = {kind.__name__: kind for kind in ALL_COMMANDS}


class BadMessageError(Exception):
    """A request is malformed or past a limit. The game's own page sends no such request."""


# From the page


class _Request(msgspec.Struct, tag=True):
    #: The page chooses this number, and the response repeats it.
    id: int


class DoCommand(_Request):
    #: It is decoded only once its length has been checked.
    command: msgspec.Raw


class DoGesture(_Request):
    gesture: Gesture


class Answer(_Request):
    """The text that was typed in answer to a `Question`."""

    answered_by: str
    text: str


class Bring(_Request):
    """Pasted text, or a file. In JSON the content is in base64."""

    content: bytes


Request = DoCommand | DoGesture | Answer | Bring


# To the page


class _RowPreview(msgspec.Struct):
    """What a redeal would give, now or after a move."""

    preview: Preview
    #: The cards in the order in which the redeal gathers them.
    row: tuple[Card, ...]
    #: The marks of the preview's cards.
    marks: dict[Card, Mark]
    #: The cards that the move would spoil.
    spoilt: tuple[Card, ...] = ()
    #: A line that says what the move does. Without a move there is one only if pile 1 is in danger.
    caption: Message | None = None


class State(msgspec.Struct, tag=True):
    """All that the page shows."""

    view: View
    #: These two are properties of the view, which JSON would leave out.
    message: Message
    marked_moves: tuple[Move, ...]
    #: What a redeal would give now. It is None if the preview is closed, or no redeal is left.
    preview_now: _RowPreview | None
    #: What a redeal would give after each move, by the move's name. For the redeal it is that redeal's own.
    preview_after: dict[str, _RowPreview]
    settings: Settings
    notices: list[str]


class _RulesRecord(msgspec.Struct):
    """How the player has done under one set of rules."""

    rules: str
    total: Statistics
    best_time: str | None
    #: For each of the latest games, whether it was won without help.
    wins: list[bool]


class _Charts(msgspec.Struct, tag="Charts"):
    """The statistics, as the page draws them. A `StatisticsPage` has every result, and is too big."""

    records: list[_RulesRecord]
    daily: str
    training: TrainingReport


class Response(msgspec.Struct, tag=True):
    #: None if the request could not be read.
    id: int | None
    is_refused: bool = False
    dialog: Dialog | _Charts | None = None
    #: The cause of a `BadMessageError`.
    error: str | None = None


def read_request(message: str | bytes) -> Request:
    request: Request = _decode(_REQUEST_DECODER, message)
    return request


def carry_out(request: Request, controller: Controller) -> Response:
    reply = _reply_to(request, controller)
    if isinstance(reply.dialog, StatisticsPage):
        return Response(request.id, dialog=_charts_of(reply.dialog))
    return Response(request.id, reply.is_refused, reply.dialog)


def state_of(view: View, settings: Settings, notices: list[str]) -> State:
    preview_now = None
    preview_after = {}
    if view.shows_preview and view.position:
        preview_now = _row_preview_of(view.position, view)
        moves = list(view.moves)
        # A review offers no moves, but the coach may still be speaking of one.
        if view.previewed_move and view.previewed_move not in moves:
            moves.append(view.previewed_move)
        for move in moves:
            look = MovePreview.of(view.position, move)
            if preview := _row_preview_of(look.previewed, view):
                preview_after[str(move)] = replace(preview, spoilt=look.spoilt, caption=look.caption)
    return State(view, view.message, view.marked_moves, preview_now, preview_after, settings, notices)


def as_json(message: State | Response) -> str:
    return msgspec.json.encode(message, enc_hook=_to_plain_data).decode()


def _reply_to(request: Request, controller: Controller) -> Reply:
    match request:
        case DoGesture():
            return controller.gesture(request.gesture)
        case DoCommand():
            if len(request.command) > MAX_COMMAND:
                raise BadMessageError(f"a command is at most {MAX_COMMAND:,} characters")
            return controller.do(_decode(_COMMAND_DECODER, request.command))
        case Answer():
            if request.answered_by not in _COMMANDS_BY_NAME:
                raise BadMessageError("there is no such command")
            if len(request.text) > MAX_COMMAND or not request.text.isprintable():
                raise BadMessageError(f"an answer is at most {MAX_COMMAND:,} printable characters")
            kind = _COMMANDS_BY_NAME[request.answered_by]
            # Only a command that takes an argument can be made from typed text.
            if not kind.argument:
                raise BadMessageError("that command answers no question")
            return controller.answer(kind, request.text)
        case Bring():
            if len(request.content) > MAX_FILE_BYTES:
                raise BadMessageError(f"a file may have at most {MAX_FILE_BYTES:,} bytes")
            return controller.do(commands.Paste(request.content))


def _row_preview_of(position: Position, view: View) -> _RowPreview | None:
    preview = Preview.of(position)
    if preview is None:
        return None
    danger = preview.caption if preview.marks else None
    return _RowPreview(preview, position.row, preview.marks_beside(view.marks), caption=danger)


def _charts_of(page: StatisticsPage) -> _Charts:
    records = []
    for rules, total in page.totals.items():
        wins = [is_unassisted_win(result) for result in page.results if result.rules == rules]
        best_time = None if total.best_seconds is None else words.clock(total.best_seconds)
        name = words.rules_name(cruel.Rules.parse(rules))
        records.append(_RulesRecord(name, total, best_time, wins[-_CHARTED_GAMES:]))
    return _Charts(records, daily_line(page.totals), page.training)


# The game's own values in JSON


def _to_plain_data(value: object) -> object:
    """What stands in JSON for a value that msgspec does not know."""
    match value:
        case Card() | cruel.Rules():
            return str(value)
        case Move():
            return {
                "name": str(value),
                "card": value.card,
                "target": value.target,
                "spoken": words.spoken(value),
            }
        case Position():
            return {
                "row": value.row,
                "has_redeal": value.preview() is not None,
                "builds_by_colour": value.rules.build == "alternate",
            }
        case type() if issubclass(value, Command):
            return value.__name__
    raise NotImplementedError(f"a {type(value).__name__} cannot be sent to the page")


def _from_plain_data(wanted: type, data: Any) -> object:
    """The reverse of `_to_plain_data`, for the values that a request can hold."""
    if wanted is Card:
        return Card(msgspec.convert(data, str))
    if wanted is cruel.Rules:
        return cruel.Rules.parse(msgspec.convert(data, str))
    # The only other such value is a move, which the page sends back as the object that it was given.
    return Move(msgspec.convert(data, _MoveData).name)


class _MoveData(msgspec.Struct):
    name: str


def _decode(decoder: "msgspec.json.Decoder[Any]", text: str | bytes | msgspec.Raw) -> Any:
    try:
        return decoder.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise BadMessageError(f"the message cannot be read: {str(error)[:_LONGEST_QUOTE]}") from None


_REQUEST_DECODER = msgspec.json.Decoder(Request, dec_hook=_from_plain_data)
# Its type is the union of all the commands, which msgspec tells apart by the key "type".
_COMMAND_DECODER: "msgspec.json.Decoder[Command]" = msgspec.json.Decoder(
    reduce(or_, ALL_COMMANDS), dec_hook=_from_plain_data
)
