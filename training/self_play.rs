//! Lets the network play games by its own scores, and turns the positions of those games into
//! training examples.
//!
//! The *value* of a position is its chance of being won, reduced a little for each build or redeal that the
//! win takes. Examples are labelled by temporal-difference learning, TD(λ). A position's label blends the
//! network's own value for its best move with the label of the position that came next. The end of the game
//! counts as 1 if it is won, and otherwise as 0.

use cruel::engine::{Engine, Move, Tableau, Variant};
use cruel::rng::SplitMix64;
use cruel::solver::evaluation::{Features, Network, UNIT};
use cruel::solver::prune::first_pile;
use fearless_simd::Simd;

use crate::model::{probability, uniform};

/// Each build or redeal multiplies the value of a win by this.
const DISCOUNT: f32 = 0.985;
/// The fraction of a label that comes from the next position's label. It is near 1, so that a label mostly
/// tells how the game really ended, with its partly random moves. That is a good sign of how easily a search
/// will win from the position.
const LAMBDA: f32 = 0.93;
/// When a move is chosen, each move's odds are raised at random by up to this fraction.
const NOISE: f32 = 0.5;
const MAX_MOVES: usize = 200;
/// A move may not return to one of this many latest positions.
const RECENT_POSITIONS: usize = 8;
/// A game counts as hopeless when no move has a higher value than this.
const HOPELESS_VALUE: f32 = 0.002;
/// At each move, a hopeless game has one chance in this many of being given up.
const GIVE_UP_ODDS: usize = 5;
/// A position with at most this many cards counts as an ending.
const MAX_ENDING_CARDS: u8 = 28;

/// A position, and the value that the network should learn to give it.
pub struct Example {
    pub features: Features,
    pub label: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameResult {
    Won,
    Lost,
    /// The deal was not played, because a card can never leave its first pile.
    Skipped,
}

/// A position of a game that is being played.
struct Turn {
    tableau: Tableau,
    /// The value of its best move, which need not be the one that was chosen.
    best_value: f32,
    /// What the chosen move multiplies a value by: `DISCOUNT` for a build or a redeal, and 1 for a foundation
    /// move. It is zero if no move was chosen.
    discount: f32,
}

/// A move that may be chosen.
#[derive(Clone, Copy)]
struct Candidate {
    /// The position that it leads to.
    next: Tableau,
    discount: f32,
    /// The odds of a win after it, with noise. The move with the highest is chosen.
    noisy_odds: f32,
}

/// The result of weighing all the moves of a position.
struct Choice {
    chosen: Option<Candidate>,
    best_value: f32,
}

/// Plays one game from `start`, and adds examples from it to `examples`.
#[inline(always)]
pub fn play_game<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    network: &Network,
    start: &Tableau,
    rng: &mut SplitMix64,
    examples: &mut Vec<Example>,
) -> GameResult {
    if first_pile::find(engine, start).is_some() {
        return GameResult::Skipped;
    }
    let mut tableau = *start;
    let mut turns = Vec::with_capacity(MAX_MOVES);
    while !tableau.is_won() && turns.len() < MAX_MOVES {
        let Choice { chosen, best_value } = choose_move(engine, network, &tableau, &turns, rng);
        let discount = chosen.map_or(0.0, |chosen| chosen.discount);
        turns.push(Turn { tableau, best_value, discount });
        let Some(chosen) = chosen else { break };
        // A hopeless game teaches little more, so it is soon given up.
        if best_value <= HOPELESS_VALUE && rng.below(GIVE_UP_ODDS) == 0 {
            break;
        }
        tableau = chosen.next;
    }
    let result = if tableau.is_won() { GameResult::Won } else { GameResult::Lost };
    add_examples(engine, &turns, result, rng, examples);
    result
}

/// Chooses the move that the network likes best, with some noise. It passes over moves that return to a
/// recent position of `history`, and moves that leave a card stuck in the first pile.
#[inline(always)]
fn choose_move<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    network: &Network,
    tableau: &Tableau,
    history: &[Turn],
    rng: &mut SplitMix64,
) -> Choice {
    let mut choice = Choice { chosen: None, best_value: 0.0 };
    for legal in engine.moves(tableau) {
        let next = engine.play(tableau, legal);
        if is_recent(&next, history) || first_pile::find(engine, &next).is_some() {
            continue;
        }
        let discount = if matches!(legal, Move::Home(_)) { 1.0 } else { DISCOUNT };
        let value = discount * value_of(engine, network, &next);
        choice.best_value = choice.best_value.max(value);

        // The divisor starts just above 1, so that the odds of a certain win are finite.
        let odds = value / (1.0001 - value);
        let noisy_odds = odds * (1.0 + NOISE * uniform(rng));
        if choice.chosen.is_none_or(|chosen| noisy_odds > chosen.noisy_odds) {
            choice.chosen = Some(Candidate { next, discount, noisy_odds });
        }
    }
    choice
}

/// Returns whether a position is one of the last few in `history`.
#[inline(always)]
fn is_recent(tableau: &Tableau, history: &[Turn]) -> bool {
    let mut recent = history.iter().rev().take(RECENT_POSITIONS);
    // Comparing the tops first is only a short cut, which rules out most positions.
    recent.any(|turn| turn.tableau.tops == tableau.tops && turn.tableau == *tableau)
}

/// Returns the network's value for a position, from 0 to 1. A won position has the value 1.
#[inline(always)]
fn value_of<S: Simd, V: Variant>(engine: Engine<S, V>, network: &Network, tableau: &Tableau) -> f32 {
    if tableau.is_won() {
        return 1.0;
    }
    probability(network.score(engine, tableau) as f32 / UNIT as f32)
}

/// Labels the positions of a finished game, from its last to its first, and adds them to `examples`.
#[inline(always)]
fn add_examples<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    turns: &[Turn],
    result: GameResult,
    rng: &mut SplitMix64,
    examples: &mut Vec<Example>,
) {
    let mut label = if result == GameResult::Won { 1.0 } else { 0.0 };
    for turn in turns.iter().rev() {
        label = (1.0 - LAMBDA) * turn.best_value + LAMBDA * turn.discount * label;
        // Endings are easy and need fewer examples, so only two in five of them are kept.
        let is_ending = turn.tableau.cards.size() <= MAX_ENDING_CARDS;
        if !is_ending || rng.below(5) < 2 {
            examples.push(Example { features: Features::of(engine, &turn.tableau), label });
        }
    }
}
