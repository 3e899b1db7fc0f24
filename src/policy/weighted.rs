//! A player given as weights: it makes the move with the highest sum of weight times feature.

use std::hint::select_unpredictable as select;

use fearless_simd::Simd;

use super::{Player, Turn};
use crate::engine::{Build, CardSet, Engine, MoveBits, Position, Tableau, Variant};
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

/// In place of a pile's index, and past them all.
const REDEALT: u8 = 15;

pub struct Weighted<'a> {
    weights: &'a Weights,
    /// Whether any feature with a weight needs more than the move's cards and piles.
    looks_ahead: bool,
    piles: PileNumbers,
    /// How many piles held a card before the last move, and which of them it took from: `REDEALT` for a redeal.
    last: (u8, u8),
}

/// The numbers of the piles that hold a card, four bits each, from the left. A tableau does not know them.
#[derive(Clone, Copy, PartialEq)]
struct PileNumbers(u64);

impl PileNumbers {
    const DEALT: Self = Self(0xCBA9_8765_4321);

    fn of(position: &Position) -> Self {
        let holding = (1..=12).rev().filter(|number| position.occupied() >> (number - 1) & 1 == 1);
        Self(holding.fold(0, |numbers, number| numbers << 4 | number))
    }

    #[inline(always)]
    fn get(self, index: u8) -> u8 {
        (self.0 >> (4 * index) & 15) as u8
    }

    #[inline(always)]
    fn without(self, index: u8) -> Self {
        let before = (1 << (4 * index)) - 1;
        Self(self.0 & before | self.0 >> 4 & !before)
    }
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
            sideways,
            empties,
            uncovered_rank,
            frees,
            blocks,
            after_redeal,
            evaluation,
        } = *weights;
        let looks_ahead =
            [sideways, empties, uncovered_rank, frees, blocks, after_redeal, evaluation] != [0.0; 7];
        Self { weights, looks_ahead, piles: PileNumbers::of(start), last: (start.tableau().tops.size(), 0) }
    }

    /// The sum for a move that is no redeal.
    #[inline(always)]
    fn score<S: Simd, V: Variant>(&self, engine: Engine<S, V>, tableau: &Tableau, pick: MoveBits) -> f64 {
        let weights = self.weights;
        let number =
            |card| f64::from(self.piles.get(engine.piles_before(tableau, tableau.place_of_one(card))));
        let rank = pick.card.bits().trailing_zeros() / 4 + 1;
        let mut sum = [weights.home, 0.0][usize::from(pick.is_build())] + weights.rank * f64::from(rank);
        if weights.pile != 0.0 {
            sum += weights.pile * number(pick.card);
        }
        if weights.target_pile != 0.0 && pick.is_build() {
            sum += weights.target_pile * number(pick.target);
        }
        sum
    }

    #[inline(always)]
    fn add_outlook<S: Simd, V: Variant>(
        &self,
        engine: Engine<S, V>,
        before: &Tableau,
        pick: MoveBits,
        mut sum: f64,
    ) -> f64 {
        let (weights, after) = (self.weights, engine.make(before, pick));
        if weights.sideways != 0.0
            && pick.is_build()
            && !(engine.on_fitting_card(before) & pick.card).is_empty()
        {
            sum += weights.sideways;
        }
        if !pick.is_redeal() {
            let uncovered = after.tops - before.tops;
            sum += weights.empties * f64::from(uncovered.is_empty());
            sum +=
                weights.uncovered_rank * f64::from(CardSet::lowest(uncovered).map_or(0, |card| card.rank()));
            if weights.frees != 0.0 {
                sum += weights.frees * f64::from(!(uncovered & engine.movable_forward(&after)).is_empty());
            }
        }
        if weights.blocks != 0.0 || weights.after_redeal != 0.0 {
            let can_deal = pick.is_redeal() || engine.has_redeals(&after);
            let dealt = if !pick.is_redeal() && can_deal { engine.redeal(&after) } else { after };
            if weights.blocks != 0.0 && first_pile::find(engine, &dealt).is_some() {
                sum += weights.blocks;
            }
            if weights.after_redeal != 0.0 && can_deal {
                sum += weights.after_redeal * f64::from(engine.movable_forward(&dealt).size());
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
    fn choose<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, turn: Turn) -> Option<MoveBits> {
        let (tableau, (piles_before, source)) = (turn.tableau, self.last);
        let piles = tableau.tops.size();
        self.piles = select(piles < piles_before, self.piles.without(source), self.piles);
        self.piles = select(source == REDEALT, PileNumbers::DEALT, self.piles);

        // One loop over both kinds of move mispredicts its end once, not twice.
        let (mut homeward, mut builders) = (turn.choices.homeward, turn.choices.builders);
        let (mut best, mut most) = (MoveBits::REDEAL, f64::NEG_INFINITY);
        while !(homeward | builders).is_empty() {
            let is_build = homeward.is_empty();
            let card = select(is_build, builders, homeward).only_lowest();
            (homeward, builders) = (homeward - card, builders - select(is_build, card, CardSet::EMPTY));
            let mut targets =
                engine.rules().build.targets(card) & select(is_build, tableau.tops, CardSet::EMPTY);
            loop {
                let pick = MoveBits { card, target: targets.only_lowest() };
                let mut score = self.score(engine, tableau, pick);
                if self.looks_ahead {
                    score = self.add_outlook(engine, tableau, pick, score);
                }
                (best, most) = select((score > most) | best.is_redeal(), (pick, score), (best, most));
                targets = targets - pick.target;
                if engine.rules().build == Build::Suit || targets.is_empty() {
                    break;
                }
            }
        }
        // As in `Position::legal_moves`, a redeal that only closes up the piles is a move too.
        let has_gap = self.piles.get(piles.saturating_sub(1)) != piles;
        let can_redeal = turn.choices.redeal | (has_gap & engine.can_redeal(tableau));
        let mut score = self.weights.redeal;
        if self.looks_ahead && can_redeal && !best.is_redeal() {
            score = self.add_outlook(engine, tableau, MoveBits::REDEAL, score);
        }
        best = select(can_redeal & (score > most), MoveBits::REDEAL, best);
        let source = engine.piles_before(tableau, tableau.place_of_one(best.card));
        self.last = (piles, select(best.is_redeal(), REDEALT, source));
        Some(best)
    }
}
