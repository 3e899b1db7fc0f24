//! Runs a game for a player, and ends one that goes round in circles.

use fearless_simd::Simd;

use crate::engine::{CardSet, Choices, Engine, Move, MoveBits, Rules, Tableau, Variant};
use crate::rng::SplitMix64;

/// A game is lost after this many moves in a row with no card home, so its moves fit in a `u16`.
pub const MAX_MOVES_WITHOUT_HOME: u16 = 1000;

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
    pub fn count(&mut self, made: MoveBits) {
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
    fn choose<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, turn: Turn) -> Option<MoveBits>;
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
        self.referee.visits(self.tableau, tableau)
    }
}

/// One serves any number of games in turn, and keeps its memory between them.
#[derive(Default)]
pub struct Referee {
    /// The tops of the last few positions, the latest first, while the row and the redeals left are as now.
    /// They are all that most turns need, and lie here since thousands of referees must fit in a cache.
    recent: [CardSet; 4],
    /// The other positions since the last progress: no earlier one can come again.
    older: Vec<Tableau>,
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
            let before = tableau;
            tableau = engine.make(&tableau, chosen);
            if !self.goes_on(engine.rules(), &before, &tableau) {
                break;
            }
        }
        tally
    }

    #[inline(always)]
    pub fn begin(&mut self, start: &Tableau) {
        self.older.clear();
        self.recent = [start.tops, CardSet::EMPTY, CardSet::EMPTY, CardSet::EMPTY];
        (self.filter, self.fruitless) = (0, 0);
    }

    /// Notes the position that a move gave, and says whether the game may go on from it.
    #[inline(always)]
    pub fn goes_on(&mut self, rules: Rules, before: &Tableau, after: &Tableau) -> bool {
        // Without branches on progress, which could not be predicted.
        let (is_progress, same_row) = (after.is_progress_from(before, rules), same_row(before, after));
        let [first, second, third, fourth] = self.recent;
        if !is_progress & (!same_row | !fourth.is_empty()) {
            self.retire(before.places, (before.cards, before.redeals_left), if same_row { 3 } else { 0 });
        }
        let keep = u64::from(is_progress).wrapping_sub(1);
        self.older.truncate(self.older.len() & keep as usize);
        self.filter &= keep;
        let kept = |tops: CardSet| CardSet::from_bits(tops.bits() & u64::from(same_row).wrapping_neg());
        self.recent = [after.tops, kept(first), kept(second), kept(third)];
        self.fruitless = (self.fruitless + 1) * u16::from(before.cards == after.cards);
        (self.visits_in_this_row(after.tops) + self.older_visits(after) < REPETITIONS)
            & (self.fruitless < MAX_MOVES_WITHOUT_HOME)
    }

    /// Whether a game that is judged only by this has been at `tableau` before.
    #[inline(always)]
    pub(super) fn comes_again(&mut self, tableau: &Tableau) -> bool {
        let is_known = self.older_visits(tableau) > 0;
        self.remember(*tableau);
        is_known
    }

    /// It takes the parts of a tableau, since a whole one would have to be kept in memory at every move.
    #[inline(never)]
    fn retire(&mut self, places: [i8; 64], (cards, redeals_left): (CardSet, u64), from: usize) {
        for tops in self.recent.into_iter().skip(from).filter(|tops| !tops.is_empty()) {
            self.remember(Tableau { places, cards, tops, redeals_left });
        }
    }

    #[inline(always)]
    fn remember(&mut self, tableau: Tableau) {
        self.filter |= filter_bit(&tableau);
        self.older.push(tableau);
    }

    #[inline(always)]
    fn visits(&self, now: &Tableau, tableau: &Tableau) -> u8 {
        u8::from(same_row(now, tableau)) * self.visits_in_this_row(tableau.tops) + self.older_visits(tableau)
    }

    #[inline(always)]
    fn visits_in_this_row(&self, tops: CardSet) -> u8 {
        self.recent.iter().map(|&seen| u8::from(seen == tops)).sum()
    }

    #[inline(always)]
    fn older_visits(&self, tableau: &Tableau) -> u8 {
        if self.filter & filter_bit(tableau) == 0 {
            return 0;
        }
        self.older.iter().filter(|&seen| seen.tops == tableau.tops && seen == tableau).count() as u8
    }
}

#[inline(always)]
fn same_row(one: &Tableau, other: &Tableau) -> bool {
    (one.places == other.places) & (one.redeals_left == other.redeals_left)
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
