//! Tries the moves of a round in only one order, where other orders would give the same position.
//!
//! The method is known as *sleep sets*. Suppose that 5S-6S and 9H-TH are both possible, and that every line
//! that begins with 5S-6S has been searched. A line that begins 9H-TH, 5S-6S reaches the same position as
//! 5S-6S, 9H-TH, so it finds nothing new. The search therefore puts 5S-6S *to sleep*: lines that begin with
//! another move do not make it for the rest of the round. A redeal wakes every move.
//!
//! This is sound if a line that makes a sleeping move late could as well have made it first. When piles build
//! in suit, it could:
//!
//! - A card that can go home stays free to do so, because no card on the table fits on it. Sending it home
//!   first, and leaving out any build that it would have made, leaves every other move possible.
//! - A card has only one target, and that target takes no other card. So making 5S-6S early can hinder only
//!   one move, which is the target's own build, 6S-7S. With `runs` it does not even hinder that, because the
//!   two cards move together. Without `runs` it does, and so 6S-7S wakes 5S-6S again. (It cannot hinder the
//!   6S from going home, because the 5S must go home first in any case.)
//! - While a card's build is asleep, the card need not go home either. It could have made the build first and
//!   gone home from there.

use crate::engine::{Build, CardSet, Move, Redeal, RedealWhen, Rules};

/// Returns whether the argument is valid under these rules.
pub fn holds_under(rules: Rules) -> bool {
    // Every field is named, so that a new rule fails to compile until the argument has been checked for it.
    let Rules {
        redeal: Redeal::BottomUp | Redeal::TopDown | Redeal::Reverse,
        redeal_when: RedealWhen::Anytime | RedealWhen::Stuck,
        max_redeals: _,
        build,
        runs: _,
    } = rules;
    build == Build::Suit
}

/// The moves that a search need not try, because it has already tried them earlier in the round.
#[derive(Clone, Copy)]
pub struct SleepSet {
    /// The cards that need not go home.
    pub home: CardSet,
    /// The cards that need not make their build, nor go home.
    pub build: CardSet,
}

impl SleepSet {
    pub const EMPTY: Self = Self { home: CardSet::EMPTY, build: CardSet::EMPTY };

    /// Returns the moves that are still asleep in the position that `made` leads to.
    #[inline(always)]
    pub fn after(self, rules: Rules, made: Move) -> Self {
        match made {
            Move::Home(_) => self,
            Move::Build(..) if rules.runs => self,
            // Without `runs`, a build such as 6S-7S wakes the build onto the card that moved, here 5S-6S.
            Move::Build(card, _) => Self { build: self.build - card.set().rank_down(), ..self },
            Move::Redeal => Self::EMPTY,
        }
    }

    /// Puts a move to sleep once it has been tried, so that the lines which begin with another move of the
    /// same position leave it out. A redeal never sleeps.
    #[inline(always)]
    pub fn add(&mut self, tried: Move) {
        match tried {
            Move::Home(card) => self.home = self.home | card.set(),
            Move::Build(card, _) => self.build = self.build | card.set(),
            Move::Redeal => {}
        }
    }
}
