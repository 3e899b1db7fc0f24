"""The state of the table, and the scene that shows it."""

from cruel import Move, Position, Verdict, deal
from cruel.play import advice, words
from cruel.play.player import Order, Player
from cruel.play.screen.hand import Hand
from cruel.play.screen.looks import Look
from cruel.play.screen.scene import Button, Message, Scene
from cruel.play.session import Session
from cruel.play.store.results import load_statistics

_UNDO, _NEW = Button("u", "Undo", "undo"), Button("n", "New", "app.open('new')")
_MENU, _HELP = Button("m", "Menu", "app.open('main')"), Button("?", "Help", "app.open('help')")
_QUIT = Button("q", "Quit", "app.quit", optional=True)
_PLAYING = (
    Button("r", "Redeal", "redeal"),
    _UNDO,
    Button("y", "Redo", "redo", optional=True),
    Button("p", "Preview", "toggle_setting('preview')"),
    Button("h", "Hint", "hint"),
    Button("w", "Winnable?", "toggle_setting('indicator')", optional=True),
    Button("b", "Rewind", "rewind", optional=True),
    Button("s", "Solution", "solution", optional=True),
    _NEW,
    _MENU,
    _HELP,
    _QUIT._replace(optional=False),
)
_STUCK = (
    _UNDO,
    Button("b", "Rewind", "rewind"),
    Button("a", "Restart", "restart"),
    _NEW._replace(label="New deal"),
    _MENU,
    _HELP,
    _QUIT,
)
_FINISHING = (Button("f", "Finish", "finish"), _UNDO, _NEW, _MENU, _HELP, _QUIT)
_WON = (
    Button("Enter", "Next deal", "confirm"),
    _NEW,
    Button("t", "Statistics", "app.open('statistics')"),
    _MENU,
    _QUIT,
)
_DEALING = (Button("Esc", "Cancel", "cancel"), _NEW, _QUIT)
_INDICATOR = {
    None: Message("..."),
    Verdict.WINNABLE: Message("✓ yes", "good"),
    Verdict.UNWINNABLE: Message("✗ no", "bad"),
    Verdict.UNKNOWN: Message("? unknown"),
}
WELCOME = Message("Click or drag a card, or press its pile's key. ? shows the rules.")


class Table:
    """The cards lie face down while there is an `order` for a deal, or no game at all."""

    def __init__(self, player: Player, order: Order | None) -> None:
        self.player, self.order = player, order
        self.hand = Hand(self.position)
        self.reset(None if order else WELCOME)

    @property
    def session(self) -> Session:
        assert self.player.session
        return self.player.session

    @property
    def is_face_down(self) -> bool:
        return self.order is not None or self.player.session is None

    @property
    def position(self) -> Position:
        if self.is_face_down:
            return deal(0, self.order.rules if self.order else self.player.rules)
        return self.session.position

    def reset(self, message: Message | None = None) -> None:
        """Forget all that was known of the last position."""
        self.hand.reset(self.position)
        self.message = message
        self.verdict: Verdict | None = None
        self.warned_of: Move | None = None
        self.finishing_line = advice.finishing_line(self.position)
        self._victory = self._victory_lines() if self.position.is_won else ()

    def scene(self, look: Look) -> Scene:
        position, settings = self.position, self.player.settings
        if self.is_face_down:
            waiting = Message(f"Looking for {self.order}..." if self.order else "Press n for a new deal.")
            return Scene(look, position, "Cruel", _DEALING, self.message or waiting, face_down=True)
        session, hand = self.session, self.hand
        buttons, standing = self._standing()
        return Scene(
            look,
            position,
            words.title(session.game, session.progress),
            buttons,
            standing if self.message in (None, WELCOME) and standing.text else self.message or standing,
            moves=session.moves,
            redeals=session.redeals,
            tag="assisted" * session.progress.assisted,
            indicator=_INDICATOR[self.verdict] if settings.indicator and not position.is_won else None,
            offered=(hand.offer,) if hand.offer else tuple(hand.choices),
            cursor=hand.cursor,
            mark_movable=settings.mark_movable,
            preview=settings.preview and not position.is_won,
            victory=self._victory,
        )

    def _standing(self) -> tuple[tuple[Button, ...], Message]:
        """What the position itself calls for."""
        position = self.position
        if position.is_won:
            return _WON, Message("You won! Press Enter for the next deal.", "good")
        if position.is_stuck:
            return _STUCK, Message(
                "Stuck: no move leads anywhere. Undo, rewind, restart or take a new deal.", "alert"
            )
        if advice.only_goes_round(position):
            return _STUCK, Message(
                "Play only goes round: no card can ever go home. Undo, or rewind.", "alert"
            )
        if self.finishing_line:
            return _FINISHING, Message("Every card can now go home. Press f to finish.", "good")
        if position.legal_moves() == [advice.REDEAL]:
            return _PLAYING, Message("No card can move. Press r or click the deck to redeal.")
        return _PLAYING, Message()

    def _victory_lines(self) -> tuple[str, ...]:
        session = self.session
        lines = [words.win_line(session)]
        total = load_statistics(self.player.folder).get(str(session.position.rules))
        if total and not session.progress.assisted:
            lines.append(f"Won {total.won:,} of {total.played:,} · streak {total.streak:,}")
            records = {
                "Your best time": round(session.progress.seconds, 1) == total.best_seconds,
                "Your fewest moves": session.moves == total.fewest_moves,
            }
            lines += [f"{record}!" for record, is_held in records.items() if is_held and total.won > 1]
        return tuple(lines)
