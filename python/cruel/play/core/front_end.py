"""The ways in which the game is shown, as far as the core must tell them apart."""

from enum import Enum, auto


class FrontEnd(Enum):
    TERMINAL = auto()
    BROWSER = auto()
    #: Plain play, with a person typing.
    PLAIN = auto()
    #: Plain play, reading from a pipe or a file. A script cannot be asked to confirm anything.
    SCRIPT = auto()

    @property
    def draws_table(self) -> bool:
        """Whether the table stays in view and can change by itself, as it does when a solution is played."""
        return self in (FrontEnd.TERMINAL, FrontEnd.BROWSER)
