//! Checks that piles could occur in a game. Text, bytes and lists all pass through here to become
//! a `Position`.
//!
//! The foundations are not given: any card that is absent from the piles is taken to be on its foundation.

use super::{Card, CardSet, PILES, Rules};
use crate::{Error, Result};

/// Refuses piles that no game under `rules` could have.
pub fn piles(piles: &[impl AsRef<[Card]>], rules: Rules) -> Result<()> {
    if piles.len() > PILES {
        return Err(Error::Layout(format!("there are {} piles, but the game has only {PILES}", piles.len())));
    }
    match flaw(piles, rules) {
        Some((_, message)) => Err(Error::Layout(message)),
        None => Ok(()),
    }
}

/// Finds the first reason why no game could have these piles. Returns the card at fault and a message.
pub fn flaw(piles: &[impl AsRef<[Card]>], rules: Rules) -> Option<(Card, String)> {
    let mut seen = CardSet::EMPTY;
    // This is indexed by `Card::index`, and means something only for the cards in `seen`.
    let mut pile_number_of = [0; 64];
    for (number, pile) in (1..).zip(piles) {
        for &card in pile.as_ref() {
            if CardSet::ACES.contains(card) {
                let message = format!("pile {number} holds the {card}, but aces start on the foundations");
                return Some((card, message));
            }
            if seen.contains(card) {
                return Some((card, duplicate_message(piles, card, pile_number_of[card.index()], number)));
            }
            seen = seen | card.set();
            pile_number_of[card.index()] = number;
        }
    }
    if let Some(missing) = lowest_missing(seen)
        && let Some(lower) = (missing.lower() & seen).highest()
    {
        let number = pile_number_of[lower.index()];
        let message = format!(
            "{missing} is missing: it cannot be on its foundation while the {lower} is in pile {number}"
        );
        return Some((lower, message));
    }
    misfit_above_fourth_card(piles, rules)
}

/// The lowest card that is absent although it cannot be home, because a lower card of its suit is `present`.
fn lowest_missing(present: CardSet) -> Option<Card> {
    (present.rank_up() - present).lowest()
}

/// Says that `card` appears in two piles, given by their numbers, and names the card that was probably meant.
fn duplicate_message(
    piles: &[impl AsRef<[Card]>],
    card: Card,
    first_pile: usize,
    second_pile: usize,
) -> String {
    let mut message = if first_pile == second_pile {
        format!("{card} appears twice in pile {first_pile}")
    } else {
        format!("{card} appears twice, in pile {first_pile} and in pile {second_pile}")
    };
    if let Some(missing) = probably_meant(piles) {
        message += &format!(", and {missing} is missing");
    }
    message
}

/// Guesses which card the user meant when they typed another one twice. The guess is an absent card that
/// cannot be home, or else the only absent card.
fn probably_meant(piles: &[impl AsRef<[Card]>]) -> Option<Card> {
    let present = piles.iter().flat_map(AsRef::as_ref).fold(CardSet::EMPTY, |cards, card| cards | card.set());
    let absent = CardSet::DEALT - present;
    let only_absent = if absent.size() == 1 { absent.lowest() } else { None };
    lowest_missing(present).or(only_absent)
}

/// Finds a card that is too high in its pile to have been dealt there, but does not fit the card beneath it.
fn misfit_above_fourth_card(piles: &[impl AsRef<[Card]>], rules: Rules) -> Option<(Card, String)> {
    for (number, pile) in (1..).zip(piles) {
        let pile = pile.as_ref();
        for height in 4..pile.len() {
            let card = pile[height];
            let beneath = pile[height - 1];
            if !rules.build.targets(card.set()).contains(beneath) {
                let message = format!(
                    "pile {number} has the {card} on the {beneath}, but a card above a pile's fourth \
                     must fit the card beneath it"
                );
                return Some((card, message));
            }
        }
    }
    None
}

/// Checks a given number of redeals left against the rules, and returns the number for the tableau to store.
pub fn redeals_left(given: Option<u8>, rules: Rules) -> Result<u8> {
    match (given, rules.max_redeals) {
        (None, most) => Ok(most.unwrap_or(0)),
        (Some(left), Some(most)) if left <= most => Ok(left),
        (Some(left), Some(most)) => {
            Err(Error::Layout(format!("{left} redeals cannot be left: the rules allow only {most}")))
        }
        (Some(left), None) => {
            Err(Error::Layout(format!("redeals left is {left}, but the rules set no limit (max_redeals)")))
        }
    }
}
