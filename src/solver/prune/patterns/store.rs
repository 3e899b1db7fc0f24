//! Remembers the patterns that a search has met, and finds those that cover a given row.
//!
//! A pattern covers a row if its front is a prefix of that row and its `Bounds` are met. So a look-up must
//! try the hash of every prefix. Nearly all of those tries would fail, and two small filters rule most of
//! them out before the index is touched.
//!
//! Each pattern is kept as a *record* of varying length:
//!
//! | Bytes | Hold |
//! | --- | --- |
//! | 0 to 6 | `Bounds::home`, as the bits of a `CardSet` |
//! | 7 | The `Status` |
//! | 8 | 1 if `Bounds::redeals` is set, and otherwise 0 |
//! | 9 | The value of `Bounds::redeals` |
//! | 10 | The width, which is the number of cards in the front |
//! | 11 on | The front's symbols (see `Row`), padded to a whole number of four-byte words |
//!
//! A record's *id* is the index of its first word, so a later record has a higher id.

use crate::engine::{CardSet, Pile, Redeal, Rules, Tableau};
use crate::solver::effort::{BoundedVec, LimitReached};
use crate::solver::store::{Index, Row, bucket_of};

use super::Pattern;

// The offsets of a record's fields.
const STATUS: usize = 7;
const HAS_REDEAL_BOUND: usize = 8;
const REDEAL_BOUND: usize = 9;
const WIDTH: usize = 10;
const SYMBOLS: usize = 11;

const WORD_BYTES: usize = 4;
/// The widest front has all the cards that are dealt.
const MAX_WIDTH: usize = 48;
const MAX_RECORD_BYTES: usize = record_words(MAX_WIDTH) * WORD_BYTES;
/// The memory is divided between the records and their index on the guess that a record has this size.
const TYPICAL_RECORD_BYTES: usize = 40;
const MAX_OPEN_FILTER_LEN: usize = 1 << 11;
/// The filter of dead patterns has this many bytes for each slot of the index, which has four.
const DEAD_FILTER_BYTES_PER_SLOT: usize = 2;

/// What is known about a stored pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Its search has not finished. Until it does, the search assumes that the pattern is dead.
    Open,
    /// Every position that it covers is lost.
    Dead,
    /// Some steps empty it. In such a record, `Bounds::home` holds the cards that those steps
    /// need to be unseen.
    Alive,
    /// Its search was given up, so nothing is known.
    Abandoned,
    /// It is dead, and it is a line of the proof that is being written.
    InProof,
}

impl Status {
    /// Every status, in the order of its number.
    const ALL: [Self; 5] = [Self::Open, Self::Dead, Self::Alive, Self::Abandoned, Self::InProof];
}

/// The conditions that a pattern sets, apart from how the row begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// At least these cards are home.
    pub home: CardSet,
    /// At most this many redeals are left. `None` allows any number.
    pub redeals: Option<u8>,
}

impl Bounds {
    /// Returns a pattern's bounds. Only a whole position has one on redeals, because a front
    /// may always redeal.
    #[inline(always)]
    pub fn of(pattern: &Pattern, rules: Rules) -> Self {
        let is_limited = pattern.is_whole && rules.max_redeals.is_some();
        Self { home: pattern.home, redeals: is_limited.then_some(pattern.tableau.redeals_left as u8) }
    }

    /// Returns whether every position that meets `other` also meets these bounds.
    #[inline(always)]
    fn cover(self, other: Self) -> bool {
        (self.home - other.home).is_empty()
            && self.redeals.is_none_or(|most| other.redeals.is_some_and(|left| left <= most))
    }
}

/// A set of patterns, each with its `Status`.
#[derive(Default)]
pub struct PatternStore {
    records: BoundedVec<[u8; WORD_BYTES]>,
    record_count: usize,
    /// Finds records by the hash of their front.
    index: Index,
    /// A table of bits, in which each dead pattern sets the bit that its hash selects.
    dead_filter: BoundedVec<u8>,
    /// A table of counts, in which each open pattern adds one to the count that its hash selects.
    open_filter: BoundedVec<u32>,
    /// The width of the widest record.
    max_width: usize,
}

impl PatternStore {
    /// Forgets all patterns, and sets how much memory the store may take.
    pub fn reset(&mut self, bytes: usize) {
        // The two filters together take less memory than the index, so counting the index twice
        // allows for them.
        let bytes_per_record = TYPICAL_RECORD_BYTES + 2 * Index::ENTRY_BYTES;
        let words_per_record = TYPICAL_RECORD_BYTES / WORD_BYTES;
        let max_records = (bytes / bytes_per_record).min(Index::MAX_ENTRIES / words_per_record);
        self.records.reset(max_records * words_per_record);
        self.index.reset(max_records, self.records.max_len());
        // This is half the memory of the index (see `DEAD_FILTER_BYTES_PER_SLOT`).
        self.dead_filter.reset(max_records * Index::ENTRY_BYTES / 2);
        self.open_filter.reset((max_records / 2).min(MAX_OPEN_FILTER_LEN));
        self.record_count = 0;
        self.max_width = 0;
    }

