//! The foundations, where a text gives them. They follow from the piles, so they serve only as a check.

use super::{Facts, Stated, state};
use crate::engine::{Card, CardSet};
use crate::notation::cards::{rank_named, suit_named};
use crate::notation::layout::messages::Fault;
use crate::notation::text::{Pattern, pattern};
use crate::notation::tokens::{Kind, Token, cards_among};
use crate::notation::words::is_prose;
use crate::{Place, Result};

/// Matches "Foundations", "foundation" and "Founds", and slips such as "fundations".
static NAME: Pattern = pattern!("^(f[ou]+n?d[a-z]*ns?|founds)$");

impl Facts {
    /// Keeps the foundations if this line gives them, and tells whether it does. These lines all do:
    ///
    /// ```text
    /// Foundations: 5C 2D AH AS
    /// Home: 5C 2D
    /// Founds: C-5 D-2 H-A S-A
    /// 5C 2D AH AS
    /// ```
    ///
    /// The last needs no name because it has an ace, which cannot be in a pile.
    pub fn read_foundations(&mut self, tokens: &[Token]) -> Result<bool> {
        let Some(first) = tokens.first() else { return Ok(false) };
        let cards = cards_among(tokens);
        let words: Vec<&Token> =
            tokens.iter().filter(|token| token.kind == Kind::Word || token.number().is_some()).collect();
        let begins_with_name = words.first().is_some_and(|word| {
            NAME.is_match(word.text) || (word.is_one_of(&["home", "aces"]) && cards.size() > 1)
        });
        // "Foundations are all up to 5" is only a title. It does no harm, because the piles show the same.
        let is_sentence = cards.is_empty() && words.iter().skip(1).any(|word| is_prose(word));
        let has_name = begins_with_name && !is_sentence;
        let has_every_suit = cards.suits().count_ones() == 4;
        let has_ace = !(cards & CardSet::ACES).is_empty();
        let is_bare_row = tokens.len() == 4 && has_every_suit && has_ace;
        if !(has_name || is_bare_row || self.expects_foundations) {
            return Ok(false);
        }

        // If the name stands alone, the cards are in the next line.
        self.expects_foundations = has_name && tokens.len() == 1;
        if !self.expects_foundations {
            let other_words = if has_name { &words[1..] } else { &words[..] };
            // In "clubs: 5C, hearts: 2H" the names of the suits add nothing to the cards.
            let only_name_suits =
                !cards.is_empty() && other_words.iter().all(|word| suit_named(word.text).is_some());
            let in_words = if only_name_suits { CardSet::EMPTY } else { suits_with_ranks(other_words)? };
            self.state_foundations(cards | in_words, first.place)?;
        }
        Ok(true)
    }

    /// Records the top card of each foundation. A suit that has none is at its ace.
    pub fn state_foundations(&mut self, tops: CardSet, place: Place) -> Result<()> {
        let home = tops.fold(CardSet::ACES, |home, top| home | top.set() | top.lower());
        state(&mut self.foundations, home, place)
    }

    /// Returns the cards that are known to be on the foundations.
    pub fn cards_home(&self) -> CardSet {
        self.foundations.map_or(CardSet::ACES, |stated| stated.value)
    }

    /// Checks that the stated foundations hold exactly the cards that are not `in_piles`.
    pub fn check_foundations(&self, in_piles: CardSet) -> Result<()> {
        let Some(Stated { value: home, place }) = self.foundations else { return Ok(()) };
        if let Some(card) = (home & in_piles).highest() {
            return Err(Fault::OnFoundationAndInPile(card).at(place));
        }
        if let Some(card) = (CardSet::DECK - home - in_piles).lowest() {
            return Err(Fault::MissingCard(card).at(place));
        }
        Ok(())
    }
}

/// Reads pairs of a suit and a rank, such as `C 5 D 2`. A rank of 0 is taken as the ace.
fn suits_with_ranks(words: &[&Token]) -> Result<CardSet> {
    let card_named = |pair: &[&Token]| {
        let [suit, rank] = pair else { return None };
        let rank = if rank.text == "0" { 1 } else { rank_named(rank.text)? };
        Card::new(rank, suit_named(suit.text)?)
    };
    let mut cards = CardSet::EMPTY;
    for pair in words.chunks(2) {
        let card = card_named(pair).ok_or_else(|| Fault::NotAFoundation(pair[0].text).at(pair[0].place))?;
        cards = cards | card.set();
    }
    Ok(cards)
}
