//! The win with the fewest redeals.

use super::decide_shortly;
use crate::engine::{Move, Position};
use crate::parallel::Stop;
use crate::solver::effort::Budget;
use crate::solver::{Options, Outcome, Report, Solver};

/// Looks for a win with one redeal fewer than the best so far, until there is none or a limit is met.
/// Also says whether it is proven that fewer cannot win. The limits hold for all the searches together.
pub fn fewest_redeals(
    solver: &mut Solver,
    position: &Position,
    options: &Options,
    is_short: bool,
    stop: Stop,
) -> (Report, bool) {
    let options = Options { wants_line: true, ..*options };
    let mut budget = Budget::new(&options, position.rules(), stop);
    let mut decide = |position: &Position| match is_short {
        true => decide_shortly(solver, position, &options, &mut budget),
        false => solver.decide(position, &options, &mut budget),
    };
    let mut best = decide(position);
    let is_proven = loop {
        let Outcome::Winnable(line) = &best else { break false };
        let Some(fewer) = line.iter().filter(|&&made| made == Move::Redeal).count().checked_sub(1) else {
            break true;
        };
        let Ok(fewer) = u8::try_from(fewer) else { break false };
        match decide(&position.with_redeal_limit(fewer)) {
            won @ Outcome::Winnable(_) => best = won,
            other => break matches!(other, Outcome::Unwinnable(_)),
        }
    };
    (Report { outcome: best, nodes: budget.nodes }, is_proven)
}
