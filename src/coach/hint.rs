//! A move that keeps the game winnable, chosen so that following hints never loops.
//!
//! The first move of a winning line is not enough: the line found for the next position may begin by undoing
//! it. Call a move *progress* if no play can ever undo it; a game has only so many of those. A hint is the
//! first move of the line only if asking again and again from here would come to progress, and the same then
//! holds one move on. Otherwise it is the first step of a shortest way to progress that keeps the win, and one
//! move on either the first case holds or that way is shorter. So hints always come to progress, and to a win.

use super::decide_shortly;
use crate::engine::{Move, Position};
use crate::parallel::Stop;
use crate::solver::effort::{BoundedVec, Budget, MemorySplit};
use crate::solver::store::{Key, Table};
use crate::solver::{NodeLimit, Options, Outcome, Report, Solver};

/// For each rival of a hint. More would slow the hint down, and would seldom settle anything.
const RIVAL_NODES: u64 = 3000;

/// As `solve_shortly`, but the line's first move is safe to follow afresh at each position. The node limit
/// holds for each position that is examined; if a later one hits a limit, the hint is still a winning move.
pub fn hint(solver: &mut Solver, position: &Position, options: &Options, stop: Stop) -> Report {
    let mut budget = Budget::new(options, position.rules(), stop);
    let mut report =
        Report { outcome: decide_shortly(solver, position, options, &mut budget), nodes: budget.nodes };
    let mut hinter = Hinter { solver, options, budget };
    if let Outcome::Winnable(line) = &mut report.outcome
        && let Some(&first) = line.first()
        && hinter.goes_in_circles(position, first) == Some(true)
        && let Some(direct) = hinter.shortest_way_to_progress(position)
    {
        *line = direct;
    }
    report
}

/// Whether every move but a `winning` one loses, if a brief search of each can tell.
pub fn is_only_win(
    solver: &mut Solver,
    position: &Position,
    winning: Move,
    options: &Options,
    stop: Stop,
) -> Option<bool> {
    let node_limit = NodeLimit::Exactly(options.node_limit.under(position.rules()).min(RIVAL_NODES));
    let (options, mut is_only) = (Options { node_limit, wants_line: false, ..*options }, Some(true));
    for rival in position.legal_moves().into_iter().filter(|&rival| rival != winning) {
        match solver.solve(&position.play_legal(rival), &options, stop).outcome {
            Outcome::Winnable(_) => return Some(false),
            Outcome::Unwinnable(_) => {}
            Outcome::Unknown(_) => is_only = None,
        }
    }
    is_only
}

/// Each of its answers is `None` if a limit was met.
pub(super) struct Hinter<'a> {
    pub solver: &'a mut Solver,
    pub options: &'a Options,
    pub budget: Budget<'a>,
}

impl Hinter<'_> {
    fn goes_in_circles(&mut self, start: &Position, first: Move) -> Option<bool> {
        let (mut position, mut chosen, mut seen) = (*start, first, vec![*start.tableau()]);
        loop {
            let next = position.play_legal(chosen);
            if is_progress(&position, &next) {
                return Some(false);
            } else if seen.contains(next.tableau()) {
                return Some(true);
            }
            seen.push(*next.tableau());
            (position, chosen) = (next, *self.winning_line(&next)??.first()?);
        }
    }

    pub fn shortest_way_to_progress(&mut self, start: &Position) -> Option<Vec<Move>> {
        let entry_bytes = Table::<(u32, Move)>::ENTRY_BYTES + size_of::<Position>();
        let entries = MemorySplit::of(self.options.memory_limit).hints / entry_bytes;
        let (mut ways, mut queue) = (Table::default(), BoundedVec::default());
        ways.reset(entries);
        queue.reset(entries);
        ways.insert(&Key::of(start.tableau()), (0, Move::Redeal)).and(queue.push(*start)).ok()?;
        for id in 0.. {
            self.budget.check_time().ok()?;
            let position = *queue.get(id as usize)?;
            for legal in position.legal_moves() {
                let next = position.play_legal(legal);
                if !is_progress(&position, &next) {
                    if ways.insert(&Key::of(next.tableau()), (id, legal)).ok()?.is_new {
                        queue.push(next).ok()?;
                    }
                } else if let Some(rest) = self.winning_line(&next)? {
                    let ids = std::iter::successors(Some(id), |&id| Some(ways.notes[id as usize].0));
                    let mut way: Vec<_> =
                        ids.take_while(|&id| id != 0).map(|id| ways.notes[id as usize].1).collect();
                    way.reverse();
                    return Some([way, vec![legal], rest].concat());
                }
            }
        }
        None
    }

    fn winning_line(&mut self, position: &Position) -> Option<Option<Vec<Move>>> {
        self.budget.reset_node_count();
        match decide_shortly(self.solver, position, self.options, &mut self.budget) {
            Outcome::Winnable(line) => Some(Some(line)),
            Outcome::Unwinnable(_) => Some(None),
            Outcome::Unknown(_) => None,
        }
    }
}

fn is_progress(before: &Position, after: &Position) -> bool {
    after.tableau().is_progress_from(before.tableau(), before.rules())
}
