//! 32 greedy games at once, one in each byte lane, with no branch on any card.
//!
//! Each suit is 12 vectors, from the card that its foundation wants upward. A card's byte is its *code*:
//! twice its place in the row of `Tableau`, plus `FIRST`, plus one bit that tells tops from covered cards.
//! That bit is chosen so that one `min` and one `max` both close the gap a card leaves and uncover the
//! card beneath, and so that opening a gap also covers the target.
//!
//! ```text
//! bottom_up    row    4S 9H  2C KD 7S       top_down    row    9H 4S  7S KD 2C
//!              code    9 10  13 15 16                   code    9 10  13 14 16
//!              tops      9H        7S                   tops   9H     7S
//! ```
//!
//! Two things differ from the policy as it is defined, and neither changes a tally:
//! - Foundation moves go by suit, not from the left. One never prevents another, and all come first.
//! - No set of dealt layouts is kept. A build that changes the row puts its card beside its successor,
//!   and parts at most one such pair, of lower rank. So the row never returns to an earlier order, and a
//!   redeal repeats a layout just when no move since the last one has changed the row.

use fearless_simd::{Simd, mask8x32, prelude::*, u8x32, u16x16};

use crate::policy::Tally;

pub const LANES: usize = 32;
const RANKS: usize = 12;
/// The lowest code of a card. It leaves room below for `GONE` and keeps the places' remainders by four.
const FIRST: u8 = 8;
/// A threshold above every code.
const NEVER: u8 = u8::MAX;

