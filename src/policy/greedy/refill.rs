//! Plays a range of numbered deals through `lanes::Games`. As each game ends, the next deal is shuffled into
//! its lane, so that the lanes stay full.

use fearless_simd::{Level, Simd};

use super::lanes::{Codes, Games, LANES, dealt_code};
use crate::deals::Source;
use crate::engine::{Build, PILES, Redeal, RedealWhen, Rules};
use crate::policy::{Ending, Outcome, Results, Tally};
use crate::rng::SplitMix64;
use crate::with_engine;

/// Whether `play_in_lanes` can play by these rules.
pub fn fits_lanes(rules: Rules) -> bool {
    // Greedy redeals only when no card can move, so `redeal_when` makes no difference to it.
    // Every field is named, so that a new rule fails to compile until it has been checked here.
    let Rules { redeal, redeal_when: RedealWhen::Anytime | RedealWhen::Stuck, max_redeals: _, build, runs } =
        rules;
    match (build, redeal) {
        (Build::Suit, Redeal::BottomUp | Redeal::TopDown) => !runs,
        (Build::Suit, Redeal::Reverse) | (Build::Alternate, _) => false,
    }
}

/// Plays one greedy game for each row of `results`, beginning with the deal at index `first` of `source`.
///
/// The source must hold numbered deals, and the rules must pass `fits_lanes`.
pub fn play_in_lanes(level: Level, source: &Source, first: usize, rules: Rules, results: &mut Results) {
    let deal_number = |row| source.numbered(first + row).map_or(0, |(number, _)| number);
    // The engine is used only to choose the vector instructions.
    if rules.redeal == Redeal::TopDown {
        with_engine!(any rules level, rules, engine => {
            play_all::<_, TOP_DOWN_REDEAL>(engine.simd, rules, deal_number, results);
        });
    } else {
        with_engine!(any rules level, rules, engine => {
            play_all::<_, BOTTOM_UP_REDEAL>(engine.simd, rules, deal_number, results);
        });
    }
}

// These are the two values of the `TOP_DOWN` parameter.
const TOP_DOWN_REDEAL: bool = true;
const BOTTOM_UP_REDEAL: bool = false;

/// Says which game a lane is playing. A lane is one of the 32 bytes of each vector in `Games`.
#[derive(Clone, Copy, Default)]
struct Occupant {
    /// The game's row in the results.
    row: usize,
    /// How many steps had been taken when the game was dealt.
    dealt_at: u16,
}

/// Steps the lanes until every row of `results` has been dealt and played out.
#[inline(always)]
fn play_all<S: Simd, const TOP_DOWN: bool>(
    simd: S,
    rules: Rules,
    deal_number: impl Fn(usize) -> u64,
    results: &mut Results,
) {
    let mut games = Games::<S, TOP_DOWN>::new(simd, rules.max_redeals);
    let mut waiting_rows = 0..results.won.len();
    let mut occupants = [Occupant::default(); LANES];
    // These two have a bit for each lane.
    let mut playing = 0_u32;
    let mut to_refill = u32::MAX;
    // This count may wrap, because only differences are taken from it.
    let mut steps = 0_u16;
    loop {
        while to_refill != 0 {
            // The remainder changes nothing, but it spares the bounds checks.
            let lane = to_refill.trailing_zeros() as usize % LANES;
            to_refill &= to_refill - 1;
            if (playing >> lane) & 1 == 1 {
                let Occupant { row, dealt_at } = occupants[lane];
                // Each step chose one move, except the last, which found none.
                let moves = steps.wrapping_sub(dealt_at).wrapping_sub(1);
                results.set(row, outcome_of(games.tally(lane, moves)));
                playing ^= 1 << lane;
            }
            if let Some(row) = waiting_rows.next() {
                deal::<TOP_DOWN>(deal_number(row), &mut games.codes, lane);
                occupants[lane] = Occupant { row, dealt_at: steps };
                playing |= 1 << lane;
            }
        }
        if playing == 0 {
            return;
        }
        to_refill = games.step() & playing;
        steps = steps.wrapping_add(1);
    }
}

/// Adds the ending to the counts of a game that has ended in a lane.
///
/// Under the rules of `fits_lanes`, a lost game is always stuck. It ends where no card can move. If a redeal is
/// left, that redeal gives the layout that was dealt last, so no move since then has changed the row. Without
/// runs, the only such move puts a last pile of one card on its neighbour. Greedy would have made any other
/// move of that layout before or after this one, so there was none, and only two layouts can be reached.
#[inline(always)]
fn outcome_of(tally: Tally) -> Outcome {
    Outcome { tally, ending: if tally.is_won() { Ending::Won } else { Ending::Stuck } }
}

/// Writes the codes of deal `number` into one lane.
///
/// `deals::shuffle` finds the card at each place, but the lanes need the place of each card. That is the
/// inverse permutation, which the same swaps give when they are made in the opposite order.
#[inline(always)]
fn deal<const TOP_DOWN: bool>(number: u64, codes: &mut Codes, lane: usize) {
    // The shuffle swaps each index, from 47 down, with a random partner. All the partners are drawn before
    // any swap, so that the compiler can draw them with vector instructions.
    let mut partners = [0_u64; 48];
    for (index, partner) in (0..).zip(&mut partners) {
        let random = SplitMix64::skipping(number, 47 - index).next_u64();
        *partner = scale_below(random, index + 1);
    }
    for pile in 0..PILES {
        for height in 0..4 {
            let index = 4 * pile + height;
            // The remainder changes nothing, but it spares the bounds checks.
            let partner = partners[index] as usize % 64;
            // These two lines swap the entries `index` and `partner`. No earlier swap has touched entry
            // `index`, so it would still hold the `dealt_code` of this pile and height, and need not be read.
            codes.0[index][lane] = codes.0[partner][lane];
            codes.0[partner][lane] = dealt_code::<TOP_DOWN>(pile as u8, height as u8);
        }
    }
}

/// Computes `random * bound / 2^64` for a small `bound`, as `SplitMix64::below` does. It works on the two
/// halves of `random`, because vectors cannot multiply wider numbers.
#[inline(always)]
fn scale_below(random: u64, bound: u64) -> u64 {
    let high_product = (random >> 32) * bound;
    let low_product = (random & 0xFFFF_FFFF) * bound;
    (high_product + (low_product >> 32)) >> 32
}
