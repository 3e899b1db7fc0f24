//! Writes the games of a batch into the arrays that a learning agent reads.
//!
//! An *observation* is one position as 109 bytes. Trained agents depend on the meaning of each byte, which
//! must therefore never change:
//!
//! ```text
//!   0..48   for each of 2C 2D 2H 2S 3C … KS, its place in the row counted from 1, or 0 if it is home
//!  48..96   for the same cards, 1 if it is the top of a pile
//!  96..108  for each pile, 1 if it holds a card
//! 108       the redeals left, or 0 if there is no limit
//! ```

use fearless_simd::{Level, Simd, i8x64, mask8x32, prelude::*};

use super::{Batch, Status, action};
use crate::engine::{Build, Card, CardSet, Engine, PILES, Position, Redeal, Rules, Variant};
use crate::{Error, Result};

pub const OBSERVATION_SIZE: usize = 109;

// These say where each part of an observation begins.
const PLACES: usize = 0;
const TOPS: usize = 48;
const OCCUPIED: usize = 96;
const REDEALS_LEFT: usize = 108;

/// An observation leaves out the aces, which are the cards with the four lowest indices.
const ACES: usize = 4;

/// The arrays that describe a batch. Each has a row for each game.
pub struct Snapshot<'a> {
    pub observations: &'a mut [u8],
    /// A row has a byte for each action, which is 1 if that action is legal.
    pub masks: &'a mut [u8],
    pub cards_home: &'a mut [u8],
    pub stuck: &'a mut [bool],
}

impl Snapshot<'_> {
    /// Writes the given games into consecutive rows, beginning with `first_row`.
    #[inline(always)]
    pub(super) fn write<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        first_row: usize,
        positions: &[Position],
        statuses: &[Status],
    ) {
        let (observations, _) =
            self.observations[first_row * OBSERVATION_SIZE..].as_chunks_mut::<OBSERVATION_SIZE>();
        let cards_home = &mut self.cards_home[first_row..];
        for ((observation, cards_home), position) in observations.iter_mut().zip(cards_home).zip(positions) {
            write_observation(engine.simd, position, observation);
            *cards_home = position.tableau().cards_home();
        }

        let action_count = action::count(engine.rules());
        let masks = self.masks[first_row * action_count..].chunks_exact_mut(action_count);
        for ((mask, stuck), status) in masks.zip(&mut self.stuck[first_row..]).zip(statuses) {
            let legal = status.legal_actions();
            match engine.rules().build {
                Build::Suit => write_bits::<S, { action::COUNT_IN_SUIT }>(engine.simd, legal, mask),
                Build::Alternate => write_bits::<S, { action::COUNT_IN_ALTERNATE }>(engine.simd, legal, mask),
            }
            *stuck = status.is_stuck;
        }
    }
}

#[inline(always)]
fn write_observation<S: Simd>(simd: S, position: &Position, observation: &mut [u8; OBSERVATION_SIZE]) {
    let tableau = position.tableau();
    let places = i8x64::from_slice(simd, &tableau.places).shift_elements_left::<ACES>(0);
    // The place of a card that is home is negative, so it becomes 0.
    let places_from_one = (places + 1).max(0).cast_unsigned();
    // It is quickest to store all 64 lanes. Only 48 are places, and the tops are written over the other 16
    // below.
    observation[PLACES..PLACES + 64].copy_from_slice(&places_from_one.to_array());

    // In an observation the occupied piles directly follow the tops, so they are written as one string of
    // bits.
    let flags = (tableau.tops.bits() >> ACES) | (u64::from(position.occupied()) << (OCCUPIED - TOPS));
    write_bits::<S, { REDEALS_LEFT - TOPS }>(simd, flags.into(), &mut observation[TOPS..]);
    observation[REDEALS_LEFT] = tableau.redeals_left as u8;
}

/// Writes each of the lowest `COUNT` bits as a byte that is 0 or 1. `COUNT` must be at least 32.
///
/// It stores whole vectors of 32 bytes, and the last overlaps the one before it. For example, 49 bits are
/// written as the bytes `0..32` and `17..49`.
#[inline(always)]
fn write_bits<S: Simd, const COUNT: usize>(simd: S, bits: u128, bytes: &mut [u8]) {
    for vector in 0..COUNT.div_ceil(32) {
        let start = (32 * vector).min(COUNT - 32);
        let is_set = mask8x32::from_bitmask(simd, (bits >> start) as u64);
        bytes[start..start + 32].copy_from_slice(&(is_set.to_vector().cast_unsigned() & 1).to_array());
    }
}

/// Rebuilds the position that an observation shows, or refuses bytes that are not the observation
/// of any position.
pub fn position_from_observation(observation: &[u8; OBSERVATION_SIZE], rules: Rules) -> Result<Position> {
    let piles = read_piles(observation, rules);
    let redeals_left = rules.max_redeals.map(|_| observation[REDEALS_LEFT]);
    // `read_piles` refuses no bytes, however wrong. So the position is accepted only if its own observation
    // equals the given one.
    match Position::new(&piles, rules, redeals_left) {
        Ok(position) if observation_of(position) == *observation => Ok(position),
        _ => Err(Error::Layout("this is not the observation of a position under these rules".into())),
    }
}

/// Sorts the cards of an observation into their row, and cuts it into piles, each from its bottom.
fn read_piles(observation: &[u8; OBSERVATION_SIZE], rules: Rules) -> [Vec<Card>; PILES] {
    let place = |card: Card| observation[PLACES + card.index() - ACES];
    let is_top = |card: Card| observation[TOPS + card.index() - ACES] != 0;
    let mut row: Vec<Card> = CardSet::DEALT.filter(|&card| place(card) > 0).collect();
    row.sort_by_key(|&card| place(card));

    // In the row a pile ends with its top, except under `top_down`, where it begins with it.
    let is_top_first = rules.redeal == Redeal::TopDown;
    let in_same_pile = |&card: &Card, &next: &Card| if is_top_first { !is_top(next) } else { !is_top(card) };
    let mut groups = row.chunk_by(in_same_pile);
    std::array::from_fn(|index| {
        if observation[OCCUPIED + index] == 0 {
            return Vec::new();
        }
        let mut pile = groups.next().unwrap_or_default().to_vec();
        if is_top_first {
            pile.reverse();
        }
        pile
    })
}

fn observation_of(position: Position) -> [u8; OBSERVATION_SIZE] {
    let mut batch = Batch::new(Level::new(), position.rules());
    let row = 0;
    batch.set(row, position);
    let mut observation = [0; OBSERVATION_SIZE];
    batch.observe(&mut Snapshot {
        observations: &mut observation,
        masks: &mut vec![0; action::count(position.rules())],
        cards_home: &mut [0],
        stuck: &mut [false],
    });
    observation
}
