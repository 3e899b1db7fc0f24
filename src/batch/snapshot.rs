//! What a learner sees of each game. Trained agents depend on the layout, so it must never change.
//!
//! ```text
//!   0..48   for 2C 2D 2H 2S 3C … KS, its place in the row from 1, or 0 on its foundation
//!  48..96   for the same cards, 1 if it is the top of a pile
//!  96..108  for each pile, 1 if it holds a card
//! 108       the redeals left; 0 without a limit
//! ```

use fearless_simd::{Simd, i8x64, mask8x32, prelude::*};

use super::{Status, action};
use crate::engine::{Card, CardSet, Engine, PILES, Position, Redeal, Rules, Variant};
use crate::{Error, Result};

pub const OBSERVATION_SIZE: usize = 109;

/// Arrays with a row for each game.
pub struct Snapshot<'a> {
    pub observations: &'a mut [u8],
    /// For each action, 1 if it is legal.
    pub masks: &'a mut [u8],
    pub cards_home: &'a mut [u8],
    pub stuck: &'a mut [bool],
}

impl Snapshot<'_> {
    /// Fills the rows from `first` on.
    #[inline(always)]
    pub(super) fn observe<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        first: usize,
        positions: &[Position],
        statuses: &[Status],
    ) {
        let (observations, _) =
            self.observations[first * OBSERVATION_SIZE..].as_chunks_mut::<OBSERVATION_SIZE>();
        for ((observation, home), position) in
            observations.iter_mut().zip(&mut self.cards_home[first..]).zip(positions)
        {
            let tableau = position.tableau();
            let places = i8x64::from_slice(engine.simd, &tableau.places).shift_elements_left::<4>(0);
            observation[..64].copy_from_slice(&(places + 1).max(0).cast_unsigned().to_array());
            // Whole vectors that overlap are quicker than the exact lengths.
            let flags = tableau.tops.bits() >> 4 | u64::from(position.occupied()) << 48;
            observation[48..80].copy_from_slice(&bytes(engine.simd, flags));
            observation[76..108].copy_from_slice(&bytes(engine.simd, flags >> 28));
            observation[108] = tableau.redeals_left as u8;
            *home = 48 - tableau.cards.size();
        }
        let actions = action::count(engine.rules());
        let masks = self.masks[first * actions..].chunks_exact_mut(actions);
        for ((mask, stuck), status) in masks.zip(&mut self.stuck[first..]).zip(statuses) {
            let [low, high] = status.legal;
            mask[..32].copy_from_slice(&bytes(engine.simd, low));
            if actions > 64 {
                mask[32..64].copy_from_slice(&bytes(engine.simd, low >> 32));
                mask[61..93].copy_from_slice(&bytes(engine.simd, low >> 61 | high << 3));
            } else {
                mask[17..49].copy_from_slice(&bytes(engine.simd, low >> 17));
            }
            *stuck = status.is_stuck;
        }
    }
}

/// The position that an observation shows.
pub fn position_from_observation(observation: &[u8; OBSERVATION_SIZE], rules: Rules) -> Result<Position> {
    let seen = |card: Card, part: usize| observation[48 * part + card.index() - 4];
    let mut row: Vec<Card> = CardSet::DEALT.filter(|&card| seen(card, 0) > 0).collect();
    row.sort_by_key(|&card| seen(card, 0));
    let top_first = rules.redeal == Redeal::TopDown;
    let mut runs = row.chunk_by(|&card, &next| seen(if top_first { next } else { card }, 1) == 0);
    let mut piles: [Vec<Card>; PILES] = std::array::from_fn(|pile| match observation[96 + pile] {
        0 => Vec::new(),
        _ => runs.next().unwrap_or_default().to_vec(),
    });
    piles.iter_mut().filter(|_| top_first).for_each(|pile| pile.reverse());
    let position = Position::new(&piles, rules, rules.max_redeals.map(|_| observation[108]));

    let mut batch = super::Batch::new(fearless_simd::Level::new(), rules);
    let (mut shown, mut masks) = ([0; OBSERVATION_SIZE], vec![0; action::count(rules)]);
    position.iter().for_each(|&position| batch.set(0, position));
    batch.observe(&mut Snapshot {
        observations: &mut shown,
        masks: &mut masks,
        cards_home: &mut [0],
        stuck: &mut [false],
    });
    match position {
        Ok(position) if shown == *observation => Ok(position),
        _ => Err(Error::Layout("this is not the observation of a position under these rules".into())),
    }
}

/// Each of the low 32 bits as a byte.
#[inline(always)]
fn bytes<S: Simd>(simd: S, bits: u64) -> [u8; 32] {
    (mask8x32::from_bitmask(simd, bits).to_vector().cast_unsigned() & 1).to_array()
}
