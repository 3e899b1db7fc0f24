//! Moves as small numbers. Trained agents depend on them, so they must never change.
//!
//! ```text
//!  0..44   2C 2D 2H 2S 3C … QS goes on its target: with alternate colours, a club or a diamond
//! 44..48   the next club, diamond, heart or spade goes to its foundation
//! 48       the redeal
//! 49..93   only with alternate colours: 2C … QS goes on a heart or a spade
//! ```

use fearless_simd::Simd;

use crate::engine::{Build, Card, CardSet, Engine, Move, MoveBits, Position, Rules, Tableau, Variant};

pub const HOME: u8 = 44;
pub const REDEAL: u8 = 48;
const SECOND: u8 = 49;

const CLUBS: u64 = 0x1_1111_1111_1111;
const CLUBS_AND_DIAMONDS: CardSet = CardSet::from_bits(CLUBS * 0b11);

#[inline(always)]
pub fn count(rules: Rules) -> usize {
    usize::from(if rules.build == Build::Suit { SECOND } else { SECOND + HOME })
}

/// A bit for each of `Position::legal_moves`.
#[inline(always)]
pub fn legal<S: Simd, V: Variant>(engine: Engine<S, V>, position: &Position) -> u128 {
    let (tableau, build) = (position.tableau(), engine.rules().build);
    let loose = engine.liftable(tableau);
    let onto = |targets| (loose & build.fitting(targets)).bits() >> 4;
    let (first, second) = match build {
        Build::Suit => (onto(tableau.tops), 0),
        Build::Alternate => {
            (onto(tableau.tops & CLUBS_AND_DIAMONDS), onto(tableau.tops - CLUBS_AND_DIAMONDS))
        }
    };
    // A suit has one such card at most, so summing the ranks' nibbles carries nothing.
    let suits = tableau.homeward().bits().wrapping_mul(CLUBS) >> 48 & 0xF;
    let redeal = engine.can_redeal(tableau) & (engine.redeal_matters(tableau) | position.has_gap());
    u128::from(first | suits << HOME | u64::from(redeal) << REDEAL) | u128::from(second) << SECOND
}

/// The move that an action stands for, legal or not; `None` if there is no such action or no such card.
#[inline(always)]
pub fn to_move(rules: Rules, tableau: &Tableau, action: u8) -> Option<Move> {
    match action {
        HOME..REDEAL => home(tableau, action).map(Move::Home),
        REDEAL => Some(Move::Redeal),
        _ if usize::from(action) < count(rules) => {
            build(rules, action).map(|(card, to)| Move::Build(card, to))
        }
        _ => None,
    }
}

/// The same for a legal action, with no branch on its kind.
#[inline(always)]
pub fn pick(rules: Rules, tableau: &Tableau, action: u8) -> MoveBits {
    if rules.build != Build::Suit {
        return to_move(rules, tableau, action).map_or(MoveBits::REDEAL, MoveBits::from);
    }
    let builder = CardSet::from_bits(1_u64.wrapping_shl(action.into()) << 4) - CardSet::KINGS;
    let suit = CLUBS << (action % 4) & u64::from((HOME..REDEAL).contains(&action)).wrapping_neg();
    MoveBits { card: builder | (tableau.wanted() & CardSet::from_bits(suit)), target: builder.rank_up() }
}

/// The action that stands for a move in any position where it is legal; `None` if it never is.
#[inline(always)]
pub fn from_move(rules: Rules, made: Move) -> Option<u8> {
    match made {
        Move::Home(card) => (card.rank() > 1).then_some(HOME + card.suit()),
        Move::Redeal => Some(REDEAL),
        Move::Build(card, target) => {
            let is_second = rules.build == Build::Alternate && !CLUBS_AND_DIAMONDS.contains(target);
            let action = (card.index() as u8).checked_sub(4)? + if is_second { SECOND } else { 0 };
            rules.build.targets(card.set()).contains(target).then_some(action)
        }
    }
}

#[inline(always)]
fn home(tableau: &Tableau, action: u8) -> Option<Card> {
    (tableau.cards & CardSet::from_bits(CLUBS << (action % 4))).lowest()
}

#[inline(always)]
fn build(rules: Rules, action: u8) -> Option<(Card, Card)> {
    let is_second = rules.build == Build::Alternate && action >= SECOND;
    let card = Card::from_index(4 + if is_second { action - SECOND } else { action })?;
    let targets = rules.build.targets(card.set());
    Some((card, if is_second { targets.highest() } else { targets.lowest() }?))
}
