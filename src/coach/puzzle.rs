//! Finds puzzles: positions where only one move wins, and it is not the move that the greedy policy plays.
//!
//! Every search here is limited by nodes and every random choice is seeded, so the same deal or game always
//! gives the same puzzle.

use std::collections::HashSet;

use super::inspect::{is_plainly_lost, successors};
use super::purpose::{Purpose, purpose};
use super::{Difficulty, LineStyle, Verdict, decide};
use crate::engine::{Move, Position};
use crate::parallel::Stop;
use crate::policy::greedy_move;
use crate::rng::SplitMix64;
use crate::solver::effort::Budget;
use crate::solver::{NodeLimit, Options, Outcome, Solver};

/// The search for each verdict may visit this many nodes, unless the caller sets another limit. A move whose
/// verdict needs more would be too hard to explain.
const VERDICT_NODES: u64 = 20_000;
/// The search for a puzzle ends once its verdicts have used this many nodes in all.
const TOTAL_NODES: u64 = 400_000;
/// A walk is a series of random moves that keep the game winnable. This many walks are made from a start.
const WALKS: usize = 24;
const MAX_WALK_MOVES: usize = 200;
/// This many positions of a played game are considered, back from the last that could be won.
const MAX_PLAYED_POSITIONS: usize = 200;
/// The redeal is the answer to most puzzles, and a player would soon learn to guess it. So the search stops
/// at such a puzzle for only one starting position in this many. For the others it goes on looking for
/// another answer.
const REDEAL_ANSWER_ODDS: usize = 4;

/// These are the most positions that the wrong moves may lead to in a puzzle of each grade.
const MAX_EASY_POSITIONS: usize = 20;
const MAX_MEDIUM_POSITIONS: usize = 100;
const MAX_HARD_POSITIONS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub position: Position,
    pub answer: Move,
    pub difficulty: Difficulty,
    pub purpose: Purpose,
}

/// Finds a puzzle that play can reach from `start`. It is `start` itself if that makes a good puzzle.
pub fn puzzle_from(solver: &mut Solver, start: &Position, options: &Options, stop: Stop) -> Option<Puzzle> {
    let mut finder = Finder::new(solver, start, options, stop);
    if finder.verdict(start) != Verdict::Winnable {
        return None;
    }
    let mut rng = SplitMix64::new(seed_of(start));
    let welcomes_redeal = rng.below(REDEAL_ANSWER_ODDS) == 0;
    'walks: for _ in 0..WALKS {
        let mut position = *start;
        for _ in 0..MAX_WALK_MOVES {
            let is_wanted = |answer| answer != Move::Redeal || welcomes_redeal || position == *start;
            finder.consider(&position, is_wanted);
            if finder.is_done() {
                break 'walks;
            }
            let Some(next) = finder.random_winning_step(&position, &mut rng) else { break };
            position = next;
        }
    }
    finder.into_puzzle()
}

/// Finds the last good puzzle among the positions of a played game.
pub fn puzzle_among(
    solver: &mut Solver,
    played: &[&Position],
    options: &Options,
    stop: Stop,
) -> Option<Puzzle> {
    let mut finder = Finder::new(solver, played.first()?, options, stop);
    // A lost game stays lost, so a binary search finds the first lost position.
    let first_lost = played.partition_point(|position| finder.verdict(position) != Verdict::Unwinnable);
    for position in played[..first_lost].iter().rev().take(MAX_PLAYED_POSITIONS) {
        finder.consider(position, |_any_answer| true);
        if finder.is_done() {
            break;
        }
    }
    finder.into_puzzle()
}

/// Hashes the order of a position's cards.
fn seed_of(position: &Position) -> u64 {
    position.row().iter().fold(0, |seed, card| SplitMix64::new(seed ^ card.index() as u64).next_u64())
}

/// How good a puzzle is. Two merits are compared by their first field, and by the second only on a tie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    has_several_wrong_moves: bool,
    /// Whether the answer is one that the caller of `Finder::consider` prefers.
    has_wanted_answer: bool,
}

impl Merit {
    const HIGHEST: Self = Self { has_several_wrong_moves: true, has_wanted_answer: true };
}

#[derive(Clone, Copy)]
struct Candidate {
    merit: Merit,
    position: Position,
    answer: Move,
}

/// Keeps the best puzzle among the positions that it is shown.
struct Finder<'a> {
    solver: &'a mut Solver,
    options: Options,
    budget: Budget<'a>,
    total_nodes: u64,
    considered: HashSet<Position>,
    best: Option<Candidate>,
}

