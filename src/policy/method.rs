//! The method that the lessons teach. `docs/method.md` states it for players, and the two must agree.
//!
//! A card is *ready* if it can move now, or could move straight after a redeal. A move *spoils* a ready card
//! if that card is no longer ready afterwards. The method looks ahead at each move, and then applies five
//! rules in order. Each rule keeps the moves that do best by it, and drops the others.

use fearless_simd::Simd;

use super::{Player, Turn};
use crate::engine::{
    Build, Card, CardSet, Engine, Move, MoveBits, MoveList, PILES, Position, Tableau, Variant,
};
use crate::solver::prune::first_pile;
use crate::with_engine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodRule {
    AvoidDeadEnds = 1,
    GuardFirstPile = 2,
    SpoilFewest = 3,
    MakeReady = 4,
    RedealOrRightmost = 5,
}

/// What a player can see of a move before making it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LookAhead {
    pub made: Move,
    /// The cards that are ready after the move.
    pub ready: CardSet,
    pub spoilt: CardSet,
    /// The cards that are ready after the move, and were not before it.
    pub gained: CardSet,
    pub faults: Faults,
}

/// How badly a move does by each rule. Two values are compared field by field, in the order of the rules, so
/// the method plays the move whose `Faults` are least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Faults {
    /// The move blocks the first pile, or leaves no card ready.
    is_dead_end: bool,
    /// A redeal after the move would block the first pile.
    endangers_first_pile: bool,
    spoilt_count: u8,
    gains_nothing: bool,
    /// This is 0 for the redeal, and grows as the moved card's pile lies further to the left.
    distance_from_right: u8,
}

impl Faults {
    /// Returns the rule that drops this move in favour of the `other`, or `None` if no rule does.
    pub fn rule_that_drops_it_for(self, other: Self) -> Option<MethodRule> {
        if other >= self {
            None
        } else if self.is_dead_end != other.is_dead_end {
            Some(MethodRule::AvoidDeadEnds)
        } else if self.endangers_first_pile != other.endangers_first_pile {
            Some(MethodRule::GuardFirstPile)
        } else if self.spoilt_count != other.spoilt_count {
            Some(MethodRule::SpoilFewest)
        } else if self.gains_nothing != other.gains_nothing {
            Some(MethodRule::MakeReady)
        } else {
            Some(MethodRule::RedealOrRightmost)
        }
    }
}

pub struct Method;

impl Player for Method {
    #[inline(always)]
    fn choose<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, turn: Turn) -> Option<MoveBits> {
        let moves = moves_to_weigh(engine, turn.tableau);
        if let [only] = moves[..] {
            return Some(only.into());
        }
        let ready = ready_cards(engine, turn.tableau);
        let mut best: Option<LookAhead> = None;
        for &legal in &moves {
            let seen = look(engine, turn.tableau, ready, legal);
            // On a tie the earlier move stays, and `Engine::moves` lists the moves home before the builds.
            if best.is_none_or(|best| seen.faults < best.faults) {
                best = Some(seen);
            }
        }
        best.map(|best| best.made.into())
    }
}

/// Looks ahead at each move that the method weighs, and lists them in its order of preference.
pub fn ranked_moves(position: &Position) -> Vec<LookAhead> {
    let moves = with_engine!(portable position.rules(), engine => moves_to_weigh(engine, position.tableau()));
    let mut ranked: Vec<_> = moves.into_iter().map(|legal| look_ahead(position, legal)).collect();
    // The sort is stable, so ties fall as they do in `Method::choose`.
    ranked.sort_by_key(|seen| seen.faults);
    ranked
}

/// Returns the move that the method plays, or `None` if there is no legal move.
pub fn method_move(position: &Position) -> Option<Move> {
    ranked_moves(position).first().map(|best| best.made)
}

/// Looks ahead at one legal move, even an idle one.
pub fn look_ahead(position: &Position, made: Move) -> LookAhead {
    let tableau = position.tableau();
    with_engine!(portable position.rules(), engine => look(engine, tableau, ready_cards(engine, tableau), made))
}

/// Returns the first move of a card that is not idle, if the card has one.
pub fn useful_move(position: &Position, card: Card) -> Option<Move> {
    let tableau = position.tableau();
    with_engine!(portable position.rules(), engine => engine.moves(tableau).into_iter().find(|&legal| {
        matches!(legal, Move::Home(moved) | Move::Build(moved, _) if moved == card)
            && !is_idle(engine, tableau, legal)
    }))
}

/// Lists the legal moves that are not idle. If all of them are idle, it lists them all.
#[inline(always)]
fn moves_to_weigh<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> MoveList {
    let mut moves = engine.moves(tableau);
    if !moves.iter().all(|&legal| is_idle(engine, tableau, legal)) {
        moves.retain(|&mut legal| !is_idle(engine, tableau, legal));
    }
    moves
}

/// Tells whether a move is *idle*, which means that the method does not count it. Without this the method
/// would go round in circles, since such moves spoil nothing. There are three kinds:
///
/// - A build after which the next redeal comes out the same. That is so if the card already lies next to its
///   target in the row, as a lone card does that goes onto the neighbouring pile.
/// - A sideways build, which takes a card from one card that it fits to another.
/// - A redeal of piles that are in fours already. Only the `reverse` redeal is legal then.
#[inline(always)]
fn is_idle<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau, made: Move) -> bool {
    match made {
        Move::Home(_) => false,
        Move::Build(card, target) => {
            let is_next_to_target = tableau.place(card) == tableau.place(target) + engine.upward();
            let is_sideways =
                engine.rules().build == Build::Alternate && engine.on_fitting_card(tableau).contains(card);
            is_sideways || (is_next_to_target && engine.has_redeals(tableau))
        }
        Move::Redeal => engine.dealt_tops(tableau) == tableau.tops,
    }
}

/// Looks ahead at the move `made`, before which the cards `were_ready`.
#[inline(always)]
fn look<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    before: &Tableau,
    were_ready: CardSet,
    made: Move,
) -> LookAhead {
    let after = engine.play(before, made);
    let ready = ready_cards(engine, &after);
    let (moved, distance_from_right) = match made {
        Move::Redeal => (CardSet::EMPTY, 0),
        Move::Home(card) | Move::Build(card, _) => {
            (card.set(), PILES as u8 - engine.piles_before(before, before.place(card)))
        }
    };
    let spoilt = were_ready - ready - moved;
    let gained = ready - were_ready;
    let faults = Faults {
        is_dead_end: first_pile::find(engine, &after).is_some() || (ready.is_empty() && !after.is_won()),
        endangers_first_pile: engine.has_redeals(&after)
            && first_pile::find(engine, &engine.redeal(&after)).is_some(),
        spoilt_count: spoilt.size(),
        gains_nothing: gained.is_empty(),
        distance_from_right,
    };
    LookAhead { made, ready, spoilt, gained, faults }
}

#[inline(always)]
fn ready_cards<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> CardSet {
    let on_the_table = movable_cards(engine, tableau);
    if !engine.has_redeals(tableau) {
        return on_the_table;
    }
    on_the_table | movable_cards(engine, &engine.redeal(tableau))
}

/// Returns the cards that have a move that is not idle.
#[inline(always)]
fn movable_cards<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> CardSet {
    let mut movable = tableau.homeward();
    for card in engine.builders(tableau) {
        if engine.targets(tableau, card).any(|target| !is_idle(engine, tableau, Move::Build(card, target))) {
            movable = movable | card.set();
        }
    }
    movable
}
