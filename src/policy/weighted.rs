//! The `Weighted` policy, which a user defines by giving a weight to each feature of a move.
//!
//! A *feature* is a number that describes a move, such as the rank of the moved card. A move's *score* is the
//! sum of weight times feature. The policy makes the move with the highest score, and on a tie the first in
//! `legal_moves`.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::{Player, Turn};
use crate::engine::{
    Build, CardSet, Engine, MoveBits, PILES, Position, Redeal, RedealWhen, Rules, Tableau, Variant,
};
use crate::rng::SplitMix64;
use crate::solver::evaluation::{Network, UNIT};
use crate::solver::prune::first_pile;

/// The weight of each feature. A feature is 0 for a move that it does not apply to.
///
/// A stored simulation replays its games from these weights, so the meaning of a feature must never change.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Weights {
    /// 1 for a foundation move.
    pub home: f64,
    /// 1 for the redeal.
    pub redeal: f64,
    /// The rank of the moved card, from 2 to 13.
    pub rank: f64,
    /// The number of the pile that the card leaves, from 1 to 12.
    pub pile: f64,
    /// The number of the pile that a build goes to.
    pub target_pile: f64,
    /// 1 if a build takes the card off another card that it fits.
    pub sideways: f64,
    /// 1 if the move empties its pile.
    pub empties: f64,
    /// The rank of the card that the move uncovers.
    pub uncovered_rank: f64,
    /// 1 if the uncovered card can then move, other than sideways.
    pub frees: f64,
    /// 1 if, after the next redeal, the first pile holds a card that can never leave it.
    pub blocks: f64,
    /// How many cards can move after the next redeal, other than sideways.
    pub after_redeal: f64,
    /// The solver's learned evaluation of the position that the move gives.
    pub evaluation: f64,
    /// How often this game has been in the position that the move gives.
    pub revisits: f64,
    /// A random number that is drawn afresh for each move, by `draw_noise`.
    pub noise: f64,
}

impl Weights {
    /// Whether any *lookahead* feature has a weight. Those are the features that
    /// `Weighted::add_lookahead_features` computes, which it does by making the move on trial.
    #[inline(always)]
    pub(super) fn need_lookahead(&self) -> bool {
        // Every field is named, so that a new feature does not compile until it is put in one
        // group or the other.
        let Self {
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
            revisits,
            noise: _,
        } = *self;
        [sideways, empties, uncovered_rank, frees, blocks, after_redeal, evaluation, revisits]
            .iter()
            .any(|&weight| weight != 0.0)
    }
}

/// The numbers of the piles that hold a card, from left to right. A tableau cannot give them, because it does
/// not know where the empty piles are.
///
/// Each number is one hexadecimal digit, and the leftmost pile has the lowest digit position. If only piles
/// 1, 2 and 5 hold cards, the value is `0x521`. Any digits beyond the last pile mean nothing.
#[derive(Clone, Copy, PartialEq)]
struct PileNumbers(u64);

impl PileNumbers {
    /// The numbers after a redeal, which leaves no gaps.
    const DEALT: Self = Self(0xCBA9_8765_4321);

    fn of(position: &Position) -> Self {
        let occupied = (1..=PILES as u64).filter(|number| position.occupied() & (1 << (number - 1)) != 0);
        Self(occupied.rev().fold(0, |digits, number| (digits << 4) | number))
    }

    /// The number of the pile that has `index` occupied piles to its left.
    #[inline(always)]
    fn get(self, index: u8) -> u8 {
        ((self.0 >> (4 * index)) & 0xF) as u8
    }

    /// Removes the pile at `index`. For example, `0x521` without index 1 is `0x51`.
    #[inline(always)]
    fn without(self, index: u8) -> Self {
        let lower_digits = (1 << (4 * index)) - 1;
        Self((self.0 & lower_digits) | ((self.0 >> 4) & !lower_digits))
    }
}

/// What the player remembers of its last move, to bring its `PileNumbers` up to date at the next turn.
#[derive(Clone, Copy)]
struct LastMove {
    /// How many piles held a card before the move.
    pile_count: u8,
    /// The index in `PileNumbers` of the pile that the card left, or `NO_SOURCE` for a redeal.
    source: u8,
}

impl LastMove {
    /// No pile has this index. It is below 16, so that the shift in `PileNumbers::without` does not overflow.
    const NO_SOURCE: u8 = 15;
}

/// Plays one game by a set of weights.
///
/// `LOOKAHEAD` must be what `Weights::need_lookahead` returns for the weights. It is a constant, so that the
/// compiler leaves out the code for the lookahead features where it is false. That code would slow the game
/// even if it never ran.
pub struct Weighted<'a, const LOOKAHEAD: bool> {
    weights: &'a Weights,
    pile_numbers: PileNumbers,
    last_move: LastMove,
}

