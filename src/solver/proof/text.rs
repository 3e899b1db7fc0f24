//! Writes the text of a proof. Users store it, so its form must not change. `docs/formats.md` defines it.
//!
//! After the header, each line is one pattern, such as `8C 9S KS / 4H | A2AA | 2`. That gives its piles, the
//! least rank of each foundation, and (only if it has such a bound) the most redeals that are left.

use std::fmt::Write;

use crate::engine::{Card, CardSet, Rules};
use crate::solver::effort::LimitReached;
use crate::solver::prune::patterns::PatternStore;

const HEADER: &str = "cruel-proof 1\n";
const LAST_ROUND: &str = "last-round\n";

/// Returns the text of the proof whose `lines` are these ids in `store`. It fails if the text might take more
/// than `max_bytes`.
pub fn write(
    store: &PatternStore,
    lines: &[u32],
    uses_last_round: bool,
    rules: Rules,
    max_bytes: usize,
) -> Result<String, LimitReached> {
    let bytes_of_lines: usize = lines.iter().map(|&id| max_line_bytes(store, id, rules)).sum();
    let bytes = HEADER.len() + LAST_ROUND.len() + bytes_of_lines;
    if bytes > max_bytes {
        return Err(LimitReached::Memory);
    }
    let mut text = String::new();
    text.try_reserve_exact(bytes).map_err(|_| LimitReached::NoMemory)?;
    text.push_str(HEADER);
    if uses_last_round {
        text.push_str(LAST_ROUND);
    }
    for &id in lines {
        write_line(&mut text, store, id, rules).expect("writing to a string cannot fail");
    }
    Ok(text)
}

/// Returns an upper bound on the length of the line for the pattern with this id.
fn max_line_bytes(store: &PatternStore, id: u32, rules: Rules) -> usize {
    let cards = store.symbols(id).len();
    let piles = store.piles(id, rules).count();
    // No slash comes before the first pile, which leaves room for the line break.
    cards * "8C ".len() + piles * "/ ".len() + "| A2AA | 255".len()
}

/// Appends the line for the pattern with this id, such as `8C 9S KS / 4H | A2AA`.
fn write_line(text: &mut String, store: &PatternStore, id: u32, rules: Rules) -> std::fmt::Result {
    for (index, pile) in store.piles(id, rules).enumerate() {
        if index > 0 {
            text.push_str("/ ");
        }
        for card in &pile {
            write!(text, "{card} ")?;
        }
    }
    let bounds = store.bounds(id);
    text.push_str("| ");
    text.push_str(&foundations(bounds.home));
    if let Some(redeals) = bounds.redeals {
        write!(text, " | {redeals}")?;
    }
    text.push('\n');
    Ok(())
}

/// Writes the ranks of the four foundations when the cards `home` are on them, such as `A2AA`.
pub fn foundations(home: CardSet) -> String {
    (0..4).map(|suit| foundation_rank(home, suit)).collect()
}

/// Returns the character for the highest rank of this suit among the cards `home`, or `A` if there is none.
fn foundation_rank(home: CardSet, suit: u8) -> char {
    let rank = home.filter(|card| card.suit() == suit).last().map_or(1, Card::rank);
    char::from(Card::RANKS[usize::from(rank) - 1])
}