    /// Returns the bytes from the start of a record to the end of the store.
    #[inline(always)]
    fn record(&self, id: u32) -> &[u8] {
        self.records[id as usize..].as_flattened()
    }

    /// Returns a record's front, as the symbols of a `Row`.
    #[inline(always)]
    pub fn symbols(&self, id: u32) -> &[u8] {
        let record = self.record(id);
        &record[SYMBOLS..][..usize::from(record[WIDTH])]
    }

    /// Returns a record's front as piles, each with its bottom card first.
    pub fn piles(&self, id: u32, rules: Rules) -> impl Iterator<Item = Pile> {
        Row::piles(self.symbols(id)).map(move |mut pile| {
            if rules.redeal == Redeal::TopDown {
                pile.reverse();
            }
            pile
        })
    }

    /// Rebuilds the pattern of a dead record, exactly as the checker will read it from a line of a proof.
    pub fn pattern(&self, id: u32, rules: Rules) -> Pattern {
        let bounds = self.bounds(id);
        // A proof gives only the highest card of each foundation, so every lower card counts as home too.
        let mut home = CardSet::ACES | bounds.home;
        for card in bounds.home {
            home = home | card.lower();
        }
        let mut tableau = Tableau::of(self.piles(id, rules), rules);
        tableau.redeals_left = bounds.redeals.unwrap_or(0).into();

        let has_no_unseen_card = (tableau.cards | home) == CardSet::DECK;
        let counts_redeals_as_rules_do = bounds.redeals.is_some() == rules.max_redeals.is_some();
        Pattern { tableau, home, is_whole: has_no_unseen_card && counts_redeals_as_rules_do }
    }

    #[inline(always)]
    pub fn status(&self, id: u32) -> Status {
        Status::ALL[usize::from(self.record(id)[STATUS])]
    }

    #[inline(always)]
    pub fn bounds(&self, id: u32) -> Bounds {
        let header = &self.record(id)[..SYMBOLS];
        let home_and_status = *header.first_chunk().expect("the header has more than eight bytes");
        Bounds {
            // `from_bits` drops the status, whose bits stand for no card.
            home: CardSet::from_bits(u64::from_le_bytes(home_and_status)),
            redeals: (header[HAS_REDEAL_BOUND] != 0).then_some(header[REDEAL_BOUND]),
        }
    }

    /// Gives a record a new status, which must not be `Open`, and replaces its `Bounds::home`.
    #[inline(always)]
    pub fn update(&mut self, id: u32, status: Status, home: CardSet) {
        if self.status(id) == Status::Open {
            let hash = self.hash(id);
            let bucket = bucket_of(hash, self.open_filter.len());
            self.open_filter[bucket] -= 1;
            if status == Status::Dead {
                self.add_to_dead_filter(hash);
            }
        }
        let home_and_status = home.bits() | ((status as u64) << (8 * STATUS));
        let record = self.records[id as usize..].as_flattened_mut();
        record[..=STATUS].copy_from_slice(&home_and_status.to_le_bytes());
    }

    /// Gives a record a new status, which must not be `Open`, and keeps its bounds.
    #[inline(always)]
    pub fn set_status(&mut self, id: u32, status: Status) {
        self.update(id, status, self.bounds(id).home);
    }

    /// Returns the hash of a record's front.
    #[inline(always)]
    fn hash(&self, id: u32) -> u64 {
        Row::hash_fronts(self.symbols(id)).last().unwrap_or(0)
    }

    /// Returns the id that the next record will get.
    #[inline(always)]
    pub fn next_id(&self) -> u32 {
        self.records.len() as u32
    }

    /// Adds a pattern with the status `Open`, and returns its id. Its front is the whole of `row`.
    #[inline(always)]
    pub fn add_open(&mut self, row: &Row, bounds: Bounds) -> Result<u32, LimitReached> {
        let symbols = row.symbols();
        let width = symbols.len();
        if self.index.is_full() {
            self.enlarge_index()?;
        }

        let id = self.next_id();
        let mut record = [0; MAX_RECORD_BYTES];
        // This writes eight bytes. The last holds no card, and the status takes its place.
        record[..=STATUS].copy_from_slice(&bounds.home.bits().to_le_bytes());
        record[STATUS] = Status::Open as u8;
        record[HAS_REDEAL_BOUND] = bounds.redeals.is_some().into();
        record[REDEAL_BOUND] = bounds.redeals.unwrap_or(0);
        record[WIDTH] = width as u8;
        record[SYMBOLS..][..width].copy_from_slice(symbols);
        let (words, _) = record.as_chunks();
        self.records.extend(&words[..record_words(width)])?;

        let hash = row.hashes()[width - 1];
        let bucket = bucket_of(hash, self.open_filter.len());
        self.index.add(hash, id);
        self.open_filter[bucket] += 1;
        self.record_count += 1;
        self.max_width = self.max_width.max(width);
        Ok(id)
    }

