//! A move that keeps the game winnable, chosen so that following hints never loops.
//!
//! The first move of a winning line is not enough: the line found for the next position may begin by undoing
//! it. Call a move *progress* if no play can ever undo it; a game has only so many of those. A hint is the
//! first move of the line only if asking again and again from here would come to progress, and the same then
//! holds one move on. Otherwise it is the first step of a shortest way to progress that keeps the win, and one
//! move on either the first case holds or that way is shorter. So hints always come to progress, and to a win.

use std::collections::{HashSet, VecDeque};

use super::budget::Budget;
use super::{Limit, Line, Options, Outcome, Report, Solver};
use crate::engine::{Build, Move, Position, Redeal};
use crate::parallel::Stop;

impl Solver {
    /// As `solve`, but the line's first move is safe to follow afresh at each position. The node limit holds
    /// for each position that is examined; if a later one hits a limit, the hint is still a winning move.
    pub fn hint(&mut self, position: &Position, options: &Options, stop: Stop) -> Report {
        let options = Options { line: Line::Short, ..*options };
        let mut budget = Budget::new(&options, position.rules(), stop);
        let mut report = self.report(position, &options, &mut budget);
        if let Outcome::Winnable(line) = &mut report.outcome
            && let Some(&first) = line.first()
            && self.goes_in_circles(position, first, &options, &mut budget) == Ok(true)
            && let Ok(Some(direct)) = self.shortest_way_to_progress(position, &options, &mut budget)
        {
            *line = direct;
        }
        report
    }

    fn goes_in_circles(
        &mut self,
        start: &Position,
        first: Move,
        options: &Options,
        budget: &mut Budget,
    ) -> Result<bool, Limit> {
        let (mut position, mut chosen, mut seen) = (*start, first, HashSet::from([*start.tableau()]));
        loop {
            let next = position.play_legal(chosen);
            if is_progress(&position, &next) {
                return Ok(false);
            } else if !seen.insert(*next.tableau()) {
                return Ok(true);
            }
            let line = self.winning_line(&next, options, budget)?;
            (position, chosen) = (next, line.expect("a winning line leads to winnable positions")[0]);
        }
    }

    pub(super) fn shortest_way_to_progress(
        &mut self,
        start: &Position,
        options: &Options,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let mut seen = HashSet::from([*start.tableau()]);
        let mut queue = VecDeque::from([(*start, Vec::new())]);
        while let Some((position, way)) = queue.pop_front() {
            budget.check_time()?;
            if seen.len() > options.room() / 4 {
                return Err(Limit::Memory(options.memory_limit));
            }
            for legal in position.legal_moves() {
                let next = position.play_legal(legal);
                if !seen.insert(*next.tableau()) {
                    continue;
                }
                let way = [&way[..], &[legal]].concat();
                if !is_progress(&position, &next) {
                    queue.push_back((next, way));
                } else if let Some(rest) = self.winning_line(&next, options, budget)? {
                    return Ok(Some([way, rest].concat()));
                }
            }
        }
        Ok(None)
    }

    fn winning_line(
        &mut self,
        position: &Position,
        options: &Options,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Limit> {
        budget.renew_nodes();
        match self.report(position, options, budget).outcome {
            Outcome::Winnable(line) => Ok(Some(line)),
            Outcome::Unwinnable(_) => Ok(None),
            Outcome::Unknown(limit) => Err(limit),
        }
    }
}

/// A card went home, a limited redeal was used, or a build in suit reordered the row. Such a build puts a card
/// next to its successor and can part only a pair of lower rank, so unless redeals mirror the row, no order of
/// the same cards ever comes again.
fn is_progress(before: &Position, after: &Position) -> bool {
    let (rules, before, after) = (before.rules(), before.tableau(), after.tableau());
    let order_never_returns = rules.build == Build::Suit && rules.redeal != Redeal::Reverse;
    before.cards != after.cards
        || before.redeals_left != after.redeals_left
        || (order_never_returns && before.places != after.places)
}
