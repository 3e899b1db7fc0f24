//! Makes the sentences of an explanation. They say what the mistake changed, if there was one, and then why
//! the loss cannot be avoided. Each public function here words one kind of `Reason`.

use super::blocks::{Block, Cover};
use super::lasting::{LastingFacts, Scope};
use super::mistake::{FirstPileChange, Harm, MissedUse, Mistake, PileRange};
use super::reason::RedealTrap;
use crate::coach::inspect::{card_on, pile_number};
use crate::coach::phrases::use_phrase;
use crate::engine::{Card, CardSet, Move, Position};

/// The number of cards that can still go home is worth telling only if it is at most this.
const FEW_CARDS: u8 = 9;

pub fn covered(lost: &Position, cover: Cover, mistake: Option<&Mistake>) -> String {
    let Block { blocker, stuck } = cover.block;
    let pile = pile_number(lost, blocker);
    let what_happened = match mistake {
        None => format!("The {blocker} covers the {stuck}"),
        Some(mistake) => {
            let was_covered_before = cover.block.is_in(&mistake.before);
            match mistake.made {
                Move::Redeal if was_covered_before => {
                    format!("The redeal traps the {stuck} under the {blocker}")
                }
                Move::Redeal => format!("The redeal drops the {blocker} over the {stuck}"),
                _ if was_covered_before => format!("It traps the {stuck} under the {blocker}"),
                _ => format!("It puts the {blocker} over the {stuck}"),
            }
        }
    };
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
    format!("{what_happened} in pile {pile}. {why_it_cannot_move}, and {why_it_lasts}.")
}

pub fn redeal(lost: &Position, trap: RedealTrap, mistake: Option<&Mistake>) -> String {
    let Block { blocker, stuck } = trap.block;
    let does_harm = if trap.block.is_in(lost) {
        format!("traps the {stuck} under the {blocker}")
    } else {
        format!("drops the {blocker} over the {stuck}")
    };
    let what_happens = match mistake {
        None => format!("The next redeal {does_harm} in pile 1"),
        Some(mistake) => match mistake.first_pile_change(trap.block) {
            None => format!("It leaves the danger: the redeal still {does_harm} in pile 1"),
            Some(change) => {
                // "There" can stand for pile 1 only if the sentence has just named that pile.
                let names_pile_1 =
                    matches!(change, FirstPileChange::Emptied(1) | FirstPileChange::LeftShort(1));
                let place = if names_pile_1 { "there" } else { "in pile 1" };
                format!("{}, so the redeal {does_harm} {place}", first_pile_clause(change))
            }
        },
    };
    if trap.is_certain {
        format!("{what_happens}, for good. Nothing played first can save the {stuck}.")
    } else {
        format!("{what_happens}, for good. Every other try loses too.")
    }
}

pub fn deadlock(lost: &Position, [one, other]: [Block; 2], mistake: Option<&Mistake>) -> String {
    let first = pile_number(lost, one.blocker);
    let second = pile_number(lost, other.blocker);
    let what_happened = match mistake.map(|mistake| mistake.made) {
        Some(Move::Redeal) => format!("The redeal locks piles {first} and {second}"),
        Some(_) => format!("It locks piles {first} and {second}"),
        None => format!("Piles {first} and {second} are locked"),
    };
    format!(
        "{what_happened} for good. The {} waits for the {}, under the {}, which waits for the {}, under the {}.",
        one.blocker, other.stuck, other.blocker, one.stuck, one.blocker
    )
}

/// Words a loss by cards that never come to the top, which are the stuck cards of the `blocks`. There must be
/// at least one block. After a mistake, only the first block's card is named.
pub fn buried(lost: &Position, blocks: &[Block], facts: &LastingFacts, mistake: Option<&Mistake>) -> String {
    let ending = scope_clause(lost, facts);
    let Some(mistake) = mistake else {
        let cards: Vec<_> = blocks.iter().map(|block| block.stuck).collect();
        return format!("Nothing can ever bring the {} to the top{ending}.", list_with_or(&cards));
    };
    let card = blocks[0].stuck;
    let again = if mistake.before.tableau().tops.contains(card) { " again" } else { "" };
    format!("{} Now the {card} never comes up{again}{ending}.", missed_use_sentence(mistake, card))
}

/// Words a loss in which lines fail in different ways. One line ends in the position `end`, and is stopped
/// there by the `block`, if one is known.
pub fn various(end: &Position, block: Option<Block>, mistake: Option<&Mistake>) -> String {
    let all_fail = if let Some(mistake) = mistake
        && let Some(card) = mistake.first_missed(mistake.put_out_of_reach())
    {
        format!("{} Now every line fails", missed_use_sentence(mistake, card))
    } else {
        "Every line of play fails".into()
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

/// Says how a mistake cost a card its chance to be used.
fn missed_use_sentence(mistake: &Mistake, card: Card) -> String {
    let MissedUse { by, harm } = mistake.missed_use(card);
    let be_used = use_phrase(by, card);
    match harm {
        Harm::Covered { was_playable } => {
            let it_covers = if mistake.made == Move::Redeal { "The redeal buries" } else { "It covers" };
            let could = if was_playable { "was free to" } else { "could later" };
            format!("{it_covers} the {card}, which {could} {be_used}.")
        }
        Harm::RedealtTooSoon => {
            format!("The redeal comes too soon: the {card} could still be freed to {be_used}.")
        }
        Harm::Shifted { piles, was_playable } => {
            let aim = if was_playable { format!(" to {be_used}") } else { String::new() };
            format!("{}, so the redeal no longer brings up the {card}{aim}.", shift_clause(piles))
        }
        Harm::MovedTooSoon(moved) => {
            format!("It comes too soon. With the {moved} left alone, the {card} could be freed to {be_used}.")
        }
        Harm::SentHomeTooSoon(moved) => {
            format!(
                "The {moved} goes home too soon. With it in play, the {card} could be freed to {be_used}."
            )
        }
        Harm::WrongOrder => {
            format!("It comes too soon. Other moves first could free the {card} to {be_used}.")
        }
    }
}

fn first_pile_clause(change: FirstPileChange) -> String {
    match change {
        FirstPileChange::Emptied(pile) => format!("It empties pile {pile}"),
        FirstPileChange::LeftShort(pile) => format!("It leaves pile {pile} short"),
        FirstPileChange::Shifted(piles) => shift_clause(piles),
    }
}

fn shift_clause(piles: Option<PileRange>) -> String {
    match piles {
        None => "It shifts the row".into(),
        Some(PileRange { first, last }) if last == first + 1 => format!("It shifts piles {first} and {last}"),
        Some(PileRange { first, last }) => format!("It shifts piles {first} to {last}"),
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
