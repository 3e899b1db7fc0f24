//! Makes the sentences that say why a loss cannot be avoided. Each public function here words one kind of
//! `Reason`.

use super::blocks::{Block, Cover};
use super::lasting::{LastingFacts, Scope};
use super::reason::RedealTrap;
use crate::coach::inspect::{card_on, pile_number};
use crate::engine::{Card, CardSet, Position};

/// The number of cards that can still go home is worth telling only if it is at most this.
const FEW_CARDS: u8 = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// The sentences are the whole explanation.
    Alone,
    /// They follow the advice on a losing move, and so only name the stuck cards.
    AfterAdvice,
}

pub fn covered(lost: &Position, cover: Cover, style: Style) -> String {
    let Block { blocker, stuck } = cover.block;
    if style == Style::AfterAdvice {
        return format!("As played, you lose: the {stuck} is stuck under the {blocker} for good.");
    }
    let pile = pile_number(lost, blocker);
    let why_it_cannot_move = match cover.target {
        _ if CardSet::KINGS.contains(blocker) => format!("A king can only go home, after the {stuck}"),
        Some(target) if card_on(lost, target) == Some(blocker) => {
            format!("From the {target}, the {blocker} can only go home, after the {stuck}")
        }
        Some(target) if (Block { blocker, stuck: target }).is_in(lost) => {
            format!("The {blocker} needs the {target}, which is under it too")
        }
        Some(target) => format!("The {blocker} needs the {target}, which never comes up"),
        None => format!("The {blocker} has nowhere to go"),
    };
    let why_it_lasts = if lost.redeals_left() == Some(0) {
        "no redeal is left"
    } else if pile == 1 {
        "no redeal can part them"
    } else {
        "no shift of the row can part them"
    };
    format!("The {blocker} covers the {stuck} in pile {pile}. {why_it_cannot_move}, and {why_it_lasts}.")
}

pub fn redeal(lost: &Position, trap: RedealTrap, style: Style) -> String {
    let Block { blocker, stuck } = trap.block;
    let does_harm = if trap.block.is_in(lost) {
        format!("traps the {stuck} under the {blocker}")
    } else {
        format!("drops the {blocker} over the {stuck}")
    };
    match (style, trap.is_certain) {
        (Style::AfterAdvice, true) => format!("As played, you lose: the {stuck} can never go home."),
        (Style::AfterAdvice, false) => {
            format!("As played, you lose: a redeal traps the {stuck}, and all else fails too.")
        }
        (Style::Alone, true) => {
            format!(
                "The next redeal {does_harm} in pile 1, for good. Nothing played first can save the {stuck}."
            )
        }
        (Style::Alone, false) => {
            format!("The next redeal {does_harm} in pile 1, for good. Every other try loses too.")
        }
    }
}

pub fn deadlock(lost: &Position, [one, other]: [Block; 2], style: Style) -> String {
    if style == Style::AfterAdvice {
        return format!("As played, you lose: the {} and the {} can never go home.", one.stuck, other.stuck);
    }
    let first = pile_number(lost, one.blocker);
    let second = pile_number(lost, other.blocker);
    format!(
        "Piles {first} and {second} are locked for good. \
         The {} waits for the {}, under the {}, which waits for the {}, under the {}.",
        one.blocker, other.stuck, other.blocker, one.stuck, one.blocker
    )
}

/// Words a loss by cards that never come to the top, which are the stuck cards of the `blocks`.
pub fn buried(lost: &Position, blocks: &[Block], facts: &LastingFacts, style: Style) -> String {
    let cards: Vec<_> = blocks.iter().map(|block| block.stuck).collect();
    let cards = list_with_or(&cards);
    match style {
        Style::AfterAdvice => format!("As played, you lose: nothing can ever uncover the {cards}."),
        Style::Alone => {
            format!("Nothing can ever uncover the {cards}{}.", scope_clause(lost, facts))
        }
    }
}

/// Words a loss in which lines fail in different ways. One line ends in the position `end`, and is stopped
/// there by the `block`, if one is known.
pub fn various(end: &Position, block: Option<Block>, style: Style) -> String {
    let all_fail = match style {
        Style::AfterAdvice => "As played, you lose: every try fails",
        Style::Alone => "Every line of play fails",
    };
    let Some(block) = block else { return format!("{all_fail}.") };
    let Block { blocker, stuck } = block;
    if block.is_within_suit() {
        let pile = pile_number(end, blocker);
        format!("{all_fail}; one ends with the {blocker} over the {stuck} in pile {pile}.")
    } else {
        format!("{all_fail}; one ends with the {stuck} buried.")
    }
}

/// Makes the end of a sentence about buried cards, which adds what else the proof shows, such as that the
/// later piles cannot help. The clause may be empty.
fn scope_clause(lost: &Position, facts: &LastingFacts) -> String {
    match facts.scope {
        Scope::LastRound => ", with no redeal left".into(),
        Scope::Front { last_card } => {
            format!(", whatever is played beyond pile {}", pile_number(lost, last_card))
        }
        Scope::Whole => match (lost.tableau().cards - facts.never_home).size() {
            0 => ", and no more cards can go home".into(),
            1 => ", and only one more card can go home".into(),
            count @ 2..=FEW_CARDS => format!(", and at most {count} more cards can go home"),
            _ => String::new(),
        },
    }
}

/// Lists cards as "2C", "2C or 5D", or "2C, 5D or 7H".
fn list_with_or(cards: &[Card]) -> String {
    let names: Vec<_> = cards.iter().map(Card::to_string).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}
