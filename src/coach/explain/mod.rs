//! Tells a player why a position is lost, or why a move lost it.
//!
//! - `lasting` proves facts about the position that no play can change.
//! - `blocks` and `reason` pick, from those facts, the fewest cards that show the loss.
//! - `words` makes the sentences.
//! - `tries` plays out the lines that a player would try, to show where they fail.
//!
//! A sentence claims only what is on the table, what a winning line does, or what `lasting` has proven.

mod blocks;
mod lasting;
mod reason;
mod tries;
mod words;

use super::habit::Mistake;
use super::inspect::{card_on, end_of};
use super::phrases::instruction;
use super::purpose::purpose;
use super::{LineStyle, decide};
use crate::engine::{Card, CardSet, Move, Position};
use crate::parallel::Stop;
use crate::policy::ranked_moves;
use crate::solver::effort::{Budget, MemorySplit};
use crate::solver::{Options, Outcome, Solver};
use blocks::Block;
use lasting::{LastingFacts, Prover, Scope};
use reason::{Reason, plainest_reason};
use tries::{tries, tries_with_redeal_first};
use words::Style;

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
    /// The name of the habit behind the losing move, if one fits.
    pub habit: Option<&'static str>,
    /// A move that wins in place of the losing one.
    pub better: Option<Move>,
    /// The cards that show the habit, or else what the better move is for.
    pub cards: Vec<Card>,
}

/// Explains why a position is lost. If a legal move is `made`, it explains why the position after that move
/// is lost. Returns `None` unless the loss is proven.
///
/// There are up to four stages, and each starts with the whole of the limits in `options`: one proves the
/// loss, one looks for a win before the move, one for the better move, and one for the reason.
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
        && let Outcome::Winnable(any_win) =
            decide(solver, position, options, LineStyle::Short, &mut new_budget())
    {
        let winning_line =
            win_that_method_prefers(solver, position, made, any_win, options, &mut new_budget());
        mistake = Some(Mistake { before: *position, made, winning_line });
    }
    // The prover has no share of the memory limit to itself, so it uses the size of the one named `rounds`.
    let mut prover = Prover::new(MemorySplit::of(options.memory_limit).rounds, new_budget());
    let loss = explain_loss(&mut prover, &lost, mistake.as_ref());
    Some(match mistake {
        Some(mistake) => with_advice(loss, &mistake),
        None => loss,
    })
}

/// Tries the moves in the method's order, and returns a line that begins with the first that is found to win.
/// The move `made` is known to lose, and the line `any_win` to win.
fn win_that_method_prefers(
    solver: &mut Solver,
    position: &Position,
    made: Move,
    any_win: Vec<Move>,
    options: &Options,
    budget: &mut Budget,
) -> Vec<Move> {
    let ranked = ranked_moves(position).into_iter().map(|seen| seen.made);
    for first in ranked.take_while(|first| Some(first) != any_win.first()).filter(|&first| first != made) {
        let next = position.play_legal(first);
        if let Outcome::Winnable(rest) = decide(solver, &next, options, LineStyle::Short, budget) {
            return [vec![first], rest].concat();
        }
    }
    any_win
}

/// Puts the habit and the better move before the account of a `loss`.
fn with_advice(loss: Explanation, mistake: &Mistake) -> Explanation {
    let better = mistake.better();
    let habit = mistake.habit();
    let (advice, cards) = match habit {
        Some(habit) => (mistake.describe(habit), mistake.cards_showing(habit).collect()),
        None => {
            let purpose = purpose(&mistake.before, better, &mistake.winning_line[1..]);
            let advice = format!(
                "No usual habit fits, so compare your moves further ahead in the preview. {} instead. {}",
                instruction(better),
                purpose.text
            );
            (advice, purpose.cards)
        }
    };
    Explanation {
        text: format!("{advice} {}", loss.text),
        habit: habit.map(|habit| habit.name()),
        better: Some(better),
        cards,
        ..loss
    }
}

/// Finds the plainest reason for a loss and puts it into words. After a `mistake` the words are brief, because
/// advice will come before them. In each case, the `focus` is the cards that the reason is about, which the
/// sample lines in `tries` keep close to.
fn explain_loss(prover: &mut Prover, lost: &Position, mistake: Option<&Mistake>) -> Explanation {
    let style = if mistake.is_some() { Style::AfterAdvice } else { Style::Alone };
    match plainest_reason(prover, lost) {
        Reason::Covered(cover) => {
            let focus = cover.block.blocker.set() | cover.target.map_or(CardSet::EMPTY, Card::set);
            let text = words::covered(lost, cover, style);
            Explanation::new("covered", text, &[cover.block], tries(lost, focus))
        }
        Reason::Redeal(trap) => {
            let kind = if trap.is_certain { "redeal" } else { "threat" };
            let focus = trap.block.blocker.set() | trap.block.stuck.set();
            let text = words::redeal(lost, trap, style);
            Explanation::new(kind, text, &[trap.block], tries_with_redeal_first(lost, focus))
        }
        Reason::Deadlock([one, other]) => {
            let focus = one.blocker.set() | other.blocker.set();
            let text = words::deadlock(lost, [one, other], style);
            Explanation::new("deadlock", text, &[one, other], tries(lost, focus))
        }
        Reason::Buried(facts) => {
            let blocks = match mistake.and_then(|mistake| buried_card_to_blame(mistake, facts.buried)) {
                Some(card) => Vec::from_iter(block_on(lost, card)),
                None => blocks_on_most_needed(lost, &facts),
            };
            let focus = match facts.scope {
                Scope::Front { last_card } => facts.buried | last_card.set(),
                Scope::Whole => CardSet::DECK,
                Scope::LastRound => blocks[0].stuck.set(),
            };
            let text = words::buried(lost, &blocks, &facts, style);
            Explanation::new("buried", text, &blocks, tries(lost, focus))
        }
        Reason::Various => explain_by_tries(prover, lost, style),
    }
}

/// Picks the one of the `buried` cards to name after a mistake. That is a card that shows the habit if there
/// is such a card, and otherwise the first that the win would have used.
fn buried_card_to_blame(mistake: &Mistake, buried: CardSet) -> Option<Card> {
    let habit_cards = mistake.habit().map_or(CardSet::EMPTY, |habit| mistake.cards_showing(habit));
    mistake.first_needed(buried & habit_cards).or_else(|| mistake.first_needed(buried))
}

/// Explains a loss in which lines fail in different ways, by showing how the first try fails.
fn explain_by_tries(prover: &mut Prover, lost: &Position, style: Style) -> Explanation {
    let tries = tries(lost, CardSet::DECK);
    let end = end_of(lost, &tries[0]);
    let block = match plainest_reason(prover, &end) {
        Reason::Covered(cover) => Some(cover.block),
        Reason::Deadlock([block, _]) => Some(block),
        Reason::Buried(facts) => blocks_on_most_needed(&end, &facts).first().copied(),
        Reason::Redeal(_) | Reason::Various => None,
    };
    Explanation::new("tries", words::various(&end, block, style), block.as_slice(), tries)
}

impl Explanation {
    fn new(kind: &'static str, text: String, blocks: &[Block], tries: Vec<Vec<Move>>) -> Self {
        let stuck: Vec<_> = blocks.iter().map(|block| block.stuck).collect();
        let blockers =
            blocks.iter().map(|block| block.blocker).filter(|card| !stuck.contains(card)).collect();
        Self { kind, text, stuck, blockers, tries, habit: None, better: None, cards: Vec::new() }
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
