//! Tells a player why a position is lost, or why a move lost it.
//!
//! `lasting` proves what no play can change, and `knot` and `reason` pick the fewest cards that show it.
//! `mistake` finds what the move changed, `words` says it all, and `tries` plays it out. A sentence claims
//! only what is on the table, what a winning line does, or what `lasting` has proven.

mod knot;
mod lasting;
mod mistake;
mod reason;
mod tries;
mod words;

use super::decide_shortly;
use super::glance::lying_on;
use crate::engine::{Card, CardSet, Move, Position};
use crate::parallel::Stop;
use crate::solver::effort::{Budget, MemorySplit};
use crate::solver::{Options, Outcome, Solver};
use knot::{Cover, Hold};
use lasting::{Lasting, Prover, Scope};
use mistake::Mistake;
use reason::{Reason, reason};
use tries::{end_of, redeal_first, tries};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub kind: &'static str,
    pub text: String,
    pub stuck: Vec<Card>,
    pub blockers: Vec<Card>,
    pub tries: Vec<Vec<Move>>,
}

/// Why the position is lost, after a legal move if one is `made`. `None` unless it is proven to be.
/// The limits hold for the verdict, again for the position before the move, and again for the reason.
pub fn explain(
    solver: &mut Solver,
    position: &Position,
    made: Option<Move>,
    options: &Options,
    stop: Stop,
) -> Option<Explanation> {
    let lost = &end_of(position, made.as_slice());
    let budget = || Budget::new(options, position.rules(), stop);
    let Outcome::Unwinnable(_) = solver.decide(lost, options, &mut budget()) else { return None };
    let mistake = made.and_then(|made| match decide_shortly(solver, position, options, &mut budget()) {
        Outcome::Winnable(line) => Some(Mistake { before: *position, made, line }),
        _ => None,
    });
    let mut prover = Prover::new(MemorySplit::of(options.memory_limit).rounds, budget());
    Some(tell(&mut prover, lost, mistake.as_ref()))
}

fn tell(prover: &mut Prover, lost: &Position, mistake: Option<&Mistake>) -> Explanation {
    match reason(prover, lost) {
        Reason::Covered(cover @ Cover { hold, target }) => {
            let tries = tries(lost, hold.card.set() | target.unwrap_or(hold.card).set());
            Explanation::new("covered", words::covered(lost, cover, mistake), &[hold], tries)
        }
        Reason::Redeal { hold, is_certain } => {
            let kind = if is_certain { "redeal" } else { "threat" };
            let tries = redeal_first(lost, hold.card.set() | hold.under.set());
            Explanation::new(kind, words::redeal(lost, hold, is_certain, mistake), &[hold], tries)
        }
        Reason::Deadlock(holds @ [one, other]) => {
            let tries = tries(lost, one.card.set() | other.card.set());
            Explanation::new("deadlock", words::deadlock(lost, holds, mistake), &holds, tries)
        }
        Reason::Buried(lasting) => {
            let holds = match mistake.and_then(|mistake| mistake.first_missed(lasting.buried)) {
                Some(card) => Vec::from_iter(as_it_lies(lost, card)),
                None => most_wanted(lost, &lasting),
            };
            let knot = match lasting.scope {
                Scope::Front(last) => lasting.buried | last.set(),
                Scope::Whole => CardSet::DECK,
                Scope::LastRound => holds[0].under.set(),
            };
            let text = words::buried(lost, &holds, &lasting, mistake);
            Explanation::new("buried", text, &holds, tries(lost, knot))
        }
        Reason::Various => {
            let tries = tries(lost, CardSet::DECK);
            let end = &end_of(lost, &tries[0]);
            let hold = match reason(prover, end) {
                Reason::Covered(Cover { hold, .. }) | Reason::Deadlock([hold, _]) => Some(hold),
                Reason::Buried(lasting) => most_wanted(end, &lasting).first().copied(),
                Reason::Redeal { .. } | Reason::Various => None,
            };
            Explanation::new("tries", words::various(end, hold, mistake), hold.as_slice(), tries)
        }
    }
}

impl Explanation {
    fn new(kind: &'static str, text: String, holds: &[Hold], tries: Vec<Vec<Move>>) -> Self {
        let stuck: Vec<_> = holds.iter().map(|hold| hold.under).collect();
        let blockers = holds.iter().map(|hold| hold.card).filter(|card| !stuck.contains(card)).collect();
        Self { kind, text, stuck, blockers, tries }
    }
}

fn as_it_lies(position: &Position, under: Card) -> Option<Hold> {
    Some(Hold { card: lying_on(position, under)?, under })
}

/// The buried cards that the foundations wait for, or else the lowest that is buried.
fn most_wanted(lost: &Position, lasting: &Lasting) -> Vec<Hold> {
    let wanted = lasting.buried & (lasting.staying - lasting.staying.higher());
    let cards = if wanted.is_empty() { lasting.buried.take(1) } else { wanted.take(4) };
    cards.filter_map(|card| as_it_lies(lost, card)).collect()
}
