//! Decides whether a game is *stuck*, which means that it is plainly over although it is not won.
//!
//! A game is stuck if no card will ever move, or if it can only go back and forth between two layouts. A
//! position may be unwinnable long before it is stuck.

use super::{Build, Move, Position, Redeal, RedealWhen, Rules};

impl Position {
    pub fn is_stuck(&self) -> bool {
        !self.is_won() && (self.no_card_will_move() || self.is_confined_to_two_layouts())
    }

    /// Whether no card can move, now or after any of the redeals that are left.
    fn no_card_will_move(&self) -> bool {
        // Under each of these rules, a third redeal in a row gives the same layout as the first. So it is
        // enough to look at this position and the next two.
        // Every field is named, so that a new rule fails to compile until it has been checked here.
        let Rules {
            redeal: Redeal::BottomUp | Redeal::TopDown | Redeal::Reverse,
            redeal_when: RedealWhen::Anytime | RedealWhen::Stuck,
            max_redeals: _,
            build: Build::Suit | Build::Alternate,
            runs: _,
        } = self.rules();
        std::iter::successors(Some(*self), Position::preview)
            .take(3)
            .all(|position| position.legal_moves().iter().all(|&legal| legal == Move::Redeal))
    }

    /// Whether at most one other layout can be reached, and neither layout has a foundation move.
    fn is_confined_to_two_layouts(&self) -> bool {
        let mut other = None;
        if !self.moves_stay_within(self, &mut other) {
            return false;
        }
        // Each layout is examined only once. Play that comes back to a layout has no more redeals left than
        // it had the first time, so it can reach nothing new.
        match other {
            Some(second) => second.moves_stay_within(self, &mut other),
            None => true,
        }
    }

    /// Whether there is no foundation move here, and every move leads to the layout of `first` or of `other`.
    /// If `other` is `None`, the first new layout that is found is stored there.
    fn moves_stay_within(&self, first: &Self, other: &mut Option<Self>) -> bool {
        self.legal_moves().into_iter().all(|legal| {
            if matches!(legal, Move::Home(_)) {
                return false;
            }
            let next = self.play_legal(legal);
            next.same_layout(first) || next.same_layout(other.get_or_insert(next))
        })
    }
}
