//! The relaxed game on a prefix. Holds under `bottom_up` and `top_down`, with any other options.
//!
//! Neither redeal moves a card along the row, so what happens to the first cards of the row does not depend
//! on the order of the rest. The relaxed game knows only a prefix, and perhaps some cards that are home. It
//! grants whatever the unknown cards could possibly allow:
//!
//! - a top goes home unless a lower card of its suit is in the prefix, and may then be known to be home;
//! - a loose card leaves, with its run, if any card that it fits on is outside the prefix;
//! - an unknown card lands on a top that it fits, unless it is known to be home;
//! - builds within the prefix are as ever, and a redeal is always allowed;
//! - where the prefix ends inside a pile, its last card counts as a top;
//! - cards at its end may be forgotten at any time.
//!
//! Each real move changes the prefix as some of these do, or not at all (a run that arrives does so card by
//! card). So a real win would empty the prefix in the relaxed game, and if complete search of the relaxed
//! game cannot empty it, the position is lost. So is every position behind any prefix met in that search.

use fearless_simd::{Simd, prelude::*};

use crate::engine::{ABSENT, Card, CardSet, Engine, Redeal, Rules, Tableau, Variant};

/// The place of a card that is known to be home. Like `ABSENT`, no comparison in `Engine` selects it.
const HOME: i8 = ABSENT + 1;

pub fn holds_under(rules: Rules) -> bool {
    rules.redeal != Redeal::Reverse
}

/// The first `width` cards, and those foundation tops that would end a chain of up to four landings on them.
/// Knowing more of the foundations would rarely matter, and would part prefixes that can share a proof.
#[inline(always)]
pub fn front<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau, width: u8) -> Tableau {
    let prefix = cut(engine, tableau, width as i8);
    let mut near = prefix.cards;
    for _ in 0..4 {
        near = near | engine.rules().build.fitting(near);
    }
    let home = (near & tableau.wanted().rank_down()) - CardSet::ACES;
    Tableau {
        places: engine.lanes(home).select(engine.splat(HOME), engine.places(&prefix)).to_array(),
        ..prefix
    }
}

#[inline(always)]
fn cut<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau, width: i8) -> Tableau {
    let (places, cards) = (engine.places(tableau), engine.before(tableau, width));
    let last = if engine.upward() > 0 { engine.at(tableau, width - 1) } else { CardSet::EMPTY };
    Tableau {
        places: places.simd_lt(engine.splat(width)).select(places, engine.splat(ABSENT)).to_array(),
        cards,
        tops: (tableau.tops & cards) | last,
        redeals_left: 0,
    }
}

/// Forgets all that lies behind the last of `watched`, and any card that landings have pushed to `reach`.
#[inline(always)]
pub fn trim<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    prefix: &Tableau,
    watched: CardSet,
    reach: u8,
) -> Tableau {
    let places = engine.lanes(watched & prefix.cards).select(engine.places(prefix), engine.splat(-1));
    cut(engine, prefix, (places.reduce_max() + 1).min(reach as i8))
}

/// Puts what each move gives into `results`, the likeliest to clear last. `home` is known in every prefix.
#[inline(always)]
pub fn moves<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    prefix: &Tableau,
    home: CardSet,
    notes_home: bool,
    results: &mut Vec<Tableau>,
) {
    let build = engine.rules().build;
    results.clear();
    for card in build.fitting(prefix.tops) - prefix.cards - home - engine.at(prefix, HOME) {
        for target in engine.targets(prefix, card) {
            results.push(land(engine, prefix, card, target));
        }
    }
    for card in engine.builders(prefix) {
        for target in engine.targets(prefix, card) {
            results.push(engine.build(prefix, card, target));
        }
    }
    let tops = engine.dealt_tops(prefix);
    if tops != prefix.tops {
        results.push(Tableau { tops, ..*prefix });
    }
    let building_out = engine.loose(prefix) & build.fitting(CardSet::DECK - prefix.cards);
    for card in building_out | (prefix.tops - prefix.cards.higher()) {
        let mut rest = lift(engine, prefix, card);
        // A card that could have been built out is not known to be home. One mark ends a suit's landings.
        if notes_home && !building_out.contains(card) {
            let places = engine.lanes(card.lower()).select(engine.splat(ABSENT), engine.places(&rest));
            rest.places = engine.lanes(card.set()).select(engine.splat(HOME), places).to_array();
        }
        results.push(rest);
    }
}

#[inline(always)]
fn land<S: Simd, V: Variant>(engine: Engine<S, V>, prefix: &Tableau, card: Card, target: Card) -> Tableau {
    let (places, gap) =
        (engine.places(prefix), engine.splat(prefix.place(target) + i8::from(engine.upward() > 0)));
    let opened = places.simd_ge(gap).select(places + 1, places);
    Tableau {
        places: engine.lanes(card.set()).select(gap, opened).to_array(),
        cards: prefix.cards | card.set(),
        tops: (prefix.tops - target.set()) | card.set(),
        redeals_left: 0,
    }
}

/// Takes away a loose card and any run on it.
#[inline(always)]
fn lift<S: Simd, V: Variant>(engine: Engine<S, V>, prefix: &Tableau, card: Card) -> Tableau {
    let mut rest = *prefix;
    while engine.rules().runs && !rest.tops.contains(card) {
        let mut top = card;
        while !rest.tops.contains(top) {
            top = engine.at(&rest, rest.place(top) + engine.upward()).lowest().expect("a pile has a top");
        }
        rest = engine.remove(&rest, top);
    }
    engine.remove(&rest, card)
}
