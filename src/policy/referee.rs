//! Runs a game for a player, and ends one that goes round in circles.

use fearless_simd::Simd;

use crate::engine::{Choices, Engine, Move, Pick, Rules, Tableau, Variant};
use crate::rng::SplitMix64;

/// A game is lost after this many moves in a row with no card home, so its moves fit in a `u16`.
pub const PATIENCE: u16 = 1000;

/// A game is lost when it comes to the same position this often.
const REPETITIONS: u8 = 3;

/// How far a game got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Of the 48 that are dealt.
    pub cards_home: u8,
    /// Redeals included.
    pub moves: u16,
    pub redeals: u16,
}

impl Tally {
    pub fn at_start(start: &Tableau) -> Self {
        Self { cards_home: 48 - start.cards.size(), ..Self::default() }
    }

    #[inline(always)]
    pub fn count(&mut self, made: Pick) {
        self.cards_home += u8::from(!made.is_redeal() & !made.is_build());
        self.moves = self.moves.saturating_add(1);
        self.redeals = self.redeals.saturating_add(u16::from(made.is_redeal()));
    }

    pub fn is_won(self) -> bool {
        self.cards_home == 48
    }
}

pub trait Player {
    /// A legal move, or `None` to resign. Mark it `#[inline(always)]` to get the engine's instructions.
    fn choose<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, turn: Turn) -> Option<Pick>;
}

/// What a player knows when it must move.
pub struct Turn<'a> {
    pub tableau: &'a Tableau,
    /// Never empty.
    pub choices: Choices,
    pub rng: &'a mut SplitMix64,
    referee: &'a Referee,
}

impl Turn<'_> {
    /// How often this game has stood at `tableau`, the present turn included.
    #[inline(always)]
    pub fn visits(&self, tableau: &Tableau) -> u8 {
        self.referee.visits(tableau)
    }
}

/// One serves any number of games in turn, and keeps its memory between them.
#[derive(Default)]
pub struct Referee {
    /// Only since the last progress: no earlier position can come again.
    visited: Vec<Tableau>,
    /// A bit for the tops of each of those, which shows most new positions to be new.
    filter: u64,
    fruitless: u16,
}

impl Referee {
    /// Plays until the game is won or lost. It depends on nothing but the rules, `start` and `seed`.
    #[inline(always)]
    pub fn play<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        start: &Tableau,
        seed: u64,
        player: &mut impl Player,
        mut line: Option<&mut Vec<Move>>,
    ) -> Tally {
        let (mut tableau, mut tally, mut rng) = (*start, Tally::at_start(start), stream(seed, start));
        self.begin(start);
        loop {
            let choices = engine.choices(&tableau);
            if choices.is_empty() {
                break;
            }
            let turn = Turn { tableau: &tableau, choices, rng: &mut rng, referee: self };
            let Some(chosen) = player.choose(engine, turn) else { break };
            if let Some(line) = &mut line {
                line.push(chosen.into());
            }
            tally.count(chosen);
            tableau = engine.make(&tableau, chosen);
            if !self.goes_on(engine.rules(), &tableau) {
                break;
            }
        }
        tally
    }

    #[inline(always)]
    pub fn begin(&mut self, start: &Tableau) {
        self.visited.clear();
        (self.filter, self.fruitless) = (0, 0);
        self.visit(start);
    }

    /// Notes the position that a move gave, and says whether the game may go on from it.
    #[inline(always)]
    pub fn goes_on(&mut self, rules: Rules, after: &Tableau) -> bool {
        let before = self.visited.last().unwrap_or(after);
        // Without branches, which could not be predicted.
        let keep = u64::from(after.is_progress_from(before, rules)).wrapping_sub(1);
        self.fruitless = (self.fruitless + 1) * u16::from(before.cards == after.cards);
        self.visited.truncate(self.visited.len() & keep as usize);
        self.filter &= keep;
        self.visit(after) < REPETITIONS && self.fruitless < PATIENCE
    }

    /// Counts a visit, and says how many there have been.
    #[inline(always)]
    pub(super) fn visit(&mut self, tableau: &Tableau) -> u8 {
        let visits = self.visits(tableau);
        self.filter |= filter_bit(tableau);
        self.visited.push(*tableau);
        visits + 1
    }

    #[inline(always)]
    fn visits(&self, tableau: &Tableau) -> u8 {
        if self.filter & filter_bit(tableau) == 0 {
            return 0;
        }
        self.visited.iter().filter(|&seen| seen.tops == tableau.tops && seen == tableau).count() as u8
    }
}

#[inline(always)]
fn filter_bit(tableau: &Tableau) -> u64 {
    1 << (tableau.tops.bits().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 58)
}

/// Random numbers of a game's own, so that it is the same wherever it stands in a batch.
fn stream(seed: u64, start: &Tableau) -> SplitMix64 {
    let (chunks, _) = start.places.as_chunks::<8>();
    let words = chunks.iter().map(|chunk| u64::from_le_bytes(chunk.map(i8::cast_unsigned)));
    let words = words.chain([start.tops.bits()]);
    SplitMix64::new(words.fold(seed, |state, word| SplitMix64::new(state).next_u64() ^ word))
}
