//! A game as a user sees it: twelve piles, the rules and the redeals left.
//!
//! The methods here use the portable engine, which needs only the vector instructions that every machine has.
//! One move is too little work to repay choosing a faster engine.

use std::fmt;
use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::card::nth_set_bit;
use super::{
    Card, CardSet, Engine, Move, MoveBits, MoveList, Redeal, Refusal, Rules, Tableau, Variant, validate,
};
use crate::{Error, Result, with_engine};

pub const PILES: usize = 12;

/// The cards of a pile, from its bottom to its top.
///
/// The tallest pile has 15 cards: four dealt cards that end in a king, and then a queen down to a two.
pub type Pile = ArrayVec<Card, 15>;

/// A valid arrangement of the cards, with its rules. Its public methods refuse any illegal move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    tableau: Tableau,
    /// Bit `i` is set if pile `i` holds a card. The tableau alone does not know where the empty piles are.
    occupied: u16,
    rules: Rules,
}

impl Position {
    /// Makes a position from piles, each given from its bottom, or says why no game could have them.
    /// `redeals_left` defaults to all that the rules allow.
    pub fn new(piles: &[impl AsRef<[Card]>], rules: Rules, redeals_left: Option<u8>) -> Result<Self> {
        validate::piles(piles, rules)?;
        let mut tableau = Tableau::of(piles.iter(), rules);
        tableau.redeals_left = validate::redeals_left(redeals_left, rules)?.into();
        let mut occupied = 0;
        for (index, pile) in piles.iter().enumerate() {
            if !pile.as_ref().is_empty() {
                occupied |= 1 << index;
            }
        }
        Ok(Self { tableau, occupied, rules })
    }

    /// Lays out the 48 shuffled cards in piles of four, each from its bottom.
    #[inline]
    pub(crate) fn dealt(deck: &[Card; 48], rules: Rules) -> Self {
        // Under `top_down` each pile enters the row backwards. An exclusive or with 3 reverses each group of
        // four places: `0 1 2 3` becomes `3 2 1 0`.
        let flip = match rules.redeal {
            Redeal::TopDown => 3,
            Redeal::BottomUp | Redeal::Reverse => 0,
        };
        let mut tableau = Tableau::empty(rules);
        for (index, card) in (0..).zip(deck) {
            tableau.places[card.index()] = index ^ flip;
        }
        tableau.cards = CardSet::DEALT;
        tableau.tops = deck.chunks_exact(4).fold(CardSet::EMPTY, |tops, pile| tops | pile[3].set());
        Self { tableau, occupied: (1 << PILES) - 1, rules }
    }

    #[inline(always)]
    pub fn tableau(&self) -> &Tableau {
        &self.tableau
    }

    #[inline(always)]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Bit `i` is set if pile `i` holds a card.
    #[inline(always)]
    pub fn occupied(&self) -> u16 {
        self.occupied
    }

    /// Whether an empty pile comes before one that holds a card.
    #[inline(always)]
    pub fn has_gap(&self) -> bool {
        // Without a gap the bits have the form 0b00111, and adding one clears them all.
        self.occupied & (self.occupied + 1) != 0
    }

    /// How many redeals the game may still use, or `None` if there is no limit.
    pub fn redeals_left(&self) -> Option<u8> {
        self.rules.max_redeals.map(|_| self.tableau.redeals_left as u8)
    }

    /// A copy of this position that has at most `most` redeals left. If its rules set no limit, the copy's
    /// rules get `most` as their `max_redeals`.
    pub fn with_redeal_limit(&self, most: u8) -> Self {
        let left = self.redeals_left().map_or(most, |left| left.min(most));
        let rules = Rules { max_redeals: self.rules.max_redeals.or(Some(most)), ..self.rules };
        Self { tableau: Tableau { redeals_left: left.into(), ..self.tableau }, rules, ..*self }
    }

    pub fn is_won(&self) -> bool {
        self.tableau.is_won()
    }

    /// The cards in the order of the row. `Tableau` says what that order is.
    pub fn row(&self) -> ArrayVec<Card, 48> {
        // Collecting gives the list its length, and the loop then puts each card in its place.
        let mut row: ArrayVec<Card, 48> = self.tableau.cards.collect();
        for card in self.tableau.cards {
            row[self.tableau.place(card) as usize] = card;
        }
        row
    }

