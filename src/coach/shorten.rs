//! Makes a winning line short.
//!
//! Every win sends the same cards home, so only its builds and redeals count. A beam search takes one of those
//! at each step, and sends home all that it can in between, or all but one card before a redeal.

use fearless_simd::{Level, Simd};

use crate::engine::{Card, CardSet, Engine, Move, Position, Tableau, Variant};
use crate::solver::effort::{BoundedVec, Budget, LimitReached, MemorySplit};
use crate::solver::evaluation::Network;
use crate::solver::store::{Entry, Key, Table};
use crate::solver::{Options, Pruning};
use crate::with_engine;

/// The positions kept at each step.
const WIDTH: usize = 450;
/// In the evaluation's units, for each card on the table.
const PER_CARD: i32 = 40;

/// Does what it can in the time and memory that are left. The line never grows.
pub fn shorten(level: Level, start: &Position, line: &mut Vec<Move>, options: &Options, budget: &Budget) {
    let (root, mut beam) = (start.tableau(), Beam::new(MemorySplit::of(options.memory_limit).short_lines));
    let shorter =
        with_engine!(any rules level, start.rules(), engine => beam.search(engine, root, line, budget));
    if let Ok(Some(shorter)) = shorter {
        *line = shorter;
    }
    drop_waste(start, line, budget);
}

/// How a position was reached.
#[derive(Clone, Copy)]
enum Origin {
    /// By so many moves of the line that is being shortened.
    Guide(u32),
    /// From a kept position, by sending home all but these cards and then making a move.
    Step(u32, CardSet, Move),
}

#[derive(Default)]
struct Beam {
    /// Each as its last build or redeal left it.
    kept: Table<Origin>,
    /// Those of the next step, each with all its cards sent home.
    candidates: Table<Origin>,
    ranking: BoundedVec<(i32, u32)>,
}

impl Beam {
    fn new(bytes: usize) -> Self {
        let (mut beam, entries) =
            (Self::default(), bytes / (2 * Table::<Origin>::ENTRY_BYTES + size_of::<u64>()));
        beam.kept.reset(entries);
        beam.ranking.reset(entries);
        beam
    }

    /// A win that is no longer than `guide`. It follows that line as well as its own choices, so it can branch
    /// off it anywhere.
    #[inline(always)]
    fn search<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        root: &Tableau,
        guide: &[Move],
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>, LimitReached> {
        let (mut guided, mut followed, mut layer) = (*root, 0, Vec::with_capacity(WIDTH + 1));
        while let Some(homes) = guide[followed..].iter().position(|made| !matches!(made, Move::Home(_))) {
            budget.check_time()?;
            if let Entry { id, is_new: true } =
                self.kept.insert(&Key::of(&guided), Origin::Guide(followed as u32))?
            {
                layer.push(id);
            }
            for &made in &guide[followed..][..=homes] {
                guided = engine.play(&guided, made);
            }
            followed += homes + 1;

            self.candidates.reset(self.ranking.max_len());
            self.ranking.truncate(0);
            for id in layer.drain(..) {
                if let Some(won) = self.expand(engine, id)? {
                    return Ok(Some(self.line(engine, root, guide, won)));
                }
            }
            self.ranking.sort_unstable();
            for &(_, candidate) in &*self.ranking {
                if let Origin::Step(from, mut withheld, made) = self.candidates.notes[candidate as usize] {
                    let start = self.kept.key(from).unpack(engine);
                    if let Move::Build(card, target) = made {
                        withheld = not_needed(engine, &start, card, target);
                    }
                    let next = engine.play(&send_home(engine, start, withheld, |_| ()), made);
                    if let Entry { id, is_new: true } =
                        self.kept.insert(&Key::of(&next), Origin::Step(from, withheld, made))?
                    {
                        layer.push(id);
                    }
                }
                if layer.len() == WIDTH {
                    break;
                }
            }
        }
        Ok(None)
    }

