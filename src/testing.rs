//! Generated cases for the unit tests.

use std::collections::HashSet;

use crate::deals::Deal;
use crate::engine::{Build, Card, CardSet, Move, Position, Redeal, RedealWhen, Rules};
use crate::notation;
use crate::rng::SplitMix64;

/// Every combination of the options, with no limit on redeals, none allowed, and two.
pub fn all_rules() -> Vec<Rules> {
    let mut all = Vec::new();
    for redeal in Redeal::ALL {
        for redeal_when in RedealWhen::ALL {
            for build in Build::ALL {
                for runs in [false, true] {
                    let limits = [None, Some(0), Some(2)];
                    all.extend(limits.map(|max_redeals| Rules {
                        redeal,
                        redeal_when,
                        max_redeals,
                        build,
                        runs,
                    }));
                }
            }
        }
    }
    all
}

pub fn position(layout: &str, rules: Rules) -> Position {
    notation::parse_layout(layout, |_| Ok(rules), None).unwrap()
}

/// The positions of up to 150 random moves from deal `seed`.
pub fn random_game(seed: u64, rules: Rules) -> impl Iterator<Item = Position> {
    let mut rng = SplitMix64::new(seed);
    let step = move |position: &Position| {
        let moves = position.legal_moves();
        moves.get(rng.below(moves.len())).map(|&legal| position.play(legal).unwrap())
    };
    std::iter::successors(Some(Deal::Number(seed).position(rules)), step).take(150)
}

/// The highest 7 to 14 cards of a few suits, in piles of up to four.
fn ending(rng: &mut SplitMix64, rules: Rules) -> Position {
    let (mut deck, suits) = (Vec::new(), 2 + rng.below(3));
    let mut out = CardSet::DEALT;
    for _ in 0..7 + rng.below(8) {
        let suit = rng.below(suits) as u8;
        let card: Option<Card> = out.filter(|card| card.suit() == suit).last();
        deck.extend(card.inspect(|card| out = out - card.set()));
    }
    for last in (1..deck.len()).rev() {
        deck.swap(last, rng.below(last + 1));
    }
    let (mut piles, mut rest) = (Vec::new(), &deck[..]);
    while !rest.is_empty() {
        let height = [4, 4, 4, 4, 3, 2][rng.below(6)].min(rest.len());
        piles.push(rest.split_off(..height).unwrap());
    }
    Position::new(&piles, rules, None).unwrap()
}

pub fn endings(each: usize) -> impl Iterator<Item = Position> {
    let mut rng = SplitMix64::new(7);
    all_rules()
        .into_iter()
        .flat_map(move |rules| (0..each).map(|_| ending(&mut rng, rules)).collect::<Vec<_>>())
}

/// Plain search with nothing of the solver in it.
pub fn can_win(start: &Position, allows: impl Fn(&Position, Move) -> bool) -> bool {
    let (mut seen, mut stack) = (HashSet::from([*start.tableau()]), vec![*start]);
    while let Some(position) = stack.pop() {
        if position.is_won() {
            return true;
        }
        let moves = position.legal_moves().into_iter().rev().filter(|&legal| allows(&position, legal));
        stack.extend(
            moves.map(|legal| position.play(legal).unwrap()).filter(|next| seen.insert(*next.tableau())),
        );
    }
    false
}

pub fn replay(start: &Position, line: &[Move]) -> Option<Vec<Position>> {
    let mut positions = vec![*start];
    for &made in line {
        positions.push(positions.last()?.play(made).ok()?);
    }
    positions.last()?.is_won().then_some(positions)
}
