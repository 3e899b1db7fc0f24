//! Proves what stays true of a lost position, whatever is played.
//!
//! A *front* is the first few cards of the row, and its *width* is how many cards it has. A *pattern* stands
//! for, or *covers*, every position that begins with a given front. Its *successors* are the patterns that
//! one move can turn it into. `solver::prune::patterns` has the details.
//!
//! A proof of a loss is a set of patterns that covers the position, and also covers every successor of each
//! pattern in the set. Every position that play can reach is then covered by a pattern of the set. So a card
//! that is in every pattern never goes home. If it is also a top in none, it is never uncovered. A card that
//! lies over another in every pattern does so for ever.
//!
//! The solver cuts its patterns as short as it can, which drops cards that an explanation may need to name.
//! Here a pattern is cut only by `cut_after_blocker`.

use std::ops::RangeInclusive;

use fearless_simd::Simd;

use crate::coach::inspect::{buried_in_last_round, cards_over};
use crate::engine::{Card, CardSet, Engine, Position, Redeal, Variant};
use crate::solver::effort::{Budget, LimitReached};
use crate::solver::prune::first_pile;
use crate::solver::prune::patterns::{self, Bounds, Pattern, PatternStore};
use crate::solver::store::Row;
use crate::with_engine;

/// A proof is given up when it has this many patterns.
const MAX_PATTERNS: u64 = 8000;

/// Facts that hold in a position and in every position that play can reach from it.
pub struct LastingFacts {
    /// The cards that never go home.
    pub never_home: CardSet,
    /// The cards that never come to the top. They never go home either.
    pub buried: CardSet,
    /// For each buried card, by `Card::index`, the cards that always lie over it.
    always_over: [CardSet; 64],
    pub scope: Scope,
}

/// The part of the game that the proof of some facts looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The proof looked at the row as far as this card. The rest cannot help, however it lies.
    Front { last_card: Card },
    /// The proof looked at every position that can be reached, so each card outside `never_home` can go home.
    Whole,
    /// The proof rests on there being no redeal left.
    LastRound,
}

impl LastingFacts {
    /// Returns the cards that are proven to lie over this one for ever.
    pub fn always_over(&self, card: Card) -> CardSet {
        if self.buried.contains(card) { self.always_over[card.index()] } else { CardSet::EMPTY }
    }

    /// Finds the facts that follow from having no redeal left, if any card is buried for that reason.
    ///
    /// The card that lies directly on a buried card never moves. If this upper card is buried too, the card
    /// on top of it never moves either, and so on up the pile.
    pub fn in_last_round(position: &Position) -> Option<Self> {
        let buried = buried_in_last_round(position);
        if buried.is_empty() {
            return None;
        }
        let mut always_over = [CardSet::EMPTY; 64];
        for card in buried {
            for cover in cards_over(position, card) {
                always_over[card.index()] = always_over[card.index()] | cover.set();
                if !buried.contains(cover) {
                    break;
                }
            }
        }
        Some(Self { never_home: buried, buried, always_over, scope: Scope::LastRound })
    }

    /// Makes the facts that a proof starts from: no card goes home, every card is buried, and every card lies
    /// over every other. Each pattern of the proof then strikes out the claims that do not hold in it.
    fn claiming_everything(scope: Scope) -> Self {
        Self { never_home: CardSet::DECK, buried: CardSet::DECK, always_over: [CardSet::DECK; 64], scope }
    }

    /// Strikes out the claims about buried cards that do not hold in this row.
    fn keep_what_holds_in(&mut self, row: &Row, redeal: Redeal) {
        let mut covered = CardSet::EMPTY;
        for mut pile in Row::piles(row.symbols()) {
            // The loop below needs each pile from its top down. The row lists piles that way only under
            // `TopDown`.
            if redeal != Redeal::TopDown {
                pile.reverse();
            }
            let mut above = CardSet::EMPTY;
            for card in pile {
                self.always_over[card.index()] = self.always_over[card.index()] & above;
                if !above.is_empty() {
                    covered = covered | card.set();
                }
                above = above | card.set();
            }
        }
        self.buried = self.buried & covered;
    }
}

/// Searches for proofs of lasting facts. Each method takes the `wanted` cards, and succeeds only if it proves
/// that at least one of them never goes home.
pub struct Prover<'a> {
    store: PatternStore,
    max_bytes: usize,
    budget: Budget<'a>,
}

