//! Finds a move that keeps the game winnable, chosen so that following hints never loops.
//!
//! A position's *winning line* here begins with the method's move, if that move is found to win. So hints
//! follow the method wherever they can.
//!
//! The first move of a winning line is not enough: the line found for the next position may begin by undoing
//! it. Call a move *progress* if no play can ever undo it. A game can hold only a limited number of such
//! moves, so hints lead to a win as long as they always lead to progress. There are two cases.
//!
//! In the first case, playing the first move of each position's winning line, again and again, comes to
//! progress. The hint is then that first move, and the next position is in the first case too.
//!
//! In the second case, those first moves go round in a loop. The hint is then the first move of a shortest
//! way to progress that keeps the game winnable. The next position is either in the first case, or has a
//! shorter way to progress.

use super::nudge::nudge;
use super::purpose::{Purpose, purpose};
use super::{LineStyle, Verdict, decide};
use crate::engine::{Move, Position};
use crate::parallel::Stop;
use crate::policy::{greedy_move, method_move};
use crate::solver::effort::{BoundedVec, Budget, MemorySplit};
use crate::solver::store::{Key, Table};
use crate::solver::{NodeLimit, Options, Outcome, Solver};

/// The search of each alternative to the hinted move may visit this many nodes. More would slow the hint
/// down, and would seldom settle anything.
const ALTERNATIVE_NODES: u64 = 3000;
/// The method's move and the obvious move get this many, because a hint speaks of what becomes of them.
const NOTABLE_MOVE_NODES: u64 = 100_000;

pub struct Hint {
    /// The position's outcome. A winning line begins with the advised move.
    pub outcome: Outcome,
    /// This is `None` if the game is won, lost or undecided.
    pub advice: Option<Advice>,
}

pub struct Advice {
    pub best_move: Move,
    pub purpose: Purpose,
    /// A sentence that points the way without naming the card to move.
    pub nudge: String,
    /// The moves that a brief search proved to lose.
    pub losing: Vec<Move>,
    /// The move that the greedy policy would play, if it is among those.
    pub trap: Option<Move>,
    /// Whether every other move loses, or `None` if a brief search could not tell.
    pub is_only_win: Option<bool>,
}

/// Finds a hint. The node limit applies to each position that is searched. If the search of a later position
/// reaches a limit, the hint is still a winning move.
pub fn hint(solver: &mut Solver, position: &Position, options: &Options, stop: Stop) -> Hint {
    let options = &options.sampling_late();
    let budget = Budget::new(options, position.rules(), stop);
    let outcome = HintSearch { solver, options, budget }.decide_without_loops(position);
    let advice =
        (!outcome.line().is_empty()).then(|| advise(solver, position, outcome.line(), options, stop));
    Hint { outcome, advice }
}

/// Makes the advice to play the first move of a winning `line`. Each other move gets a brief search.
fn advise(solver: &mut Solver, position: &Position, line: &[Move], options: &Options, stop: Stop) -> Advice {
    let best_move = line[0];
    let obvious = greedy_move(position);
    let notable = [Some(obvious), method_move(position)];
    let (mut losing, mut undecided) = (Vec::new(), Vec::new());
    let mut another_wins = false;
    for other in position.legal_moves().into_iter().filter(|&legal| legal != best_move) {
        let nodes = if notable.contains(&Some(other)) { NOTABLE_MOVE_NODES } else { ALTERNATIVE_NODES };
        let node_limit = NodeLimit::Exactly(nodes.min(options.node_limit.under(position.rules())));
        let brief = Options { node_limit, wants_line: false, ..*options };
        match Verdict::of(&solver.solve(&position.play_legal(other), &brief, stop).outcome) {
            Verdict::Winnable => another_wins = true,
            Verdict::Unwinnable => losing.push(other),
            Verdict::Unknown => undecided.push(other),
        }
    }

    let is_only_win = if another_wins {
        Some(false)
    } else if undecided.is_empty() {
        Some(true)
    } else {
        None
    };
    let purpose = purpose(position, best_move, &line[1..]);
    let unsafe_moves = [&losing[..], &undecided].concat();
    Advice {
        best_move,
        nudge: nudge(position, best_move, purpose.aim, &unsafe_moves).to_string(),
        purpose,
        trap: losing.contains(&obvious).then_some(obvious),
        losing,
        is_only_win,
    }
}

/// The searches for one hint, which share one time limit.
pub(super) struct HintSearch<'a> {
    pub solver: &'a mut Solver,
    pub options: &'a Options,
    pub budget: Budget<'a>,
}

