//! Writes the proof of a loss that patterns with gaps have shown. Users store it, so its form must not change.
//! `docs/formats.md` defines it.
//!
//! After the header and the tracked cards, each line is a pattern such as
//! `QH 9H 5H / KH ... TH 9H ... 4S ? 2S ? 7H ... | A2AA`. That gives the front, the stretches and the least rank
//! of each foundation. A `?` stands between the cards of an uncut stretch.

use std::collections::BTreeSet;

use super::text::foundations;
use crate::engine::{Card, CardSet, Tableau};
use crate::solver::effort::{Budget, LimitReached, MemorySplit, UNLIMITED_NODES};
use crate::solver::prune::gaps::{GapPattern, GapSearch};
use crate::solver::prune::patterns::PatternVerdict;

const HEADER: &str = "cruel-proof 2";

/// Returns the text of a proof for a position that is known to be lost when the cards `tracked` are tracked.
pub fn write(
    root: &Tableau,
    tracked: CardSet,
    memory: MemorySplit,
    budget: &mut Budget,
) -> Result<String, LimitReached> {
    let mut search = GapSearch::new(memory.gaps());
    if search.decide(root, tracked, UNLIMITED_NODES, budget)? != PatternVerdict::Dead {
        // The position is known to be lost, so the search can only have stopped because its memory was full.
        return Err(LimitReached::Memory);
    }
    // While this text is kept, the solver goes on to look for a proof without gaps. The text must not take that
    // search's memory. It takes the share called `short_lines`, which is idle in a lost position.
    let max_text_bytes = memory.short_lines;
    let mut text = String::new();
    let mut add_line = |line: String| {
        if text.len() + line.len() >= max_text_bytes {
            return Err(LimitReached::Memory);
        }
        text.try_reserve(line.len() + 1).map_err(|_| LimitReached::NoMemory)?;
        text.push_str(&line);
        text.push('\n');
        Ok(())
    };
    add_line(HEADER.to_owned())?;
    add_line(format!("track {}", names(tracked)))?;

    // The search skipped the patterns whose first pile is blocked. Each such pile is written as a pattern
    // without gaps. No move can free it, so one line proves it lost.
    let mut blocked_piles = BTreeSet::from_iter(blocked_pile(&GapPattern::of(root, tracked)));
    let mut successors = Vec::new();
    for pattern in search.patterns() {
        budget.check_time()?;
        add_line(pattern_line(&pattern))?;
        pattern.list_successors(tracked, &mut successors);
        blocked_piles.extend(successors.iter().filter_map(blocked_pile));
    }
    for pile in blocked_piles {
        add_line(format!("{} | {}", names(pile), foundations(CardSet::ACES)))?;
    }
    Ok(text)
}

/// Returns the cards of the first pile up to its blocker, if it has one.
fn blocked_pile(pattern: &GapPattern) -> Option<Vec<Card>> {
    let blocker = pattern.blocker()?;
    Some(pattern.front_cards().take_while(|&card| card != blocker).chain([blocker]).collect())
}

fn pattern_line(pattern: &GapPattern) -> String {
    let mut parts = vec![piles_text(pattern, pattern.front_cards())];
    parts.extend(pattern.stretches().map(|stretch| piles_text(pattern, stretch)));
    format!("{} ... | {}", parts.join(" ... "), foundations(pattern.home))
}

/// Writes the `cards` of a pattern's front, or of one of its stretches.
fn piles_text(pattern: &GapPattern, cards: impl Iterator<Item = Card>) -> String {
    let mut text = String::new();
    let mut separator = "";
    for card in cards {
        text.push_str(separator);
        text.push_str(&card.to_string());
        separator = if pattern.uncut.contains(card) {
            " ? "
        } else if pattern.tops.contains(card) {
            " / "
        } else {
            " "
        };
    }
    text
}

fn names(cards: impl IntoIterator<Item = Card>) -> String {
    let names: Vec<String> = cards.into_iter().map(|card| card.to_string()).collect();
    names.join(" ")
}
