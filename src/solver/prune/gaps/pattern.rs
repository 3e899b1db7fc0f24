//! Defines a pattern with gaps and its successors, and shows why a dead one means a lost game.
//!
//! # Patterns with gaps
//!
//! A plain pattern (see `prune::patterns`) knows only the front of the row. A pattern with gaps also knows
//! some *stretches*. A stretch is a few cards that follow each other in the row, somewhere behind the front.
//! All other cards are *unseen*, as before, and fill the gaps. The order of the stretches is not known.
//!
//! Nobody knows how many cards lie before a stretch, so a redeal may cut it into fours in any of four ways.
//! Until one of its cards takes part in a move, the stretch is *uncut*, and stands for all four. After that it
//! has piles like the front, for the rest of the round.
//!
//! # Successors
//!
//! The last card of the front or of a stretch counts as a top. So does a card of an uncut stretch, once that
//! has been cut in a way that makes it one. Each of these steps leads to a successor:
//!
//! - A top goes home, unless the pattern shows a lower card of its suit.
//! - A top is built on another. Or it is built on an unseen card, and the two make a new stretch.
//! - An unseen card lands on a top that is not the last card of the front or of its stretch.
//! - The front is redealt, and all the stretches become uncut.
//!
//! Any other real move leaves the front and the stretches as they were. So the argument for plain patterns
//! holds here too: if a set of patterns covers all their successors, and no front is empty, then every position
//! that they cover is lost.
//!
//! # Forgetting
//!
//! A pattern covers more positions if it shows less, so it may always make a card unseen, or part a stretch in
//! two. That is what keeps the set small. Each search chooses some cards to *track*, and every successor
//! forgets as much about the others as `GapPattern::forget` says. `python/cruel/checker.py` must forget
//! exactly the same, because it looks each successor up in the proof.

use crate::engine::{Build, Card, CardSet, Redeal, RedealWhen, Rules, Tableau};
use crate::solver::prune::first_pile;
use crate::solver::store::Key;

/// A redeal makes piles of this many cards.
const PILE_SIZE: usize = 4;
/// This stands for no card in `GapPattern::next` and `previous`. It is the index of an ace.
const NONE: u8 = 0;

// The bytes of a key. Each card's byte holds the index of the next card, and these two flags.
const KEY_TOP: u8 = 64;
const KEY_UNCUT: u8 = 128;
/// The bytes from this one on hold the cards at home.
const KEY_HOME: usize = 56;

/// Returns whether the argument is valid under these rules. Rationed redeals do not matter: a pattern may
/// always redeal, so if it is dead, then a player who may redeal less often loses too.
pub fn holds_under(rules: Rules) -> bool {
    // Every field is named, so that a new rule fails to compile until the argument has been checked for it.
    let Rules { redeal, redeal_when: RedealWhen::Anytime | RedealWhen::Stuck, max_redeals: _, build, runs } =
        rules;
    redeal == Redeal::BottomUp && build == Build::Suit && !runs
}

/// A front, some stretches, and some cards that are known to be home.
///
/// The front and each stretch are a linked list, so that a move changes only a few bytes. Where an index into
/// the lists is taken `% 64`, that changes nothing, but spares a bounds check.
#[derive(Clone, Copy)]
pub struct GapPattern {
    /// For each card, the index of the one that follows it. The entry at `NONE` is the first card of the front.
    next: [u8; 64],
    /// For each card, the index of the one before it, or `NONE` if it begins the front or a stretch.
    previous: [u8; 64],
    /// The cards of the front and of the stretches.
    pub shown: CardSet,
    pub front: CardSet,
    /// The cards that end a pile. No card of an uncut stretch is among them.
    pub tops: CardSet,
    /// The cards of the stretches that are uncut.
    pub uncut: CardSet,
    pub home: CardSet,
}

impl GapPattern {
    const EMPTY: Self = Self {
        next: [NONE; 64],
        previous: [NONE; 64],
        shown: CardSet::EMPTY,
        front: CardSet::EMPTY,
        tops: CardSet::EMPTY,
        uncut: CardSet::EMPTY,
        home: CardSet::EMPTY,
    };

    /// Returns what is left of a whole position when only the cards `tracked` are tracked.
    pub fn of(tableau: &Tableau, tracked: CardSet) -> Self {
        let mut row: Vec<Card> = tableau.cards.collect();
        row.sort_by_key(|&card| tableau.place(card));
        let mut pattern = Self {
            shown: tableau.cards,
            front: tableau.cards,
            tops: tableau.tops,
            home: CardSet::DECK - tableau.cards,
            ..Self::EMPTY
        };
        let mut before = NONE;
        for card in row {
            pattern.link(before, index(card));
            before = index(card);
        }
        pattern.forget(tracked);
        pattern
    }

    /// Lists the cards of the front, in the order of the row.
    #[inline(always)]
    pub fn front_cards(&self) -> impl Iterator<Item = Card> {
        self.cards_from(self.next[usize::from(NONE)])
    }

