//! Finds the win that uses the fewest redeals.

use super::{LineStyle, decide};
use crate::engine::{Move, Position};
use crate::parallel::Stop;
use crate::solver::effort::Budget;
use crate::solver::{Options, Outcome, Report, Solver};

pub struct FewestRedeals {
    /// The best win that was found, or else the reason why there is none.
    pub report: Report,
    /// Whether it is proven that no win uses fewer redeals.
    pub is_optimal: bool,
}

/// Looks again and again for a win with one redeal fewer than the best so far, until there is none or a
/// search gives up. The time and node limits in `options` apply to all these searches together.
pub fn fewest_redeals(
    solver: &mut Solver,
    position: &Position,
    options: &Options,
    style: LineStyle,
    stop: Stop,
) -> FewestRedeals {
    let options = Options { wants_line: true, ..*options };
    let mut budget = Budget::new(&options, position.rules(), stop);
    let mut best = decide(solver, position, &options, style, &mut budget);
    let is_optimal = loop {
        let Outcome::Winnable(line) = &best else { break false };
        let redeals = line.iter().filter(|&&made| made == Move::Redeal).count();
        if redeals == 0 {
            break true;
        }
        // The rules cannot state a limit of more than 255 redeals.
        let Ok(fewer) = u8::try_from(redeals - 1) else { break false };
        match decide(solver, &position.with_redeal_limit(fewer), &options, style, &mut budget) {
            Outcome::Winnable(line) => best = Outcome::Winnable(line),
            Outcome::Unwinnable(_) => break true,
            Outcome::Unknown(_) => break false,
        }
    };
    FewestRedeals { report: Report { outcome: best, nodes: budget.nodes }, is_optimal }
}
