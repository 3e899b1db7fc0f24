//! The patterns that a search has met, each found by any row that begins with it.

use crate::engine::{CardSet, Pile, Redeal, Rules, Tableau};
use crate::solver::effort::{BoundedVec, LimitReached};
use crate::solver::store::{Index, Row, spread};

use super::Pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Under search, and taken for dead until that ends.
    Open,
    Dead,
    /// Some steps empty it. Its `Bounds::home` are the cards that those need unseen.
    Alive,
    /// Its search was given up.
    Dropped,
    /// Dead, and part of the proof that is being written.
    Cited,
}

/// What a pattern says beside its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The least that is home.
    pub home: CardSet,
    /// The most that are left.
    pub redeals: Option<u8>,
}

impl Bounds {
    #[inline(always)]
    pub fn of(pattern: &Pattern, rules: Rules) -> Self {
        let is_limited = pattern.is_whole && rules.max_redeals.is_some();
        Self { home: pattern.home, redeals: is_limited.then_some(pattern.tableau.redeals_left as u8) }
    }

    #[inline(always)]
    fn cover(self, other: Self) -> bool {
        (self.home - other.home).is_empty()
            && self.redeals.is_none_or(|most| other.redeals.is_some_and(|left| left <= most))
    }
}

/// A record is the cards at home in seven bytes, then these, then the row's symbols, padded to whole words.
const STANDING: usize = 7;
const IS_LIMITED: usize = 8;
const REDEALS: usize = 9;
const WIDTH: usize = 10;
const SYMBOLS: usize = 11;
const WORD: usize = 4;
/// Records and their index share the memory as suits a record of this size.
const USUAL_BYTES: usize = 40;
const OPEN_COUNTS: usize = 1 << 11;

/// A record's number is where it starts, so a later record has a higher one.
#[derive(Default)]
pub struct PatternStore {
    records: BoundedVec<[u8; WORD]>,
    len: usize,
    index: Index,
    /// Most look-ups touch only these: a bit for the hash of each dead pattern, and a count of the open ones.
    dead_filter: BoundedVec<u8>,
    open_filter: BoundedVec<u32>,
    widest: usize,
}

impl PatternStore {
    pub fn reset(&mut self, bytes: usize) {
        let entries =
            (bytes / (USUAL_BYTES + 2 * Index::ENTRY_BYTES)).min(Index::MOST / (USUAL_BYTES / WORD));
        self.records.reset(entries * USUAL_BYTES / WORD);
        self.index.reset(entries, self.records.max_len());
        self.dead_filter.reset(entries * Index::ENTRY_BYTES / 2);
        self.open_filter.reset((entries / 2).min(OPEN_COUNTS));
        (self.len, self.widest) = (0, 0);
    }

    #[inline(always)]
    fn record(&self, id: u32) -> &[u8] {
        self.records[id as usize..].as_flattened()
    }

    #[inline(always)]
    pub fn symbols(&self, id: u32) -> &[u8] {
        let record = self.record(id);
        &record[SYMBOLS..][..usize::from(record[WIDTH])]
    }

    /// Its piles, each from its bottom card.
    pub fn piles(&self, id: u32, rules: Rules) -> impl Iterator<Item = Pile> {
        Row::piles(self.symbols(id)).map(move |mut pile| {
            if rules.redeal == Redeal::TopDown {
                pile.reverse();
            }
            pile
        })
    }

    /// The pattern of a dead record, as the checker will read it.
    pub fn pattern(&self, id: u32, rules: Rules) -> Pattern {
        let Bounds { home, redeals } = self.bounds(id);
        let home = home.fold(CardSet::ACES | home, |home, card| home | card.lower());
        let tableau = Tableau {
            redeals_left: redeals.unwrap_or(0).into(),
            ..Tableau::of(self.piles(id, rules), rules)
        };
        let is_whole =
            tableau.cards | home == CardSet::DECK && redeals.is_some() == rules.max_redeals.is_some();
        Pattern { tableau, home, is_whole }
    }

    #[inline(always)]
    pub fn standing(&self, id: u32) -> Standing {
        use Standing::*;
        [Open, Dead, Alive, Dropped, Cited][usize::from(self.record(id)[STANDING])]
    }

    #[inline(always)]
    pub fn bounds(&self, id: u32) -> Bounds {
        let record = &self.record(id)[..SYMBOLS];
        let home = CardSet::from_bits(u64::from_le_bytes(*record.first_chunk().expect("it is longer")));
        Bounds { home, redeals: (record[IS_LIMITED] != 0).then_some(record[REDEALS]) }
    }

