"""The table with its cards face down, while something is looked for or there is no game."""

from cruel.play.core import buttons as b
from cruel.play.core import words
from cruel.play.core.desk import Activity, Desk
from cruel.play.core.view import Message, View


class Waiting(Activity):
    mode = "waiting"

    def __init__(self, desk: Desk, text: str = "") -> None:
        super().__init__(desk)
        self._text = text

    def view(self) -> View:
        cancel = b.CLOSE._replace(label="Cancel")
        standing = Message(self._text, ways=(cancel,)) if self._text else Message("There is no game yet.")
        buttons = b.NEW, b.LEARN, b.MENU
        return View(self.mode, "Cruel", words.rules_name(self.rules), ((),) * 12, buttons, standing=standing)
