//! Tells a player why a position is lost, or why a move lost it.
//!
//! `lasting` proves what no play can change, `knot` picks the fewest cards that show it, `words` says so, and
//! `tries` plays it out. A sentence claims only what can be seen on the table, or what `lasting` has proven.

mod knot;
mod lasting;
mod tries;
mod words;

use super::decide_shortly;
use super::glance::{lying_on, lying_over, named_by, pile_number};
use crate::engine::{Card, CardSet, Move, Position};
use crate::parallel::Stop;
use crate::solver::effort::{Budget, Shares};
use crate::solver::prune::first_pile;
use crate::solver::{Options, Outcome, Solver};
use knot::{Cover, Hold};
use lasting::{Lasting, Prover, Scope};

/// A knot within so many cards of the front is plainer than anything that could be said of the whole table.
const NARROW: u8 = 12;
/// Wider fronts have too many patterns to be worth trying.
const WIDE: u8 = 28;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub kind: &'static str,
    pub text: String,
    pub stuck: Vec<Card>,
    pub blockers: Vec<Card>,
    pub tries: Vec<Vec<Move>>,
}

/// The move that made a winnable position lost.
struct Mistake {
    before: Position,
    made: Move,
    /// What would have won.
    line: Vec<Move>,
}

enum Reason {
    Covered(Cover),
    /// The next redeal would make this cover. If it `is_certain`, no other play gets the lower card home.
    Redeal {
        cover: Cover,
        is_certain: bool,
    },
    Deadlock([Hold; 2]),
    /// These cards never go home.
    Stranded(Vec<Card>, Box<Lasting>),
    /// No card is known to fail in every line.
    Various,
}

/// Why the position is lost, after a legal move if one is `made`. `None` unless it is proven to be.
pub fn explain(
    solver: &mut Solver,
    position: &Position,
    made: Option<Move>,
    options: &Options,
    stop: Stop,
) -> Option<Explanation> {
    let lost = made.map_or(*position, |made| position.play_legal(made));
    let mut budget = Budget::new(options, position.rules(), stop);
    let Outcome::Unwinnable(_) = solver.decide(&lost, options, &mut budget) else { return None };
    let mut budget = Budget::new(options, position.rules(), stop);
    let mistake = made.and_then(|made| match decide_shortly(solver, position, options, &mut budget) {
        Outcome::Winnable(line) => Some(Mistake { before: *position, made, line }),
        _ => None,
    });
    let budget = Budget::new(options, position.rules(), stop);
    let prover = &mut Prover::new(Shares::of(options.memory_limit).short_lines, &budget);
    let reason = find_reason(prover, &lost, mistake.as_ref());
    Some(tell(prover, &lost, &reason, mistake.as_ref()))
}

/// The plainest reason that can be proven.
fn find_reason(prover: &mut Prover, lost: &Position, mistake: Option<&Mistake>) -> Reason {
    let narrow = prover.in_front(lost, 2..=NARROW, CardSet::DECK).or_else(|| Lasting::in_last_round(lost));
    if let Some(cover) = narrow.as_ref().and_then(|lasting| knot::cover(lost, lasting)) {
        return Reason::Covered(cover);
    }
    let whole = prover.in_whole(lost);
    let dropped =
        lost.preview().and_then(|dealt| knot::cover(&dealt, &prover.in_front(&dealt, 2..=4, CardSet::DECK)?));
    if let Some(cover) = dropped {
        let under = cover.hold.under;
        let is_certain = match &whole {
            Some(whole) => whole.staying.contains(under),
            None => prover.in_front(lost, 2..=WIDE, under.set()).is_some(),
        };
        return Reason::Redeal { cover, is_certain };
    }
    if let Some(holds) = narrow.as_ref().and_then(|lasting| knot::deadlock(lost, lasting)) {
        return Reason::Deadlock(holds);
    }
    let lasting = narrow.or(whole).or_else(|| prover.in_front(lost, NARROW + 1..=WIDE, CardSet::DECK));
    lasting.map_or(Reason::Various, |lasting| {
        Reason::Stranded(most_missed(lost, &lasting, mistake), Box::new(lasting))
    })
}

