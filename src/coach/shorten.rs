//! Makes a winning line short.
//!
//! Every win sends the same cards home, so lines differ in length only by their builds and redeals. The
//! search therefore works in *steps*. A step sends cards home and then makes one build or one redeal. Before
//! a redeal the search also tries holding back each card that could go home, one at a time, since that
//! changes what is dealt.
//!
//! It is a beam search: after each step it keeps only the most promising positions, which are called the
//! *beam*.
//!
//! The line that is being shortened is called the *guide*. The search follows it alongside its own choices,
//! so it can branch off the guide anywhere, and it never finds a longer win.

use fearless_simd::{Level, Simd};

use crate::engine::{Card, CardSet, Engine, Move, Position, Tableau, Variant};
use crate::solver::effort::{BoundedVec, Budget, LimitReached, MemorySplit};
use crate::solver::evaluation::Network;
use crate::solver::store::{Key, Table};
use crate::solver::{Goal, Options, Pruning};
use crate::with_engine;

/// The search usually keeps this many positions after each step.
pub const BEAM_WIDTH: usize = 450;
/// The beam keeps the positions of lowest *cost*. A position's cost is this much for each card that is still
/// in the piles, minus the score that the solver's network gives it.
const COST_PER_CARD: i32 = 40;

/// Shortens a winning `line` as far as the time and memory that are left allow. The line never grows.
pub fn shorten(level: Level, start: &Position, line: &mut Vec<Move>, options: &Options, budget: &Budget) {
    shorten_with_beam(level, start, line, BEAM_WIDTH, options, budget);
}

/// Does what `shorten` does, but keeps `width` positions after each step.
pub fn shorten_with_beam(
    level: Level,
    start: &Position,
    line: &mut Vec<Move>,
    width: usize,
    options: &Options,
    budget: &Budget,
) {
    let mut beam = Beam::new(width, MemorySplit::of(options.memory_limit).short_lines);
    let root = start.tableau();
    let found =
        with_engine!(any rules level, start.rules(), engine => beam.search(engine, root, line, budget));
    if let Ok(Some(shorter)) = found {
        *line = shorter;
    }
    drop_needless_moves(start, line, budget);
}

/// One step from a kept position: all the cards that can go home do so, except the `withheld` ones, and then
/// a build or a redeal is `made`.
#[derive(Clone, Copy)]
struct Step {
    /// The id in `Beam::kept` of the position where the step begins.
    from: u32,
    withheld: CardSet,
    made: Move,
}

/// How a kept position was reached.
#[derive(Clone, Copy)]
enum Origin {
    /// It was reached by this many moves of the guide.
    Guide(u32),
    Step(Step),
}

/// A candidate's place in the ranking. The cheapest candidate sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked {
    cost: i32,
    candidate: u32,
}

#[derive(Default)]
struct Beam {
    width: usize,
    /// Every position that has been in the beam, as its last build or redeal left it.
    kept: Table<Origin>,
    /// The positions that the next step can reach. Each is stored after all its cards that can go home have
    /// gone, so that steps which differ only in those cards count once.
    candidates: Table<Step>,
    ranking: BoundedVec<Ranked>,
}

impl Beam {
    fn new(width: usize, max_bytes: usize) -> Self {
        let entry_bytes = Table::<Origin>::ENTRY_BYTES + Table::<Step>::ENTRY_BYTES + size_of::<Ranked>();
        let mut beam = Self { width, ..Self::default() };
        beam.kept.reset(max_bytes / entry_bytes);
        beam.ranking.reset(max_bytes / entry_bytes);
        beam
    }

