use std::fmt;

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::{
    Card, CardSet, Engine, Move, MoveBits, MoveList, Redeal, Refusal, Rules, Tableau, Variant, validate,
};
use crate::{Error, Result};

pub const PILES: usize = 12;

/// Bottom first. Four dealt cards topped by a king can take a queen down to a two: 15 in all.
pub type Pile = ArrayVec<Card, 15>;

/// A position that some arrangement of the deck really gives, with its rules.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    tableau: Tableau,
    /// Bit `i` is set if pile `i` holds a card.
    occupied: u16,
    rules: Rules,
}

/// Single moves are too short to repay choosing wider instructions.
macro_rules! plainly {
    ($position:expr, $engine:ident => $body:expr) => {
        crate::with_engine!(portable $position.rules(), $engine => $body)
    };
}
pub(super) use plainly;

impl Position {
    /// Checks piles (each bottom first) from any source. `redeals_left` defaults to all that the rules allow.
    pub fn new(piles: &[impl AsRef<[Card]>], rules: Rules, redeals_left: Option<u8>) -> Result<Self> {
        validate::piles(piles, rules)?;
        let mut position = Self::lay_out(piles.iter().map(AsRef::as_ref), rules);
        position.tableau.redeals_left = validate::redeals_left(redeals_left, rules)?.into();
        Ok(position)
    }

    /// Lays out a shuffle of the 48 cards in fours.
    #[inline]
    pub(crate) fn dealt(deck: &[Card; 48], rules: Rules) -> Self {
        let (mut tableau, flip) =
            (Tableau::of(std::iter::empty::<Pile>(), rules), rules.redeal == Redeal::TopDown);
        for (index, card) in (0..).zip(deck) {
            tableau.places[card.index()] = index ^ (3 * i8::from(flip));
        }
        let tops = deck.chunks_exact(4).fold(CardSet::EMPTY, |tops, pile| tops | pile[3].set());
        Self {
            tableau: Tableau { cards: CardSet::DEALT, tops, ..tableau },
            occupied: (1 << PILES) - 1,
            rules,
        }
    }

    #[inline(always)]
    fn lay_out<'a>(piles: impl Iterator<Item = &'a [Card]> + Clone, rules: Rules) -> Self {
        let occupied =
            (0..).zip(piles.clone()).map(|(index, pile)| u16::from(!pile.is_empty()) << index).sum();
        Self { tableau: Tableau::of(piles, rules), occupied, rules }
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
        self.occupied & (self.occupied + 1) != 0
    }

    pub fn redeals_left(&self) -> Option<u8> {
        self.rules.max_redeals.map(|_| self.tableau.redeals_left as u8)
    }

    /// The same cards, with no more than `most` redeals to come.
    pub fn with_redeal_limit(&self, most: u8) -> Self {
        let left = self.redeals_left().map_or(most, |left| left.min(most));
        let rules = Rules { max_redeals: self.rules.max_redeals.or(Some(most)), ..self.rules };
        Self { tableau: Tableau { redeals_left: left.into(), ..self.tableau }, rules, ..*self }
    }

    pub fn is_won(&self) -> bool {
        self.tableau.is_won()
    }

    /// The cards in the order that the row has them: pile by pile, as a redeal picks each up.
    pub fn row(&self) -> ArrayVec<Card, 48> {
        let mut row: ArrayVec<Card, 48> = self.tableau.cards.collect();
        for card in self.tableau.cards {
            row[self.tableau.place(card) as usize] = card;
        }
        row
    }

    pub fn piles(&self) -> [Pile; PILES] {
        let (mut row, top_first) = (self.row(), self.rules.redeal == Redeal::TopDown);
        let mut order: ArrayVec<usize, PILES> =
            (0..PILES).filter(|pile| self.occupied >> pile & 1 == 1).collect();
        if top_first {
            row.reverse();
            order.reverse();
        }
        let mut piles = [const { Pile::new_const() }; PILES];
        let mut filling = 0;
        for card in row {
            piles[order[filling]].push(card);
            filling += usize::from(self.tableau.tops.contains(card));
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
        let (a, b) = (&self.tableau, &other.tableau);
        (a.tops, self.occupied) == (b.tops, other.occupied) && a.places == b.places
    }

    pub fn can_redeal(&self) -> bool {
        !self.is_won() && plainly!(self, engine => engine.can_redeal(&self.tableau))
    }

    /// Every move that `play` accepts, but for a redeal that would change nothing.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = plainly!(self, engine => engine.moves(&self.tableau));
        // The engine sees no empty piles, so it takes a redeal that only closes them up for no change.
        if self.has_gap() && moves.last() != Some(&Move::Redeal) && self.can_redeal() {
            moves.push(Move::Redeal);
        }
        moves
    }

    pub fn is_legal(&self, chosen: Move) -> bool {
        let tableau = &self.tableau;
        match chosen {
            Move::Home(card) => tableau.homeward().contains(card),
            Move::Build(card, target) => plainly!(self, engine => engine.can_build(tableau, card, target)),
            Move::Redeal => self.can_redeal(),
        }
    }

    pub fn play(&self, chosen: Move) -> Result<Self> {
        if !self.is_legal(chosen) {
            return Err(Error::IllegalMove(Refusal::of(self, chosen)));
        }
        Ok(self.play_legal(chosen))
    }

    /// What a redeal would give now, even if it must wait; `None` if there will be no other.
    pub fn preview(&self) -> Option<Self> {
        (!self.is_won() && self.redeals_left() != Some(0)).then(|| self.play_legal(Move::Redeal))
    }

    pub(crate) fn play_legal(&self, chosen: Move) -> Self {
        let mut next = *self;
        plainly!(self, engine => next.advance(engine, engine.play(&self.tableau, chosen), chosen.into()));
        next
    }

    /// Makes a legal move, given the tableau that an `Engine` made of it.
    #[inline(always)]
    pub(crate) fn advance<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        tableau: Tableau,
        pick: MoveBits,
    ) {
        let piles = tableau.tops.size();
        if (piles < self.tableau.tops.size()) & !pick.is_redeal() {
            let earlier = engine.piles_before(&self.tableau, self.tableau.place_of_one(pick.card));
            self.occupied ^= CardSet::from_bits(self.occupied.into()).only_nth(earlier).bits() as u16;
        }
        self.occupied = std::hint::select_unpredictable(pick.is_redeal(), (1 << piles) - 1, self.occupied);
        self.tableau = tableau;
    }
}

/// The layout: the piles joined by ` / `, each from its bottom, `-` if empty.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, pile) in self.piles().iter().enumerate() {
            f.write_str(if index > 0 { " / " } else { "" })?;
            let Some((bottom, rest)) = pile.split_first() else {
                f.write_str("-")?;
                continue;
            };
            write!(f, "{bottom}")?;
            rest.iter().try_for_each(|card| write!(f, " {card}"))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self} ({:?}, {:?} left)", self.rules, self.redeals_left())
    }
}