    #[inline(always)]
    fn add_to_dead_filter(&mut self, hash: u64) {
        let bit = bucket_of(hash, self.dead_filter.len() * 8);
        self.dead_filter[bit / 8] |= 1 << (bit % 8);
    }

    /// Makes the index and the filter of dead patterns larger, and fills them again from the records.
    #[cold]
    fn enlarge_index(&mut self) -> Result<(), LimitReached> {
        if self.record_count == 0 {
            // The filter of open patterns is made when the first record is added, and never grows. It must
            // not be empty, so asking for at least one count makes this fail if there is no room for any.
            self.open_filter.fill(self.open_filter.max_len().max(1), 0)?;
        }
        self.index.enlarge(self.record_count)?;
        self.dead_filter.fill(self.index.slot_count() * DEAD_FILTER_BYTES_PER_SLOT, 0)?;
        let mut id = 0;
        while id < self.next_id() {
            if self.status(id) != Status::Abandoned {
                self.index.add(self.hash(id), id);
            }
            if matches!(self.status(id), Status::Dead | Status::InProof) {
                self.add_to_dead_filter(self.hash(id));
            }
            id += record_words(self.symbols(id).len()) as u32;
        }
        Ok(())
    }

    /// Asks the filters which fronts of `row` are worth looking up. Bit `n` of the result is set if the
    /// first `n` cards may be a dead pattern or, with `include_open`, an open one. The filters never
    /// miss such a pattern.
    #[inline(always)]
    fn candidate_widths(&self, row: &Row, include_open: bool) -> u64 {
        let hashes = row.hashes();
        let mut widths = 0;
        // The widest front comes first, so that its bit is shifted the furthest.
        for &hash in hashes[..hashes.len().min(self.max_width)].iter().rev() {
            let bit = bucket_of(hash, self.dead_filter.len() * 8);
            let may_be_open = include_open && self.open_filter[bucket_of(hash, self.open_filter.len())] > 0;
            let dead_bit = (self.dead_filter[bit / 8] >> (bit % 8)) & 1;
            widths = (widths | u64::from(dead_bit) | u64::from(may_be_open)) << 1;
        }
        widths
    }

    /// Finds a record whose front is exactly the first `width` cards of `row`, and which `is_wanted` accepts.
    #[inline(always)]
    fn find(&self, row: &Row, width: usize, is_wanted: impl Fn(u32) -> bool) -> Option<u32> {
        let symbols = &row.symbols()[..width];
        let hash = row.hashes()[width - 1];
        self.index.find(hash, |id| is_wanted(id) && self.symbols(id) == symbols).ok()
    }

    /// Finds a record which shows that the front `row` is alive when the cards `home` are home. The steps
    /// that emptied the record's pattern must not need any of those cards to be unseen.
    #[inline(always)]
    pub fn find_alive(&self, row: &Row, home: CardSet) -> Option<u32> {
        self.find(row, row.symbols().len(), |id| {
            self.status(id) == Status::Alive && (self.bounds(id).home & home).is_empty()
        })
    }

    /// Finds the narrowest record that covers the pattern with this `row` and these `bounds`, and whose
    /// status `is_wanted` accepts. A record that is alive or abandoned covers nothing.
    #[inline(always)]
    pub fn shortest_cover(
        &self,
        row: &Row,
        bounds: Bounds,
        is_wanted: impl Fn(Status) -> bool,
    ) -> Option<u32> {
        let covers = |id| {
            let status = self.status(id);
            let can_cover = matches!(status, Status::Open | Status::Dead | Status::InProof);
            can_cover && is_wanted(status) && self.bounds(id).cover(bounds)
        };
        let include_open = is_wanted(Status::Open);
        let mut widths = self.candidate_widths(row, include_open);
        while widths != 0 {
            if let Some(id) = self.find(row, widths.trailing_zeros() as usize, covers) {
                return Some(id);
            }
            // This clears the lowest bit, which is the width that has just been tried.
            widths &= widths - 1;
        }
        None
    }
}

/// Returns how many words a record takes, if its front has `width` cards.
const fn record_words(width: usize) -> usize {
    (SYMBOLS + width).div_ceil(WORD_BYTES)
}
