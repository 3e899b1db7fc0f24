//! The one check that text, bytes and lists all pass before they become a `Position`.

use super::{Card, CardSet, PILES, Rules};
use crate::{Error, Result};

pub fn piles(piles: &[impl AsRef<[Card]>], rules: Rules) -> Result<()> {
    let refuse = |cause| Err(Error::Layout(cause));
    if piles.len() > PILES {
        return refuse(format!("there are {} piles, but the game has only {PILES}", piles.len()));
    }
    let numbered = || (1..).zip(piles.iter().map(AsRef::as_ref));
    let mut seen = CardSet::EMPTY;
    let mut pile_of = [0; 64];
    for (number, pile) in numbered() {
        for &card in pile {
            if CardSet::ACES.contains(card) {
                return refuse(format!("pile {number} holds the {card}, but aces start on the foundations"));
            }
            match std::mem::replace(&mut pile_of[card.index()], number) {
                0 => seen = seen | card.set(),
                first if first == number => return refuse(format!("{card} appears twice in pile {number}")),
                first => {
                    return refuse(format!("{card} appears twice, in pile {first} and in pile {number}"));
                }
            }
        }
    }
    if let Some(missing) = (seen.rank_up() - seen).lowest()
        && let Some(lower) = (missing.lower() & seen).highest()
    {
        let number = pile_of[lower.index()];
        return refuse(format!(
            "{missing} is missing: it cannot be on its foundation while the {lower} is in pile {number}"
        ));
    }
    for (number, pile) in numbered() {
        for pair in pile.windows(2).skip(3) {
            let (beneath, card) = (pair[0], pair[1]);
            if !rules.build.targets(card.set()).contains(beneath) {
                return refuse(format!(
                    "pile {number} has the {card} on the {beneath}, but a card above a pile's fourth \
                     must fit the card beneath it"
                ));
            }
        }
    }
    Ok(())
}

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
