//! Tells a player why a position is lost, or why a move lost it.
//!
//! - `lasting` proves facts about the position that no play can change.
//! - `blocks` and `reason` pick, from those facts, the fewest cards that show the loss.
//! - `mistake` finds what the losing move changed.
//! - `words` makes the sentences.
//! - `tries` plays out the lines that a player would try, to show where they fail.
//!
//! A sentence claims only what is on the table, what a winning line does, or what `lasting` has proven.

mod blocks;
mod lasting;
mod mistake;
mod reason;
mod tries;
mod words;

use super::inspect::{card_on, end_of};
use super::{LineStyle, decide};
use crate::engine::{Card, CardSet, Move, Position};
use crate::parallel::Stop;
use crate::solver::effort::{Budget, MemorySplit};
use crate::solver::{Options, Outcome, Solver};
use blocks::Block;
use lasting::{LastingFacts, Prover, Scope};
use mistake::Mistake;
use reason::{Reason, plainest_reason};
use tries::{tries, tries_with_redeal_first};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The name of the kind of reason, as `cruel.Explanation` lists them.
    pub kind: &'static str,
    pub text: String,
    /// The cards that can never go home.
    pub stuck: Vec<Card>,
    /// The cards that lie over the stuck ones.
    pub blockers: Vec<Card>,
    /// Lines that lead from the lost position to a dead end.
    pub tries: Vec<Vec<Move>>,
}

/// Explains why a position is lost. If a legal move is `made`, it explains why the position after that move
/// is lost. Returns `None` unless the loss is proven.
///
/// There are up to three searches, and each starts with the whole of the limits in `options`: one proves the
/// loss, one looks for a win before the move, and one looks for the reason.
pub fn explain(
    solver: &mut Solver,
    position: &Position,
    made: Option<Move>,
    options: &Options,
    stop: Stop,
) -> Option<Explanation> {
    let lost = end_of(position, made.as_slice());
    let new_budget = || Budget::new(options, position.rules(), stop);
    let Outcome::Unwinnable(_) = solver.decide(&lost, options, &mut new_budget()) else { return None };

    // The move is a mistake only if the game could still be won before it.
    let mut mistake = None;
    if let Some(made) = made
        && let Outcome::Winnable(line) =
            decide(solver, position, options, LineStyle::Short, &mut new_budget())
    {
        mistake = Some(Mistake { before: *position, made, winning_line: line });
    }
    // The prover has no share of the memory limit to itself, so it uses the size of the one named `rounds`.
    let mut prover = Prover::new(MemorySplit::of(options.memory_limit).rounds, new_budget());
    Some(explain_loss(&mut prover, &lost, mistake.as_ref()))
}

/// Finds the plainest reason for a loss and puts it into words. In each case, the `focus` is the cards that
/// the reason is about, which the sample lines in `tries` keep close to.
fn explain_loss(prover: &mut Prover, lost: &Position, mistake: Option<&Mistake>) -> Explanation {
    match plainest_reason(prover, lost) {
        Reason::Covered(cover) => {
            let focus = cover.block.blocker.set() | cover.target.map_or(CardSet::EMPTY, Card::set);
            let text = words::covered(lost, cover, mistake);
            Explanation::new("covered", text, &[cover.block], tries(lost, focus))
        }
        Reason::Redeal(trap) => {
            let kind = if trap.is_certain { "redeal" } else { "threat" };
            let focus = trap.block.blocker.set() | trap.block.stuck.set();
            let text = words::redeal(lost, trap, mistake);
            Explanation::new(kind, text, &[trap.block], tries_with_redeal_first(lost, focus))
        }
        Reason::Deadlock([one, other]) => {
            let focus = one.blocker.set() | other.blocker.set();
            let text = words::deadlock(lost, [one, other], mistake);
            Explanation::new("deadlock", text, &[one, other], tries(lost, focus))
        }
        Reason::Buried(facts) => explain_buried_cards(lost, &facts, mistake),
        Reason::Various => explain_by_tries(prover, lost, mistake),
    }
}

/// Explains a loss by cards that never come to the top. After a mistake, it names the first such card that
/// the win would have used.
fn explain_buried_cards(lost: &Position, facts: &LastingFacts, mistake: Option<&Mistake>) -> Explanation {
    let blocks = match mistake.and_then(|mistake| mistake.first_missed(facts.buried)) {
        Some(missed) => Vec::from_iter(block_on(lost, missed)),
        None => blocks_on_most_needed(lost, facts),
    };
    let focus = match facts.scope {
        Scope::Front { last_card } => facts.buried | last_card.set(),
        Scope::Whole => CardSet::DECK,
        Scope::LastRound => blocks[0].stuck.set(),
    };
    Explanation::new("buried", words::buried(lost, &blocks, facts, mistake), &blocks, tries(lost, focus))
}

/// Explains a loss in which lines fail in different ways, by showing how the first try fails.
fn explain_by_tries(prover: &mut Prover, lost: &Position, mistake: Option<&Mistake>) -> Explanation {
    let tries = tries(lost, CardSet::DECK);
    let end = end_of(lost, &tries[0]);
    let block = match plainest_reason(prover, &end) {
        Reason::Covered(cover) => Some(cover.block),
        Reason::Deadlock([block, _]) => Some(block),
        Reason::Buried(facts) => blocks_on_most_needed(&end, &facts).first().copied(),
        Reason::Redeal(_) | Reason::Various => None,
    };
    Explanation::new("tries", words::various(&end, block, mistake), block.as_slice(), tries)
}

impl Explanation {
    fn new(kind: &'static str, text: String, blocks: &[Block], tries: Vec<Vec<Move>>) -> Self {
        let stuck: Vec<_> = blocks.iter().map(|block| block.stuck).collect();
        let blockers =
            blocks.iter().map(|block| block.blocker).filter(|card| !stuck.contains(card)).collect();
        Self { kind, text, stuck, blockers, tries }
    }
}

/// Pairs a `stuck` card with the card that lies directly on it.
fn block_on(position: &Position, stuck: Card) -> Option<Block> {
    Some(Block { blocker: card_on(position, stuck)?, stuck })
}

/// Picks the buried cards that matter most, and pairs each with the card that lies on it.
///
/// A foundation stops at the lowest card of its suit that never goes home, so those cards are picked if they
/// are buried. If none of them is, the lowest buried card is picked.
fn blocks_on_most_needed(lost: &Position, facts: &LastingFacts) -> Vec<Block> {
    let lowest_of_each_suit = facts.never_home - facts.never_home.higher();
    let awaited = facts.buried & lowest_of_each_suit;
    let cards = if awaited.is_empty() { facts.buried.only_lowest() } else { awaited };
    cards.filter_map(|card| block_on(lost, card)).collect()
}
