//! Tries to win by a rule of thumb, at a fraction of the cost of a search. It can only find wins.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, i8x64, i16x32, prelude::*, u8x64, u16x32};

use crate::engine::{ABSENT, Build, CardSet, Engine, Move, Redeal, RedealWhen, Rules, Tableau, Variant};

#[inline(always)]
pub fn wins<S: Simd, V: Variant>(engine: Engine<S, V>, start: &Tableau, watch: impl FnMut(Move)) -> bool {
    let Rules { redeal, redeal_when, max_redeals, build, runs } = engine.rules();
    match (redeal, redeal_when, max_redeals, build, runs) {
        (Redeal::BottomUp | Redeal::TopDown, RedealWhen::Anytime, None, Build::Suit, false) => {
            rearmost_first(engine, start, watch)
        }
        _ => home_first(engine, *start, watch),
    }
}

/// Moves the rearmost card that can move now or after a redeal, which keeps the moves in front for later.
/// It ends, since each build reorders the row, and in suit no order comes twice.
///
/// Each move waits for the last, so this makes them in vectors alone, in half the time that `Engine` takes.
/// Every vector has a twin that says the same of each card's successor. The tests replay its moves.
#[inline(always)]
fn rearmost_first<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    start: &Tableau,
    mut watch: impl FnMut(Move),
) -> bool {
    // Beside a place, a card's choice says whether it goes home, and whether it can without a redeal.
    const HOME: i8 = 64;
    const NOW: i8 = -128;
    let (up, mut cards) = (engine.upward(), start.cards.size() as i8);
    let mut places = [engine.places(start), engine.places(start).shift_elements_left::<4>(ABSENT)];
    let mut tops = [engine.lanes(start.tops), engine.lanes(start.tops.rank_down())];
    let mut wanted = engine.lanes(start.wanted());
    loop {
        let dealt = [engine.dealt_lanes(places[0], cards), engine.dealt_lanes(places[1], cards)];
        let in_order = (places[0] - up).simd_eq(places[1]);
        let fits = [tops[1] & !in_order, dealt[1] & !in_order];
        let (now, later) = (tops[0] & (wanted | fits[0]), dealt[0] & (wanted | fits[1]));
        let target: i8x64<S> = places[1].bitcast::<u8x64<S>>().min(63).bitcast();
        // Under `bottom_up` it wins more often if a build counts as lying at a target that is in front.
        let by_target =
            if up > 0 { !wanted & target.simd_lt(places[0]) } else { engine.lanes(CardSet::EMPTY) };
        let key = by_target.select(target + target, places[0] + places[0] + 1) | (!(now | later)).to_vector();
        let choice =
            by_target.select(places[0], target) | (wanted.to_vector() & HOME) | (now.to_vector() & NOW);
        let (key @ 0.., choice) = highest(key, choice) else { return cards == 0 };
        let ends = (key / 2, choice & 63);
        let (place, target) = select_unpredictable(up < 0 || key % 2 == 1, ends, (ends.1, ends.0));
        let goes_home = choice & HOME != 0;

        let card_at =
            |place| CardSet::from_bits(places[0].simd_eq(engine.splat(place)).to_bitmask()).lowest();
        if choice & NOW == 0 {
            watch(Move::Redeal);
        }
        if let Some(card) = card_at(place) {
            watch(
                card_at(target)
                    .filter(|_| !goes_home)
                    .map_or(Move::Home(card), |target| Move::Build(card, target)),
            );
        }

        let gap = select_unpredictable(goes_home, i8::MAX, target + i8::from(up > 0));
        let landing = select_unpredictable(goes_home, ABSENT, gap - i8::from(gap > place));
        let covered = engine.splat(select_unpredictable(goes_home, place, target));
        let is_now = engine.splat(choice).simd_lt(0);
        wanted |= places[0].simd_eq(engine.splat(select_unpredictable(goes_home, target, -1)));
        cards -= i8::from(goes_home);
        for twin in 0..2 {
            let (old, before) = (places[twin], (is_now & tops[twin]) | (!is_now & dealt[twin]));
            tops[twin] = (before | old.simd_eq(place - up)) & !old.simd_eq(covered);
            // A true lane is -1.
            let shifted = old + old.simd_gt(place).to_vector() - old.simd_gt(gap - 1).to_vector();
            places[twin] = old.simd_eq(place).select(engine.splat(landing), shifted);
        }
    }
}

/// The highest of `keys`, and the value in its lane.
#[inline(always)]
fn highest<S: Simd>(keys: i8x64<S>, values: i8x64<S>) -> (i8, i8) {
    let (keys, values): (u16x32<S>, u16x32<S>) = (keys.bitcast(), values.bitcast());
    let even: i16x32<S> = ((keys << 8) | (values & 0xFF)).bitcast();
    let odd: i16x32<S> = ((keys & 0xFF00) | (values >> 8)).bitcast();
    let pair = even.max(odd).reduce_max();
    ((pair >> 8) as i8, pair as i8)
}

/// Sends cards home, else makes the highest build, else redeals; gives up once redeals stop paying.
#[inline(always)]
fn home_first<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    mut tableau: Tableau,
    mut watch: impl FnMut(Move),
) -> bool {
    let mut idle_redeals = 0;
    loop {
        while let Some(card) = tableau.homeward().lowest() {
            watch(Move::Home(card));
            (tableau, idle_redeals) = (engine.remove(&tableau, card), 0);
        }

        let in_suit = engine.rules().build == Build::Suit;
        let builders = if in_suit { engine.builders(&tableau) } else { engine.movable_forward(&tableau) };
        if let Some(card) = builders.highest()
            && let Some(target) = engine.targets(&tableau, card).lowest()
        {
            watch(Move::Build(card, target));
            tableau = engine.build(&tableau, card, target);
        } else if idle_redeals < 2 && engine.has_redeals(&tableau) && engine.redeal_matters(&tableau) {
            watch(Move::Redeal);
            (tableau, idle_redeals) = (engine.redeal(&tableau), idle_redeals + 1);
        } else {
            return tableau.is_won();
        }
    }
}
