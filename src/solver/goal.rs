//! What a search is trying to reach.
//!
//! Usually that is a win. To find the best score of a lost position, the same searches and arguments are
//! given an easier goal: to leave at most so many cards on the table. Wherever the solver's code speaks of a
//! win or a loss, it means meeting or missing its goal.

use crate::engine::CardSet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Goal {
    pub max_cards_left: u8,
}

impl Goal {
    pub const WIN: Self = Self { max_cards_left: 0 };

    /// Returns whether a position with this many cards on the table meets the goal.
    #[inline(always)]
    pub fn is_met_with(self, cards_left: u8) -> bool {
        cards_left <= self.max_cards_left
    }

    /// Returns whether the goal is missed as long as the cards `staying` are on the table. Under any rules,
    /// they keep all the higher cards of their suits there too. So if the 9S stays, at least five cards do.
    #[inline(always)]
    pub fn is_missed_with(self, staying: CardSet) -> bool {
        !self.is_met_with((staying | staying.higher()).size())
    }
}
