//! The text of a proof. It is a compatibility promise: see `docs/formats.md`.

use std::fmt::Write;

use crate::engine::{Card, Rules};
use crate::solver::effort::LimitReached;
use crate::solver::prune::patterns::PatternStore;

const HEADER: &str = "cruel-proof 1\n";
const LAST_ROUND: &str = "last-round\n";

/// The `cited` patterns, one to a line, unless that takes more than `bytes`.
pub fn write(
    store: &PatternStore,
    cited: &[u32],
    argues_last_round: bool,
    rules: Rules,
    bytes: usize,
) -> Result<String, LimitReached> {
    // Three characters for each card, two for each pile, and the bounds.
    let longest = |id| 3 * store.symbols(id).len() + 2 * store.piles(id, rules).count() + 12;
    let size = HEADER.len() + LAST_ROUND.len() + cited.iter().copied().map(longest).sum::<usize>();
    if size > bytes {
        return Err(LimitReached::Memory);
    }
    let mut text = String::new();
    text.try_reserve_exact(size).map_err(|_| LimitReached::NoMemory)?;
    text += HEADER;
    text += if argues_last_round { LAST_ROUND } else { "" };
    for &id in cited {
        for (index, pile) in store.piles(id, rules).enumerate() {
            text += if index > 0 { "/ " } else { "" };
            pile.iter().for_each(|card| _ = write!(text, "{card} "));
        }
        let bounds = store.bounds(id);
        let foundation = |suit| bounds.home.filter(|card| card.suit() == suit).last().map_or(1, Card::rank);
        text += "| ";
        text.extend((0..4).map(|suit| char::from(Card::RANKS[usize::from(foundation(suit)) - 1])));
        if let Some(redeals) = bounds.redeals {
            _ = write!(text, " | {redeals}");
        }
        text += "\n";
    }
    Ok(text)
}
