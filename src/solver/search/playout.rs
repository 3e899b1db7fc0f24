//! Tries to win a position by a simple rule of thumb, without any search. Such an attempt is a *playout*.
//!
//! A playout costs a fraction of what a search does. If it wins, its moves are a real win. If it fails,
//! that proves nothing.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, i8x64, i16x32, mask8x64, prelude::*, u8x64, u16x32};

use crate::engine::{
    ABSENT, Build, Card, CardSet, Engine, Move, Redeal, RedealWhen, Rules, Tableau, Variant,
};

/// `home_first` gives up after this many redeals in which no card has gone home.
const MAX_IDLE_REDEALS: u32 = 2;

/// Plays on from `start` by the rule of thumb that suits the rules, and returns how many cards that leaves on
/// the table. It calls `on_move` with each move that it makes.
#[inline(always)]
pub fn play<S: Simd, V: Variant>(engine: Engine<S, V>, start: &Tableau, on_move: impl FnMut(Move)) -> u8 {
    match engine.rules() {
        // Every field is named, so that a new rule fails to compile until `VectorGame` has been
        // checked against it.
        Rules {
            redeal: Redeal::BottomUp | Redeal::TopDown,
            redeal_when: RedealWhen::Anytime,
            max_redeals: None,
            build: Build::Suit,
            runs: false,
        } => rearmost_first(engine, start, on_move),
        _ => home_first(engine, *start, on_move),
    }
}

/// Plays by this rule: send cards home, or else build with the highest card, or else redeal. Returns how
/// many cards that leaves.
#[inline(always)]
fn home_first<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    mut tableau: Tableau,
    mut on_move: impl FnMut(Move),
) -> u8 {
    let mut idle_redeals = 0;
    loop {
        while let Some(card) = tableau.homeward().lowest() {
            on_move(Move::Home(card));
            tableau = engine.remove(&tableau, card);
            idle_redeals = 0;
        }

        let builders = match engine.rules().build {
            Build::Suit => engine.builders(&tableau),
            // Sideways moves are left out, because they could go on for ever.
            Build::Alternate => engine.movable_forward(&tableau),
        };
        if let Some(card) = builders.highest()
            && let Some(target) = engine.targets(&tableau, card).lowest()
        {
            on_move(Move::Build(card, target));
            tableau = engine.build(&tableau, card, target);
        } else if idle_redeals < MAX_IDLE_REDEALS
            && engine.has_redeals(&tableau)
            && engine.redeal_matters(&tableau)
        {
            on_move(Move::Redeal);
            tableau = engine.redeal(&tableau);
            idle_redeals += 1;
        } else {
            return tableau.cards.size();
        }
    }
}

/// Plays by this rule: move the last card in the row that can move, either now or after a redeal. Returns how
/// many cards that leaves.
///
/// A move shifts only the cards behind it, so moving the last card first keeps the other moves for later. The
/// loop ends, because each of its builds reorders the row, and when piles build in suit no order comes twice
/// (see `Tableau::is_progress_from`).
#[inline(always)]
fn rearmost_first<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    start: &Tableau,
    mut on_move: impl FnMut(Move),
) -> u8 {
    let mut game = VectorGame::new(engine, start);
    loop {
        let redealt = game.tops_after_redeal();
        let Some(chosen) = game.choose_rearmost(redealt) else { return game.cards_left as u8 };
        game.report(chosen, &mut on_move);
        game.play(chosen, redealt);
    }
}

/// Two vectors with a lane for each card. One describes the card itself, and the other its target, which is
/// the next higher card of its suit.
#[derive(Clone, Copy)]
struct CardAndTarget<T> {
    card: T,
    target: T,
}

/// A game that is kept entirely in vectors, with a lane for each card. It supports only building in suit,
/// without runs, and unlimited redeals at any time that do not reverse the row.
///
/// It states those rules a second time, because it makes a series of moves in half the time that `Engine`
/// takes. The tests replay its moves on a `Position`.
struct VectorGame<S: Simd, V> {
    engine: Engine<S, V>,
    places: CardAndTarget<i8x64<S>>,
    is_top: CardAndTarget<mask8x64<S>>,
    /// The cards whose lower cards are all home. The lane of a card stays set after it has gone home too.
    is_next_for_home: mask8x64<S>,
    cards_left: i8,
}

/// A move of a `VectorGame`, which names its cards by their places in the row.
#[derive(Clone, Copy)]
struct ChosenMove {
    place: i8,
    /// The place of the next higher card of the suit, even if the move is home. For a king it
    /// is `PLACE_BITS`.
    target_place: i8,
    /// Holds the bits `GOES_HOME` and `NEEDS_NO_REDEAL`. Its other bits mean nothing.
    flags: i8,
}

