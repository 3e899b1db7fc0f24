//! Keeps the lanes full: as a game ends, the next deal is shuffled into its lane.

use fearless_simd::{Level, Simd};

use super::lanes::{Games, LANES, dealt_code};
use crate::deals::Source;
use crate::engine::{Build, Redeal, RedealWhen, Rules};
use crate::policy::Results;
use crate::rng::SplitMix64;
use crate::with_engine;

/// How many deals may wait, shuffled, for a lane.
const AHEAD: usize = 32;

/// For each card, in the order of an unshuffled deck, its code. The bytes past the 48th spare bounds checks.
type Deck = [u8; 64];

/// Greedy redeals only when it is stuck, so `redeal_when` makes no difference to it.
pub fn fits_lanes(rules: Rules) -> bool {
    let Rules { redeal, redeal_when: RedealWhen::Anytime | RedealWhen::Stuck, max_redeals: _, build, runs } =
        rules;
    build == Build::Suit && !runs && matches!(redeal, Redeal::BottomUp | Redeal::TopDown)
}

/// Fills `results` from numbered deals, the first at `first`, under rules that fit the lanes.
pub fn play_in_lanes(level: Level, source: &Source, first: usize, rules: Rules, results: &mut Results) {
    let number = |row| source.numbered(first + row).map_or(0, |(number, _)| number);
    let most = rules.max_redeals;
    if rules.redeal == Redeal::TopDown {
        with_engine!(any rules level, rules, engine => run(Games::<_, true>::new(engine.simd, most), number, results));
    } else {
        with_engine!(any rules level, rules, engine => run(Games::<_, false>::new(engine.simd, most), number, results));
    }
}

#[inline(always)]
fn run<S: Simd, const TOP_DOWN: bool>(
    mut games: Games<S, TOP_DOWN>,
    number: impl Fn(usize) -> u64,
    results: &mut Results,
) {
    let mut waiting = 0..results.won.len();
    let (mut decks, mut shuffled) = ([[0; 64]; AHEAD], 0);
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
                let deck = &mut decks[row % AHEAD];
                if row == shuffled {
                    let mut shuffle = Shuffle::<TOP_DOWN>::new(number(row));
                    (0..48).for_each(|index| shuffle.swap(deck, index));
                    shuffled += 1;
                }
                for (codes, &code) in games.codes.0.iter_mut().zip(&deck[..48]) {
                    codes[lane] = code;
                }
                seats[lane] = (row, clock);
                playing |= 1 << lane;
            }
        }
        if playing == 0 {
            return;
        }
        // A step keeps only the vector units busy, so a shuffle beside it costs little, even if it is not kept.
        let (deck, mut shuffle) =
            (&mut decks[shuffled % AHEAD], Shuffle::<TOP_DOWN>::new(number(shuffled.min(waiting.end - 1))));
        over = playing
            & games.step(
                #[inline(always)]
                |index| shuffle.swap(deck, index),
            );
        shuffled += usize::from(shuffled + 1 < waiting.start + AHEAD);
        clock = clock.wrapping_add(1);
    }
}

/// Makes the swaps of `deals::shuffle` in reverse order, which gives the place of each card.
struct Shuffle<const TOP_DOWN: bool>(SplitMix64);

impl<const TOP_DOWN: bool> Shuffle<TOP_DOWN> {
    #[inline(always)]
    fn new(number: u64) -> Self {
        Self(SplitMix64::skipping(number, 48))
    }

    /// Call it with each `index` from 0 to 47 in turn.
    #[inline(always)]
    fn swap(&mut self, deck: &mut Deck, index: usize) {
        self.0.step_back();
        let partner = self.0.clone().below(index + 1) % 64;
        deck[index % 64] = deck[partner];
        deck[partner] = dealt_code(index as u8, TOP_DOWN);
    }
}