impl<'a> Finder<'a> {
    fn new(solver: &'a mut Solver, start: &Position, options: &Options, stop: Stop<'a>) -> Self {
        let node_limit = match options.node_limit {
            NodeLimit::NONE => NodeLimit::Exactly(VERDICT_NODES),
            given => given,
        };
        let options = Options { node_limit, wants_line: false, ..options.sampling_late() };
        let budget = Budget::new(&options, start.rules(), stop);
        Self { solver, options, budget, total_nodes: 0, considered: HashSet::new(), best: None }
    }

    /// Tells whether the search is over, because no puzzle could be better or because a limit is reached.
    fn is_done(&self) -> bool {
        self.best.is_some_and(|best| best.merit == Merit::HIGHEST)
            || self.total_nodes >= TOTAL_NODES
            || self.budget.check_time().is_err()
    }

    fn verdict(&mut self, position: &Position) -> Verdict {
        self.budget.reset_node_count();
        let outcome = self.solver.decide(position, &self.options, &mut self.budget);
        self.total_nodes += self.budget.nodes;
        Verdict::of(&outcome)
    }

    /// Plays a random move that keeps the game winnable, and returns the position after it.
    fn random_winning_step(&mut self, position: &Position, rng: &mut SplitMix64) -> Option<Position> {
        // Each move draws a random ticket, and the lowest ticket is tried first. A move that draws from fewer
        // tickets tends to come earlier. That makes the choice like a person's: usually a card goes home,
        // less often a card is built, and the redeal is rare.
        const HOME_TICKETS: usize = 100;
        const BUILD_TICKETS: usize = 200;
        const REDEAL_TICKETS: usize = 2000;
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(|&legal| match legal {
            Move::Home(_) => rng.below(HOME_TICKETS),
            Move::Build(..) => rng.below(BUILD_TICKETS),
            Move::Redeal => rng.below(REDEAL_TICKETS),
        });
        let mut next_positions = moves.into_iter().map(|legal| position.play_legal(legal));
        next_positions.find(|next| self.verdict(next) == Verdict::Winnable)
    }

    /// Keeps the position if it is the best puzzle so far. `is_wanted` says which answers the caller prefers.
    fn consider(&mut self, position: &Position, is_wanted: impl Fn(Move) -> bool) {
        let is_new = self.considered.insert(*position);
        if !is_new {
            return;
        }
        let Some(answer) = self.only_winning_move(position) else { return };
        let wrong_moves = position.legal_moves().len() - 1;
        let merit = Merit { has_several_wrong_moves: wrong_moves > 1, has_wanted_answer: is_wanted(answer) };
        if self.best.is_none_or(|best| merit > best.merit) {
            self.best = Some(Candidate { merit, position: *position, answer });
        }
    }

    /// Returns the one move that wins, if all others are proven to lose and the greedy move is among those.
    fn only_winning_move(&mut self, position: &Position) -> Option<Move> {
        let moves = position.legal_moves();
        let obvious = greedy_move(position);
        if !moves.contains(&obvious) || self.verdict(&position.play_legal(obvious)) != Verdict::Unwinnable {
            return None;
        }
        let mut answer = None;
        for other in moves.into_iter().filter(|&legal| legal != obvious) {
            match self.verdict(&position.play_legal(other)) {
                Verdict::Unwinnable => {}
                Verdict::Winnable if answer.is_none() => answer = Some(other),
                Verdict::Winnable | Verdict::Unknown => return None,
            }
        }
        answer
    }

    /// Grades the best candidate, and finds the purpose of its answer.
    fn into_puzzle(mut self) -> Option<Puzzle> {
        let Candidate { position, answer, .. } = self.best?;
        self.budget.reset_node_count();
        let answered = position.play_legal(answer);
        let outcome = decide(self.solver, &answered, &self.options, LineStyle::Short, &mut self.budget);
        let Outcome::Winnable(rest) = outcome else { return None };
        // If the time ran out, a complete search might have chosen another puzzle, so none is given.
        self.budget.check_time().ok()?;
        Some(Puzzle {
            position,
            answer,
            difficulty: grade(&position, answer),
            purpose: purpose(&position, answer, &rest),
        })
    }
}

/// Grades a puzzle by how many positions a player must look through to see that every wrong move fails.
/// The player looks no further once a position is plainly lost.
fn grade(position: &Position, answer: Move) -> Difficulty {
    let answered = position.play_legal(answer);
    let mut pending: Vec<_> = successors(position).filter(|&next| next != answered).collect();
    let mut seen = HashSet::new();
    while let Some(reached) = pending.pop() {
        if seen.insert(*reached.tableau()) && !is_plainly_lost(&reached) {
            pending.extend(successors(&reached));
        }
        if seen.len() > MAX_HARD_POSITIONS {
            return Difficulty::Expert;
        }
    }
    if seen.len() > MAX_MEDIUM_POSITIONS {
        Difficulty::Hard
    } else if seen.len() > MAX_EASY_POSITIONS {
        Difficulty::Medium
    } else {
        Difficulty::Easy
    }
}
