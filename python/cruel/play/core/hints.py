"""A hint in words: what its move is for, which rule it follows, and what is wrong with the obvious move."""

from threading import Event

import msgspec

import cruel
from cruel import Move, Position
from cruel.play.core import first_pile, losses, words
from cruel.play.core.learning import method


class FoundHint(msgspec.Struct, frozen=True):
    position: Position
    hint: cruel.Hint
    #: Why the obvious move loses, if it is known to.
    trap_loss: cruel.Explanation | None

    @classmethod
    def find(cls, position: Position, cancel: Event) -> "FoundHint":
        hint = cruel.hint(position, cancel=cancel)
        trap_loss = cruel.explain(position.play(hint.trap), cancel=cancel) if hint.trap else None
        return cls(position, hint, trap_loss)

    def nudge_text(self) -> str:
        only = "Only one move wins." if self.hint.only else ""
        return _joined(self.hint.nudge, only, self._trap_sentence())

    def reasons_text(self) -> str:
        """What is said after the move has been named."""
        only = "It is the only move that wins." if self.hint.only else ""
        return _joined(self.hint.purpose, only, self._method_sentence(), self._trap_sentence())

    def _method_sentence(self) -> str:
        method_move = cruel.look_ahead(self.position)[0].move
        if method_move == self.hint.move:
            return method.why_chosen(self.position)
        # `_trap_sentence` names that move, and says what is wrong with it.
        if method_move == self.hint.trap:
            return "The method fails here."
        if method_move in self.hint.losing:
            return f"The method fails here: its move, {words.spoken(method_move)}, loses."
        return "The method may fail here, so the hint does not follow it."

    def _trap_sentence(self) -> str:
        trap = self.hint.trap
        if trap is None:
            return ""
        return f"The obvious move, {words.spoken(trap)}, loses{self._fault_of(trap)}."

    def _fault_of(self, trap: Move) -> str:
        """The end of the sentence about the obvious move. It prefers a fault that the player can see."""
        if harm := first_pile.harm_shown_by(self.position.play(trap)):
            return f": it {harm}"

        trap_look = method.look_at(self.position, trap)
        hint_look = method.look_at(self.position, self.hint.move) if self.hint.move else None
        if trap_look and hint_look:
            # The hinted card is left out, so that a nudge does not name it.
            saved = set(trap_look.spoilt) - {*hint_look.spoilt, hint_look.move.card}
            if saved:
                return f": it spoils the {words.listed(sorted(saved))}"
            if hint_look.move.card in trap_look.spoilt:
                return ": it spoils a move that you need"
        if self.trap_loss and (stuck := losses.cards_stuck_in_every_line(self.trap_loss)):
            return f": after it the {stuck[0]} can never go home"
        return ": every line after it comes to a dead end"


def _joined(*sentences: str | None) -> str:
    return " ".join(sentence for sentence in sentences if sentence)
