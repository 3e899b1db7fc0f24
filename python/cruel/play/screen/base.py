"""A screen that is all table."""

from textual.app import ComposeResult
from textual.screen import Screen

from cruel import Card
from cruel.play.player import Player
from cruel.play.screen.canvas import CardSpot
from cruel.play.screen.looks import Look, look_for
from cruel.play.screen.scene import Scene
from cruel.play.screen.view import TableView


class TableScreen(Screen[None]):
    ALLOW_SELECT = False

    def __init__(self, player: Player) -> None:
        super().__init__()
        self.player = player

    @property
    def look(self) -> Look:
        return look_for(self.player.settings, no_colour=self.app.no_color)

    @property
    def is_animated(self) -> bool:
        return self.player.settings.animation and self.app.animation_level != "none"

    def scene(self) -> Scene:
        raise NotImplementedError

    def clicked(self, spot: CardSpot | None) -> None:
        """A card, an empty pile or the bare table was clicked."""

    def dropped(self, card: Card, spot: CardSpot) -> None:
        """A card was dragged to another pile or to the foundations."""

    def compose(self) -> ComposeResult:
        self.view = TableView(self.scene(), self.clicked, self.dropped)
        yield self.view

    def redraw(self) -> None:
        self.view.show(self.scene(), animate=self.is_animated)
        self.report_trouble()

    def report_trouble(self) -> None:
        for notice in self.player.folder.take_notices():
            self.notify(notice, severity="warning", timeout=20, markup=False)
