//! The rules of the game. `Engine` applies them to a bare `Tableau` without checks, for search and
//! simulation; `Position` is the validated value whose methods check every move.

mod card;
mod choices;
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

pub use card::{Card, CardSet};
pub use choices::{Choices, MoveBits};
pub use dispatch::levels;
pub use moves::{Move, MoveList};
pub use play::{BottomUp, Engine, TopDown, Variant};
pub use position::{PILES, Pile, Position};
pub use refusal::{Obstacle, Refusal};
pub use rules::{Build, Redeal, RedealWhen, Rules};
pub use tableau::{ABSENT, Tableau};
pub(crate) use validate::flaw;
