//! Runs one game for a `Player`, and decides when it is over.
//!
//! A game ends when there is no move, when the player resigns, when it comes to the same position for the
//! third time, or when it has gone too long without sending a card home.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::Ending;
use super::history::History;
use crate::engine::{CardSet, Choices, Engine, Move, MoveBits, Rules, Tableau, Variant};
use crate::rng::SplitMix64;

/// A game is lost after this many moves in a row with no card going home. With 48 cards to send home, this
/// keeps the length of a game within a `u16`.
pub const MAX_MOVES_WITHOUT_HOME: u16 = 1000;

/// A game is lost when it has been in the same position this many times.
const MAX_VISITS: u8 = 3;

/// How far a game got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many of the 48 dealt cards are on the foundations.
    pub cards_home: u8,
    /// How many moves were made, redeals included.
    pub moves: u16,
    pub redeals: u16,
}

impl Tally {
    pub fn at_start(start: &Tableau) -> Self {
        Self { cards_home: start.cards_home(), ..Self::default() }
    }

    /// Adds one move to the counts.
    #[inline(always)]
    pub fn count(&mut self, made: MoveBits) {
        self.cards_home += u8::from(made.is_home());
        self.moves = self.moves.saturating_add(1);
        self.redeals = self.redeals.saturating_add(u16::from(made.is_redeal()));
    }

    pub fn is_won(self) -> bool {
        self.cards_home == CardSet::DEALT.size()
    }
}

/// How a whole game went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub tally: Tally,
    pub ending: Ending,
}

/// Chooses the moves of a game.
pub trait Player {
    /// Returns a legal move, or `None` to resign.
    ///
    /// Mark an implementation `#[inline(always)]`, so that it is compiled with the engine's
    /// vector instructions.
    fn choose<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, turn: Turn) -> Option<MoveBits>;
}

/// What a player knows when it must move.
pub struct Turn<'a> {
    pub tableau: &'a Tableau,
    /// The legal moves. There is always at least one.
    pub choices: Choices,
    pub rng: &'a mut SplitMix64,
    history: &'a History,
}

impl Turn<'_> {
    /// How often this game has been at `tableau`, the present turn included.
    #[inline(always)]
    pub fn visits(&self, tableau: &Tableau) -> u8 {
        self.history.visits(self.tableau, tableau)
    }
}

/// Watches one game at a time. Using the same referee for the next game saves allocating its history again.
#[derive(Default)]
pub struct Referee {
    pub(super) history: History,
    moves_without_home: u16,
}

impl Referee {
    /// Lets `player` play from `start` until the game is over. If `line` is given, the moves are added to it.
    ///
    /// The player's random numbers depend only on `start` and `seed`.
    #[inline(always)]
    pub fn play<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        start: &Tableau,
        seed: u64,
        player: &mut impl Player,
        mut line: Option<&mut Vec<Move>>,
    ) -> Outcome {
        let mut tableau = *start;
        let mut tally = Tally::at_start(start);
        let mut rng = rng_for_game(seed, start);
        self.begin(start);
        loop {
            let choices = engine.choices(&tableau);
            if choices.is_empty() {
                break;
            }
            let turn = Turn { tableau: &tableau, choices, rng: &mut rng, history: &self.history };
            let Some(chosen) = player.choose(engine, turn) else {
                return Outcome { tally, ending: Ending::Resigned };
            };
            if let Some(line) = &mut line {
                line.push(chosen.into());
            }
            tally.count(chosen);
            // Saving a copy and overwriting `tableau` was measured to be faster than putting the new tableau
            // in a second variable.
            let before = tableau;
            tableau = engine.play_branchless(&tableau, chosen);
            let may_continue = self.record_move(engine.rules(), &before, &tableau);
            if !may_continue {
                break;
            }
        }
        Outcome { tally, ending: Ending::at(engine, &tableau) }
    }

    /// How often the game, which is now at `current`, has been at `tableau`.
    #[inline(always)]
    pub fn visits(&self, current: &Tableau, tableau: &Tableau) -> u8 {
        self.history.visits(current, tableau)
    }

    /// Forgets the last game, and begins to watch one at `start`.
    #[inline(always)]
    pub fn begin(&mut self, start: &Tableau) {
        self.history.begin(start);
        self.moves_without_home = 0;
    }

    /// Records the move from `before` to `after`, and returns whether the game may continue.
    #[inline(always)]
    pub fn record_move(&mut self, rules: Rules, before: &Tableau, after: &Tableau) -> bool {
        let went_home = before.cards != after.cards;
        self.moves_without_home = select_unpredictable(went_home, 0, self.moves_without_home + 1);
        let visits = self.history.record(rules, before, after);
        (visits < MAX_VISITS) & (self.moves_without_home < MAX_MOVES_WITHOUT_HOME)
    }
}

/// Makes a game's random number generator by hashing its starting position into the seed. The game then goes
/// the same way whichever thread plays it, and whichever games came before it.
fn rng_for_game(seed: u64, start: &Tableau) -> SplitMix64 {
    let (chunks, _) = start.places.as_chunks::<8>();
    let place_words = chunks.iter().map(|chunk| u64::from_le_bytes(chunk.map(i8::cast_unsigned)));
    let words = place_words.chain([start.tops.bits()]);
    SplitMix64::new(words.fold(seed, |hash, word| SplitMix64::new(hash).next_u64() ^ word))
}
