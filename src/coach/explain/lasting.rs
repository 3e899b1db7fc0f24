//! Proves what stays true of a lost position, whatever is played.
//!
//! A proof of a loss is a set of patterns that covers the position and all their own successors. Every
//! position that play can reach is covered by one of them. So a card that is in each pattern never goes home,
//! one that is a top in none is never uncovered, and one that lies over another in each does so for ever. The
//! solver cuts its patterns as short as it can, which loses sight of the cards; here they keep the width that
//! they start with.

use std::ops::RangeInclusive;

use fearless_simd::Simd;

use crate::coach::glance::{lying_over, stranded};
use crate::engine::{Card, CardSet, Engine, Position, Redeal, Variant};
use crate::solver::effort::{Budget, LimitReached};
use crate::solver::prune::first_pile;
use crate::solver::prune::patterns::{self, Bounds, Pattern, PatternStore};
use crate::solver::store::Row;
use crate::with_engine;

/// A set of patterns is given up at this size.
const MOST_PATTERNS: u64 = 8000;

pub struct Lasting {
    /// The cards that never go home.
    pub staying: CardSet,
    /// Those of them that never come to the top.
    pub buried: CardSet,
    /// For each of those, the cards that always lie over it.
    over: [CardSet; 64],
    pub scope: Scope,
}

/// What was looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The row as far as this card. The rest cannot help, however it lies.
    Front(Card),
    /// Every position that can be reached, so each card that does not stay can go home.
    Whole,
    LastRound,
}

impl Lasting {
    pub fn over(&self, card: Card) -> CardSet {
        if self.buried.contains(card) { self.over[card.index()] } else { CardSet::EMPTY }
    }

    /// With no redeal left, a card that is never uncovered keeps the one that lies on it.
    pub fn in_last_round(position: &Position) -> Option<Self> {
        let buried = stranded(position);
        let mut over = [CardSet::EMPTY; 64];
        for card in buried {
            for cover in lying_over(position, card) {
                over[card.index()] = over[card.index()] | cover.set();
                if !buried.contains(cover) {
                    break;
                }
            }
        }
        (!buried.is_empty()).then_some(Self { staying: buried, buried, over, scope: Scope::LastRound })
    }

    /// Keeps only what also holds in this row.
    fn narrow(&mut self, row: &Row, redeal: Redeal) {
        let mut covered = CardSet::EMPTY;
        for mut pile in Row::piles(row.symbols()) {
            if redeal != Redeal::TopDown {
                pile.reverse();
            }
            let mut above = CardSet::EMPTY;
            for card in pile {
                self.over[card.index()] = self.over[card.index()] & above;
                covered = if above.is_empty() { covered } else { covered | card.set() };
                above = above | card.set();
            }
        }
        self.buried = self.buried & covered;
    }
}

pub struct Prover<'a> {
    store: PatternStore,
    bytes: usize,
    budget: Budget<'a>,
}

impl<'a> Prover<'a> {
    pub fn new(bytes: usize, budget: Budget<'a>) -> Self {
        Self { store: PatternStore::default(), bytes, budget }
    }

    /// From the narrowest front, of one of these `widths`, that holds one of the cards `wanted` for ever.
    pub fn in_front(
        &mut self,
        position: &Position,
        widths: RangeInclusive<u8>,
        wanted: CardSet,
    ) -> Option<Lasting> {
        let (cards, may_cut) = (position.tableau().cards.size(), patterns::holds_under(position.rules()));
        let widths = widths.filter(|&width| may_cut && width < cards);
        // If one front has too many patterns, so have the wider ones.
        widths.map_while(|width| self.prove(position, Some(width), wanted).ok()).flatten().next()
    }

    pub fn in_whole(&mut self, position: &Position, wanted: CardSet) -> Option<Lasting> {
        self.prove(position, None, wanted).ok()?
    }

    fn prove(
        &mut self,
        position: &Position,
        width: Option<u8>,
        wanted: CardSet,
    ) -> Result<Option<Lasting>, LimitReached> {
        self.store.reset(self.bytes);
        with_engine!(portable position.rules(), engine => self.close(engine, position, width, wanted))
    }

    /// Adds successors until all are covered, unless each card that is `wanted` has left by then.
    #[inline(always)]
    fn close<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        position: &Position,
        width: Option<u8>,
        wanted: CardSet,
    ) -> Result<Option<Lasting>, LimitReached> {
        let (rules, whole) = (engine.rules(), Pattern::whole(position.tableau()));
        let scope = width.map_or(Scope::Whole, |width| Scope::Front(position.row()[usize::from(width) - 1]));
        let mut lasting =
            Lasting { staying: CardSet::DECK, buried: CardSet::DECK, over: [CardSet::DECK; 64], scope };
        let mut pending = vec![width.map_or(whole, |width| whole.front(engine, width))];
        let (mut row, mut budget) = (Row::EMPTY, self.budget.without_node_limit());
        while let Some(mut pattern) = pending.pop() {
            // What lies behind a dead first pile could only multiply the patterns.
            if let Some(first_pile::Blocker { card, .. }) =
                first_pile::find(engine, &pattern.tableau).filter(|_| !pattern.is_whole)
            {
                let front = pattern.front(engine, pattern.tableau.place(card) as u8 + 1);
                if !(front.tableau.cards & lasting.staying & wanted).is_empty() {
                    pattern = front;
                }
            }
            lasting.staying = lasting.staying & pattern.tableau.cards;
            if (lasting.staying & wanted).is_empty() {
                return Ok(None);
            } else if budget.nodes == MOST_PATTERNS {
                return Err(LimitReached::Nodes);
            }
            row.write(engine, &pattern.tableau);
            let bounds = Bounds::of(&pattern, rules);
            if self.store.shortest_cover(&row, bounds, |_| true).is_none() {
                self.store.add_open(&row, bounds)?;
                budget.spend_node()?;
                lasting.narrow(&row, rules.redeal);
                for step in pattern.steps(engine) {
                    pending.push(pattern.after(engine, step));
                }
            }
        }
        lasting.buried = lasting.buried & lasting.staying;
        Ok(Some(lasting))
    }
}
