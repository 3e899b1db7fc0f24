//! A player given as weights: it makes the move with the highest sum of weight times feature.

use fearless_simd::Simd;

use super::{Player, Turn};
use crate::engine::{CardSet, Engine, Move, Position, Variant};
use crate::solver::evaluation::{Network, UNIT};
use crate::solver::prune::first_pile;

/// `docs/simulation.md` says what each feature is. Stored games replay by them, so none may change.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Weights {
    pub home: f64,
    pub redeal: f64,
    pub rank: f64,
    pub pile: f64,
    pub target_pile: f64,
    pub sideways: f64,
    pub empties: f64,
    pub uncovered_rank: f64,
    pub frees: f64,
    pub blocks: f64,
    pub after_redeal: f64,
    pub evaluation: f64,
}

pub struct Weighted<'a> {
    weights: &'a Weights,
    /// Whether any feature with a weight needs the move to be made.
    looks_ahead: bool,
    /// As it was before the last move. Unlike a tableau, it knows which piles are empty.
    position: Position,
    last: Option<Move>,
}

impl<'a> Weighted<'a> {
    #[inline(always)]
    pub fn new(weights: &'a Weights, start: &Position) -> Self {
        let Weights {
            home: _,
            redeal: _,
            rank: _,
            pile: _,
            target_pile: _,
            sideways: _,
            empties,
            uncovered_rank,
            frees,
            blocks,
            after_redeal,
            evaluation,
        } = *weights;
        let looks_ahead = [empties, uncovered_rank, frees, blocks, after_redeal, evaluation] != [0.0; 6];
        Self { weights, looks_ahead, position: *start, last: None }
    }

    #[inline(always)]
    fn score<S: Simd, V: Variant>(&self, engine: Engine<S, V>, legal: Move) -> f64 {
        let (weights, position) = (self.weights, &self.position);
        let (mut sum, card) = match legal {
            Move::Home(card) => (weights.home, Some(card)),
            Move::Build(card, _) => (0.0, Some(card)),
            Move::Redeal => (weights.redeal, None),
        };
        if let Some(card) = card {
            sum += weights.rank * f64::from(card.rank());
            if weights.pile != 0.0 {
                sum += weights.pile * f64::from(position.pile_of(engine, card) + 1);
            }
        }
        if let Move::Build(card, target) = legal {
            if weights.target_pile != 0.0 {
                sum += weights.target_pile * f64::from(position.pile_of(engine, target) + 1);
            }
            if weights.sideways != 0.0 && engine.resting(position.tableau()).contains(card) {
                sum += weights.sideways;
            }
        }
        if self.looks_ahead { self.add_outlook(engine, legal, sum) } else { sum }
    }

    #[inline(always)]
    fn add_outlook<S: Simd, V: Variant>(&self, engine: Engine<S, V>, legal: Move, mut sum: f64) -> f64 {
        let (weights, before) = (self.weights, self.position.tableau());
        let after = engine.play(before, legal);
        if legal != Move::Redeal {
            let uncovered = after.tops - before.tops;
            sum += weights.empties * f64::from(uncovered.is_empty());
            sum +=
                weights.uncovered_rank * f64::from(CardSet::lowest(uncovered).map_or(0, |card| card.rank()));
            if weights.frees != 0.0 {
                sum += weights.frees * f64::from(!(uncovered & engine.advancing(&after)).is_empty());
            }
        }
        if weights.blocks != 0.0 || weights.after_redeal != 0.0 {
            let can_deal = legal == Move::Redeal || engine.has_redeals(&after);
            let dealt = if legal != Move::Redeal && can_deal { engine.redeal(&after) } else { after };
            if weights.blocks != 0.0 && first_pile::find(engine, &dealt).is_some() {
                sum += weights.blocks;
            }
            if weights.after_redeal != 0.0 && can_deal {
                sum += weights.after_redeal * f64::from(engine.advancing(&dealt).size());
            }
        }
        if weights.evaluation != 0.0 {
            let score = Network::for_rules(engine.rules()).score(engine, &after);
            sum += weights.evaluation * (f64::from(score) / f64::from(UNIT));
        }
        sum
    }
}

impl Player for Weighted<'_> {
    #[inline(always)]
    fn choose<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, turn: Turn) -> Option<Move> {
        if let Some(last) = self.last {
            self.position.advance(engine, *turn.tableau, last);
        }
        // As in `Position::legal_moves`, a redeal that only closes up the piles is a move too.
        let closes_up = self.position.has_gap()
            && turn.moves.last() != Some(&Move::Redeal)
            && engine.can_redeal(turn.tableau);
        let (mut best, mut most) = (turn.moves[0], f64::NEG_INFINITY);
        for &legal in turn.moves {
            let score = self.score(engine, legal);
            (best, most) = std::hint::select_unpredictable(score > most, (legal, score), (best, most));
        }
        if closes_up && self.score(engine, Move::Redeal) > most {
            best = Move::Redeal;
        }
        self.last = Some(best);
        self.last
    }
}
