//! The rules of the game.
//!
//! There are two ways in:
//!
//! - A `Position` is a game as a user sees it: twelve piles, the rules and the redeals left. It is validated
//!   when it is made, and it checks every move.
//! - An `Engine` finds and makes moves on a `Tableau`, which is the bare arrangement of the cards. It checks
//!   nothing, and serves searches and simulations. The macro `with_engine!` supplies one.
//!
//! These words are used throughout the crate:
//!
//! - A *layout* says which cards lie in which piles. A *position* is a layout with its rules and the number
//!   of redeals left.
//! - A *top* is the uncovered card of a pile. The manual calls it the pile's free card.
//! - A card goes *home* when it moves to its foundation.
//! - A card's *successor* is the next higher card of its suit. The solver also speaks of a pattern's
//!   successors, which are what one move can turn the pattern into.
//! - A card *fits* on another if the rules let it be placed there. Such a move is a *build*, and the card
//!   that gets covered is its *target*.
//! - A *run* is the upper part of a pile in which each card fits on the one beneath it.
//! - A build is *sideways* if the card already lies on a card that it fits. This can happen only when
//!   piles build in alternating colours, where a card fits on two others.
//! - The *row* is all the piles joined end to end, and a card's *place* is its index in the row.
//!   `Tableau` has a drawing.
//! - A *lane* is one element of a SIMD vector. The engine's vectors have a lane for each card.
//! - A *fast path* restates a part of the rules in a quicker form. Each is tested against the plain form.
//!   It also names every field of `Rules` in a `let`, so that it stops compiling when a rule is added.

mod branchless;
mod card;
pub mod codec;
mod dispatch;
mod moves;
mod play;
mod position;
mod refusal;
mod rules;
mod stuck;
mod tableau;
#[cfg(test)]
mod tests;
mod validate;
mod variant;

pub use branchless::{Choices, MoveBits};
pub use card::{Card, CardSet};
pub use dispatch::levels;
pub use moves::{MAX_MOVES, Move, MoveList};
pub use play::Engine;
pub use position::{PILES, Pile, Position};
pub use refusal::{Obstacle, Refusal};
pub use rules::{Build, Redeal, RedealWhen, Rules};
pub use tableau::{ABSENT, Tableau};
pub(crate) use validate::flaw;
pub use variant::{CruelRules, PysolRules, Variant};
