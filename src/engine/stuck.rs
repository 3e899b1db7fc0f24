//! Whether a game is plainly over. A position may be unwinnable long before that.

use super::{Move, Position};

impl Position {
    pub fn is_stuck(&self) -> bool {
        !self.is_won() && (self.no_card_will_move() || self.only_shuttles())
    }

    /// No card can move, now or after any redeals that are left.
    fn no_card_will_move(&self) -> bool {
        // A third redeal in a row repeats the first, even under `reverse`.
        std::iter::successors(Some(*self), Position::preview)
            .take(3)
            .all(|position| position.legal_moves().iter().all(|&legal| legal == Move::Redeal))
    }

    /// Only one other layout can be reached, and neither has a foundation move.
    fn only_shuttles(&self) -> bool {
        // The first visit to a layout has the most redeals left, so later ones reach nothing new.
        let mut other: Option<Self> = None;
        for turn in 0..2 {
            let Some(position) = (if turn == 0 { Some(*self) } else { other }) else { break };
            for legal in position.legal_moves() {
                let next = position.play_legal(legal);
                if matches!(legal, Move::Home(_))
                    || !(next.same_layout(self) || next.same_layout(other.get_or_insert(next)))
                {
                    return false;
                }
            }
        }
        true
    }
}
