//! Helpers that the unit tests share: generated rules and positions, and plain checks to compare
//! the solver with.

use std::collections::HashSet;

use crate::deals::Deal;
use crate::engine::{Build, CardSet, Move, Position, Redeal, RedealWhen, Rules};
use crate::notation;
use crate::rng::SplitMix64;

/// Every combination of the options. For `max_redeals`, the values are no limit, 0 and 2.
pub fn all_rules() -> Vec<Rules> {
    let mut all = Vec::new();
    for redeal in Redeal::ALL {
        for redeal_when in RedealWhen::ALL {
            for build in Build::ALL {
                for runs in [false, true] {
                    for max_redeals in [None, Some(0), Some(2)] {
                        all.push(Rules { redeal, redeal_when, max_redeals, build, runs });
                    }
                }
            }
        }
    }
    all
}

/// Reads a layout that the test knows to be valid.
pub fn position(layout: &str, rules: Rules) -> Position {
    let redeals_left = None;
    notation::parse_layout(layout, |_| Ok(rules), redeals_left).unwrap().position
}

/// The first 150 positions of a random game of deal `seed`, or all of them if it ends sooner.
pub fn random_game(seed: u64, rules: Rules) -> impl Iterator<Item = Position> {
    let mut rng = SplitMix64::new(seed);
    let step = move |position: &Position| {
        let moves = position.legal_moves();
        moves.get(rng.below(moves.len())).map(|&legal| position.play(legal).unwrap())
    };
    std::iter::successors(Some(Deal::Number(seed).position(rules)), step).take(150)
}

/// A random position near the end of a game. It has the highest 7 to 14 cards of two to four suits, in piles
/// of up to four, and is small enough for `can_win`.
fn ending(rng: &mut SplitMix64, rules: Rules) -> Position {
    let suit_count = 2 + rng.below(3);
    let card_count = 7 + rng.below(8);
    let mut unused = CardSet::DEALT;
    let mut deck = Vec::new();
    for _ in 0..card_count {
        let suit = CardSet::of_suit(rng.below(suit_count) as u8);
        if let Some(card) = (unused & suit).highest() {
            unused = unused - card.set();
            deck.push(card);
        }
    }
    for last in (1..deck.len()).rev() {
        deck.swap(last, rng.below(last + 1));
    }

    // Most piles have four cards, as they do after a redeal.
    const HEIGHTS: [usize; 6] = [4, 4, 4, 4, 3, 2];
    let mut piles = Vec::new();
    let mut rest = &deck[..];
    while !rest.is_empty() {
        let height = HEIGHTS[rng.below(HEIGHTS.len())].min(rest.len());
        piles.push(rest.split_off(..height).unwrap());
    }
    Position::new(&piles, rules, None).unwrap()
}

/// Small positions near the end of a game, `per_rule_set` of them for each of `all_rules`. Every call gives
/// the same positions.
pub fn endings(per_rule_set: usize) -> impl Iterator<Item = Position> {
    const SEED: u64 = 7;
    let mut rng = SplitMix64::new(SEED);
    all_rules()
        .into_iter()
        .flat_map(move |rules| std::iter::repeat_n(rules, per_rule_set))
        .map(move |rules| ending(&mut rng, rules))
}

/// Whether `start` can be won using only the moves that `allows` accepts.
/// This is a plain depth-first search, which shares no code with the solver.
pub fn can_win(start: &Position, allows: impl Fn(&Position, Move) -> bool) -> bool {
    let mut seen = HashSet::from([*start.tableau()]);
    let mut stack = vec![*start];
    while let Some(position) = stack.pop() {
        if position.is_won() {
            return true;
        }
        // The moves are pushed in reverse, so that foundation moves are tried first.
        for legal in position.legal_moves().into_iter().rev().filter(|&legal| allows(&position, legal)) {
            let next = position.play(legal).unwrap();
            if seen.insert(*next.tableau()) {
                stack.push(next);
            }
        }
    }
    false
}

/// Plays `line` from `start`, and returns every position on the way, `start` included.
/// It is `None` unless every move is legal and the line wins.
pub fn replay(start: &Position, line: &[Move]) -> Option<Vec<Position>> {
    let mut positions = vec![*start];
    for &made in line {
        positions.push(positions.last()?.play(made).ok()?);
    }
    positions.last()?.is_won().then_some(positions)
}