/// The first buried card that a win would have used, or else the lowest that stays of each suit.
fn most_missed(lost: &Position, lasting: &Lasting, mistake: Option<&Mistake>) -> Vec<Card> {
    let line = mistake.map_or(&[][..], |mistake| &mistake.line);
    if let Some(card) = line.iter().find_map(|&made| (named_by(made) & lasting.buried).lowest()) {
        return vec![card];
    }
    let lowest = lasting.staying - lasting.staying.higher();
    let choices =
        [lowest & lasting.buried & lost.tableau().wanted(), lowest & lasting.buried, lasting.buried, lowest];
    let cards = choices.into_iter().find(|cards| !cards.is_empty()).unwrap_or_default();
    cards.take(if mistake.is_some() { 1 } else { 4 }).collect()
}

fn tell(prover: &mut Prover, lost: &Position, reason: &Reason, mistake: Option<&Mistake>) -> Explanation {
    // The cards as far as the pile that holds the last of these.
    let up_to = |cards: CardSet| {
        move |position: &Position| {
            let piles = (cards & position.tableau().cards).map(|card| pile_number(position, card)).max();
            position
                .piles()
                .into_iter()
                .take(piles.unwrap_or(0))
                .flatten()
                .fold(CardSet::EMPTY, |near, card| near | card.set())
        }
    };
    let plainly_over = |position: &Position| first_pile::blocker(position).is_some();
    let held = |holds: &[Hold]| {
        (holds.iter().map(|hold| hold.under).collect(), holds.iter().map(|hold| hold.card).collect())
    };
    let (kind, text, (stuck, blockers), tries) = match *reason {
        Reason::Covered(cover) => {
            let near = cover.hold.card.set() | cover.target.map_or(CardSet::EMPTY, Card::set);
            let tries = tries::tries(lost, up_to(near), plainly_over);
            ("covered", words::covered(lost, cover, mistake), held(&[cover.hold]), tries)
        }
        Reason::Redeal { cover, is_certain } => {
            let Hold { card, under } = cover.hold;
            let is_tied = |position: &Position| {
                plainly_over(position)
                    || (pile_number(position, card) == 1
                        && lying_over(position, under).any(|over| over == card))
            };
            let tries = tries::tries(lost, up_to(card.set() | under.set()), is_tied);
            let kind = if is_certain { "redeal" } else { "threat" };
            (kind, words::redeal(lost, cover, is_certain, mistake), held(&[cover.hold]), tries)
        }
        Reason::Deadlock(holds) => {
            let tries = tries::tries(lost, up_to(holds[0].card.set() | holds[1].card.set()), plainly_over);
            ("deadlock", words::deadlock(lost, holds, mistake), held(&holds), tries)
        }
        Reason::Stranded(ref cards, ref lasting) => {
            let near = if let Scope::Front(last) = lasting.scope {
                lasting.staying | last.set()
            } else {
                CardSet::DECK
            };
            let blockers = cards.iter().filter(|&&card| lasting.buried.contains(card));
            let blockers = blockers
                .filter_map(|&card| lying_on(lost, card))
                .filter(|card| !cards.contains(card))
                .collect();
            let tries = tries::tries(lost, up_to(near), plainly_over);
            ("buried", words::stranded(lost, cards, lasting, mistake), (cards.clone(), blockers), tries)
        }
        Reason::Various => {
            let tries = tries::tries(lost, |_| CardSet::DECK, plainly_over);
            let end = tries[0].iter().fold(*lost, |position, &made| position.play_legal(made));
            let (text, cards) = match find_reason(prover, &end, None) {
                Reason::Covered(Cover { hold, .. }) | Reason::Deadlock([hold, _]) => {
                    (words::ends_held(&end, hold), held(&[hold]))
                }
                Reason::Redeal { cover, is_certain: true } => {
                    (words::ends_stranded(&[cover.hold.under]), held(&[cover.hold]))
                }
                Reason::Stranded(cards, _) => (words::ends_stranded(&cards), (cards, Vec::new())),
                _ => (words::NO_LINE_WINS.into(), Default::default()),
            };
            ("tries", text, cards, tries)
        }
    };
    Explanation { kind, text, stuck, blockers, tries }
}
