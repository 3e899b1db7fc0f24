//! Looks for a win in a game with few redeals, by playing its early rounds at random. It serves the rules that
//! build in alternating colours and have `runs`.
//!
//! In such a game the early rounds matter mostly for the row that they leave to be dealt, and it is hard to
//! tell beforehand which row is good. The last round is quick to try, though (see `folded`). So a *sample*
//! plays random moves (see `walk`) up to the last redeal, and then tries the last round with care.
//!
//! A failed sample still says how near it came, by a number that we call its *shortfall*. The search uses that
//! to spend its effort well, by a method known as *successive halving*. In one *contest* it plays the first
//! round in several ways, which we call *openings*. It gives each a sample, keeps the best third, gives those
//! twice as many samples, and so on. Each contest has more openings than the one before.
//!
//! This search finds only wins, so no "unwinnable" verdict rests on it. Its nodes are the positions that an
//! opening or a last redeal leads to, and those of the last round. The random moves between do not count.

mod folded;
mod walk;

use fearless_simd::Simd;

use super::Progress;
use crate::engine::{Build, Engine, Move, Redeal, RedealWhen, Rules, Tableau, Variant};
use crate::rng::SplitMix64;
use crate::solver::effort::{Budget, LimitReached};
use crate::solver::prune::first_pile;
use folded::FoldedSearch;
use walk::Walk;

/// With more redeals than this, the best-first search does as well.
const MAX_REDEALS: u64 = 8;
/// The first contest has this many openings. Each later one has twice as many, up to the maximum.
const FIRST_OPENINGS: usize = 4;
const MAX_OPENINGS: usize = 2000;
/// A last round may take this many nodes at the start of a contest. It gets more each time that the openings
/// are thinned out.
const FIRST_ATTEMPT_NODES: u64 = 45;
const EXTRA_ATTEMPT_NODES: u64 = 10;
/// Before each move of an early round, there is one chance in this many that the round ends there.
const EARLY_REDEAL_ODDS: usize = 10;
/// The chance that a sample tries the last redeal rises with each move of the round before it. After this
/// many moves, it tries that redeal at every move.
const MOVES_UNTIL_ALWAYS_TRIED: usize = 32;
/// The shortfall of a sample in which a card gets stuck in the first pile. No other is as high.
const BLOCKED_SHORTFALL: u32 = 120;

/// Returns whether this search is worth using under these rules, with this many redeals left.
pub fn is_suitable(rules: Rules, redeals_left: u64) -> bool {
    // Every field is named, so that a new rule fails to compile until `folded` has been checked against it.
    let Rules {
        redeal: Redeal::BottomUp | Redeal::TopDown | Redeal::Reverse,
        redeal_when: RedealWhen::Anytime | RedealWhen::Stuck,
        max_redeals: _,
        build,
        runs,
    } = rules;
    build == Build::Alternate && runs && (1..=MAX_REDEALS).contains(&redeals_left)
}

/// One way to play the first round, and how well the samples from it have done.
struct Opening {
    /// The seed of its random moves. They are played again from it when they are needed.
    seed: u64,
    least_shortfall: u32,
    total_shortfall: u32,
    samples: u32,
}

impl Opening {
    fn new(seed: u64) -> Self {
        Self { seed, least_shortfall: BLOCKED_SHORTFALL, total_shortfall: 0, samples: 0 }
    }

    fn record(&mut self, shortfall: u32) {
        self.least_shortfall = self.least_shortfall.min(shortfall);
        self.total_shortfall += shortfall;
        self.samples += 1;
    }

    /// Returns a number that is low for a promising opening. The mean shortfall counts twice as much as the
    /// least.
    fn cost(&self) -> u32 {
        self.least_shortfall + 2 * self.total_shortfall / self.samples
    }
}

pub struct Sampling {
    folded: FoldedSearch,
    rng: SplitMix64,
    /// How many openings the next contest has.
    contest_size: usize,
    /// How many nodes a last round may take at this point of the contest.
    attempt_nodes: u64,
    /// The moves from the root to the position that is being tried. After a win, they are all its moves.
    pub line: Vec<Move>,
}

impl Sampling {
    pub fn new() -> Self {
        Self {
            folded: FoldedSearch::new(),
            rng: SplitMix64::new(0),
            contest_size: FIRST_OPENINGS,
            attempt_nodes: FIRST_ATTEMPT_NODES,
            line: Vec::new(),
        }
    }

    /// Holds contests until one finds a win, or they have taken at least `nodes` nodes.
    #[inline(always)]
    pub(super) fn run<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Tableau,
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<Progress, LimitReached> {
        let node_deadline = budget.nodes.saturating_add(nodes);
        while budget.nodes < node_deadline {
            let is_won = engine.outlined(
                #[inline(always)]
                || self.hold_contest(engine, root, budget),
            )?;
            if is_won {
                return Ok(Progress::Won);
            }
            self.contest_size = (2 * self.contest_size).min(MAX_OPENINGS);
        }
        Ok(Progress::Paused)
    }

