//! Numbers the moves. Such a number is an *action*. Trained agents depend on the numbers, so they
//! must never change.
//!
//! ```text
//!  0..44   the card 2C 2D 2H 2S 3C … QS goes on its first target
//! 44..48   the next club, diamond, heart or spade goes to its foundation
//! 48       the redeal
//! 49..93   the card 2C 2D 2H 2S 3C … QS goes on its second target
//! ```
//!
//! When piles build in suit, a card has one target, so the actions from 49 on do not exist. With alternating
//! colours the *first target* is the club or diamond that the card fits on, and the *second target* is the
//! heart or spade.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use crate::engine::{
    Build, Card, CardSet, Engine, Move, MoveBits, Position, Redeal, RedealWhen, Rules, Tableau, Variant,
};

/// The action that sends a club home. Those of the other suits follow it.
const HOME: u8 = 44;
pub const REDEAL: u8 = 48;
/// The action that puts the 2C on its second target.
const SECOND_TARGET: u8 = 49;

/// How many cards can ever build. They are the twos up to the queens.
const BUILDING_CARDS: u8 = 44;
/// The builds are numbered from the 2C, whose `Card::index` is this.
const FIRST_BUILDING_CARD: u8 = 4;

/// How many actions there are when piles build in suit.
pub const COUNT_IN_SUIT: usize = SECOND_TARGET as usize;
/// How many actions there are when piles build in alternating colours.
pub const COUNT_IN_ALTERNATE: usize = (SECOND_TARGET + BUILDING_CARDS) as usize;

/// The clubs and the diamonds.
const FIRST_TARGETS: CardSet = CardSet::from_bits(CardSet::of_suit(0).bits() | CardSet::of_suit(1).bits());

/// How many actions there are under `rules`.
#[inline(always)]
pub fn count(rules: Rules) -> usize {
    match rules.build {
        Build::Suit => COUNT_IN_SUIT,
        Build::Alternate => COUNT_IN_ALTERNATE,
    }
}

/// The actions of `Position::legal_moves`. Bit `i` is set if action `i` is legal.
#[inline(always)]
pub fn legal<S: Simd, V: Variant>(engine: Engine<S, V>, position: &Position) -> u128 {
    // This restates which moves are legal under each of these rules.
    // Every field is named, so that a new rule fails to compile until it has been checked here.
    let Rules {
        redeal: Redeal::BottomUp | Redeal::TopDown | Redeal::Reverse,
        redeal_when: RedealWhen::Anytime | RedealWhen::Stuck,
        max_redeals: _,
        build,
        runs: _,
    } = engine.rules();
    let tableau = position.tableau();
    let liftable = engine.liftable(tableau);
    let builds_onto = |targets| (liftable & build.fitting(targets)).bits() >> FIRST_BUILDING_CARD;
    let (onto_first, onto_second) = match build {
        Build::Suit => (builds_onto(tableau.tops), 0),
        Build::Alternate => {
            (builds_onto(tableau.tops & FIRST_TARGETS), builds_onto(tableau.tops - FIRST_TARGETS))
        }
    };
    let home_suits = suits_of_distinct(tableau.homeward());
    let redeal = engine.can_redeal(tableau) & (engine.redeal_matters(tableau) | position.has_gap());
    let up_to_redeal = onto_first | (home_suits << HOME) | (u64::from(redeal) << REDEAL);
    u128::from(up_to_redeal) | (u128::from(onto_second) << SECOND_TARGET)
}

/// A quicker `CardSet::suits`, for a set that has at most one card of each suit.
#[inline(always)]
fn suits_of_distinct(cards: CardSet) -> u64 {
    // Each rank is a group of four bits. The multiplication adds up all thirteen groups in bits 48 to 51,
    // where the kings are. No suit occurs twice, so nothing carries.
    (cards.bits().wrapping_mul(CardSet::CLUBS.bits()) >> 48) & 0xF
}

/// The move that an action stands for, whether or not it is legal.
/// It is `None` if there is no such action, or if the action's foundation is full.
#[inline(always)]
pub fn to_move(rules: Rules, tableau: &Tableau, action: u8) -> Option<Move> {
    match action {
        HOME..REDEAL => (tableau.cards & suit_of_home_action(action)).lowest().map(Move::Home),
        REDEAL => Some(Move::Redeal),
        _ if usize::from(action) < count(rules) => to_build(rules, action),
        _ => None,
    }
}

/// The move that a legal action stands for. When piles build in suit, this does not branch on the kind of
/// move.
#[inline(always)]
pub fn to_move_bits(rules: Rules, tableau: &Tableau, action: u8) -> MoveBits {
    if rules.build != Build::Suit {
        return to_move(rules, tableau, action).map_or(MoveBits::REDEAL, MoveBits::from);
    }
    // Read as a build, a foundation action would name a king, and the redeal would name a card beyond the
    // deck. Both leave `builder` empty.
    let builder =
        CardSet::from_bits(1_u64.wrapping_shl(action.into()) << FIRST_BUILDING_CARD) - CardSet::KINGS;
    let is_home = (HOME..REDEAL).contains(&action);
    let wanted_in_suit = tableau.wanted() & suit_of_home_action(action);
    let home_card = select_unpredictable(is_home, wanted_in_suit, CardSet::EMPTY);
    MoveBits { card: builder | home_card, target: builder.rank_up() }
}

/// The action that stands for a move, in any position where that move is legal. It is `None` for a move that
/// is legal in no position.
#[inline(always)]
pub fn from_move(rules: Rules, made: Move) -> Option<u8> {
    match made {
        Move::Home(card) => (card.rank() > 1).then_some(HOME + card.suit()),
        Move::Redeal => Some(REDEAL),
        Move::Build(card, target) => {
            let mut action = (card.index() as u8).checked_sub(FIRST_BUILDING_CARD)?;
            if rules.build == Build::Alternate && !FIRST_TARGETS.contains(target) {
                action += SECOND_TARGET;
            }
            rules.build.targets(card.set()).contains(target).then_some(action)
        }
    }
}

/// All the cards of the suit that a foundation action sends home.
#[inline(always)]
fn suit_of_home_action(action: u8) -> CardSet {
    // `HOME` is a multiple of four, so the remainder is the suit.
    CardSet::of_suit(action % 4)
}

/// The move of an action that is a build.
#[inline(always)]
fn to_build(rules: Rules, action: u8) -> Option<Move> {
    let is_second_target = rules.build == Build::Alternate && action >= SECOND_TARGET;
    let card_number = if is_second_target { action - SECOND_TARGET } else { action };
    let card = Card::from_index(FIRST_BUILDING_CARD + card_number)?;
    let targets = rules.build.targets(card.set());
    let target = if is_second_target { targets.highest()? } else { targets.lowest()? };
    Some(Move::Build(card, target))
}