    /// Looks for a win that is no longer than `guide`.
    #[inline(always)]
    fn search<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Tableau,
        guide: &[Move],
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>, LimitReached> {
        // The layer holds the ids of the kept positions that the next step starts from.
        let mut layer = Vec::with_capacity(self.width + 1);
        let mut on_guide = *root;
        let mut followed = 0;
        while let Some(step_length) = first_step_length(&guide[followed..]) {
            budget.check_time()?;
            let entry = self.kept.insert(&Key::of(&on_guide), Origin::Guide(followed as u32))?;
            if entry.is_new {
                layer.push(entry.id);
            }
            for &made in &guide[followed..followed + step_length] {
                on_guide = engine.play(&on_guide, made);
            }
            followed += step_length;

            self.candidates.reset(self.ranking.max_len());
            self.ranking.truncate(0);
            for id in layer.drain(..) {
                if let Some(winning_step) = self.expand(engine, id)? {
                    return Ok(Some(self.line_ending_in(engine, root, guide, winning_step)));
                }
            }
            self.keep_cheapest(engine, &mut layer)?;
        }
        Ok(None)
    }

    /// Ranks every step from the kept position with this id. If a step wins, it is returned at once.
    #[inline(always)]
    fn expand<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        from: u32,
    ) -> Result<Option<Step>, LimitReached> {
        let start = self.kept.key(from).unpack(engine);
        let cleared = send_home(engine, start, CardSet::EMPTY);
        let mut moves = engine.moves(&cleared);
        while let Some(made) = moves.pop() {
            let step = Step { from, withheld: CardSet::EMPTY, made };
            if self.rank(engine, &cleared, step)? == StepResult::Wins {
                return Ok(Some(step));
            }
        }
        for held_back in start.cards - cleared.cards {
            let step = Step { from, withheld: held_back.set(), made: Move::Redeal };
            let before = send_home(engine, start, step.withheld);
            if engine.can_redeal(&before)
                && engine.redeal_matters(&before)
                && self.rank(engine, &before, step)? == StepResult::Wins
            {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// Adds a step to the candidates, unless it wins, is plainly lost, or reaches an earlier candidate's
    /// position. `before` is the position in which the step's build or redeal is made.
    #[inline(always)]
    fn rank<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        before: &Tableau,
        step: Step,
    ) -> Result<StepResult, LimitReached> {
        let next = send_home(engine, engine.play(before, step.made), CardSet::EMPTY);
        if next.is_won() {
            return Ok(StepResult::Wins);
        }
        // The `last_round` test finds cards that can never be uncovered once no redeal is left. It is tried
        // only after a redeal, since that is when the redeals can run out.
        let pruning = Pruning { last_round: step.made == Move::Redeal, ..Pruning::ALL };
        if !pruning.rules_out(engine, &next, Goal::WIN) {
            let entry = self.candidates.insert(&Key::of(&next), step)?;
            if entry.is_new {
                let promise = Network::for_rules(engine.rules()).score(engine, &next);
                let cost = COST_PER_CARD * i32::from(next.cards.size()) - promise;
                self.ranking.push(Ranked { cost, candidate: entry.id })?;
            }
        }
        Ok(StepResult::DoesNotWin)
    }

    /// Fills the `layer` with the cheapest candidates that have not been in the beam before.
    #[inline(always)]
    fn keep_cheapest<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        layer: &mut Vec<u32>,
    ) -> Result<(), LimitReached> {
        self.ranking.sort_unstable();
        for ranked in &*self.ranking {
            let mut step = self.candidates.notes[ranked.candidate as usize];
            let start = self.kept.key(step.from).unpack(engine);
            if let Move::Build(card, target) = step.made {
                step.withheld = cards_that_can_wait(engine, &start, card, target);
            }
            let next = engine.play(&send_home(engine, start, step.withheld), step.made);
            let entry = self.kept.insert(&Key::of(&next), Origin::Step(step))?;
            if entry.is_new {
                layer.push(entry.id);
            }
            if layer.len() == self.width {
                break;
            }
        }
        Ok(())
    }

    /// Writes out all the moves of the win whose last step is `winning_step`.
    #[inline(always)]
    fn line_ending_in<S: Simd, V: Variant>(
        &self,
        engine: Engine<S, V>,
        root: &Tableau,
        guide: &[Move],
        winning_step: Step,
    ) -> Vec<Move> {
        // Trace the steps back to where they branch off the guide.
        let mut steps = Vec::new();
        let mut origin = Origin::Step(winning_step);
        let followed = loop {
            match origin {
                Origin::Guide(followed) => break followed as usize,
                Origin::Step(step) => {
                    steps.push(step);
                    origin = self.kept.notes[step.from as usize];
                }
            }
        };

        let mut line = guide[..followed].to_vec();
        let mut tableau = *root;
        for &made in &line {
            tableau = engine.play(&tableau, made);
        }
        for step in steps.into_iter().rev() {
            tableau = send_home_and_report(engine, tableau, step.withheld, |home| line.push(home));
            tableau = engine.play(&tableau, step.made);
            line.push(step.made);
        }
        send_home_and_report(engine, tableau, CardSet::EMPTY, |home| line.push(home));
        line
    }
}

