"""The table as lines of text, for plain play. `Position.parse` can read a printed board back."""

from collections.abc import Iterable

import cruel
from cruel import Card, Move, Position
from cruel.play.core import words
from cruel.play.core.dialogs import RedealPicture
from cruel.play.core.preview import MovePreview, Preview
from cruel.play.core.view import Button, Mark, Message, Piles, View

_MARK_LABELS: dict[Mark, str] = {"stuck": "Stuck", "blocker": "In their way", "focus": "Look at"}


def board_lines(view: View) -> list[str]:
    """All that a view shows, except the answer to the last command."""
    if view.victory:
        next_steps = "Type new for another deal, review, or quit."
        return [f"You won! {view.victory.summary}.", *view.victory.records, next_steps]

    lines = _pile_lines(view.piles)
    if view.position:
        lines = [f"Foundations: {_spaced(view.foundations)}", *lines, *_rules_lines(view.position)]
    # The first two counts, which are usually the moves and the redeals, share a line.
    counts = [f"{count.label}: {count.value}." for count in view.counts]
    lines += [" ".join(counts[:2]), *counts[2:]]
    if view.editor:
        next_steps = "Type cards, / for the next pile, take, redeals, done or close."
        return [*lines, f"Unused: {_spaced(view.editor.unused)}", view.status.text, next_steps]

    # A lesson's text speaks of the preview, so it is printed. Elsewhere the player asks for it.
    if view.mode == "lesson" and view.position and view.shows_preview:
        lines += preview_lines(view.position)
    for mark, label in _MARK_LABELS.items():
        if cards := [card for card in view.marks if view.marks[card] == mark]:
            lines.append(f"{label}: {_spaced(cards)}")
    if view.mode == "replay" and view.timeline:
        lines.append(f"The whole try: {_spaced(view.timeline.moves)}")
    lines += [note.text for note in view.notes]
    if view.status.text:
        # The game has too many commands to list after every move, but another activity has only a few.
        other_buttons = () if view.mode == "game" else view.buttons
        lines += message_lines(view.status, other_buttons)
    return lines


def message_lines(message: Message, other_buttons: Iterable[Button] = ()) -> list[str]:
    """A message, and what to type in place of its buttons."""
    suggestions: list[str] = []
    for button in (*message.buttons, *other_buttons):
        typed = button.command.as_typed()
        if typed and button.shown != "never" and typed not in suggestions:
            suggestions.append(typed)
    text = message.text
    if suggestions:
        text += f" Type {words.listed(suggestions, 'or')}."
    return text.splitlines()


def next_step_line(step: Button) -> str:
    return f"Your next step: {step.label}. In the game, type {step.command.as_typed()}."


def preview_lines(position: Position) -> list[str]:
    preview = Preview.of(position)
    if preview is None:
        raise cruel.CruelError("there will be no other redeal")
    lines = [
        "The next redeal would give:",
        *_pile_lines(preview.piles),
        f"Coming to the top: {_spaced(sorted(preview.rising))}",
        f"Could then move: {_spaced(sorted(preview.movable))}",
    ]
    if preview.marks:
        lines.append(words.sentence(preview.caption.text))
    return lines


def look_ahead_lines(position: Position, move: Move | None) -> list[str]:
    """What each legal move would spoil. For one `move`, the preview after it is shown too."""
    if move is None:
        captions = [MovePreview.of(position, legal).caption for legal in position.legal_moves()]
        return [words.sentence(caption.text) for caption in captions] or ["There is no move."]
    look = MovePreview.of(position, move)
    lines = [words.sentence(look.caption.text)]
    if look.previewed.preview() is not None:
        lines += preview_lines(look.previewed)
    return lines


def legal_moves_line(position: Position) -> str:
    return f"Legal moves: {_spaced(position.legal_moves())}"


def position_lines(position: Position, game: cruel.Game | None) -> list[str]:
    """Text that reads back as this position. Comments say how the `game`, if there is one, came to it."""
    lines = [str(position), *_rules_lines(position)]
    if game and game.moves:
        start = game.start if game.deal is None else f"deal {game.deal}"
        lines += [f"# Reached from {start}", f"# by the moves {_spaced(game.moves)}"]
    elif game and game.deal is not None:
        lines.append(f"# Deal {game.deal}")
    return lines


def redeal_example_line(redeal: str) -> str:
    picture = RedealPicture.of(redeal)
    before = " / ".join(map(_spaced, picture.before))
    after = " / ".join(map(_spaced, picture.after))
    return f"With redeal={redeal}, {before} becomes {after}."


def _rules_lines(position: Position) -> list[str]:
    """The rules and the redeals left, where they differ from the defaults."""
    lines = []
    if position.rules != cruel.Rules():
        lines.append(f"rules: {position.rules}")
    if position.redeals_left != position.rules.max_redeals:
        lines.append(f"redeals left: {position.redeals_left}")
    return lines


def _pile_lines(piles: Piles) -> list[str]:
    return [f"Pile {number}: {_spaced(pile) if pile else '-'}" for number, pile in enumerate(piles, 1)]


def _spaced(items: Iterable[Card | Move]) -> str:
    return " ".join(map(str, items)) or "none"
