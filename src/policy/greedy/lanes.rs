//! A fast path that plays 32 greedy games at once, with no branch that depends on a card.
//!
//! Each game has one byte *lane* of every vector. That is unlike the engine, where a lane belongs to a card.
//!
//! # Slots and codes
//!
//! Each suit has 12 vectors, called *slots*. Slot 0 is for the card that the foundation takes next, slot 1
//! for the next higher card, and so on. When a card goes home, the rest of its suit moves down by one slot.
//!
//! A slot holds its card's *code*, which is `FIRST_CODE + 2 * place + flag`. The place is the card's index in
//! the row, as in `Tableau`. The flag is 1 for a covered card under `bottom_up`, and 1 for a top under
//! `top_down`. These are the piles `4S 9H / 2C KD 7S`:
//!
//! ```text
//! bottom_up    row    4S 9H  2C KD 7S       top_down    row    9H 4S  7S KD 2C
//!              code    9 10  13 15 16                   code    9 10  13 14 16
//!              tops      9H        7S                   tops   9H     7S
//! ```
//!
//! # Moves
//!
//! A move closes the gap that its card leaves in the row, and a build then opens a gap beside the target. The
//! flag is chosen so that closing a gap also uncovers the card beneath, and opening one also covers the
//! target. This is `6S-7S` under `bottom_up`, from the piles `9H 6S / KD 7S / 2C`:
//!
//! ```text
//!                          9H  6S  KD  7S  2C
//! before                    9  10  13  14  16
//! close_gap, threshold 8    8   8  11  12  14     the 9H becomes a top, and later cards move forward
//! open_gap, threshold 11    8   8  11  13  16     the 7S is covered, and later cards move back
//! the 6S jumps by 6         8  14  11  13  16     the piles are 9H / KD 7S 6S / 2C
//! ```
//!
//! # Why the results are those of the greedy policy
//!
//! Two things here differ from the policy as it is defined, and neither changes a game's `Tally`:
//!
//! - Foundation moves are made in the order of the suits, not from the left. One foundation move never
//!   prevents another, and all of them come before any other move, so their order does not matter.
//! - The layouts that have been dealt are not stored. The row never returns to an earlier order, as
//!   `Tableau::is_progress_from` shows. So a redeal repeats a layout exactly when no move has changed the row
//!   since it was last dealt.
//!
//! `fits_lanes` says for which rules all this holds.

use fearless_simd::{Simd, mask8x32, prelude::*, u8x32, u16x16};

use crate::engine::CardSet;
use crate::policy::Tally;

pub const LANES: usize = 32;
const SLOTS_PER_SUIT: usize = 12;
/// The lowest code of a card. It leaves room below for `Games::GONE`. It is a multiple of 8, so that it does
/// not disturb `PLACE_IN_FOUR`.
const FIRST_CODE: u8 = 8;
/// The bits of a code that hold its place modulo 4.
const PLACE_IN_FOUR: u8 = 0b110;
/// A threshold that is above every code, so that `close_gap` and `open_gap` change nothing.
const NO_GAP: u8 = u8::MAX;