#[derive(PartialEq, Eq)]
enum StepResult {
    Wins,
    DoesNotWin,
}

/// Counts the moves of a line up to and including its first build or redeal. Returns `None` if it has neither.
fn first_step_length(line: &[Move]) -> Option<usize> {
    line.iter().position(|made| !matches!(made, Move::Home(_))).map(|homes| homes + 1)
}

/// Returns the cards that need not go home before `card` is built on `target`. They are left in the piles, in
/// case the next redeal is better with them. The set holds every card that is in the piles at the time of the
/// build, whether or not it could go home.
#[inline(always)]
fn cards_that_can_wait<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    start: &Tableau,
    card: Card,
    target: Card,
) -> CardSet {
    let mut tableau = *start;
    let mut withheld = CardSet::EMPTY;
    while !engine.can_build(&tableau, card, target) {
        let Some(next) = (tableau.homeward() - withheld).lowest() else { return CardSet::EMPTY };
        let others_sent = send_home(engine, tableau, withheld | next.set());
        if engine.can_build(&others_sent, card, target) {
            withheld = withheld | next.set();
        } else {
            tableau = engine.remove(&tableau, next);
        }
    }
    tableau.cards
}

/// Sends cards home until none can go but the `withheld` ones.
#[inline(always)]
fn send_home<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: Tableau, withheld: CardSet) -> Tableau {
    send_home_and_report(engine, tableau, withheld, |_| ())
}

/// Does what `send_home` does, and calls `report` with each move.
#[inline(always)]
fn send_home_and_report<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    mut tableau: Tableau,
    withheld: CardSet,
    mut report: impl FnMut(Move),
) -> Tableau {
    while let Some(card) = (tableau.homeward() - withheld).lowest() {
        report(Move::Home(card));
        tableau = engine.remove(&tableau, card);
    }
    tableau
}

/// Drops each build or redeal, and each neighbouring pair of them, without which the line is still legal and
/// so sends the same cards home. It goes over the line again until nothing more can be dropped.
pub fn drop_needless_moves(start: &Position, line: &mut Vec<Move>, budget: &Budget) {
    loop {
        let length_before = line.len();
        let mut position = *start;
        let mut index = 0;
        while index < line.len() && budget.check_time().is_ok() {
            if let Some(count) = needless_at_front(&position, &line[index..]) {
                line.drain(index..index + count);
            } else {
                position = position.play_legal(line[index]);
                index += 1;
            }
        }
        if line.len() == length_before {
            return;
        }
    }
}

/// Returns how many moves can be dropped from the beginning of a line so that it is still legal. It tries
/// one move and then two, and drops only builds and redeals.
fn needless_at_front(position: &Position, line: &[Move]) -> Option<usize> {
    let droppable = line.iter().take(2).take_while(|made| !matches!(made, Move::Home(_))).count();
    (1..=droppable).find(|&count| is_legal(position, &line[count..]))
}

/// Tells whether every move of a line is legal.
fn is_legal(start: &Position, line: &[Move]) -> bool {
    let mut position = *start;
    for &made in line {
        if !position.is_legal(made) {
            return false;
        }
        position = position.play_legal(made);
    }
    true
}
