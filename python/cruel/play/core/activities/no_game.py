"""What takes the place of the player's game until they have one."""

import cruel
from cruel.play.core import commands, words
from cruel.play.core.activities.activity import Activity
from cruel.play.core.view import PILE_COUNT, Button, Message, View


class NoGameActivity(Activity):
    def view(self) -> View:
        return face_down_view(self.rules, Message("There is no game yet."))


def face_down_view(rules: cruel.Rules, status: Message) -> View:
    buttons = (
        Button.of(commands.OpenNewMenu()),
        Button.of(commands.OpenLearnMenu()),
        Button.of(commands.OpenMainMenu()),
    )
    return View("waiting", "Cruel", words.rules_name(rules), ((),) * PILE_COUNT, buttons, status=status)