// A place needs only six bits, so the two flags of a move can share a byte with one.
const PLACE_BITS: i8 = 63;
const GOES_HOME: i8 = 64;
/// This is the sign bit.
const NEEDS_NO_REDEAL: i8 = i8::MIN;

impl ChosenMove {
    #[inline(always)]
    fn goes_home(self) -> bool {
        self.flags & GOES_HOME != 0
    }
}

impl<S: Simd, V: Variant> VectorGame<S, V> {
    #[inline(always)]
    fn new(engine: Engine<S, V>, tableau: &Tableau) -> Self {
        let places = engine.places(tableau);
        Self {
            engine,
            // The next higher card of a suit is four lanes further on.
            places: CardAndTarget { card: places, target: places.shift_elements_left::<4>(ABSENT) },
            is_top: CardAndTarget {
                card: engine.lanes(tableau.tops),
                target: engine.lanes(tableau.tops.rank_down()),
            },
            is_next_for_home: engine.lanes(tableau.wanted()),
            cards_left: tableau.cards.size() as i8,
        }
    }

    /// Returns what `is_top` would be after a redeal.
    #[inline(always)]
    fn tops_after_redeal(&self) -> CardAndTarget<mask8x64<S>> {
        CardAndTarget {
            card: self.engine.dealt_lanes(self.places.card, self.cards_left),
            target: self.engine.dealt_lanes(self.places.target, self.cards_left),
        }
    }

    /// Returns the cards that can move when the tops are `is_top`. A build that would leave the row in the
    /// same order does not count.
    #[inline(always)]
    fn movable(&self, is_top: CardAndTarget<mask8x64<S>>) -> mask8x64<S> {
        let is_in_order = (self.places.card - self.engine.upward()).simd_eq(self.places.target);
        let can_build = is_top.target & !is_in_order;
        is_top.card & (self.is_next_for_home | can_build)
    }

    /// Chooses the move that lies furthest back in the row, among those that can be made now or after a
    /// redeal. `redealt` is the result of `tops_after_redeal`.
    #[inline(always)]
    fn choose_rearmost(&self, redealt: CardAndTarget<mask8x64<S>>) -> Option<ChosenMove> {
        let is_bottom_up = self.engine.upward() > 0;
        let movable_now = self.movable(self.is_top);
        let movable = movable_now | self.movable(redealt);
        let places = self.places.card;
        // Read as unsigned, `ABSENT` is large, so this gives a king's missing target the place `PLACE_BITS`.
        let target_places: i8x64<S> =
            self.places.target.bitcast::<u8x64<S>>().min(PLACE_BITS as u8).bitcast();

        // A move is usually ranked by its card's place. Under `bottom_up`, the playout wins more often if a
        // build onto an earlier card is ranked by its target's place instead.
        let is_ranked_by_target = if is_bottom_up {
            !self.is_next_for_home & target_places.simd_lt(places)
        } else {
            self.engine.lanes(CardSet::EMPTY)
        };
        // A priority is twice that place, plus one if it is the card's own. It is -1 for a card
        // that cannot move.
        let priorities = is_ranked_by_target.select(target_places + target_places, places + places + 1)
            | (!movable).to_vector();
        // The details hold the move's other place and its flags.
        let details = is_ranked_by_target.select(places, target_places)
            | (self.is_next_for_home.to_vector() & GOES_HOME)
            | (movable_now.to_vector() & NEEDS_NO_REDEAL);

        let (priority, details) = max_with_value(priorities, details);
        if priority < 0 {
            return None;
        }
        let ranked_place = priority / 2;
        let other_place = details & PLACE_BITS;
        let is_ranked_by_card = !is_bottom_up || priority % 2 == 1;
        Some(ChosenMove {
            place: select_unpredictable(is_ranked_by_card, ranked_place, other_place),
            target_place: select_unpredictable(is_ranked_by_card, other_place, ranked_place),
            flags: details,
        })
    }

    /// Calls `on_move` with the redeal that a chosen move needs, if any, and then with the move itself.
    #[inline(always)]
    fn report(&self, chosen: ChosenMove, on_move: &mut impl FnMut(Move)) {
        if chosen.flags & NEEDS_NO_REDEAL == 0 {
            on_move(Move::Redeal);
        }
        let Some(card) = self.card_at(chosen.place) else { return };
        if chosen.goes_home() {
            on_move(Move::Home(card));
        } else if let Some(target) = self.card_at(chosen.target_place) {
            on_move(Move::Build(card, target));
        }
    }