    /// Ranks what one step can make of a kept position, or gives the step that wins.
    #[inline(always)]
    fn expand<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        id: u32,
    ) -> Result<Option<Origin>, LimitReached> {
        let (network, start) = (Network::for_rules(engine.rules()), self.kept.key(id).unpack(engine));
        let mut before = send_home(engine, start, CardSet::EMPTY, |_| ());
        let (mut moves, mut sent, mut withheld) =
            (engine.moves(&before), start.cards - before.cards, CardSet::EMPTY);
        loop {
            let Some(made) = moves.pop() else {
                let Some(card) = sent.next() else { return Ok(None) };
                (before, withheld) = (send_home(engine, start, card.set(), |_| ()), card.set());
                if engine.can_redeal(&before) && engine.redeal_matters(&before) {
                    moves.push(Move::Redeal);
                }
                continue;
            };
            let next = send_home(engine, engine.play(&before, made), CardSet::EMPTY, |_| ());
            let origin = Origin::Step(id, withheld, made);
            if next.is_won() {
                return Ok(Some(origin));
            } else if !(Pruning { last_round: made == Move::Redeal, ..Pruning::ALL })
                .proves_lost(engine, &next)
                && let Entry { id: candidate, is_new: true } =
                    self.candidates.insert(&Key::of(&next), origin)?
            {
                let cost = PER_CARD * i32::from(next.cards.size()) - network.score(engine, &next);
                self.ranking.push((cost, candidate))?;
            }
        }
    }

    #[inline(always)]
    fn line<S: Simd, V: Variant>(
        &self,
        engine: Engine<S, V>,
        root: &Tableau,
        guide: &[Move],
        won: Origin,
    ) -> Vec<Move> {
        let (mut origin, mut steps) = (won, Vec::new());
        let mut line = loop {
            match origin {
                Origin::Guide(moves) => break guide[..moves as usize].to_vec(),
                Origin::Step(from, withheld, made) => {
                    steps.push((withheld, Some(made)));
                    origin = self.kept.notes[from as usize];
                }
            }
        };
        let mut tableau = *root;
        for &made in &line {
            tableau = engine.play(&tableau, made);
        }
        for (withheld, made) in steps.into_iter().rev().chain([(CardSet::EMPTY, None)]) {
            tableau = send_home(engine, tableau, withheld, |made| line.push(made));
            if let Some(made) = made {
                tableau = engine.play(&tableau, made);
                line.push(made);
            }
        }
        line
    }
}

/// The cards that need not go home before this build. They wait, in case the next redeal is better with them.
#[inline(always)]
fn not_needed<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    start: &Tableau,
    card: Card,
    target: Card,
) -> CardSet {
    let (mut withheld, mut tableau) = (CardSet::EMPTY, *start);
    while !engine.can_build(&tableau, card, target) {
        let Some(next) = (tableau.homeward() - withheld).lowest() else { return CardSet::EMPTY };
        if engine.can_build(&send_home(engine, tableau, withheld | next.set(), |_| ()), card, target) {
            withheld = withheld | next.set();
        } else {
            tableau = engine.remove(&tableau, next);
        }
    }
    tableau.cards
}

#[inline(always)]
fn send_home<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    mut tableau: Tableau,
    withheld: CardSet,
    mut watch: impl FnMut(Move),
) -> Tableau {
    while let Some(card) = (tableau.homeward() - withheld).lowest() {
        watch(Move::Home(card));
        tableau = engine.remove(&tableau, card);
    }
    tableau
}

/// Drops each build or redeal, and each neighbouring pair, without which the line still wins.
fn drop_waste(start: &Position, line: &mut Vec<Move>, budget: &Budget) {
    let wins = |from: Position, moves: &[Move]| {
        let play = |position: Position, &made| position.is_legal(made).then(|| position.play_legal(made));
        moves.iter().try_fold(from, play).is_some_and(|end| end.is_won())
    };
    let mut length = usize::MAX;
    while line.len() < length {
        length = line.len();
        let (mut position, mut index) = (*start, 0);
        while index < line.len() && budget.check_time().is_ok() {
            let needless =
                line[index..].iter().take(2).take_while(|made| !matches!(made, Move::Home(_))).count();
            if let Some(count) = (1..=needless).find(|count| wins(position, &line[index + count..])) {
                line.drain(index..index + count);
            } else {
                position = position.play_legal(line[index]);
                index += 1;
            }
        }
    }
}
