//! The form that the program prints:
//!
//! ```text
//! KS QS / - / JS
//! ```
//!
//! These are joined piles, and `joined` would read them alike. This parser is here for speed, as programs
//! pass such texts by the million.

use arrayvec::ArrayVec;

use crate::engine::{Card, PILES};
use crate::notation::cards::scan_card;

/// A pile has at most four dealt cards, and then one card of each rank from the queen to the two.
const LONGEST_PILE: usize = 15;

type Piles = ArrayVec<ArrayVec<Card, LONGEST_PILE>, PILES>;

/// Returns the piles, or `None` if the text is anything but this form.
pub fn read(text: &str) -> Option<Piles> {
    let mut piles = Piles::new();
    let mut rest = text.trim_end_matches(['\r', '\n']);
    loop {
        let mut pile = ArrayVec::new();
        if let Some(after_dash) = rest.strip_prefix('-') {
            rest = after_dash;
        } else {
            loop {
                let (card, after_card) = scan_card(rest)?;
                pile.try_push(card).ok()?;
                rest = after_card;
                match rest.strip_prefix(' ') {
                    Some(after_space) if !after_space.starts_with('/') => rest = after_space,
                    _ => break,
                }
            }
        }
        piles.try_push(pile).ok()?;
        if rest.is_empty() {
            return Some(piles);
        }
        rest = rest.strip_prefix(" / ")?;
    }
}