impl HintSearch<'_> {
    /// Decides a position. If it is winnable, the line's first move is chosen so that a player who asks again
    /// after every move never goes round in a loop.
    fn decide_without_loops(&mut self, position: &Position) -> Outcome {
        let outcome = self.decide(position);
        if let Some(&first) = outcome.line().first()
            && self.is_known_to_loop(position, first)
            && let Some(direct) = self.shortest_way_to_progress(position)
        {
            return Outcome::Winnable(direct);
        }
        outcome
    }

    /// Plays `first`, and then, in each new position, the first move of the winning line that the solver
    /// finds there. Tells whether a position repeats before any move makes progress.
    fn is_known_to_loop(&mut self, start: &Position, first: Move) -> bool {
        let mut seen = vec![*start.tableau()];
        let mut position = *start;
        let mut chosen = first;
        loop {
            let next = position.play_legal(chosen);
            if is_progress(&position, &next) {
                return false;
            }
            if seen.contains(next.tableau()) {
                return true;
            }
            seen.push(*next.tableau());
            let Some(&reply) = self.decide(&next).line().first() else { return false };
            position = next;
            chosen = reply;
        }
    }

    /// Searches breadth first for the winning line that makes progress soonest. Returns `None` if there is no
    /// such line, or if a limit is reached.
    pub fn shortest_way_to_progress(&mut self, start: &Position) -> Option<Vec<Move>> {
        let entry_bytes = Table::<Arrival>::ENTRY_BYTES + size_of::<Position>();
        let max_entries = MemorySplit::of(self.options.memory_limit).hints / entry_bytes;
        // A position's id in `arrivals` is also its index in `queue`.
        let mut arrivals = Table::default();
        let mut queue = BoundedVec::default();
        arrivals.reset(max_entries);
        queue.reset(max_entries);
        // The start needs an entry like any other position, but nothing reads its `Arrival`.
        arrivals.insert(&Key::of(start.tableau()), Arrival { from: START_ID, by: Move::Redeal }).ok()?;
        queue.push(*start).ok()?;

        for id in START_ID.. {
            self.budget.check_time().ok()?;
            let position = *queue.get(id as usize)?;
            for legal in position.legal_moves() {
                let next = position.play_legal(legal);
                if is_progress(&position, &next) {
                    match self.decide(&next) {
                        Outcome::Winnable(rest) => {
                            return Some([way_to(&arrivals, id), vec![legal], rest].concat());
                        }
                        Outcome::Unwinnable(_) => {}
                        Outcome::Unknown(_) => return None,
                    }
                } else {
                    let entry =
                        arrivals.insert(&Key::of(next.tableau()), Arrival { from: id, by: legal }).ok()?;
                    if entry.is_new {
                        queue.push(next).ok()?;
                    }
                }
            }
        }
        None
    }

    /// Decides one position, and finds its winning line.
    fn decide(&mut self, position: &Position) -> Outcome {
        // The verdict comes first, so that a hard position is not left undecided for the sake of the method.
        let outcome = self.search(position, u64::MAX, LineStyle::FirstFound);
        if !matches!(outcome, Outcome::Winnable(_)) {
            return outcome;
        }
        if let Some(first) = method_move(position) {
            let next = position.play_legal(first);
            if let Outcome::Winnable(rest) = self.search(&next, NOTABLE_MOVE_NODES, LineStyle::Short) {
                return Outcome::Winnable([vec![first], rest].concat());
            }
        }
        match self.search(position, u64::MAX, LineStyle::Short) {
            short @ Outcome::Winnable(_) => short,
            _ => outcome,
        }
    }

    /// Makes one search, which may spend the whole node limit or `max_nodes`, whichever is less.
    fn search(&mut self, position: &Position, max_nodes: u64, style: LineStyle) -> Outcome {
        let options = Options { wants_line: true, ..*self.options };
        self.budget.reset_node_count();
        self.budget.with_at_most(max_nodes, |budget| decide(self.solver, position, &options, style, budget))
    }
}

/// The id of the position where the breadth-first search starts.
const START_ID: u32 = 0;

/// How the breadth-first search first reached a position: from the position with this id, by this move.
#[derive(Clone, Copy)]
struct Arrival {
    from: u32,
    by: Move,
}

/// Returns the moves that lead from the start to the position with this id.
fn way_to(arrivals: &Table<Arrival>, mut id: u32) -> Vec<Move> {
    let mut way = Vec::new();
    while id != START_ID {
        let arrival = arrivals.notes[id as usize];
        way.push(arrival.by);
        id = arrival.from;
    }
    way.reverse();
    way
}

fn is_progress(before: &Position, after: &Position) -> bool {
    after.tableau().is_progress_from(before.tableau(), before.rules())
}
