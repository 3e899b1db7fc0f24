use fearless_simd::{Simd, i8x64, prelude::*, u8x64, u16x32};

use crate::engine::{ABSENT, CardSet, Engine, RedealWhen, Rules, Tableau, Variant};

/// Places from 16 on are told apart only by their height in a dealt pile and by being before 28 or not.
const PLACE_GROUPS: usize = 24;
/// Row 0 is all zeros, for a card that is home. The rest of the first 256 describe the whole position.
pub const ROWS: usize = (1 + PLACE_GROUPS) * 256;

/// The rows of weights that a position selects.
///
/// A card's row is `256 * (1 + place group) + class`, where the class is the byte
///
/// ```text
/// f t l l n b d d    dd  how far on its target lies, modulo 4: zero lets a redeal make both of them tops
///                    b   the target lies before it
///                    n   the target is within three places (with `dd` zero: it is a king)
///                    ll  the first lower card of its suit is: home, before it, within 8 places after, beyond
///                    t   it is a top
///                    f   it fits on a top
/// ```
#[derive(Clone, Copy)]
pub struct Features {
    /// By card, each row's number doubled, which makes its address one scaled index.
    doubled: [u16; 64],
    pub cards: u8,
    /// One more than those left, up to 8. If unlimited: 0, or 9 if they must wait until no card can move.
    redeals: u8,
}

impl Features {
    #[inline(always)]
    pub fn of<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> Self {
        let (places, zero) = (engine.places(tableau), engine.splat(0));
        let [one, other] = engine.values_of_targets(places);
        let ahead = one.max(other) - places;
        let is_near = ahead.abs().simd_lt(engine.splat(4));
        let target = (ahead & 3) | (ahead.simd_lt(zero).to_vector() & 4) | (is_near.to_vector() & 8);
        let target = engine.lanes(CardSet::KINGS).select(engine.splat(8), target);

        let lowest = first_of_lower_cards(places);
        let far = lowest.simd_ge(places + 8).to_vector() & 16;
        let lower =
            lowest.simd_lt(places).select(engine.splat(16), far | 32) & lowest.simd_ge(zero).to_vector();

        let tops = engine.lanes(tableau.tops).to_vector() & 64;
        let [one, other] = engine.values_of_targets(tops);
        let fits = (one | other) & 64;
        let class = target | lower | tops | (fits + fits);

        let coarse = (places & 3) | 16 | (places.simd_gt(engine.splat(27)).to_vector() & 4);
        let group = places.simd_gt(engine.splat(15)).select(coarse, places) + 1;
        let present = places.simd_ge(zero).to_vector();
        let (low, high) = (class & present).interleave(group & present);
        let mut doubled = [0; 64];
        for (half, bytes) in doubled.as_chunks_mut::<32>().0.iter_mut().zip([low, high]) {
            let rows: u16x32<S> = bytes.bitcast();
            *half = (rows + rows).to_array();
        }
        let redeals = match engine.rules() {
            Rules { max_redeals: Some(_), .. } => tableau.redeals_left.min(7) as u8 + 1,
            Rules { redeal_when: RedealWhen::Stuck, .. } => 9,
            _ => 0,
        };
        Self { doubled, cards: tableau.cards.size(), redeals }
    }

    #[inline(always)]
    pub(super) fn doubled_card_rows(&self) -> &[u16; 48] {
        self.doubled[4..52].try_into().expect("48 cards are dealt")
    }

    #[inline(always)]
    pub(super) fn position_rows(&self) -> [u16; 2] {
        [1 + u16::from(self.cards), 64 + u16::from(self.redeals) * 16 + u16::from(self.cards / 4)]
    }

    /// Every row that is selected, for training.
    pub fn rows(&self) -> impl Iterator<Item = usize> {
        let cards = self.doubled_card_rows().iter().map(|doubled| doubled / 2);
        cards.filter(|&row| row != 0).chain(self.position_rows()).map(usize::from)
    }
}

/// For each card, the least place of any lower card of its suit; `ABSENT` if they are all home.
#[inline(always)]
fn first_of_lower_cards<S: Simd>(places: i8x64<S>) -> i8x64<S> {
    // Read as unsigned, an absent card comes after all others.
    const NONE: u8 = ABSENT as u8;
    let least = places.bitcast::<u8x64<S>>().shift_elements_right::<4>(NONE);
    let least = least.min(least.shift_elements_right::<4>(NONE));
    let least = least.min(least.shift_elements_right::<8>(NONE));
    let least = least.min(least.shift_elements_right::<16>(NONE));
    least.min(least.shift_elements_right::<32>(NONE)).bitcast()
}
