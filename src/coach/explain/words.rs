//! The sentences of an explanation: what the move changed, then why that cannot be mended.

use super::knot::{Cover, Hold};
use super::lasting::{Lasting, Scope};
use super::mistake::Mistake;
use crate::coach::glance::{lying_on, pile_number};
use crate::engine::{CardSet, Move, Position};

pub fn covered(lost: &Position, Cover { hold, target }: Cover, mistake: Option<&Mistake>) -> String {
    let (Hold { card, under }, pile) = (hold, pile_number(lost, hold.card));
    let how = match mistake.map(|mistake| (mistake.made, hold.is_in(&mistake.before))) {
        Some((Move::Redeal, false)) => format!("The redeal drops the {card} over the {under}"),
        Some((Move::Redeal, true)) => format!("The redeal traps the {under} under the {card}"),
        Some((_, false)) => format!("It puts the {card} over the {under}"),
        Some((_, true)) => format!("It traps the {under} under the {card}"),
        None => format!("The {card} covers the {under}"),
    };
    let why = match target {
        _ if CardSet::KINGS.contains(card) => format!("A king can only go home, after the {under}"),
        Some(target) if lying_on(lost, target) == Some(card) => {
            format!("From the {target}, the {card} can only go home, after the {under}")
        }
        Some(target) if (Hold { card, under: target }).is_in(lost) => {
            format!("The {card} needs the {target}, which is under it too")
        }
        Some(target) => format!("The {card} needs the {target}, which never comes up"),
        None => format!("The {card} has nowhere to go"),
    };
    let lasts = match pile {
        _ if lost.redeals_left() == Some(0) => "no redeal is left",
        1 => "no redeal can part them",
        _ => "no shift of the row can part them",
    };
    format!("{how} in pile {pile}. {why}, and {lasts}.")
}

pub fn redeal(lost: &Position, hold: Hold, is_certain: bool, mistake: Option<&Mistake>) -> String {
    let Hold { card, under } = hold;
    let fate = match hold.is_in(lost) {
        true => format!("traps the {under} under the {card}"),
        false => format!("drops the {card} over the {under}"),
    };
    let how = match mistake.map(|mistake| mistake.setting_up(hold)) {
        Some(Some((change, place))) => format!("{change}, so the redeal {fate} {place}"),
        Some(None) => format!("It leaves the danger: the redeal still {fate} in pile 1"),
        None => format!("The next redeal {fate} in pile 1"),
    };
    match is_certain {
        true => format!("{how}, for good. Nothing played first can save the {under}."),
        false => format!("{how}, for good. Every other try loses too."),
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

pub fn buried(lost: &Position, holds: &[Hold], lasting: &Lasting, mistake: Option<&Mistake>) -> String {
    let outlook = match (lasting.scope, (lost.tableau().cards - lasting.staying).size()) {
        (Scope::LastRound, _) => ", with no redeal left".into(),
        (Scope::Front(last), _) => format!(", whatever is played beyond pile {}", pile_number(lost, last)),
        (Scope::Whole, 0) => ", and no more cards can go home".into(),
        (Scope::Whole, 1) => ", and only one more card can go home".into(),
        (Scope::Whole, more @ 2..10) => format!(", and at most {more} more cards can go home"),
        (Scope::Whole, _) => String::new(),
    };
    let (cards, card) = (Vec::from_iter(holds.iter().map(|hold| hold.under.to_string())), holds[0].under);
    if let Some(mistake) = mistake {
        let again = if mistake.before.tableau().tops.contains(card) { " again" } else { "" };
        return format!("{} Now the {card} never comes up{again}{outlook}.", mistake.cost(card));
    }
    let named = match &cards[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => card.to_string(),
    };
    format!("Nothing can ever bring the {named} to the top{outlook}.")
}

/// Lines fail in different ways. One of them comes to this `end`.
pub fn various(end: &Position, hold: Option<Hold>, mistake: Option<&Mistake>) -> String {
    let cost =
        mistake.and_then(|mistake| Some(mistake.cost(mistake.first_missed(mistake.put_out_of_reach())?)));
    let all = cost.map_or("Every line of play fails".into(), |cost| format!("{cost} Now every line fails"));
    match hold {
        Some(Hold { card, under }) if card.lower().contains(under) => {
            format!("{all}; one ends with the {card} over the {under} in pile {}.", pile_number(end, card))
        }
        Some(Hold { under, .. }) => format!("{all}; one ends with the {under} buried."),
        None => format!("{all}."),
    }
}