    /// Holds one contest, and returns whether a sample won.
    #[inline(always)]
    fn hold_contest<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Tableau,
        budget: &mut Budget,
    ) -> Result<bool, LimitReached> {
        let mut openings: Vec<_> =
            (0..self.contest_size).map(|_| Opening::new(self.rng.next_u64())).collect();
        let mut samples_each = 1;
        self.attempt_nodes = FIRST_ATTEMPT_NODES;
        while !openings.is_empty() {
            for opening in &mut openings {
                if self.try_opening(engine, root, opening, samples_each, budget)? {
                    return Ok(true);
                }
            }
            openings.sort_by_key(Opening::cost);
            openings.truncate(openings.len() / 3);
            samples_each *= 2;
            self.attempt_nodes += EXTRA_ATTEMPT_NODES;
        }
        Ok(false)
    }

    /// Plays an opening and some samples from it, and returns whether one of them won.
    #[inline(always)]
    fn try_opening<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Tableau,
        opening: &mut Opening,
        samples: u32,
        budget: &mut Budget,
    ) -> Result<bool, LimitReached> {
        budget.spend_node()?;
        self.line.clear();
        // A sample plays the round before the last redeal, so with only one redeal the opening has no moves.
        let mut dealt = *root;
        if root.redeals_left > 1 {
            dealt = play_round(engine, root, &mut SplitMix64::new(opening.seed), &mut self.line);
        }
        if first_pile::find(engine, &dealt).is_some() {
            opening.record(BLOCKED_SHORTFALL);
            return Ok(false);
        }
        let opening_length = self.line.len();
        for _ in 0..samples {
            self.line.truncate(opening_length);
            match self.sample(engine, &dealt, budget)? {
                0 => return Ok(true),
                shortfall => opening.record(shortfall),
            }
        }
        Ok(false)
    }

    /// Plays one sample from `start`, and returns its shortfall, which is zero for a win.
    ///
    /// Each move shifts the cards behind it, and so gives quite another last round. That is why one sample
    /// tries the last redeal at several points, which is cheaper than to play a new round for each.
    #[inline(always)]
    fn sample<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        start: &Tableau,
        budget: &mut Budget,
    ) -> Result<u32, LimitReached> {
        let mut dealt = *start;
        while dealt.redeals_left > 1 && !dealt.is_won() {
            dealt = play_round(engine, &dealt, &mut self.rng, &mut self.line);
        }
        let mut walk = Walk::new(engine, &dealt, &mut self.rng);
        let mut least_shortfall = BLOCKED_SHORTFALL;
        for moves_made in 0.. {
            let before = walk.tableau;
            if before.is_won() {
                return Ok(0);
            }
            let made = walk.step(engine, &mut self.rng);
            let is_played_out = made.is_none();
            let tries_early = self.rng.below(MOVES_UNTIL_ALWAYS_TRIED) <= moves_made;
            if is_played_out || (tries_early && engine.can_redeal(&before)) {
                least_shortfall = least_shortfall.min(self.try_last_round(engine, &before, budget)?);
            }
            if is_played_out || least_shortfall == 0 {
                break;
            }
            self.line.extend(made);
        }
        Ok(least_shortfall)
    }

    /// Makes the last redeal from `before_redeal`, tries to win, and returns the shortfall. If it wins, it adds
    /// those moves to the line.
    #[inline(always)]
    fn try_last_round<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        before_redeal: &Tableau,
        budget: &mut Budget,
    ) -> Result<u32, LimitReached> {
        budget.spend_node()?;
        let dealt = engine.redeal(before_redeal);
        if first_pile::find(engine, &dealt).is_some() {
            return Ok(BLOCKED_SHORTFALL);
        }
        let attempt = self.folded.attempt(engine, &dealt, self.attempt_nodes);
        for _ in 0..attempt.nodes {
            budget.spend_node()?;
        }
        if attempt.shortfall == 0 {
            add_redeal(engine, before_redeal, &mut self.line);
            self.folded.report_win(engine, &dealt, |made| self.line.push(made));
        }
        Ok(attempt.shortfall)
    }
}

/// Plays random moves and then redeals, unless they have won. It adds the moves to `line`.
#[inline(always)]
fn play_round<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    start: &Tableau,
    rng: &mut SplitMix64,
    line: &mut Vec<Move>,
) -> Tableau {
    let mut walk = Walk::new(engine, start, rng);
    loop {
        if rng.below(EARLY_REDEAL_ODDS) == 0 && engine.can_redeal(&walk.tableau) {
            break;
        }
        let Some(made) = walk.step(engine, rng) else { break };
        line.push(made);
    }
    if walk.tableau.is_won() {
        return walk.tableau;
    }
    add_redeal(engine, &walk.tableau, line);
    engine.redeal(&walk.tableau)
}

/// Adds the redeal of `tableau` to a line, unless it would change nothing. Leaving it out does no harm: the
/// line only ends with one more redeal unused.
#[inline(always)]
fn add_redeal<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau, line: &mut Vec<Move>) {
    if engine.redeal_matters(tableau) {
        line.push(Move::Redeal);
    }
}
