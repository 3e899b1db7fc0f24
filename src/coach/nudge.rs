//! A *nudge* points the way to a winning move without naming the card that moves.
//!
//! A move *obeys* a nudge if it does what the nudge asks, and a nudge would mislead if a losing move obeyed
//! it. So several are tried, from the gentlest to the plainest. The one that is given is the first that only
//! winning moves obey.

use std::fmt;

use super::inspect::{cards_over, moved_card, pile_number, tops_after_redeal};
use crate::engine::{Card, Move, PILES, Position};
use crate::policy::look_ahead;
use crate::solver::prune::first_pile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nudge {
    /// Sending cards home, and nothing else, wins.
    AllGoHome,
    GuardFirstPile,
    GetAt(Card),
    BringUpAtRedeal(Card),
    KeepReady(Card),
    /// Move a card from the left half of the table, or from the right half.
    Half {
        is_left: bool,
    },
    /// These three each describe just one move, so one of them can always be given.
    Redeal,
    HomeFrom {
        pile: usize,
    },
    Build {
        from_pile: usize,
        onto_pile: usize,
    },
}

/// Picks the nudge towards the `winning` move. `aim` is the one that suits that move's purpose, if any does.
/// `unsafe_moves` are the legal moves that are not known to win.
pub fn nudge(position: &Position, winning: Move, aim: Option<Nudge>, unsafe_moves: &[Move]) -> Nudge {
    let at_risk = unsafe_moves.iter().flat_map(|&made| look_ahead(position, made).spoilt);
    let halves = [Nudge::Half { is_left: true }, Nudge::Half { is_left: false }];
    let mut gentle_nudges = aim.into_iter().chain(at_risk.map(Nudge::KeepReady)).chain(halves);
    let gives_the_card_away = |nudge| moved_card(winning).is_some_and(|card| nudge == Nudge::KeepReady(card));
    let is_sound = |&nudge: &Nudge| {
        nudge.is_obeyed_by(position, winning)
            && !gives_the_card_away(nudge)
            && !unsafe_moves.iter().any(|&made| nudge.is_obeyed_by(position, made))
    };
    gentle_nudges.find(is_sound).unwrap_or_else(|| Nudge::only_for(position, winning))
}

impl Nudge {
    /// Returns the nudge that this move obeys, and no other move does.
    fn only_for(position: &Position, made: Move) -> Self {
        match made {
            Move::Redeal => Self::Redeal,
            Move::Home(card) => Self::HomeFrom { pile: pile_number(position, card) },
            Move::Build(card, target) => Self::Build {
                from_pile: pile_number(position, card),
                onto_pile: pile_number(position, target),
            },
        }
    }

    /// Tells whether a player who made this move could fairly think that they had done as they were told.
    fn is_obeyed_by(self, before: &Position, made: Move) -> bool {
        let after = before.play_legal(made);
        let comes_up_at_redeal = |card| tops_after_redeal(&after).contains(card);
        match self {
            Self::AllGoHome => matches!(made, Move::Home(_)),
            Self::GuardFirstPile => first_pile::blocker(&after.preview().unwrap_or(after)).is_none(),
            Self::GetAt(card) => {
                let is_less_covered = cards_over(&after, card).count() < cards_over(before, card).count();
                is_less_covered || comes_up_at_redeal(card)
            }
            Self::BringUpAtRedeal(card) => comes_up_at_redeal(card),
            Self::KeepReady(card) => !look_ahead(before, made).spoilt.contains(card),
            Self::Half { is_left } => {
                moved_card(made).is_some_and(|card| (pile_number(before, card) <= PILES / 2) == is_left)
            }
            Self::Redeal | Self::HomeFrom { .. } | Self::Build { .. } => self == Self::only_for(before, made),
        }
    }
}

impl fmt::Display for Nudge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::AllGoHome => write!(f, "Every card can go straight home."),
            Self::GuardFirstPile => write!(f, "Stop the next redeal from blocking pile 1."),
            Self::GetAt(card) => write!(f, "Find a way to get at the {card}."),
            Self::BringUpAtRedeal(card) => write!(f, "Make the next redeal bring up the {card}."),
            Self::KeepReady(card) => {
                write!(f, "Do not spoil the move that the {card} has, now or after a redeal.")
            }
            Self::Half { is_left: true } => write!(f, "Move a card from piles 1 to 6."),
            Self::Half { is_left: false } => write!(f, "Move a card from piles 7 to 12."),
            Self::Redeal => write!(f, "No card needs to move yet."),
            Self::HomeFrom { pile } => write!(f, "Send a card home from pile {pile}."),
            Self::Build { from_pile, onto_pile } => {
                write!(f, "Build from pile {from_pile} onto pile {onto_pile}.")
            }
        }
    }
}