/// A `for` loop that the compiler cannot decline to unroll.
macro_rules! unrolled {
    ($index:ident in [$($value:literal)*] $body:block) => {
        $(#[allow(unused_assignments)] { let $index: usize = $value; $body })*
    };
}

/// For each card, in the order of an unshuffled deck, its code in each game.
/// The rows past the 48th only spare bounds checks.
#[repr(align(32))]
pub struct Codes(pub [[u8; LANES]; 64]);

/// The code of the card that is dealt at `index`.
pub const fn dealt_code(index: u8, top_down: bool) -> u8 {
    let is_top = index % 4 == 3;
    let place = if top_down { index ^ 3 } else { index };
    FIRST + 2 * place + (is_top == top_down) as u8
}

/// What the next move does to the codes, whatever its kind.
#[derive(Clone, Copy)]
struct Edit<S: Simd> {
    /// 1 in a redeal, which first covers every card.
    cover: u8x32<S>,
    /// Codes above this fall by two, but not below it.
    close: u8x32<S>,
    /// Codes above this then rise by two, or the very next by one.
    open: u8x32<S>,
    /// Codes that had `picked` in their `telling` bits then gain `jump`.
    telling: u8x32<S>,
    picked: u8x32<S>,
    jump: u8x32<S>,
}

impl<S: Simd> Edit<S> {
    #[inline(always)]
    fn apply<const TOP_DOWN: bool>(self, code: u8x32<S>) -> u8x32<S> {
        let covered = if TOP_DOWN { code & !self.cover } else { code | self.cover };
        opened(closed(covered, self.close), self.open)
            + only((code & self.telling).simd_eq(self.picked), self.jump)
    }
}

/// A build, by the codes of its two cards. Rank 0 is none.
#[derive(Clone, Copy)]
struct Candidate<S: Simd> {
    rank: u8x32<S>,
    card: u8x32<S>,
    target: u8x32<S>,
}

pub struct Games<S: Simd, const TOP_DOWN: bool> {
    simd: S,
    pub codes: Codes,
    edit: Edit<S>,
    /// By suit, where the edit takes its lowest card home.
    homeward: [mask8x32<S>; 4],
    cards_home: [u8x32<S>; 4],
    redeals: [u16x16<S>; 2],
    redeals_left: u8x32<S>,
    max_redeals: Option<u8>,
    /// Whether the row has changed since it was dealt.
    changed: mask8x32<S>,
    /// The games that ended at the last step.
    over: mask8x32<S>,
}

impl<S: Simd, const TOP_DOWN: bool> Games<S, TOP_DOWN> {
    /// The code of the slots left by cards that went home: covered, and touched by no `Edit`.
    const GONE: u8 = if TOP_DOWN { 2 } else { 1 };

    /// Every lane starts as a game that is over.
    #[inline(always)]
    pub fn new(simd: S, max_redeals: Option<u8>) -> Self {
        let (zero, never, no) =
            (u8x32::splat(simd, 0), u8x32::splat(simd, NEVER), mask8x32::splat(simd, false));
        Self {
            simd,
            codes: Codes([[Self::GONE; LANES]; 64]),
            edit: Edit { cover: zero, close: never, open: never, telling: zero, picked: zero, jump: zero },
            homeward: [no; 4],
            cards_home: [zero; 4],
            redeals: [u16x16::splat(simd, 0); 2],
            redeals_left: zero,
            max_redeals,
            changed: no,
            over: !no,
        }
    }

    /// How a game that has just ended went, given its number of moves.
    #[inline(always)]
    pub fn tally(&self, lane: usize, moves: u16) -> Tally {
        let [clubs, diamonds, hearts, spades] = self.cards_home;
        let cards_home = (clubs + diamonds + hearts + spades)[lane];
        Tally { cards_home, moves, redeals: self.redeals[lane / 16][lane % 16] }
    }

    /// Makes the moves chosen at the last step and chooses the next. Returns the lanes that have none.
    ///
    /// Those lanes count afresh from the next step, so the caller may deal new games into their `codes`.
    #[inline(always)]
    pub fn step(&mut self) -> u32 {
        let zero = self.splat(0);
        let mut best = Candidate { rank: zero, card: zero, target: zero };
        for suit in 0..4 {
            self.cards_home[suit] = self.over.select(zero, self.cards_home[suit]) + ones(self.homeward[suit]);
            let found = self.edit_suit(suit);
            let is_left = less(found.card, best.card);
            let better = less(best.rank, found.rank) | (found.rank.simd_eq(best.rank) & is_left);
            best = Candidate {
                rank: best.rank.max(found.rank),
                card: better.select(found.card, best.card),
                target: better.select(found.target, best.target),
            };
        }
        self.choose(best);
        self.over.to_bitmask() as u32
    }

    /// Applies the edit to one suit, and finds its highest build.
    #[inline(always)]
    fn edit_suit(&mut self, suit: usize) -> Candidate<S> {
        let (simd, edit, homeward) = (self.simd, self.edit, self.homeward[suit]);
        let (zero, one, gone) = (self.splat(0), self.splat(1), self.splat(Self::GONE));
        let slots = &mut self.codes.0[suit * RANKS..][..RANKS];
        let mut found = Candidate { rank: zero, card: zero, target: zero };
        let mut here = edit.apply::<TOP_DOWN>(u8x32::load_array_ref(simd, &slots[0]));
        let (mut lower, mut lower_bit) = (zero, zero);
        unrolled!(slot in [0 1 2 3 4 5 6 7 8 9 10 11] {
            let next = match slots.get(slot + 1) {
                Some(codes) => edit.apply::<TOP_DOWN>(u8x32::load_array_ref(simd, codes)),
                None => gone,
            };
            let code = homeward.select(next, here);
            code.store_array(&mut slots[slot]);
            // Odd slots give 1 for a top and even slots 0, so one comparison finds two tops in a row.
            let is_odd = slot % 2 == 1;
            let bit = if is_odd == TOP_DOWN { code & one } else { !code & one };
            let fits = if is_odd { less(lower_bit, bit) } else { less(bit, lower_bit) };
            found = Candidate {
                rank: fits.select(u8x32::splat(simd, slot as u8), found.rank),
                card: fits.select(lower, found.card),
                target: fits.select(code, found.target),
            };
            (here, lower, lower_bit) = (next, code, bit);
        });
        found.rank = found.rank.simd_eq(zero).select(zero, found.rank + self.cards_home[suit]);
        found
    }

    /// Sets the next edit: a foundation move, or else `build`, or else a redeal.
    #[inline(always)]
    fn choose(&mut self, build: Candidate<S>) {
        let (zero, never) = (self.splat(0), self.splat(NEVER));
        let (mut card, mut homes) = (build.card, mask8x32::splat(self.simd, false));
        let mut size = self.splat(48);
        for suit in 0..4 {
            let wanted = u8x32::load_array_ref(self.simd, &self.codes.0[suit * RANKS]);
            let goes = (wanted & 1).simd_eq(u8::from(TOP_DOWN)) & !homes;
            self.homeward[suit] = goes;
            card = goes.select(wanted, card);
            homes |= goes;
            size -= self.cards_home[suit];
        }
        let builds = less(zero, build.rank) & !homes;
        let idle = !(homes | builds);
        let redeals = self.count_redeals(idle & self.changed & less(zero, size));

        let close = if TOP_DOWN { card } else { card - 2 };
        let target = closed(build.target, close);
        let (open, landing) = (target - 1, if TOP_DOWN { target } else { target + 2 });
        let jump = landing - opened(close, open);
        // A redeal from the bottom up must also leave uncovered the last card of a short pile.
        let is_short = !(size & 3).simd_eq(0) & redeals;
        let last = if TOP_DOWN { never } else { is_short.select(size + size + (FIRST - 2), never) };
        let (top_phase, uncover) = if TOP_DOWN { (0, 1) } else { (6, u8::MAX) };
        self.edit = Edit {
            cover: ones(redeals),
            close: idle.select(last, close),
            open: builds.select(open, never),
            telling: redeals.select(self.splat(6), never),
            picked: redeals.select(self.splat(top_phase), card),
            jump: redeals.select(self.splat(uncover), only(builds, jump)),
        };
        self.changed = homes | (builds & (self.changed | !landing.simd_eq(card)));
        self.over = idle & !redeals;
    }

    /// Of the games that want a redeal, those that may have one.
    #[inline(always)]
    fn count_redeals(&mut self, mut wanting: mask8x32<S>) -> mask8x32<S> {
        if let Some(most) = self.max_redeals {
            let left = self.over.select(self.splat(most), self.redeals_left);
            wanting &= !left.simd_eq(0);
            self.redeals_left = left - ones(wanting);
        }
        let (kept, made) = (ones(!self.over).widen(), ones(wanting).widen());
        self.redeals = [self.redeals[0] * kept.0 + made.0, self.redeals[1] * kept.1 + made.1];
        wanting
    }

    #[inline(always)]
    fn splat(&self, value: u8) -> u8x32<S> {
        u8x32::splat(self.simd, value)
    }
}

#[inline(always)]
fn closed<S: Simd>(code: u8x32<S>, close: u8x32<S>) -> u8x32<S> {
    code.min(close).max(code.saturating_sub(2))
}

#[inline(always)]
fn opened<S: Simd>(code: u8x32<S>, open: u8x32<S>) -> u8x32<S> {
    code + code.saturating_sub(open).min(2)
}

#[inline(always)]
fn only<S: Simd>(lanes: mask8x32<S>, values: u8x32<S>) -> u8x32<S> {
    lanes.to_vector().cast_unsigned() & values
}

#[inline(always)]
fn ones<S: Simd>(lanes: mask8x32<S>) -> u8x32<S> {
    lanes.to_vector().cast_unsigned() & 1
}

/// For values below 128: x86 compares only signed bytes in one instruction.
#[inline(always)]
fn less<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> mask8x32<S> {
    a.cast_signed().simd_lt(b.cast_signed())
}