    /// Lists the stretches, each as its cards in the order of the row.
    pub fn stretches(&self) -> impl Iterator<Item = impl Iterator<Item = Card>> {
        let firsts = (self.shown - self.front).filter(|card| self.previous[card.index()] == NONE);
        firsts.map(|first| self.cards_from(index(first)))
    }

    /// Lists the card with the index `first`, and those that follow it.
    #[inline(always)]
    fn cards_from(&self, first: u8) -> impl Iterator<Item = Card> {
        std::iter::successors(card_of(first), |card| card_of(self.next[card.index()]))
    }

    #[inline(always)]
    fn unseen(&self) -> CardSet {
        CardSet::DECK - self.shown - self.home
    }

    /// Returns a card that can never leave the first pile (see `first_pile`). A pattern that has one is
    /// *blocked*, and so is dead.
    #[inline(always)]
    pub fn blocker(&self) -> Option<Card> {
        let mut beneath = CardSet::EMPTY;
        for card in self.front_cards().take(PILE_SIZE) {
            // `as_blocker` reads only `build` and `runs`, which are those of `cruel` wherever gaps are used.
            if first_pile::as_blocker(Rules::CRUEL, card, beneath).is_some() {
                return Some(card);
            }
            if self.tops.contains(card) {
                break;
            }
            beneath = beneath | card.set();
        }
        None
    }

    /// Replaces the contents of `successors` with those of this pattern.
    pub fn list_successors(&self, tracked: CardSet, successors: &mut Vec<Self>) {
        successors.clear();
        let unseen = self.unseen();
        let may_be_top = self.tops | self.uncut;
        let homeward = may_be_top - self.shown.higher();
        let builders = may_be_top & (may_be_top | unseen).rank_down();
        let landing_targets = may_be_top & unseen.rank_up();

        for card in homeward {
            self.with_top(card, |mut pattern| {
                pattern.take(card);
                pattern.home = pattern.home | card.set() | card.lower();
                successors.push(pattern);
            });
        }
        // Both sets run from the lowest card up, so this pairs each card with its own target.
        for (card, target) in builders.zip(builders.rank_up()) {
            self.with_top(card, |mut pattern| {
                // An unseen target begins a new stretch.
                if unseen.contains(target) {
                    pattern.shown = pattern.shown | target.set();
                    pattern.tops = pattern.tops | target.set();
                }
                pattern.with_top(target, |mut pattern| {
                    pattern.take(card);
                    pattern.put(card, target);
                    successors.push(pattern);
                });
            });
        }
        for (target, card) in landing_targets.zip(landing_targets.rank_down()) {
            // A card that lands on the last card of the front or of a stretch only joins the gap behind it.
            if self.next[target.index()] != NONE {
                self.with_top(target, |mut pattern| {
                    pattern.put(card, target);
                    successors.push(pattern);
                });
            }
        }
        successors.push(self.redealt());
        for successor in successors {
            successor.forget(tracked);
        }
    }

    /// Calls `visit` with each form of this pattern in which `card` is a top. That is the pattern itself, or
    /// else each cut of the card's stretch that makes it one.
    #[inline(always)]
    fn with_top(&self, card: Card, mut visit: impl FnMut(Self)) {
        if self.tops.contains(card) {
            return visit(*self);
        }
        if !self.uncut.contains(card) {
            return;
        }
        let mut first = index(card);
        while self.previous[usize::from(first)] != NONE {
            first = self.previous[usize::from(first)];
        }
        // Cut number `n` ends a pile at the stretch's cards `n`, `n + 4` and so on, and at its last card.
        let mut tops_of_cuts = [CardSet::EMPTY; PILE_SIZE];
        let mut stretch = CardSet::EMPTY;
        let mut last = card;
        for (place, member) in self.cards_from(first).enumerate() {
            tops_of_cuts[place % PILE_SIZE] = tops_of_cuts[place % PILE_SIZE] | member.set();
            stretch = stretch | member.set();
            last = member;
        }
        for tops in tops_of_cuts {
            if (tops | last.set()).contains(card) {
                visit(Self { tops: self.tops | tops | last.set(), uncut: self.uncut - stretch, ..*self });
            }
        }
    }

    #[inline(always)]
    fn redealt(&self) -> Self {
        let mut tops = CardSet::EMPTY;
        for (place, card) in self.front_cards().enumerate() {
            if place % PILE_SIZE == PILE_SIZE - 1 || self.next[card.index()] == NONE {
                tops = tops | card.set();
            }
        }
        Self { tops, uncut: self.shown - self.front, ..*self }
    }