    #[inline(always)]
    pub fn settle(&mut self, id: u32, standing: Standing, home: CardSet) {
        if self.standing(id) == Standing::Open {
            let (hash, counts) = (self.hash(id), self.open_filter.len());
            self.open_filter[spread(hash, counts)] -= 1;
            if standing == Standing::Dead {
                self.filter_dead(hash);
            }
        }
        let head = home.bits() | (standing as u64) << (8 * STANDING);
        self.records[id as usize..].as_flattened_mut()[..8].copy_from_slice(&head.to_le_bytes());
    }

    #[inline(always)]
    fn hash(&self, id: u32) -> u64 {
        Row::hash_fronts(self.symbols(id)).last().unwrap_or(0)
    }

    #[inline(always)]
    pub fn next_id(&self) -> u32 {
        self.records.len() as u32
    }

    /// Adds an `Open` record.
    #[inline(always)]
    pub fn add_open(&mut self, row: &Row, bounds: Bounds) -> Result<u32, LimitReached> {
        let symbols = row.symbols();
        if self.index.is_full() {
            self.enlarge()?;
        }
        let (id, mut record) = (self.next_id(), [0; 60]);
        record[..8].copy_from_slice(&bounds.home.bits().to_le_bytes());
        record[STANDING..SYMBOLS].copy_from_slice(&[
            Standing::Open as u8,
            bounds.redeals.is_some().into(),
            bounds.redeals.unwrap_or(0),
            symbols.len() as u8,
        ]);
        record[SYMBOLS..][..symbols.len()].copy_from_slice(symbols);
        self.records.extend(&record.as_chunks().0[..words(symbols.len())])?;
        let (hash, counts) = (row.hashes()[symbols.len() - 1], self.open_filter.len());
        self.index.add(hash, id);
        self.open_filter[spread(hash, counts)] += 1;
        (self.len, self.widest) = (self.len + 1, self.widest.max(symbols.len()));
        Ok(id)
    }

    #[inline(always)]
    fn filter_dead(&mut self, hash: u64) {
        let bit = spread(hash, self.dead_filter.len() * 8);
        self.dead_filter[bit / 8] |= 1 << (bit % 8);
    }

    #[cold]
    fn enlarge(&mut self) -> Result<(), LimitReached> {
        if self.len == 0 {
            self.open_filter.fill(self.open_filter.max_len().max(1), 0)?;
        }
        self.index.enlarge(self.len)?;
        self.dead_filter.fill(self.index.slots() * 2, 0)?;
        let mut id = 0;
        while id < self.next_id() {
            if self.standing(id) != Standing::Dropped {
                self.index.add(self.hash(id), id);
            }
            if matches!(self.standing(id), Standing::Dead | Standing::Cited) {
                self.filter_dead(self.hash(id));
            }
            id += words(self.symbols(id).len()) as u32;
        }
        Ok(())
    }

    /// Bit `n` is set if the first `n` cards may be a dead pattern, or if `or_open` an open one.
    #[inline(always)]
    fn likely_widths(&self, hashes: &[u64], or_open: bool) -> u64 {
        let mut widths = 0;
        for &hash in hashes[..hashes.len().min(self.widest)].iter().rev() {
            let bit = spread(hash, self.dead_filter.len() * 8);
            let is_open = or_open && self.open_filter[spread(hash, self.open_filter.len())] > 0;
            widths =
                (widths | u64::from(self.dead_filter[bit / 8] >> (bit % 8) & 1) | u64::from(is_open)) << 1;
        }
        widths
    }

    /// A record of just the first `width` cards that is `wanted` and speaks for these bounds: one that covers them, or is
    /// alive within them.
    #[inline(always)]
    pub fn find(
        &self,
        row: &Row,
        width: usize,
        bounds: Bounds,
        wanted: impl Fn(Standing) -> bool,
    ) -> Option<u32> {
        let applies = |id| match self.standing(id) {
            standing if !wanted(standing) => false,
            Standing::Open | Standing::Dead | Standing::Cited => self.bounds(id).cover(bounds),
            Standing::Alive => (self.bounds(id).home & bounds.home).is_empty(),
            Standing::Dropped => false,
        };
        let (symbols, hash) = (&row.symbols()[..width], row.hashes()[width - 1]);
        self.index.find(hash, |id| (applies(id) && self.symbols(id) == symbols).then_some(id)).ok()
    }

    /// The record of the shortest front that is `wanted` and covers these bounds.
    #[inline(always)]
    pub fn shortest_cover(
        &self,
        row: &Row,
        bounds: Bounds,
        wanted: impl Fn(Standing) -> bool + Copy,
    ) -> Option<u32> {
        let mut widths = self.likely_widths(row.hashes(), wanted(Standing::Open));
        while widths != 0 {
            let width = widths.trailing_zeros() as usize;
            if let Some(id) =
                self.find(row, width, bounds, |standing| standing != Standing::Alive && wanted(standing))
            {
                return Some(id);
            }
            widths &= widths - 1;
        }
        None
    }
}

fn words(width: usize) -> usize {
    (SYMBOLS + width).div_ceil(WORD)
}