impl<'a> Prover<'a> {
    pub fn new(max_bytes: usize, budget: Budget<'a>) -> Self {
        Self { store: PatternStore::default(), max_bytes, budget }
    }

    /// Tries a front of each of the `widths` in turn, from the narrowest, and returns the facts of the first
    /// proof that succeeds.
    pub fn prove_from_front(
        &mut self,
        position: &Position,
        widths: RangeInclusive<u8>,
        wanted: CardSet,
    ) -> Option<LastingFacts> {
        if !patterns::holds_under(position.rules()) {
            return None;
        }
        let card_count = position.tableau().cards.size();
        for width in widths.filter(|&width| width < card_count) {
            match self.prove(position, Some(width), wanted) {
                Ok(Some(facts)) => return Some(facts),
                Ok(None) => {}
                // If this front has too many patterns, so have the wider ones.
                Err(_) => return None,
            }
        }
        None
    }

    /// Proves facts by looking at every position that play can reach.
    pub fn prove_from_whole(&mut self, position: &Position, wanted: CardSet) -> Option<LastingFacts> {
        self.prove(position, None, wanted).ok().flatten()
    }

    /// Proves facts from the front of this `width`, or from the whole position if no width is given.
    fn prove(
        &mut self,
        position: &Position,
        width: Option<u8>,
        wanted: CardSet,
    ) -> Result<Option<LastingFacts>, LimitReached> {
        self.store.reset(self.max_bytes);
        with_engine!(portable position.rules(), engine => self.collect_patterns(engine, position, width, wanted))
    }

    /// Adds patterns until every successor of each is covered, and returns the facts that hold in all of them.
    /// Returns `None` as soon as each `wanted` card is missing from some pattern.
    #[inline(always)]
    fn collect_patterns<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        position: &Position,
        width: Option<u8>,
        wanted: CardSet,
    ) -> Result<Option<LastingFacts>, LimitReached> {
        let whole = Pattern::whole(position.tableau());
        let (first_pattern, scope) = match width {
            Some(width) => {
                let last_card = position.row()[usize::from(width) - 1];
                (whole.front(engine, width), Scope::Front { last_card })
            }
            None => (whole, Scope::Whole),
        };
        let mut facts = LastingFacts::claiming_everything(scope);
        let mut pending = vec![first_pattern];
        let mut row = Row::EMPTY;
        // This budget counts one node for each pattern.
        let mut budget = self.budget.without_node_limit();
        while let Some(pattern) = pending.pop() {
            let pattern = cut_after_blocker(engine, pattern, facts.never_home & wanted);
            facts.never_home = facts.never_home & pattern.tableau.cards;
            if (facts.never_home & wanted).is_empty() {
                return Ok(None);
            }
            if budget.nodes == MAX_PATTERNS {
                return Err(LimitReached::Nodes);
            }
            row.write(engine, &pattern.tableau);
            let bounds = Bounds::of(&pattern, engine.rules());
            let is_covered = self.store.shortest_cover(&row, bounds, |_| true).is_some();
            if !is_covered {
                self.store.add_open(&row, bounds)?;
                budget.spend_node()?;
                facts.keep_what_holds_in(&row, engine.rules().redeal);
                for step in pattern.steps(engine) {
                    pending.push(pattern.after(engine, step));
                }
            }
        }
        facts.buried = facts.buried & facts.never_home;
        Ok(Some(facts))
    }
}

/// If a card can never leave the first pile, this cuts the front off after that card. The game is lost
/// whatever lies behind it, so the later cards could only multiply the patterns. The front is left as it is
/// if the cut would drop all the `wanted` cards. A whole position is never cut, because `Scope::Whole` promises
/// exact facts about every card.
#[inline(always)]
fn cut_after_blocker<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    pattern: Pattern,
    wanted: CardSet,
) -> Pattern {
    if !pattern.is_whole
        && let Some(blocker) = first_pile::find(engine, &pattern.tableau)
    {
        let shorter = pattern.front(engine, pattern.tableau.place(blocker.card) as u8 + 1);
        if !(shorter.tableau.cards & wanted).is_empty() {
            return shorter;
        }
    }
    pattern
}