impl<const LOOKAHEAD: bool> Player for Weighted<'_, LOOKAHEAD> {
    #[inline(always)]
    fn choose<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, mut turn: Turn) -> Option<MoveBits> {
        let tableau = turn.tableau;
        let pile_count = tableau.tops.size();
        self.update_pile_numbers(pile_count);

        // As in `Position::legal_moves`, a redeal that only closes up empty piles counts as a move too.
        let has_gap = self.pile_numbers.get(pile_count.saturating_sub(1)) != pile_count;
        let can_redeal = turn.choices.redeal | (has_gap & engine.can_redeal(tableau));
        let best = self.best_move(engine, &mut turn, can_redeal);

        let source = engine.piles_before(tableau, tableau.place_of_one(best.card));
        self.last_move = LastMove {
            pile_count,
            source: select_unpredictable(best.is_redeal(), LastMove::NO_SOURCE, source),
        };
        Some(best)
    }
}

impl<'a, const LOOKAHEAD: bool> Weighted<'a, LOOKAHEAD> {
    #[inline(always)]
    pub fn new(weights: &'a Weights, start: &Position) -> Self {
        Self {
            weights,
            pile_numbers: PileNumbers::of(start),
            // This stands for a move that emptied no pile, so the first turn leaves the numbers as they are.
            last_move: LastMove { pile_count: start.tableau().tops.size(), source: 0 },
        }
    }

    /// Applies the last move to the pile numbers, given that `pile_count` piles hold a card after it.
    #[inline(always)]
    fn update_pile_numbers(&mut self, pile_count: u8) {
        let LastMove { pile_count: count_before, source } = self.last_move;
        let emptied_a_pile = pile_count < count_before;
        let numbers =
            select_unpredictable(emptied_a_pile, self.pile_numbers.without(source), self.pile_numbers);
        self.pile_numbers = select_unpredictable(source == LastMove::NO_SOURCE, PileNumbers::DEALT, numbers);
    }

    /// Returns the move with the highest score. The redeal is a candidate if `can_redeal` is true.
    #[inline(always)]
    fn best_move<S: Simd, V: Variant>(
        &self,
        engine: Engine<S, V>,
        turn: &mut Turn,
        can_redeal: bool,
    ) -> MoveBits {
        let (card_move, card_move_score) = self.best_card_move(engine, turn);
        let mut redeal_score = self.add_noise(turn.rng, self.weights.redeal);
        let has_card_move = !card_move.is_redeal();
        if LOOKAHEAD && can_redeal && has_card_move {
            redeal_score = self.add_lookahead_features(engine, turn, MoveBits::REDEAL, redeal_score);
        }
        let prefers_redeal = can_redeal & (redeal_score > card_move_score);
        select_unpredictable(prefers_redeal, MoveBits::REDEAL, card_move)
    }

    /// Returns the best foundation move or build, with its score. If no card can move, it returns the redeal
    /// and minus infinity.
    #[inline(always)]
    fn best_card_move<S: Simd, V: Variant>(&self, engine: Engine<S, V>, turn: &mut Turn) -> (MoveBits, f64) {
        // Under each of these rules, the loops below visit the moves of `Engine::moves` in order.
        let Rules {
            redeal: Redeal::BottomUp | Redeal::TopDown | Redeal::Reverse,
            redeal_when: RedealWhen::Anytime | RedealWhen::Stuck,
            max_redeals: _,
            build,
            runs: _,
        } = engine.rules();
        let has_one_target = match build {
            Build::Suit => true,
            Build::Alternate => false,
        };
        let tableau = turn.tableau;
        let mut homeward = turn.choices.homeward;
        let mut builders = turn.choices.builders;
        let mut best = MoveBits::REDEAL;
        let mut best_score = f64::NEG_INFINITY;
        // One loop takes the foundation moves and then the builds. Two loops would be slower, because the
        // processor cannot predict when a loop ends.
        while !(homeward | builders).is_empty() {
            let is_build = homeward.is_empty();
            let card = select_unpredictable(is_build, builders, homeward).only_lowest();
            homeward = homeward - card;
            builders = builders - select_unpredictable(is_build, card, CardSet::EMPTY);
            // A foundation move has no targets, and passes through the inner loop once.
            let mut targets =
                build.targets(card) & select_unpredictable(is_build, tableau.tops, CardSet::EMPTY);
            loop {
                let candidate = MoveBits { card, target: targets.only_lowest() };
                let mut score = self.score_simple_features(engine, tableau, candidate);
                score = self.add_noise(turn.rng, score);
                if LOOKAHEAD {
                    score = self.add_lookahead_features(engine, turn, candidate, score);
                }
                let is_first = best.is_redeal();
                let is_best = (score > best_score) | is_first;
                (best, best_score) = select_unpredictable(is_best, (candidate, score), (best, best_score));
                targets = targets - candidate.target;
                if has_one_target || targets.is_empty() {
                    break;
                }
            }
        }
        (best, best_score)
    }