    #[inline(always)]
    fn card_at(&self, place: i8) -> Option<Card> {
        CardSet::from_bits(self.places.card.simd_eq(self.engine.splat(place)).to_bitmask()).lowest()
    }

    /// Makes a chosen move, after a redeal if it needs one. `redealt` is the result of `tops_after_redeal`.
    ///
    /// The processor cannot predict which kind of move comes next, so all kinds take the same path,
    /// without branches.
    #[inline(always)]
    fn play(&mut self, chosen: ChosenMove, redealt: CardAndTarget<mask8x64<S>>) {
        let engine = self.engine;
        // When a card goes home, the next higher card of its suit is next. After a build, -1 matches no card.
        let next_for_home = select_unpredictable(chosen.goes_home(), chosen.target_place, -1);
        self.is_next_for_home |= self.places.card.simd_eq(engine.splat(next_for_home));
        self.cards_left -= i8::from(chosen.goes_home());

        let change = RowChange::of(engine, chosen);
        let needs_no_redeal = engine.splat(chosen.flags).simd_lt(0);
        let card_was_top = (needs_no_redeal & self.is_top.card) | (!needs_no_redeal & redealt.card);
        self.is_top.card = change.new_tops(self.places.card, card_was_top);
        self.places.card = change.new_places(engine, self.places.card);
        let target_was_top = (needs_no_redeal & self.is_top.target) | (!needs_no_redeal & redealt.target);
        self.is_top.target = change.new_tops(self.places.target, target_was_top);
        self.places.target = change.new_places(engine, self.places.target);
    }
}

/// What a move does to the row. All places but `to` are those before the move.
#[derive(Clone, Copy)]
struct RowChange {
    /// The place of the card that moves.
    from: i8,
    /// The card is inserted in front of the card at this place. For a move home, it is beyond
    /// the end of the row.
    gap: i8,
    /// The card's place after the move, or `ABSENT` for a move home.
    to: i8,
    /// The place of the card that becomes a top, which lies beneath the card that moves.
    uncovered: i8,
    /// The place of the card that stops being a top: the target of a build, or the card that goes home.
    no_longer_top: i8,
}

impl RowChange {
    #[inline(always)]
    fn of<S: Simd, V: Variant>(engine: Engine<S, V>, chosen: ChosenMove) -> Self {
        let ChosenMove { place, target_place, .. } = chosen;
        let goes_home = chosen.goes_home();
        let beside_target = if engine.upward() > 0 { target_place + 1 } else { target_place };
        let gap = select_unpredictable(goes_home, i8::MAX, beside_target);
        // If the card comes from before the gap, taking it out moves the gap one place forward.
        let place_after_build = gap - i8::from(gap > place);
        Self {
            from: place,
            gap,
            to: select_unpredictable(goes_home, ABSENT, place_after_build),
            uncovered: place - engine.upward(),
            no_longer_top: select_unpredictable(goes_home, place, target_place),
        }
    }

    /// Returns which of the cards at `places` are tops after the move, given which of them were before it.
    #[inline(always)]
    fn new_tops<S: Simd>(self, places: i8x64<S>, was_top: mask8x64<S>) -> mask8x64<S> {
        (was_top | places.simd_eq(self.uncovered)) & !places.simd_eq(self.no_longer_top)
    }

    /// Returns where the cards at `places` are after the move.
    #[inline(always)]
    fn new_places<S: Simd, V: Variant>(self, engine: Engine<S, V>, places: i8x64<S>) -> i8x64<S> {
        // A true lane is -1 as a number. So cards behind the old place move one place forward, and cards from
        // the gap onward move one place back.
        let shifted =
            places + places.simd_gt(self.from).to_vector() - places.simd_gt(self.gap - 1).to_vector();
        places.simd_eq(self.from).select(engine.splat(self.to), shifted)
    }
}

/// Returns the greatest of `keys`, and the element of `values` that is in the same lane.
#[inline(always)]
fn max_with_value<S: Simd>(keys: i8x64<S>, values: i8x64<S>) -> (i8, i8) {
    // Each key and its value are joined into a 16-bit number with the key as its high byte, so that one
    // maximum finds both. The even lanes make one vector of such numbers, and the odd lanes another.
    let keys: u16x32<S> = keys.bitcast();
    let values: u16x32<S> = values.bitcast();
    let even_lanes: i16x32<S> = ((keys << 8) | (values & 0xFF)).bitcast();
    let odd_lanes: i16x32<S> = ((keys & 0xFF00) | (values >> 8)).bitcast();
    let greatest = even_lanes.max(odd_lanes).reduce_max();
    ((greatest >> 8) as i8, greatest as i8)
}
