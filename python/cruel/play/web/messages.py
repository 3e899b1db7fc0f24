"""What the page and the game say to each other, as plain JSON. `page/types.js` describes the same."""

import base64
import dataclasses
import json
from collections.abc import Mapping
from typing import Any

import cruel
from cruel.play.core import menus, record, words
from cruel.play.core.controller import Controller
from cruel.play.core.view import Preview, View

MAX_COMMAND, MAX_FILE_BYTES = 2000, 2**20
_CHARTED_GAMES = 200


class BadMessageError(Exception):
    pass


def request(message: str | bytes) -> tuple[int, str, str]:
    """Its number, its kind and its text."""
    try:
        data = json.loads(message)
    except (ValueError, RecursionError):
        raise BadMessageError("a message must be JSON") from None
    match data:
        case {"id": int(number), "kind": "do" | "open" | "bring" as kind, "text": str(text)}:
            return number, kind, text
    raise BadMessageError('a message has a whole "id", a "kind" (do, open or bring) and a "text"')


def answer(controller: Controller, kind: str, text: str) -> dict[str, object]:
    if kind == "bring":
        return {"done": controller.bring(_file(text))}
    if len(text) > MAX_COMMAND or not text.isprintable():
        raise BadMessageError(f"a command is at most {MAX_COMMAND:,} printable characters")
    return {"done": controller.do(text)} if kind == "do" else {"dialog": _plain(_dialog(controller, text))}


def state(controller: Controller) -> dict[str, object]:
    view = controller.view()
    data = {field.name: getattr(view, field.name) for field in dataclasses.fields(view)}
    position, line = data.pop("position"), view.timeline
    data |= {
        "message": view.said,
        "row": position.row if position else (),
        "has_redeal": position is None or position.preview() is not None,
        "by_colour": position is not None and position.rules.build == "alternate",
        "timeline": line and {**line._asdict(), "moves": len(line.moves)},
        "outlooks": _outlooks(view),
    }
    return {"view": _plain(data), "settings": dataclasses.asdict(controller.player.settings)}


def _outlooks(view: View) -> dict[str, object]:
    """What a redeal would give now, under the name "", and after each move of a card."""
    if not (view.shows_preview and view.position):
        return {}
    positions = {"": view.position} | {
        str(move): view.position.play(move) for move in view.moves if move.card
    }
    previews = {name: Preview.of(position) for name, position in positions.items()}
    return {name: {**one._asdict(), "row": positions[name].row} for name, one in previews.items() if one}


def _file(text: str) -> bytes:
    try:
        content = base64.b64decode(text, validate=True)
    except ValueError:
        raise BadMessageError("what is brought must be in base64") from None
    if len(content) > MAX_FILE_BYTES:
        raise BadMessageError(f"a file may have at most {MAX_FILE_BYTES:,} bytes")
    return content


def _dialog(controller: Controller, name: str) -> dict[str, object]:
    position, store = controller.view().position, controller.player.store
    if menu := menus.menu(controller, name, in_browser=True):
        return {"kind": "menu" if isinstance(menu, menus.Menu) else "question", **menu._asdict()}
    if name == "copy" and position:
        return {"kind": name, "title": "This position", "lines": menus.copied(position)}
    if name == "help":
        rules = position.rules if position else controller.player.rules
        picture = [one.piles[:3] for one in words.redeal_example(rules.redeal)]
        return {"kind": name, "title": "How to play", "lines": words.rules_lines(rules), "picture": picture}
    if name != "statistics":
        raise BadMessageError("there is no such menu or page")
    totals = record.statistics(results := store.results())
    sets = [
        {
            **dataclasses.asdict(total),
            "rules": words.rules_name(cruel.Rules.parse(rules)),
            "best_time": total.best_seconds and words.clock(total.best_seconds),
            "wins": [record.is_unaided_win(one) for one in results if one.rules == rules][-_CHARTED_GAMES:],
        }
        for rules, total in totals.items()
    ]
    lines = [words.daily_line(totals), *words.learning_lines(store.learning())]
    return {"kind": name, "title": "Statistics", "lines": lines, "sets": sets}


def _plain(value: Any) -> object:
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list | frozenset):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, cruel.Card | cruel.Move) else value
