//! Reads cards, moves, rules, deal names and layouts as people type them.
//!
//! A text that could mean two things is refused, with its place and the cause. `docs/layouts.md` and
//! `docs/commands.md` list the forms that are read.

mod cards;
mod deals;
mod encoding;
mod layout;
mod moves;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod words;

pub use cards::parse_card;
pub use deals::parse_deal;
pub use encoding::decode;
pub use layout::{Layout, Note, parse_layout};
pub use moves::{parse_move, parse_moves};
pub use rules::{ALIASES, OPTIONS, parse_rules, rules_text, set_rule};