    /// Forgets what is not worth knowing when only the cards `tracked` are tracked:
    ///
    /// 1. A card that is not tracked becomes unseen, unless it lies covered in the front.
    /// 2. A gap opens behind a possible top, if an unseen card that is not tracked could land on it.
    /// 3. A stretch of one or two cards becomes unseen, unless it is a pile of two.
    ///
    /// Each of the first two can call for the other, so they are repeated until neither applies.
    #[inline(always)]
    fn forget(&mut self, tracked: CardSet) {
        loop {
            let before = (self.shown, self.front, self.tops);
            let covered_in_front = self.front - self.tops;
            for card in self.shown - tracked - covered_in_front {
                self.make_unseen(card);
            }
            for card in (self.tops | self.uncut) & (self.unseen() - tracked).rank_up() {
                self.part_after(card);
            }
            if before == (self.shown, self.front, self.tops) {
                break;
            }
        }
        for first in self.shown - self.front {
            let second = card_of(self.next[first.index()]);
            let is_short = self.previous[first.index()] == NONE
                && second.is_none_or(|second| self.next[second.index()] == NONE);
            // If its first card may be a top, then the stretch is not known to be a pile of two.
            if is_short && (self.tops | self.uncut).contains(first) {
                self.make_unseen(first);
                if let Some(second) = second {
                    self.make_unseen(second);
                }
            }
        }
    }

    /// Makes the card with the index `after` follow the one with the index `before`.
    #[inline(always)]
    fn link(&mut self, before: u8, after: u8) {
        self.next[usize::from(before) % 64] = after;
        self.previous[usize::from(after) % 64] = before;
    }

    /// Takes a card away. The cards on either side of it become neighbours.
    #[inline(always)]
    fn take(&mut self, card: Card) {
        let before = std::mem::take(&mut self.previous[card.index()]);
        let after = std::mem::take(&mut self.next[card.index()]);
        // `link(NONE, after)` would make `after` begin the front, which is wrong if the card began a stretch.
        if before == NONE && !self.front.contains(card) {
            self.previous[usize::from(after) % 64] = NONE;
        } else {
            self.link(before, after);
        }
        let uncovered = card_of(before).map_or(CardSet::EMPTY, Card::set) - self.uncut;
        self.tops = (self.tops - card.set()) | uncovered;
        self.shown = self.shown - card.set();
        self.front = self.front - card.set();
        self.uncut = self.uncut - card.set();
    }

    /// Puts a card that is not shown on a top.
    #[inline(always)]
    fn put(&mut self, card: Card, target: Card) {
        self.link(index(card), self.next[target.index()]);
        self.link(index(target), index(card));
        self.tops = (self.tops - target.set()) | card.set();
        self.shown = self.shown | card.set();
        if self.front.contains(target) {
            self.front = self.front | card.set();
        }
    }

    /// Opens a gap behind a card. The cards that followed it become a stretch of their own.
    #[inline(always)]
    fn part_after(&mut self, card: Card) {
        let first = std::mem::take(&mut self.next[card.index()]);
        self.previous[usize::from(first) % 64] = NONE;
        self.tops = self.tops | (card.set() - self.uncut);
        if self.front.contains(card) {
            self.front = self.cards_from(first).fold(self.front, |front, behind| front - behind.set());
        }
    }

    /// Puts a gap in the place of a card.
    #[inline(always)]
    fn make_unseen(&mut self, card: Card) {
        self.part_after(card);
        self.take(card);
    }

    /// Packs the pattern into a key. Patterns that show the same get the same key.
    #[inline(always)]
    pub fn key(&self) -> Key {
        let mut bytes = self.next;
        for card in self.tops {
            bytes[card.index()] |= KEY_TOP;
        }
        for card in self.uncut {
            bytes[card.index()] |= KEY_UNCUT;
        }
        bytes[KEY_HOME..].copy_from_slice(&self.home.bits().to_le_bytes());
        Key::from_bytes(&bytes)
    }

    /// Returns the pattern that a key was made from.
    pub fn from_key(key: &Key) -> Self {
        let bytes = key.bytes();
        let mut pattern = Self::EMPTY;
        pattern.link(NONE, bytes[usize::from(NONE)]);
        // Every card that is shown has a next card or a flag, so its byte is not zero.
        for card in CardSet::DEALT.filter(|card| bytes[card.index()] != 0) {
            let byte = bytes[card.index()];
            pattern.link(index(card), byte & !(KEY_TOP | KEY_UNCUT));
            pattern.shown = pattern.shown | card.set();
            if byte & KEY_TOP != 0 {
                pattern.tops = pattern.tops | card.set();
            }
            if byte & KEY_UNCUT != 0 {
                pattern.uncut = pattern.uncut | card.set();
            }
        }
        pattern.front = pattern.front_cards().fold(CardSet::EMPTY, |front, card| front | card.set());
        let home_bytes = bytes.last_chunk().expect("a key has more than eight bytes");
        pattern.home = CardSet::from_bits(u64::from_le_bytes(*home_bytes));
        pattern
    }
}

#[inline(always)]
fn index(card: Card) -> u8 {
    card.index() as u8
}

#[inline(always)]
fn card_of(index: u8) -> Option<Card> {
    if index == NONE { None } else { Card::from_index(index) }
}
