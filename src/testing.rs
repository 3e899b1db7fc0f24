//! Generated cases for the unit tests.

use crate::deals::Deal;
use crate::engine::{Build, Position, Redeal, RedealWhen, Rules};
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
