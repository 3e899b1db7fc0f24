//! Proves a position lost by searching its patterns with gaps. `pattern` defines these terms.
//!
//! For one choice of tracked cards, the search visits every pattern that the position leads to. If none has an
//! empty front, the position is lost. The order of the visits cannot change that verdict. The search goes best
//! first only so that it soon finds an empty front if there is one.
//!
//! The choice of cards is a matter of trial. If too few are tracked, a front can be emptied, which proves
//! nothing. If too many are, the patterns are too many to visit.

use super::GapPattern;
use crate::engine::{Card, CardSet, Tableau};
use crate::rng::GOLDEN_RATIO;
use crate::solver::effort::{BoundedVec, Budget, LimitReached};
use crate::solver::prune::patterns::PatternVerdict;
use crate::solver::search::queue::{Queue, Queued};
use crate::solver::store::{Table, bucket_of};

/// The search of the cards that are finally chosen may take this many times the nodes of an earlier trial.
const LAST_TRIAL_MULTIPLE: u64 = 10;

// The search works on the pattern of least cost. A cost is the sum of these.
const COST_PER_SHOWN_CARD: i32 = 8;
const COST_PER_CARD_NOT_HOME: i32 = 4;
/// The cost of each doubling of the patterns that begin with the same `COUNTED_WIDTH` cards and piles.
const COST_OF_COMMON_FRONT: i32 = 15;
const COUNTED_WIDTH: usize = 12;
const FRONT_COUNTERS: usize = 1 << 14;

pub struct GapSearch {
    /// Every pattern that has been met, except for those that are blocked.
    table: Table<()>,
    /// The patterns whose successors have not been listed.
    queue: Queue,
    /// How many patterns have had each front, by its hash.
    front_counts: BoundedVec<u32>,
    bytes: usize,
}

impl GapSearch {
    /// Makes a search that may take `bytes` of memory.
    pub fn new(bytes: usize) -> Self {
        Self { table: Table::default(), queue: Queue::default(), front_counts: BoundedVec::default(), bytes }
    }

    /// Looks for cards which, when only they are tracked, show that `root` is lost. Each choice that it tries
    /// may take `trial_nodes` nodes.
    ///
    /// A *trial* searches one choice of cards. If it empties a front, too few cards were tracked. If it is
    /// undecided, the choice may be good, but has too many patterns. So this begins with the fewest suits
    /// whose trial is undecided. Then it stops tracking one card after another, from the back of the row. It
    /// keeps a card only if the trial without that card empties a front.
    pub fn find_losing_cards(
        &mut self,
        root: &Tableau,
        trial_nodes: u64,
        budget: &mut Budget,
    ) -> Result<Option<CardSet>, LimitReached> {
        let mut tracked = root.cards;
        for suits in choices_of_suits() {
            let fewer = root.cards & suits;
            match self.decide(root, fewer, trial_nodes, budget)? {
                PatternVerdict::Dead => return Ok(Some(fewer)),
                PatternVerdict::Alive => {}
                PatternVerdict::Undecided => {
                    tracked = fewer;
                    break;
                }
            }
        }

        let mut row: Vec<Card> = tracked.collect();
        row.sort_by_key(|&card| root.place(card));
        for card in row.into_iter().rev() {
            let fewer = tracked - card.set();
            match self.decide(root, fewer, trial_nodes, budget)? {
                PatternVerdict::Dead => return Ok(Some(fewer)),
                PatternVerdict::Alive => {}
                PatternVerdict::Undecided => tracked = fewer,
            }
        }
        let verdict = self.decide(root, tracked, LAST_TRIAL_MULTIPLE * trial_nodes, budget)?;
        Ok((verdict == PatternVerdict::Dead).then_some(tracked))
    }

