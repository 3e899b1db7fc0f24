//! The sentences of an explanation: what the move changed, then why that cannot be mended.

use super::Mistake;
use super::knot::{Cover, Hold};
use super::lasting::{Lasting, Scope};
use crate::coach::glance::{deed, lying_on, lying_over, mover, named_by, next_tops, pile_number};
use crate::engine::{Card, CardSet, Move, Position};

pub const NO_LINE_WINS: &str = "Every line of play comes to a dead end.";

fn is_held(position: &Position, hold: Hold) -> bool {
    lying_over(position, hold.under).any(|card| card == hold.card)
}

/// "The 2C", "the 2C and 5H" or "the 2C, 5H and 9S", without the article.
fn listed(cards: &[Card]) -> String {
    match cards {
        [] => String::new(),
        [card] => card.to_string(),
        [card, last] => format!("{card} and {last}"),
        [card, rest @ ..] => format!("{card}, {}", listed(rest)),
    }
}

fn never_parted(position: &Position) -> &'static str {
    if position.redeals_left() == Some(0) { "no redeal is left" } else { "no redeal can part them" }
}

pub fn covered(lost: &Position, Cover { hold, target }: Cover, mistake: Option<&Mistake>) -> String {
    let (Hold { card, under }, pile) = (hold, pile_number(lost, hold.card));
    let how = match mistake.map(|mistake| (mistake.made, is_held(&mistake.before, hold))) {
        Some((Move::Redeal, false)) => format!("The redeal drops the {card} over the {under} in pile {pile}"),
        Some((Move::Redeal, true)) => format!("The redeal traps the {under} under the {card} in pile {pile}"),
        Some((_, false)) => format!("It puts the {card} over the {under} in pile {pile}"),
        Some((_, true)) => format!("It traps the {under} under the {card} in pile {pile}"),
        None => format!("The {card} covers the {under} in pile {pile}"),
    };
    let why = match target {
        _ if CardSet::KINGS.contains(card) => format!("A king only leaves by going home, after the {under}"),
        Some(target) if lying_on(lost, target) == Some(card) => {
            format!("The {card} can now only leave by going home, after the {under}")
        }
        Some(target) if is_held(lost, Hold { card, under: target }) => {
            format!("The {target}, which the {card} needs, is under it too")
        }
        Some(target) => format!("The {target}, which the {card} needs, never comes up"),
        None => format!("The {card} has nowhere to go"),
    };
    format!("{how}. {why}, and {}.", never_parted(lost))
}

pub fn redeal(lost: &Position, cover: Cover, is_certain: bool, mistake: Option<&Mistake>) -> String {
    let Hold { card, under } = cover.hold;
    let fate = match is_held(lost, cover.hold) {
        true => format!("traps the {under} under the {card}"),
        false => format!("drops the {card} over the {under}"),
    };
    let first = lost.first_pile();
    let is_new = |mistake: &&Mistake| {
        let was_tied = |dealt: Position| is_held(&dealt, cover.hold) && pile_number(&dealt, card) == 1;
        !mistake.before.preview().is_some_and(was_tied)
    };
    let change = mistake.filter(is_new).and_then(|mistake| {
        let from = pile_number(&mistake.before, mover(mistake.made)?) - 1;
        Some(match lost.piles()[from].len() {
            0 if from < first => format!("It empties pile {}", from + 1),
            1..4 if from == first => format!("It leaves pile {} short", from + 1),
            _ => "It shifts the row".into(),
        })
    });
    let how = match change {
        Some(change) if change.contains("pile 1 ") => format!("{change}, so the redeal {fate} there"),
        Some(change) => format!("{change}, so the redeal {fate} in pile 1"),
        None if mistake.is_some() => format!("The next redeal still {fate} in pile 1"),
        None => format!("The next redeal {fate} in pile 1"),
    };
    match is_certain {
        true => format!("{how}, for good. Nothing played first can save the {under}."),
        false => format!("{how}, for good. Every way round that loses too."),
    }
}

pub fn deadlock(lost: &Position, [one, other]: [Hold; 2], mistake: Option<&Mistake>) -> String {
    let (first, second) = (pile_number(lost, one.card), pile_number(lost, other.card));
    let how = match mistake.map(|mistake| mistake.made) {
        Some(Move::Redeal) => format!("The redeal locks piles {first} and {second}"),
        Some(_) => format!("It locks piles {first} and {second}"),
        None => format!("Piles {first} and {second} are locked"),
    };
    format!(
        "{how} for good. The {} waits for the {}, under the {}, which waits for the {}, under the {}.",
        one.card, other.under, other.card, one.under, one.card
    )
}

pub fn stranded(lost: &Position, cards: &[Card], lasting: &Lasting, mistake: Option<&Mistake>) -> String {
    let outlook = outlook(lost, lasting);
    let is_buried = cards.iter().all(|&card| lasting.buried.contains(card));
    let (Some(Mistake { before, made, line }), &[card], true) = (mistake, cards, is_buried) else {
        let fate = if is_buried { "come to the top" } else { "go home" };
        return format!("The {} can never {fate}{outlook}.", listed(cards));
    };
    let missed = line
        .iter()
        .find(|&&made| named_by(made).contains(card))
        .map_or("go home".into(), |&made| deed(made, card));
    if before.tableau().tops.contains(card) {
        let how = if *made == Move::Redeal { "The redeal buries" } else { "It covers" };
        format!("{how} the {card}, which was free to {missed}. It never comes up again{outlook}.")
    } else if *made != Move::Redeal && next_tops(before).contains(card) {
        format!(
            "It shifts the row, so the redeal no longer brings up the {card} to {missed}. Nothing else can{outlook}."
        )
    } else {
        let when = if *made == Move::Redeal { "Before the redeal" } else { "Before it" };
        format!("{when}, the {card} could be dug out to {missed}. Now it never comes up{outlook}.")
    }
}

/// What is left of the game, as the end of a sentence.
fn outlook(lost: &Position, lasting: &Lasting) -> String {
    match (lasting.scope, (lost.tableau().cards - lasting.staying).size()) {
        (Scope::LastRound, _) => ", with no redeal left".into(),
        (Scope::Front(last), _) => format!(", whatever is played beyond pile {}", pile_number(lost, last)),
        (Scope::Whole, 0) => ", and no more cards can go home".into(),
        (Scope::Whole, 1) => ", and only one more card can go home".into(),
        (Scope::Whole, more @ 2..10) => format!(", and only {more} more cards can go home"),
        (Scope::Whole, _) => String::new(),
    }
}

pub fn ends_held(end: &Position, Hold { card, under }: Hold) -> String {
    let pile = pile_number(end, card);
    format!("{NO_LINE_WINS} The natural one fixes the {card} over the {under} in pile {pile}.")
}

pub fn ends_stranded(cards: &[Card]) -> String {
    format!("{NO_LINE_WINS} After the natural one, the {} can never go home.", listed(cards))
}
