//! Finds cards that cannot go home without a build. Counting them shows that a win must have some length.
//!
//! A card is *misplaced* if it lies above a lower card of its suit in the same pile, as the 9H does in
//! `4H KS 9H`. It cannot go home before that card, and that card cannot move before it has left. So unless a
//! redeal parts the two, the misplaced card must be built on another pile. This is true under all rules, with
//! one exception: with `runs`, a card that lies on a card that it fits can be carried away by that card's
//! build. Such a card does not count as misplaced.
//!
//! The `bottom_up` redeal never parts the first four cards of the row (see `first_pile`). So a misplaced card
//! among them needs its build however many redeals are made.

use fearless_simd::{Simd, i8x64, prelude::*, u8x64};

use super::first_pile::DEALT_PILE_SIZE;
use crate::engine::{ABSENT, Build, CardSet, Engine, Redeal, RedealWhen, Rules, Tableau, Variant};

/// Returns the misplaced cards of a tableau that has just been dealt into piles of four.
#[inline(always)]
pub fn find<S: Simd, V: Variant>(engine: Engine<S, V>, dealt: &Tableau) -> CardSet {
    // Every field is named, so that a new rule fails to compile until the argument has been checked for it.
    let Rules {
        redeal: Redeal::BottomUp | Redeal::TopDown | Redeal::Reverse,
        redeal_when: RedealWhen::Anytime | RedealWhen::Stuck,
        max_redeals: _,
        build: Build::Suit | Build::Alternate,
        runs,
    } = engine.rules();
    let over_lower_card = engine.outlined(
        #[inline(always)]
        || over_lower_card(engine, dealt),
    );
    if runs { over_lower_card - engine.on_fitting_card(dealt) } else { over_lower_card }
}

/// Returns those of a dealt tableau's `misplaced` cards that need a build even if more redeals follow.
#[inline(always)]
pub fn despite_redeals<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    dealt: &Tableau,
    misplaced: CardSet,
) -> CardSet {
    match engine.rules().redeal {
        Redeal::BottomUp => misplaced & engine.cards_before(dealt, DEALT_PILE_SIZE),
        Redeal::TopDown | Redeal::Reverse => CardSet::EMPTY,
    }
}

/// Returns the cards of a dealt tableau that have a lower card of their suit beneath them.
#[inline(always)]
fn over_lower_card<S: Simd, V: Variant>(engine: Engine<S, V>, dealt: &Tableau) -> CardSet {
    // A *level* is a place that is counted so that it rises up each pile. Each pile has four levels, of which
    // the first is a multiple of four. Where the row runs from top to bottom, an exclusive or with 3 turns
    // the places 0 1 2 3 into the levels 3 2 1 0.
    let places = engine.places(dealt);
    let levels = if engine.upward() > 0 { places } else { places ^ 3 };
    let level_beneath = levels - 1;

    // This finds how many levels lie between each card and the nearest lower card of its suit below it. Read
    // as unsigned, the difference is large for a lower card that is above it or is home.
    let mut least_between = u8x64::splat(engine.simd, u8::MAX);
    let mut lower_levels = levels;
    // A king has 11 lower cards that can be on the table, from the queen down to the two.
    for _ranks_down in 1..12 {
        // The next lower card of a suit is four lanes away.
        lower_levels = lower_levels.shift_elements_right::<4>(ABSENT);
        let between: i8x64<S> = level_beneath - lower_levels;
        least_between = least_between.min(between.bitcast::<u8x64<S>>());
    }
    // The lower card is in the same pile if it is nearer than the pile's bottom is, or is that bottom card.
    let levels_beneath_in_pile: u8x64<S> = (levels & 3).bitcast();
    dealt.cards & CardSet::from_bits(least_between.simd_lt(levels_beneath_in_pile).to_bitmask())
}