    /// Searches the patterns of `root` for about `nodes` nodes, or until its memory is full.
    pub fn decide(
        &mut self,
        root: &Tableau,
        tracked: CardSet,
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<PatternVerdict, LimitReached> {
        match self.search(root, tracked, nodes, budget) {
            Err(LimitReached::Memory) => Ok(PatternVerdict::Undecided),
            result => result,
        }
    }

    /// Lists the patterns that the last search met. If it found them dead, then every successor of each is
    /// either among them or blocked.
    pub fn patterns(&self) -> impl Iterator<Item = GapPattern> {
        (0..self.table.len() as u32).map(|id| GapPattern::from_key(self.table.key(id)))
    }

    fn search(
        &mut self,
        root: &Tableau,
        tracked: CardSet,
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<PatternVerdict, LimitReached> {
        self.reset()?;
        let node_deadline = budget.nodes.saturating_add(nodes);
        let mut reached = vec![GapPattern::of(root, tracked)];
        loop {
            for pattern in &reached {
                if pattern.front.is_empty() {
                    return Ok(PatternVerdict::Alive);
                }
                if pattern.blocker().is_none() {
                    self.add(pattern, budget)?;
                }
            }
            let Some(cheapest) = self.queue.pop() else { return Ok(PatternVerdict::Dead) };
            if budget.nodes >= node_deadline {
                return Ok(PatternVerdict::Undecided);
            }
            GapPattern::from_key(self.table.key(cheapest.id)).list_successors(tracked, &mut reached);
        }
    }

    fn reset(&mut self) -> Result<(), LimitReached> {
        let bytes_for_entries =
            self.bytes.checked_sub(FRONT_COUNTERS * size_of::<u32>()).ok_or(LimitReached::Memory)?;
        let max_entries = bytes_for_entries / (Table::<()>::ENTRY_BYTES + Queue::ENTRY_BYTES);
        self.table.reset(max_entries);
        self.queue.reset(max_entries);
        // For a `BoundedVec`, `reset` sets only the maximum length, and `fill` makes the counters.
        self.front_counts.reset(FRONT_COUNTERS);
        self.front_counts.fill(FRONT_COUNTERS, 0)
    }

    /// Puts a pattern in the table and the queue, unless it has been met before.
    fn add(&mut self, pattern: &GapPattern, budget: &mut Budget) -> Result<(), LimitReached> {
        let entry = self.table.insert(&pattern.key(), ())?;
        if entry.is_new {
            budget.spend_node()?;
            let cost = COST_PER_SHOWN_CARD * i32::from(pattern.shown.size())
                + COST_PER_CARD_NOT_HOME * i32::from((CardSet::DECK - pattern.home).size())
                + COST_OF_COMMON_FRONT * self.count_front(pattern).ilog2() as i32;
            self.queue.allow_next_id()?;
            self.queue.push(Queued { id: entry.id, cost });
        }
        Ok(())
    }

    /// Counts one more pattern with this front, and returns how many there have been.
    fn count_front(&mut self, pattern: &GapPattern) -> u32 {
        let mut hash: u64 = 0;
        for card in pattern.front_cards().take(COUNTED_WIDTH) {
            let symbol = 2 * card.index() as u64 + u64::from(pattern.tops.contains(card));
            hash = hash.wrapping_add(symbol).wrapping_mul(GOLDEN_RATIO);
        }
        let count = &mut self.front_counts[bucket_of(hash, FRONT_COUNTERS)];
        *count += 1;
        *count
    }
}

/// Lists the cards of each suit, then those of each two suits, and then those of each three.
fn choices_of_suits() -> Vec<CardSet> {
    let mut choices = vec![CardSet::EMPTY];
    for suit in 0..4 {
        let with_suit: Vec<_> = choices.iter().map(|&choice| choice | CardSet::of_suit(suit)).collect();
        choices.extend(with_suit);
    }
    choices.retain(|&choice| choice != CardSet::EMPTY && choice != CardSet::DECK);
    choices.sort_by_key(|choice| choice.size());
    choices
}
