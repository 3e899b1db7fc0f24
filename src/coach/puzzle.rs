//! Finds positions where only one move wins, and not the obvious one.
//!
//! Every search here is counted in nodes and every choice is seeded, so a target always gives the same
//! puzzle.

use std::collections::HashSet;

use super::glance::{is_tied, successors};
use super::purpose::{Purpose, purpose};
use super::{Difficulty, decide_shortly};
use crate::engine::{Move, Position};
use crate::parallel::Stop;
use crate::policy::greedy_move;
use crate::rng::SplitMix64;
use crate::solver::effort::Budget;
use crate::solver::{NodeLimit, Options, Outcome, Solver};

/// For one verdict, unless the caller sets another limit. A move that needs more would be too hard to
/// explain.
const VERDICT_NODES: u64 = 20_000;
/// No position is judged after so many nodes in all.
const TOTAL_NODES: u64 = 400_000;
const WALKS: usize = 24;
const LONGEST_WALK: usize = 200;
/// The positions of a game that are looked at, back from the last that could be won.
const MOST_PLAYED: usize = 200;
/// The most positions that the wrong moves may lead to in an easy, a medium and a hard puzzle.
const GRADE_BARS: [usize; 3] = [20, 100, 1000];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub position: Position,
    pub answer: Move,
    pub difficulty: Difficulty,
    pub purpose: Purpose,
}

/// A puzzle that play can reach from `start`: that very position, if it is a good one.
pub fn puzzle_from(solver: &mut Solver, start: &Position, options: &Options, stop: Stop) -> Option<Puzzle> {
    let mut finder = Finder::new(solver, start, options, stop);
    if !finder.wins(start)? {
        return None;
    }
    let seed =
        start.row().iter().fold(0, |seed, card| SplitMix64::new(seed ^ card.index() as u64).next_u64());
    let mut rng = SplitMix64::new(seed);
    // The redeal answers most puzzles, and would soon be guessed. So it is taken from one start in four.
    let takes_redeal = rng.below(4) == 0;
    'walks: for _ in 0..WALKS {
        let mut position = *start;
        for _ in 0..LONGEST_WALK {
            if finder.consider(&position, takes_redeal || position == *start) || finder.is_spent() {
                break 'walks;
            }
            let Some(next) = finder.casual_step(&position, &mut rng) else { break };
            position = next;
        }
    }
    finder.finish()
}

/// The last good puzzle among the positions of a game.
pub fn puzzle_among(
    solver: &mut Solver,
    played: &[Position],
    options: &Options,
    stop: Stop,
) -> Option<Puzzle> {
    let mut finder = Finder::new(solver, played.first()?, options, stop);
    // A lost game stays lost.
    let alive = played.partition_point(|position| finder.wins(position) != Some(false));
    for position in played[..alive].iter().rev().take(MOST_PLAYED) {
        if finder.consider(position, true) || finder.is_spent() {
            break;
        }
    }
    finder.finish()
}

struct Finder<'a> {
    solver: &'a mut Solver,
    options: Options,
    budget: Budget<'a>,
    nodes: u64,
    considered: HashSet<Position>,
    /// The best so far: its merit, the position and the answer.
    best: Option<(u8, Position, Move)>,
}

impl<'a> Finder<'a> {
    fn new(solver: &'a mut Solver, start: &Position, options: &Options, stop: Stop<'a>) -> Self {
        let node_limit = match options.node_limit {
            NodeLimit::NONE => NodeLimit::Exactly(VERDICT_NODES),
            given => given,
        };
        let options = Options { node_limit, wants_line: false, ..*options };
        let budget = Budget::new(&options, start.rules(), stop);
        Self { solver, options, budget, nodes: 0, considered: HashSet::new(), best: None }
    }

    fn is_spent(&self) -> bool {
        self.nodes >= TOTAL_NODES || self.budget.check_time().is_err()
    }

    fn wins(&mut self, position: &Position) -> Option<bool> {
        self.budget.reset_node_count();
        let outcome = self.solver.decide(position, &self.options, &mut self.budget);
        self.nodes += self.budget.nodes;
        match outcome {
            Outcome::Winnable(_) => Some(true),
            Outcome::Unwinnable(_) => Some(false),
            Outcome::Unknown(_) => None,
        }
    }

    /// A random move that keeps the win. Like a person, it redeals late.
    fn casual_step(&mut self, position: &Position, rng: &mut SplitMix64) -> Option<Position> {
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(|&made| match made {
            Move::Home(_) => rng.below(100),
            Move::Build(..) => rng.below(200),
            Move::Redeal => rng.below(2000),
        });
        moves.into_iter().map(|made| position.play_legal(made)).find(|next| self.wins(next) == Some(true))
    }

    /// Keeps the position if it is the best puzzle so far. True if none could be better.
    fn consider(&mut self, position: &Position, takes_redeal: bool) -> bool {
        let Some(answer) = self.considered.insert(*position).then(|| self.answer(position)).flatten() else {
            return false;
        };
        let merit =
            2 * u8::from(position.legal_moves().len() > 2) + u8::from(takes_redeal || answer != Move::Redeal);
        if self.best.is_none_or(|(best, ..)| merit > best) {
            self.best = Some((merit, *position, answer));
        }
        merit == 3
    }

    /// The one move that wins, if all others are proven to lose and the obvious one is among them.
    fn answer(&mut self, position: &Position) -> Option<Move> {
        let (moves, obvious) = (position.legal_moves(), greedy_move(position));
        if !moves.contains(&obvious) || self.wins(&position.play_legal(obvious))? {
            return None;
        }
        let mut answer = None;
        for made in moves.into_iter().filter(|&made| made != obvious) {
            if self.wins(&position.play_legal(made))? && answer.replace(made).is_some() {
                return None;
            }
        }
        answer
    }

    fn finish(mut self) -> Option<Puzzle> {
        let (_, position, answer) = self.best?;
        self.budget.reset_node_count();
        let rest = decide_shortly(self.solver, &position.play_legal(answer), &self.options, &mut self.budget);
        let Outcome::Winnable(rest) = rest else { return None };
        // A search that was cut short might have found another puzzle.
        self.budget.check_time().ok()?;
        let (difficulty, purpose) = (grade(&position, answer), purpose(&position, answer, &rest));
        Some(Puzzle { position, answer, difficulty, purpose })
    }
}

/// By how many positions one must look through to see every wrong move fail. A card that is plainly fixed
/// ends a line.
fn grade(position: &Position, answer: Move) -> Difficulty {
    let right = position.play_legal(answer);
    let mut pending: Vec<_> = successors(position).filter(|&next| next != right).collect();
    let mut seen = HashSet::new();
    while let Some(reached) = pending.pop().filter(|_| seen.len() <= GRADE_BARS[2]) {
        if seen.insert(*reached.tableau()) && !is_tied(&reached) {
            pending.extend(successors(&reached));
        }
    }
    Difficulty::ALL[GRADE_BARS.into_iter().filter(|&bar| seen.len() > bar).count()]
}
