//! The `Weighted` policy, which a user defines by giving a weight to each feature of a move.
//!
//! A *feature* is a number that describes a move, such as the rank of the moved card. A move's *score* is the
//! sum of weight times feature. The policy makes the move with the highest score, and on a tie the first in
//! `legal_moves`.

mod lookahead;

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::{Player, Turn};
use crate::engine::{
    Build, CardSet, Engine, MoveBits, PILES, Position, Redeal, RedealWhen, Rules, Tableau, Variant,
};
use lookahead::{Trial, Trials};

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
    /// A random number that is drawn afresh for each move.
    pub noise: f64,
}

impl Weights {
    /// Whether any *lookahead* feature has a weight. Those are the features that
    /// `lookahead::add_features` computes, after every move has been made on trial.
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
            noise,
        } = *self;
        [sideways, empties, uncovered_rank, frees, blocks, after_redeal, evaluation, revisits, noise]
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
        let best = if LOOKAHEAD {
            self.best_tried_move(engine, &mut turn, can_redeal)
        } else {
            self.best_simple_move(engine, &turn, can_redeal)
        };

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

    /// Returns the move with the highest score, if no lookahead feature has a weight.
    #[inline(always)]
    fn best_simple_move<S: Simd, V: Variant>(
        &self,
        engine: Engine<S, V>,
        turn: &Turn,
        can_redeal: bool,
    ) -> MoveBits {
        // If no card can move, these two are left as they are.
        let mut best = MoveBits::REDEAL;
        let mut best_score = f64::NEG_INFINITY;
        for_each_card_move(
            engine,
            turn,
            #[inline(always)]
            |candidate| {
                let score = self.score_simple_features(engine, turn.tableau, candidate);
                let is_first = best.is_redeal();
                let is_best = (score > best_score) | is_first;
                (best, best_score) = select_unpredictable(is_best, (candidate, score), (best, best_score));
            },
        );
        let prefers_redeal = can_redeal & (self.weights.redeal > best_score);
        select_unpredictable(prefers_redeal, MoveBits::REDEAL, best)
    }

    /// Makes every legal move on trial, and returns the one with the highest score.
    #[inline(always)]
    fn best_tried_move<S: Simd, V: Variant>(
        &self,
        engine: Engine<S, V>,
        turn: &mut Turn,
        can_redeal: bool,
    ) -> MoveBits {
        let tableau = turn.tableau;
        let mut trials = Trials::new();
        for_each_card_move(
            engine,
            turn,
            #[inline(always)]
            |made| {
                let score = self.score_simple_features(engine, tableau, made);
                trials.push(Trial { made, after: engine.play_branchless(tableau, made), score });
            },
        );
        if can_redeal {
            trials.push(Trial {
                made: MoveBits::REDEAL,
                after: engine.redeal(tableau),
                score: self.weights.redeal,
            });
        }
        if let [only] = &trials[..] {
            return only.made;
        }
        lookahead::add_features(engine, self.weights, turn, &mut trials);

        let mut best = MoveBits::REDEAL;
        let mut best_score = f64::NEG_INFINITY;
        for &Trial { made, score, .. } in &trials {
            best = select_unpredictable(score > best_score, made, best);
            best_score = best_score.max(score);
        }
        best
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
        // A foundation move has no target. On x86-64 an `if` or a select between two floats would compile to a
        // branch.
        let home_score = weights.home * f64::from(1 - candidate.target.size());
        let mut score = home_score + weights.rank * f64::from(rank_of_one(candidate.card));
        if weights.pile != 0.0 {
            score += weights.pile * pile_number(candidate.card);
        }
        if weights.target_pile != 0.0 && candidate.is_build() {
            score += weights.target_pile * pile_number(candidate.target);
        }
        score
    }
}

/// Calls `visit` with each legal foundation move and build, in the order of `Engine::moves`.
#[inline(always)]
fn for_each_card_move<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    turn: &Turn,
    mut visit: impl FnMut(MoveBits),
) {
    // Under each of these rules, the loops below give that order.
    // Every field is named, so that a new rule fails to compile until it has been checked here.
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
    let mut homeward = turn.choices.homeward;
    let mut builders = turn.choices.builders;
    // One loop takes the foundation moves and then the builds. Two loops would be slower, because the
    // processor cannot predict when a loop ends.
    while !(homeward | builders).is_empty() {
        let is_build = homeward.is_empty();
        let card = select_unpredictable(is_build, builders, homeward).only_lowest();
        homeward = homeward - card;
        builders = builders - select_unpredictable(is_build, card, CardSet::EMPTY);
        // A foundation move has no targets, and passes through the inner loop once.
        let mut targets =
            build.targets(card) & select_unpredictable(is_build, turn.tableau.tops, CardSet::EMPTY);
        loop {
            let target = targets.only_lowest();
            visit(MoveBits { card, target });
            targets = targets - target;
            if has_one_target || targets.is_empty() {
                break;
            }
        }
    }
}

/// The rank of the only card in a set.
#[inline(always)]
fn rank_of_one(card: CardSet) -> u32 {
    card.bits().trailing_zeros() / 4 + 1
}
