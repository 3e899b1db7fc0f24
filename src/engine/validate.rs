//! The one check that text, bytes and lists all pass before they become a `Position`.

use super::{Card, CardSet, PILES, Rules};
use crate::{Error, Result};

pub fn piles(piles: &[impl AsRef<[Card]>], rules: Rules) -> Result<()> {
    if piles.len() > PILES {
        return Err(Error::Layout(format!("there are {} piles, but the game has only {PILES}", piles.len())));
    }
    flaw(piles, rules).map_or(Ok(()), |(_, cause)| Err(Error::Layout(cause)))
}

/// Why no game could arrange these piles, with the card to point at.
pub fn flaw(piles: &[impl AsRef<[Card]>], rules: Rules) -> Option<(Card, String)> {
    let numbered = || (1..).zip(piles.iter().map(AsRef::as_ref));
    let mut seen = CardSet::EMPTY;
    let mut pile_of = [0; 64];
    for (number, pile) in numbered() {
        for &card in pile {
            if CardSet::ACES.contains(card) {
                return Some((
                    card,
                    format!("pile {number} holds the {card}, but aces start on the foundations"),
                ));
            }
            match std::mem::replace(&mut pile_of[card.index()], number) {
                0 => seen = seen | card.set(),
                first => {
                    let places = match first == number {
                        true => format!(" in pile {number}"),
                        false => format!(", in pile {first} and in pile {number}"),
                    };
                    return Some((card, format!("{card} appears twice{places}{}", lacking(piles))));
                }
            }
        }
    }
    if let Some(missing) = (seen.rank_up() - seen).lowest()
        && let Some(lower) = (missing.lower() & seen).highest()
    {
        let number = pile_of[lower.index()];
        return Some((
            lower,
            format!(
                "{missing} is missing: it cannot be on its foundation while the {lower} is in pile {number}"
            ),
        ));
    }
    for (number, pile) in numbered() {
        for pair in pile.windows(2).skip(3) {
            let (beneath, card) = (pair[0], pair[1]);
            if !rules.build.targets(card.set()).contains(beneath) {
                return Some((
                    card,
                    format!(
                        "pile {number} has the {card} on the {beneath}, but a card above a pile's fourth \
                     must fit the card beneath it"
                    ),
                ));
            }
        }
    }
    None
}

/// Names the card for which a doubled one was probably written: one that cannot be home, or the deal's last.
fn lacking(piles: &[impl AsRef<[Card]>]) -> String {
    let seen = piles.iter().flat_map(AsRef::as_ref).fold(CardSet::EMPTY, |seen, card| seen | card.set());
    let absent = CardSet::DEALT - seen;
    let missing = (seen.rank_up() - seen).lowest().or(absent.lowest().filter(|_| absent.size() == 1));
    missing.map_or(String::new(), |missing| format!(", and {missing} is missing"))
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
