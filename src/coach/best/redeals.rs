//! Finds the win that uses the fewest redeals.

use super::Best;
use crate::coach::{LineStyle, decide};
use crate::engine::{Move, Position};
use crate::solver::effort::Budget;
use crate::solver::{Options, Outcome, Solver};

/// Improves on the winning `line`. It looks again and again for a win with one redeal fewer than the best so
/// far, until there is none or a limit is reached.
pub fn fewest(
    solver: &mut Solver,
    position: &Position,
    mut line: Vec<Move>,
    options: &Options,
    style: LineStyle,
    budget: &mut Budget,
) -> Best {
    let is_optimal = loop {
        let redeals = line.iter().filter(|&&made| made == Move::Redeal).count();
        if redeals == 0 {
            break true;
        }
        // The rules cannot state a limit of more than 255 redeals.
        let Ok(fewer) = u8::try_from(redeals - 1) else { break false };
        match decide(solver, &position.with_redeal_limit(fewer), options, style, budget) {
            Outcome::Winnable(better) => line = better,
            Outcome::Unwinnable(_) => break true,
            Outcome::Unknown(_) => break false,
        }
    };
    Best { line, is_optimal }
}
