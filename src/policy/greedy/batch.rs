//! Keeps the lanes full: as a game ends, the next deal is shuffled into its lane.

use fearless_simd::{Level, Simd};

use super::lanes::{Codes, Games, LANES, dealt_code};
use crate::deals::Source;
use crate::engine::{Build, Redeal, RedealWhen, Rules};
use crate::policy::Results;
use crate::rng::SplitMix64;
use crate::with_engine;

/// Greedy redeals only when it is stuck, so `redeal_when` makes no difference to it.
pub fn fits_lanes(rules: Rules) -> bool {
    let Rules { redeal, redeal_when: RedealWhen::Anytime | RedealWhen::Stuck, max_redeals: _, build, runs } =
        rules;
    build == Build::Suit && !runs && matches!(redeal, Redeal::BottomUp | Redeal::TopDown)
}

/// Fills `results` from numbered deals, the first at `first`, under rules that fit the lanes.
pub fn play_in_lanes(level: Level, source: &Source, first: usize, rules: Rules, results: &mut Results) {
    let number = |row| source.numbered(first + row).map_or(0, |(number, _)| number);
    if rules.redeal == Redeal::TopDown {
        with_engine!(any rules level, rules, engine => {
            run(Games::<_, true>::new(engine.simd, rules.max_redeals), number, results);
        });
    } else {
        with_engine!(any rules level, rules, engine => {
            run(Games::<_, false>::new(engine.simd, rules.max_redeals), number, results);
        });
    }
}

#[inline(always)]
fn run<S: Simd, const TOP_DOWN: bool>(
    mut games: Games<S, TOP_DOWN>,
    number: impl Fn(usize) -> u64,
    results: &mut Results,
) {
    let mut waiting = 0..results.won.len();
    // For each lane, its row of the results and the step at which it was dealt.
    let mut seats = [(0, 0); LANES];
    let (mut playing, mut over, mut clock) = (0_u32, u32::MAX, 0_u16);
    loop {
        while over != 0 {
            let lane = over.trailing_zeros() as usize % LANES;
            over &= over - 1;
            if playing >> lane & 1 == 1 {
                let (row, dealt_at) = seats[lane];
                results.set(row, games.tally(lane, clock.wrapping_sub(dealt_at).wrapping_sub(1)));
                playing ^= 1 << lane;
            }
            if let Some(row) = waiting.next() {
                deal::<TOP_DOWN>(number(row), &mut games.codes, lane);
                seats[lane] = (row, clock);
                playing |= 1 << lane;
            }
        }
        if playing == 0 {
            return;
        }
        over = games.step() & playing;
        clock = clock.wrapping_add(1);
    }
}

/// Makes the swaps of `deals::shuffle` in reverse order, which gives the place of each card.
#[inline(always)]
fn deal<const TOP_DOWN: bool>(number: u64, codes: &mut Codes, lane: usize) {
    let mut partners = [0_u64; 48];
    for (index, partner) in (0..).zip(&mut partners) {
        let z = SplitMix64::skipping(number, 47 - index).next_u64();
        // The high word of a product, from halves, since vectors have no wider multiplication.
        *partner = ((z >> 32) * (index + 1) + (((z & 0xFFFF_FFFF) * (index + 1)) >> 32)) >> 32;
    }
    for pile in 0..12 {
        for height in 0..4 {
            let index = 4 * pile + height;
            let partner = partners[index] as usize % 64;
            codes.0[index][lane] = codes.0[partner][lane];
            codes.0[partner][lane] = 8 * pile as u8 + dealt_code(height as u8, TOP_DOWN);
        }
    }
}
