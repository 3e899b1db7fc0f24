//! One order for the moves of a round, in suit.
//!
//! Once every line that begins with a move has been searched, that move is put to sleep: lines that begin
//! otherwise need not make it later in the same round, since making it first gives the same position.
//!
//! - A card that can go home stays free to, as nothing on the table fits on it. Sending it first, and
//!   dropping any build by it, leaves every other move possible.
//! - A card has one target, which takes no other card. So its build can hinder only the target's own build,
//!   and not even that with `runs`. Without them, the target's build wakes it.
//! - While its build sleeps, a card need not go home either: it could have gone by way of that build.

use crate::engine::{Build, CardSet, Move, Redeal, RedealWhen, Rules};

pub fn holds_under(rules: Rules) -> bool {
    let Rules {
        redeal: Redeal::BottomUp | Redeal::TopDown | Redeal::Reverse,
        redeal_when: RedealWhen::Anytime | RedealWhen::Stuck,
        max_redeals: _,
        build,
        runs: _,
    } = rules;
    build == Build::Suit
}

/// The cards that need not go home, and those that need not move at all, for the rest of the round.
#[derive(Clone, Copy, Default)]
pub struct Asleep {
    pub home: CardSet,
    pub build: CardSet,
}

impl Asleep {
    /// Puts a move to sleep, and gives what sleeps in the position that it leads to.
    #[inline(always)]
    pub fn make(&mut self, rules: Rules, made: Move) -> Self {
        let before = *self;
        match made {
            Move::Home(card) => {
                self.home = self.home | card.set();
                before
            }
            Move::Build(card, _) => {
                self.build = self.build | card.set();
                let woken = if rules.runs { CardSet::EMPTY } else { card.set().rank_down() };
                Self { build: before.build - woken, ..before }
            }
            Move::Redeal => Self::default(),
        }
    }
}
