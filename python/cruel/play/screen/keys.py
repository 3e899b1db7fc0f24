"""How keys and pasted text get from Textual to the game."""

from textual import events

#: For each key that the game names differently from Textual, Textual's name and the game's.
_NAMES = {
    "escape": "Esc",
    "space": "Space",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "f1": "?",
    "ctrl+z": "u",
    "ctrl+y": "y",
}


def key_name(event: events.Key) -> str:
    """The name by which the game knows a key, such as "r", "←" or "Enter"."""
    if event.key in _NAMES:
        return _NAMES[event.key]
    if event.is_printable and event.character:
        return event.character.lower()
    return event.key.title()


def key_label(name: str) -> str:
    """A key as it is shown. A letter is a capital, as on a keyboard, so that l does not look like 1."""
    return name.upper() if len(name) == 1 else name


class TakesInput:
    """A screen to which the app gives keys and pasted text by a direct call.

    Textual would pass them through each screen's own queue. Keys that come in a burst could then overtake
    one another, if one of them opens or closes a dialog.
    """

    def take_key(self, event: events.Key) -> bool:
        """Answers a key. Returns False to leave it to Textual."""
        return False

    def take_paste(self, text: str) -> bool:
        """Answers pasted text. Returns False to leave it to Textual."""
        return False