    /// Scores a foundation move or a build by the features that need only its cards and their piles.
    #[inline(always)]
    fn score_simple_features<S: Simd, V: Variant>(
        &self,
        engine: Engine<S, V>,
        tableau: &Tableau,
        candidate: MoveBits,
    ) -> f64 {
        let weights = self.weights;
        let pile_number =
            |card| f64::from(self.pile_numbers.get(engine.piles_before(tableau, tableau.place_of_one(card))));
        let card_index = candidate.card.bits().trailing_zeros();
        let rank = card_index / 4 + 1;
        // This indexes an array, because on x86-64 an `if` or a select between two floats compiles to a
        // branch.
        let home_score = [weights.home, 0.0][usize::from(candidate.is_build())];
        let mut score = home_score + weights.rank * f64::from(rank);
        if weights.pile != 0.0 {
            score += weights.pile * pile_number(candidate.card);
        }
        if weights.target_pile != 0.0 && candidate.is_build() {
            score += weights.target_pile * pile_number(candidate.target);
        }
        score
    }

    #[inline(always)]
    fn add_noise(&self, rng: &mut SplitMix64, score: f64) -> f64 {
        if self.weights.noise == 0.0 { score } else { score + self.weights.noise * draw_noise(rng) }
    }

    /// Makes a move of any kind on trial, and adds the remaining features to its `score`.
    ///
    /// The order of the additions must not change, because their rounding can decide between two moves.
    #[inline(always)]
    fn add_lookahead_features<S: Simd, V: Variant>(
        &self,
        engine: Engine<S, V>,
        turn: &Turn,
        candidate: MoveBits,
        mut score: f64,
    ) -> f64 {
        let weights = self.weights;
        let before = turn.tableau;
        let after = engine.play_branchless(before, candidate);
        if weights.sideways != 0.0
            && candidate.is_build()
            && !(engine.on_fitting_card(before) & candidate.card).is_empty()
        {
            score += weights.sideways;
        }
        if !candidate.is_redeal() {
            let uncovered = after.tops - before.tops;
            let uncovered_rank = uncovered.lowest().map_or(0, |card| card.rank());
            score += weights.empties * f64::from(uncovered.is_empty());
            score += weights.uncovered_rank * f64::from(uncovered_rank);
            if weights.frees != 0.0 {
                let frees = !(uncovered & engine.movable_forward(&after)).is_empty();
                score += weights.frees * f64::from(frees);
            }
        }
        if weights.blocks != 0.0 || weights.after_redeal != 0.0 {
            // The next redeal is this move itself, or one made just after it. If none is left, `blocks`
            // judges the cards as they lie, and `after_redeal` is 0.
            let has_next_redeal = candidate.is_redeal() || engine.has_redeals(&after);
            let dealt = if !candidate.is_redeal() && has_next_redeal { engine.redeal(&after) } else { after };
            if weights.blocks != 0.0 && first_pile::find(engine, &dealt).is_some() {
                score += weights.blocks;
            }
            if weights.after_redeal != 0.0 && has_next_redeal {
                score += weights.after_redeal * f64::from(engine.movable_forward(&dealt).size());
            }
        }
        if weights.evaluation != 0.0 {
            let evaluation = Network::for_rules(engine.rules()).score(engine, &after);
            score += weights.evaluation * (f64::from(evaluation) / f64::from(UNIT));
        }
        if weights.revisits != 0.0 {
            score += weights.revisits * f64::from(turn.visits(&after));
        }
        score
    }
}

/// Draws a number from a bell curve with a mean of 0 and a standard deviation of 1.
///
/// It is the sum of four uniform numbers, shifted and scaled. A true normal distribution would need a
/// logarithm, whose rounding differs between machines.
#[inline(always)]
fn draw_noise(rng: &mut SplitMix64) -> f64 {
    const RANGE: f64 = 65536.0;
    const MEAN: f64 = 4.0 * (RANGE - 1.0) / 2.0;
    // A uniform number has a variance of a twelfth of its range squared, so four together have a third.
    const ROOT_OF_THREE: f64 = 1.732_050_807_568_877_2;
    let bits = rng.next_u64();
    let sum: u32 = [0, 16, 32, 48].map(|shift| u32::from((bits >> shift) as u16)).iter().sum();
    (f64::from(sum) - MEAN) * (ROOT_OF_THREE / RANGE)
}