    /// All twelve piles, the empty ones included.
    pub fn piles(&self) -> [Pile; PILES] {
        let mut row = self.row();
        let mut occupied_piles: ArrayVec<usize, PILES> =
            (0..PILES).filter(|pile| self.occupied & (1 << pile) != 0).collect();
        // Under `top_down` the row is read backwards, so that each pile is still filled from its bottom.
        if self.rules.redeal == Redeal::TopDown {
            row.reverse();
            occupied_piles.reverse();
        }
        let mut piles = [const { Pile::new_const() }; PILES];
        let mut piles_filled = 0;
        for card in row {
            piles[occupied_piles[piles_filled]].push(card);
            piles_filled += usize::from(self.tableau.tops.contains(card));
        }
        piles
    }

    /// The index of the first pile that holds a card.
    pub fn first_pile(&self) -> usize {
        self.occupied.trailing_zeros() as usize
    }

    /// The top card of each foundation, in the order of `Card::SUITS`.
    pub fn foundations(&self) -> ArrayVec<Card, 4> {
        let home = CardSet::DECK - self.tableau.cards;
        let mut tops: ArrayVec<Card, 4> = (home - home.rank_down()).collect();
        tops.sort_unstable_by_key(|card| card.suit());
        tops
    }

    /// Whether the same cards lie in the same piles, whatever the redeals left.
    pub fn same_layout(&self, other: &Self) -> bool {
        self.tableau.tops == other.tableau.tops
            && self.occupied == other.occupied
            && self.tableau.places == other.tableau.places
    }

    pub fn can_redeal(&self) -> bool {
        !self.is_won() && with_engine!(portable self.rules, engine => engine.can_redeal(&self.tableau))
    }

    /// Lists every move that `play` accepts, except a redeal that would change nothing.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = with_engine!(portable self.rules, engine => engine.moves(&self.tableau));
        // The engine does not know about empty piles, so it leaves out a redeal that only closes them up.
        if self.has_gap() && moves.last() != Some(&Move::Redeal) && self.can_redeal() {
            moves.push(Move::Redeal);
        }
        moves
    }

    pub fn is_legal(&self, chosen: Move) -> bool {
        let tableau = &self.tableau;
        match chosen {
            Move::Home(card) => tableau.homeward().contains(card),
            Move::Build(card, target) => {
                with_engine!(portable self.rules, engine => engine.can_build(tableau, card, target))
            }
            Move::Redeal => self.can_redeal(),
        }
    }

    /// Returns the position after a move, or an error that says why the move is illegal.
    pub fn play(&self, chosen: Move) -> Result<Self> {
        if !self.is_legal(chosen) {
            return Err(Error::IllegalMove(Refusal::of(self, chosen)));
        }
        Ok(self.play_legal(chosen))
    }

    /// The position that a redeal would give now, even if the rules make it wait until no card can move.
    /// It is `None` if the game is won or has no redeals left.
    pub fn preview(&self) -> Option<Self> {
        (!self.is_won() && self.redeals_left() != Some(0)).then(|| self.play_legal(Move::Redeal))
    }

    /// Returns the position after a move that the caller knows to be legal.
    pub(crate) fn play_legal(&self, chosen: Move) -> Self {
        let mut next = *self;
        with_engine!(portable self.rules, engine => {
            next.advance(engine, engine.play(&self.tableau, chosen), chosen.into());
        });
        next
    }

    /// Replaces the tableau with `after`, which the move `made` gave, and updates which piles are empty.
    #[inline(always)]
    pub(crate) fn advance<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        after: Tableau,
        made: MoveBits,
    ) {
        let pile_count = after.tops.size();
        let emptied_a_pile = (pile_count < self.tableau.tops.size()) & !made.is_redeal();
        if emptied_a_pile {
            let piles_before = engine.piles_before(&self.tableau, self.tableau.place_of_one(made.card));
            self.occupied ^= nth_set_bit(self.occupied.into(), piles_before) as u16;
        }
        // A redeal fills the piles from the first, and leaves no gap.
        self.occupied = select_unpredictable(made.is_redeal(), (1 << pile_count) - 1, self.occupied);
        self.tableau = after;
    }
}

/// Writes the layout: the piles joined by ` / `, each from its bottom, with `-` for an empty one.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, pile) in self.piles().iter().enumerate() {
            if index > 0 {
                f.write_str(" / ")?;
            }
            let Some((bottom, rest)) = pile.split_first() else {
                f.write_str("-")?;
                continue;
            };
            write!(f, "{bottom}")?;
            for card in rest {
                write!(f, " {card}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self} ({:?}, {:?} left)", self.rules, self.redeals_left())
    }
}