/// A `for` loop over the listed numbers that is always unrolled.
macro_rules! unrolled {
    ($index:ident in [$($value:literal)*] $body:block) => {
        $(#[allow(unused_assignments)] { let $index: usize = $value; $body })*
    };
}

/// The codes of all the games, indexed by `12 * suit + slot` and then by lane. Only the first 48 entries are
/// used. There are 64 so that an index modulo 64 needs no bounds check.
#[repr(align(32))]
pub struct Codes(pub [[u8; LANES]; 64]);

/// The code of the card that is dealt to `pile` at `height`. Both count from 0, and height 0 is the bottom.
pub const fn dealt_code<const TOP_DOWN: bool>(pile: u8, height: u8) -> u8 {
    let is_top = height == 3;
    let place = 4 * pile + if TOP_DOWN { 3 - height } else { height };
    let flag = if TOP_DOWN { is_top } else { !is_top };
    FIRST_CODE + 2 * place + flag as u8
}

/// What the next move of each game does to its codes. Every kind of move takes the same four steps, and a
/// step that a move does not need is given a value that has no effect.
#[derive(Clone, Copy)]
struct Edit<S: Simd> {
    /// This is 1 in the games that redeal, and 0 in the others. Step 1 marks every card of those games as
    /// covered.
    cover_all: u8x32<S>,
    /// Step 2 is `close_gap` with this threshold.
    close_above: u8x32<S>,
    /// Step 3 is `open_gap` with this threshold.
    open_above: u8x32<S>,
    /// Step 4 adds this, with wrapping, to each code for which `code & jump_mask == jump_pattern` held before
    /// step 1. In a build only the moved card matches. In a redeal every fourth card matches, and the
    /// addition makes it a top.
    jump: u8x32<S>,
    jump_mask: u8x32<S>,
    jump_pattern: u8x32<S>,
}

impl<S: Simd> Edit<S> {
    /// Returns the codes of one slot after the move.
    #[inline(always)]
    fn apply<const TOP_DOWN: bool>(self, code: u8x32<S>) -> u8x32<S> {
        let covered = if TOP_DOWN { code & !self.cover_all } else { code | self.cover_all };
        let shifted = open_gap(close_gap(covered, self.close_above), self.open_above);
        let jumps = (code & self.jump_mask).simd_eq(self.jump_pattern);
        shifted + zero_unless(jumps, self.jump)
    }
}

/// The best build that has been found in each game.
#[derive(Clone, Copy)]
struct BestBuild<S: Simd> {
    /// The rank of the moved card, from 1 for a two upward. It is 0 in a game that has no build.
    rank: u8x32<S>,
    /// The code of the moved card.
    card: u8x32<S>,
    /// The code of its target.
    target: u8x32<S>,
}

/// The state of 32 games. `TOP_DOWN` is true for the `top_down` redeal, and false for `bottom_up`.
pub struct Games<S: Simd, const TOP_DOWN: bool> {
    simd: S,
    pub codes: Codes,
    /// The moves that have been chosen, which the next step makes.
    edit: Edit<S>,
    /// For each suit, the games whose chosen move sends a card of that suit home.
    goes_home: [mask8x32<S>; 4],
    /// For each suit, how many of its cards each game has sent home.
    cards_home: [u8x32<S>; 4],
    /// How many redeals each game has made. The counts need 16 bits, so each vector holds half of the games.
    redeals: [u16x16<S>; 2],
    redeals_left: u8x32<S>,
    max_redeals: Option<u8>,
    /// The games whose row has changed since it was last dealt.
    row_changed: mask8x32<S>,
    /// The games that ended at the last step.
    ended: mask8x32<S>,
}

impl<S: Simd, const TOP_DOWN: bool> Games<S, TOP_DOWN> {
    /// The code in a slot that has no card, because part of its suit has gone home. It reads as a covered
    /// card, and no `Edit` changes it.
    const GONE: u8 = if TOP_DOWN { 2 } else { 1 };

    /// Makes 32 lanes, each in the state of a game that has just ended.
    #[inline(always)]
    pub fn new(simd: S, max_redeals: Option<u8>) -> Self {
        let zero = u8x32::splat(simd, 0);
        let no_gap = u8x32::splat(simd, NO_GAP);
        let no_games = mask8x32::splat(simd, false);
        Self {
            simd,
            codes: Codes([[Self::GONE; LANES]; 64]),
            edit: Edit {
                cover_all: zero,
                close_above: no_gap,
                open_above: no_gap,
                jump: zero,
                jump_mask: zero,
                jump_pattern: zero,
            },
            goes_home: [no_games; 4],
            cards_home: [zero; 4],
            redeals: [u16x16::splat(simd, 0); 2],
            redeals_left: zero,
            max_redeals,
            row_changed: no_games,
            ended: !no_games,
        }
    }

    /// The result of the game that has just ended in `lane`. The caller has counted its `moves`.
    #[inline(always)]
    pub fn tally(&self, lane: usize, moves: u16) -> Tally {
        let [clubs, diamonds, hearts, spades] = self.cards_home;
        let cards_home = (clubs + diamonds + hearts + spades)[lane];
        Tally { cards_home, moves, redeals: self.redeals[lane / 16][lane % 16] }
    }

    /// Makes the moves that were chosen at the last step, and chooses the next ones.
    ///
    /// Returns a bit for each lane whose game has no next move. The next step resets the counts of those
    /// lanes, so the caller may deal new games into their `codes` first.
    #[inline(always)]
    pub fn step(&mut self) -> u32 {
        let zero = self.splat(0);
        let mut best = BestBuild { rank: zero, card: zero, target: zero };
        for suit in 0..4 {
            self.cards_home[suit] =
                self.ended.select(zero, self.cards_home[suit]) + one_where(self.goes_home[suit]);
            let found = self.edit_suit(suit);
            // Greedy prefers the higher rank, and on a tie the card that is further left.
            let is_further_left = less(found.card, best.card);
            let is_better = less(best.rank, found.rank) | (found.rank.simd_eq(best.rank) & is_further_left);
            best = BestBuild {
                rank: best.rank.max(found.rank),
                card: is_better.select(found.card, best.card),
                target: is_better.select(found.target, best.target),
            };
        }
        self.choose_moves(best);
        self.ended.to_bitmask() as u32
    }

    /// Applies the edit to the slots of one suit, and in the same pass finds that suit's highest build.
    /// A build is possible wherever two neighbouring slots both hold tops.
    #[inline(always)]
    fn edit_suit(&mut self, suit: usize) -> BestBuild<S> {
        let simd = self.simd;
        let edit = self.edit;
        let goes_home = self.goes_home[suit];
        let zero = self.splat(0);
        let one = self.splat(1);
        let gone = self.splat(Self::GONE);
        let slots = &mut self.codes.0[suit * SLOTS_PER_SUIT..][..SLOTS_PER_SUIT];

        let mut found = BestBuild { rank: zero, card: zero, target: zero };
        let mut edited = edit.apply::<TOP_DOWN>(u8x32::load_array_ref(simd, &slots[0]));
        let mut lower_code = zero;
        let mut lower_bit = zero;
        unrolled!(slot in [0 1 2 3 4 5 6 7 8 9 10 11] {
            let next_edited = match slots.get(slot + 1) {
                Some(codes) => edit.apply::<TOP_DOWN>(u8x32::load_array_ref(simd, codes)),
                None => gone,
            };
            // Where a card of this suit goes home, the others move down by one slot.
            let code = goes_home.select(next_edited, edited);
            code.store_array(&mut slots[slot]);

            // `bit` is 1 for a top in an odd slot, but 0 for a top in an even slot. Two
            // neighbours are then both tops exactly when the even one's bit is less than the odd
            // one's, which takes a single comparison.
            let is_odd = slot % 2 == 1;
            let bit = if is_odd == TOP_DOWN { code & one } else { !code & one };
            let both_are_tops = if is_odd { less(lower_bit, bit) } else { less(bit, lower_bit) };
            found = BestBuild {
                rank: both_are_tops.select(u8x32::splat(simd, slot as u8), found.rank),
                card: both_are_tops.select(lower_code, found.card),
                target: both_are_tops.select(code, found.target),
            };
            edited = next_edited;
            lower_code = code;
            lower_bit = bit;
        });
        // So far the rank is a slot number. Adding the cards that are home makes it comparable between suits.
        found.rank = found.rank.simd_eq(zero).select(zero, found.rank + self.cards_home[suit]);
        found
    }

    /// Chooses each game's next move and stores it in `edit`: a foundation move, or else `build`,
    /// or else a redeal.
    #[inline(always)]
    fn choose_moves(&mut self, build: BestBuild<S>) {
        let zero = self.splat(0);
        let no_gap = self.splat(NO_GAP);

        // Each game sends home a card of the first suit whose slot 0 holds a top. `card` is the code of the
        // card that moves.
        let mut card = build.card;
        let mut is_home = mask8x32::splat(self.simd, false);
        let mut cards_left = self.splat(CardSet::DEALT.size());
        for suit in 0..4 {
            let wanted = u8x32::load_array_ref(self.simd, &self.codes.0[suit * SLOTS_PER_SUIT]);
            let is_top = (wanted & 1).simd_eq(u8::from(TOP_DOWN));
            let goes_home = is_top & !is_home;
            self.goes_home[suit] = goes_home;
            card = goes_home.select(wanted, card);
            is_home |= goes_home;
            cards_left -= self.cards_home[suit];
        }
        let is_build = less(zero, build.rank) & !is_home;
        let no_card_moves = !(is_home | is_build);
        let is_redeal = self.take_redeals(no_card_moves & self.row_changed & less(zero, cards_left));

        // Closing the gap turns the moved card's own code into `close_above`, and opening the gap beside the
        // target may raise that code again. The jump is what must then be added to reach `landing`, which is
        // the card's code once it lies on the target.
        let close_above = if TOP_DOWN { card } else { card - 2 };
        let target = close_gap(build.target, close_above);
        let open_above = target - 1;
        let landing = if TOP_DOWN { target } else { target + 2 };
        let build_jump = landing - open_gap(close_above, open_above);

        // A redeal uncovers the first card of each four under `top_down`, and the last under `bottom_up`.
        let top_pattern = if TOP_DOWN { 0 } else { PLACE_IN_FOUR };
        let uncovering_jump = if TOP_DOWN { 1 } else { (-1_i8).cast_unsigned() };
        let short_pile_threshold = self.short_pile_threshold(is_redeal, cards_left);
        self.edit = Edit {
            cover_all: one_where(is_redeal),
            close_above: no_card_moves.select(short_pile_threshold, close_above),
            open_above: is_build.select(open_above, no_gap),
            jump_mask: is_redeal.select(self.splat(PLACE_IN_FOUR), self.splat(u8::MAX)),
            jump_pattern: is_redeal.select(self.splat(top_pattern), card),
            jump: is_redeal.select(self.splat(uncovering_jump), zero_unless(is_build, build_jump)),
        };
        // This becomes false in a game that redeals or ends, since that game makes neither kind of card move.
        self.row_changed = is_home | (is_build & (self.row_changed | !landing.simd_eq(card)));
        self.ended = no_card_moves & !is_redeal;
    }

    /// A `bottom_up` redeal must also uncover the last card of the row, if the last pile has
    /// fewer than four cards. This returns the threshold with which `close_gap` does so, and
    /// `NO_GAP` for the games that do not need it.
    #[inline(always)]
    fn short_pile_threshold(&self, is_redeal: mask8x32<S>, cards_left: u8x32<S>) -> u8x32<S> {
        if TOP_DOWN {
            return self.splat(NO_GAP);
        }
        let has_short_pile = !(cards_left & 3).simd_eq(0) & is_redeal;
        let last_card_as_top = cards_left + cards_left + (FIRST_CODE - 2);
        has_short_pile.select(last_card_as_top, self.splat(NO_GAP))
    }

    /// Counts a redeal for each game that `wants_redeal` and has one left, and returns those games.
    /// It first resets the counts of the lanes whose game ended at the last step.
    #[inline(always)]
    fn take_redeals(&mut self, wants_redeal: mask8x32<S>) -> mask8x32<S> {
        let mut is_redeal = wants_redeal;
        if let Some(max_redeals) = self.max_redeals {
            let left = self.ended.select(self.splat(max_redeals), self.redeals_left);
            is_redeal &= !left.simd_eq(0);
            self.redeals_left = left - one_where(is_redeal);
        }
        // Multiplying by 1 keeps a count, and multiplying by 0 resets it.
        let (keep_low, keep_high) = one_where(!self.ended).widen();
        let (made_low, made_high) = one_where(is_redeal).widen();
        let [low, high] = self.redeals;
        self.redeals = [low * keep_low + made_low, high * keep_high + made_high];
        is_redeal
    }

    #[inline(always)]
    fn splat(&self, value: u8) -> u8x32<S> {
        u8x32::splat(self.simd, value)
    }
}

/// Lowers each code above `threshold` by 2, which moves its card one place forward. The code just
/// above the threshold falls by only 1, which uncovers its card. With the threshold 8, the codes
/// 8 9 10 11 become 8 8 8 9.
#[inline(always)]
fn close_gap<S: Simd>(code: u8x32<S>, threshold: u8x32<S>) -> u8x32<S> {
    code.min(threshold).max(code.saturating_sub(2))
}

/// Raises each code above `threshold` by 2, which moves its card one place back. The code just
/// above the threshold rises by only 1, which covers its card. With the threshold 11, the codes
/// 11 12 14 become 11 13 16.
#[inline(always)]
fn open_gap<S: Simd>(code: u8x32<S>, threshold: u8x32<S>) -> u8x32<S> {
    code + code.saturating_sub(threshold).min(2)
}

/// Gives `values` in the lanes where `mask` is true, and 0 in the others.
#[inline(always)]
fn zero_unless<S: Simd>(mask: mask8x32<S>, values: u8x32<S>) -> u8x32<S> {
    mask.to_vector().cast_unsigned() & values
}

/// Gives 1 in the lanes where `mask` is true, and 0 in the others.
#[inline(always)]
fn one_where<S: Simd>(mask: mask8x32<S>) -> u8x32<S> {
    mask.to_vector().cast_unsigned() & 1
}

/// Tests `a < b` for values below 128. It compares them as signed bytes, which x86 does in one instruction.
#[inline(always)]
fn less<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> mask8x32<S> {
    a.cast_signed().simd_lt(b.cast_signed())
}
