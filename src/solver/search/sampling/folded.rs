//! Searches the last round of a game that builds in alternating colours and has `runs`.
//!
//! Under those rules a sideways move can always be taken back. If the 7S lies on the 8H and the 8D is a top,
//! the 7S can go back and forth between the two, with any run that it carries. So within a round it does not
//! matter which red eight carries which black seven. It matters only how many red eights are able to carry
//! one, and how many do. A `Folded` position records just that, and so stands for all the positions that
//! sideways moves connect. Its moves are those of the real game that are not sideways.
//!
//! A card's *twin* is the other card of the same rank and colour. A card is *liftable* if it belongs to the
//! run at the top of its pile, so that it can be picked up.
//!
//! This search is used only to find wins, which are then played out as real moves. It may therefore take
//! short cuts, and its failure proves nothing.

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use crate::engine::{Build, Card, CardSet, Engine, Move, Tableau, Variant};
use crate::rng::GOLDEN_RATIO;

/// The table of positions that have been met has this many entries. A new position replaces an old one.
const SEEN_ENTRIES: usize = 1 << 10;

/// A card is *stranded* if it plainly cannot go home in this round (see `Layout::stranded`). A round that
/// begins with such cards has this `Attempt::shortfall`, and one more for each of them.
const STRANDED_SHORTFALL: u32 = 30;

// Steps are tried from the cheapest up. A step costs the rank of its card, and each of these that applies.
/// A move home that uncovers no card.
const COST_OF_IDLE_HOME: u8 = 43;
/// A move home by a card whose twin is not liftable, and so cannot serve as a target in its place.
const COST_OF_LAST_TARGET: u8 = 23;
const COST_OF_BUILD: u8 = 12;
/// A build on the only liftable target, when the card's twin may need that target too.
const COST_OF_RIVAL: u8 = 14;

/// Each suit has at most one card that can go home, and each pile has at most one that can make a build.
const MAX_STEPS: usize = 4 + 12;

/// A move that is not sideways.
#[derive(Clone, Copy)]
enum Step {
    Home(Card),
    /// The card goes on whichever of its two targets can take it.
    Build(Card),
}

/// A position, without the facts that sideways moves can change.
#[derive(Clone, Copy)]
struct Folded {
    cards: CardSet,
    liftable: CardSet,
    /// The liftable cards that lie on a card that they fit. Any other card lies where the round found it.
    stacked: CardSet,
}

impl Folded {
    /// Returns the cards for which a target has room, because more targets are liftable than carry a card.
    /// For example, it has both black sevens if both red eights are liftable and only one carries a seven.
    ///
    /// So `targets(with_room)` has the cards that can be spared as targets. Only those can go home, because
    /// any run that they carry can move to their twin.
    #[inline(always)]
    fn with_room(self) -> CardSet {
        let has_one_target = fitting(self.liftable);
        let has_two_targets = fitting(self.liftable & twins(self.liftable));
        let twin_is_stacked = twins(self.stacked);
        (has_one_target - (self.stacked | twin_is_stacked))
            | (has_two_targets - (self.stacked & twin_is_stacked))
    }

    fn hash(self) -> u64 {
        let mixed = self.cards.bits().wrapping_mul(GOLDEN_RATIO).rotate_left(32) ^ self.stacked.bits();
        mixed.wrapping_mul(GOLDEN_RATIO)
    }
}

/// How the cards lay when the round began.
struct Layout {
    /// For each card, the index of the card beneath it. For a pile's bottom card it is that of an ace.
    beneath: [u8; 64],
    bottoms: CardSet,
    on_fitting_card: CardSet,
}

impl Layout {
    #[inline(always)]
    fn of<S: Simd, V: Variant>(engine: Engine<S, V>, tableau: &Tableau) -> Self {
        // This has the index of the card at each place, but 0 for a top, on which nothing lies. The first
        // card of the row may look up place -1. The `% 64` turns that into 63, where no card ever is.
        let mut supports = [0; 64];
        for card in tableau.cards - tableau.tops {
            supports[tableau.place(card) as usize % 64] = card.index() as u8;
        }
        let mut beneath = [0; 64];
        let mut bottoms = 0;
        for card in CardSet::DEALT {
            let support = supports[(tableau.place(card) - engine.upward()) as usize % 64];
            beneath[card.index()] = support;
            bottoms |= u64::from(support == 0) << card.index();
        }
        Self {
            beneath,
            bottoms: CardSet::from_bits(bottoms),
            on_fitting_card: engine.on_fitting_card(tableau),
        }
    }

    /// Returns the cards that lay directly beneath any of `cards`.
    #[inline(always)]
    fn cards_beneath(&self, cards: CardSet) -> CardSet {
        let bits = cards.fold(0, |bits, card| bits | 1 << (self.beneath[card.index()] % 64));
        CardSet::from_bits(bits) & CardSet::DEALT
    }

    /// Makes the card that lay beneath `card` liftable, and also the rest of any run that it is the top of.
    #[inline(always)]
    fn uncover(&self, position: &mut Folded, card: Card) {
        let mut uncovered = self.cards_beneath(card.set());
        loop {
            position.liftable = position.liftable | uncovered;
            if (uncovered & self.on_fitting_card).is_empty() {
                return;
            }
            position.stacked = position.stacked | uncovered;
            uncovered = self.cards_beneath(uncovered);
        }
    }

    #[inline(always)]
    fn play(&self, mut position: Folded, step: Step) -> Folded {
        match step {
            Step::Build(card) => {
                position.stacked = position.stacked | card.set();
                self.uncover(&mut position, card);
            }
            Step::Home(card) => {
                if !position.stacked.contains(card) {
                    self.uncover(&mut position, card);
                }
                position.cards = position.cards - card.set();
                position.liftable = position.liftable - card.set();
                position.stacked = position.stacked - card.set();
            }
        }
        position
    }

    /// Returns the cards that cannot go home even in an easier game, like that of `prune::last_round`. Here,
    /// though, a card that is stacked now takes up a target until it can go home.
    #[inline(always)]
    fn stranded(&self, position: Folded) -> CardSet {
        let mut reached = position.liftable;
        let mut moved = position.stacked | self.bottoms;
        let mut can_go_home = CardSet::EMPTY;
        loop {
            let staying = position.stacked - can_go_home;
            let reached_pairs = reached & twins(reached);
            // A card is weighed down if a card that stays may lie on it, and its twin cannot take that card.
            let weighed_down = (targets(staying) - reached_pairs) | targets(staying & twins(staying));
            let held = position.cards & ((position.cards - reached) | weighed_down);
            let now_go_home = position.cards - held - held.higher();

            let can_build = fitting(reached_pairs) | (fitting(reached) - twins(staying));
            let leaving = (reached - moved) & (self.on_fitting_card | now_go_home | can_build);
            if leaving.is_empty() && now_go_home == can_go_home {
                return position.cards - can_go_home;
            }
            can_go_home = now_go_home;
            moved = moved | leaving;
            reached = reached | self.cards_beneath(leaving);
        }
    }
}

/// How an attempt at a last round ended.
pub struct Attempt {
    /// How far it stayed from a win. This is zero for a win, and otherwise serves only to compare attempts.
    pub shortfall: u32,
    pub nodes: u64,
}

/// A depth-first search of folded positions.
pub struct FoldedSearch {
    layout: Layout,
    /// The hashes of positions that have been met. Each is mixed with `attempts`, so that the table never
    /// needs to be cleared between attempts.
    seen: Vec<u64>,
    attempts: u64,
    /// The steps from the start of the round to the position that is being searched.
    steps: Vec<Step>,
    nodes_left: u64,
    least_shortfall: u32,
}

impl FoldedSearch {
    pub fn new() -> Self {
        Self {
            layout: Layout { beneath: [0; 64], bottoms: CardSet::EMPTY, on_fitting_card: CardSet::EMPTY },
            seen: vec![0; SEEN_ENTRIES],
            attempts: 0,
            steps: Vec::new(),
            nodes_left: 0,
            least_shortfall: 0,
        }
    }

    /// Looks for a win from `start` that needs no redeal, for at most `max_nodes` nodes.
    #[inline(always)]
    pub fn attempt<S: Simd, V: Variant>(
        &mut self,
        engine: Engine<S, V>,
        start: &Tableau,
        max_nodes: u64,
    ) -> Attempt {
        self.layout = Layout::of(engine, start);
        let liftable = engine.liftable(start);
        let position =
            Folded { cards: start.cards, liftable, stacked: liftable & self.layout.on_fitting_card };
        let stranded = self.layout.stranded(position);
        if !stranded.is_empty() {
            return Attempt { shortfall: STRANDED_SHORTFALL + u32::from(stranded.size()), nodes: 0 };
        }
        self.attempts += 1;
        self.steps.clear();
        self.nodes_left = max_nodes;
        self.least_shortfall = u32::MAX;
        self.search(position);
        Attempt { shortfall: self.least_shortfall, nodes: max_nodes - self.nodes_left }
    }

    /// Returns whether it finds a win, whose steps are then in `steps`. Each card makes at most two steps, so
    /// the recursion is shallow.
    fn search(&mut self, position: Folded) -> bool {
        let steps_before = self.steps.len();
        let position = self.make_harmless_steps(position);
        let covered = position.cards - position.liftable;
        self.least_shortfall = self.least_shortfall.min(u32::from(position.cards.size() + covered.size()));
        if position.cards.is_empty() {
            return true;
        }
        if self.nodes_left > 0 && self.is_new(position) {
            self.nodes_left -= 1;
            if self.layout.stranded(position).is_empty() {
                let mut steps = self.ranked_steps(position);
                while let Some(RankedStep { step, .. }) = steps.pop()
                    && self.nodes_left > 0
                {
                    self.steps.push(step);
                    if self.search(self.layout.play(position, step)) {
                        return true;
                    }
                    self.steps.pop();
                }
            }
        }
        self.steps.truncate(steps_before);
        false
    }

    fn is_new(&mut self, position: Folded) -> bool {
        let hash = position.hash().wrapping_add(self.attempts);
        let entry = &mut self.seen[(hash >> (u64::BITS - SEEN_ENTRIES.ilog2())) as usize];
        std::mem::replace(entry, hash) != hash
    }

    /// Makes all the steps that take nothing away from any other card, and returns the position after them.
    fn make_harmless_steps(&mut self, mut position: Folded) -> Folded {
        loop {
            let next_for_home = position.cards - position.cards.rank_up();
            // A card needs no target if it is alone at the bottom of a pile, where it covers nothing. Nor
            // does a card that is next for home, unless it has to serve as a target itself.
            let may_move = position.cards - (self.layout.bottoms - position.stacked);
            let may_need_target = may_move - (next_for_home - targets(may_move));

            let with_room = position.with_room();
            let homeward = next_for_home & position.liftable & targets(with_room);
            // A build is harmless if the card cannot go home yet, if its twin will not want the same target,
            // and if no better target is still covered.
            let covered = position.cards - position.liftable;
            let builders = (position.liftable - position.stacked - self.layout.bottoms) & with_room;
            let harmless_builders = (builders & covered.higher()) - twins(may_need_target) - fitting(covered);

            let step = if let Some(card) = (homeward - targets(may_need_target)).lowest() {
                Step::Home(card)
            } else if let Some(card) = harmless_builders.lowest() {
                Step::Build(card)
            } else {
                return position;
            };
            self.steps.push(step);
            position = self.layout.play(position, step);
        }
    }

    /// Lists the steps that can be made, with the most promising last.
    fn ranked_steps(&self, position: Folded) -> ArrayVec<RankedStep, MAX_STEPS> {
        let with_room = position.with_room();
        let covers_nothing = position.stacked | self.layout.bottoms;
        let has_liftable_twin = twins(position.liftable);
        let has_two_targets = fitting(position.liftable & has_liftable_twin);
        // A card's twin is its rival if the twin may still need a build, and there is one target for both.
        let has_rival = twins(position.cards - covers_nothing) - has_two_targets;

        let mut steps = ArrayVec::new();
        let next_for_home = position.cards - position.cards.rank_up();
        for card in next_for_home & position.liftable & targets(with_room) {
            let mut cost = card.rank();
            cost += if covers_nothing.contains(card) { COST_OF_IDLE_HOME } else { 0 };
            cost += if has_liftable_twin.contains(card) { 0 } else { COST_OF_LAST_TARGET };
            steps.push(RankedStep { cost, step: Step::Home(card) });
        }
        for card in (position.liftable - covers_nothing) & with_room {
            let mut cost = card.rank() + COST_OF_BUILD;
            cost += if has_rival.contains(card) { COST_OF_RIVAL } else { 0 };
            steps.push(RankedStep { cost, step: Step::Build(card) });
        }
        steps.sort_by_key(|ranked| std::cmp::Reverse(ranked.cost));
        steps
    }

    /// Calls `on_move` with the real moves of the win that `attempt` has just found from `start`.
    #[inline(always)]
    pub fn report_win<S: Simd, V: Variant>(
        &self,
        engine: Engine<S, V>,
        start: &Tableau,
        mut on_move: impl FnMut(Move),
    ) {
        let mut tableau = *start;
        for &step in &self.steps {
            // A card cannot go home while it carries a run, so that first moves sideways to its twin.
            let to_build = match step {
                Step::Build(card) => Some(card),
                Step::Home(card) if tableau.tops.contains(card) => None,
                Step::Home(card) => engine.card_at(&tableau, tableau.place(card) + engine.upward()).lowest(),
            };
            if let Some(card) = to_build {
                let target = engine.targets(&tableau, card).lowest().expect("a target has room");
                on_move(Move::Build(card, target));
                tableau = engine.build(&tableau, card, target);
            }
            if let Step::Home(card) = step {
                on_move(Move::Home(card));
                tableau = engine.remove(&tableau, card);
            }
        }
    }
}

/// A step, and how unpromising it looks.
struct RankedStep {
    cost: u8,
    step: Step,
}

/// Replaces each card with its twin.
#[inline(always)]
pub fn twins(cards: CardSet) -> CardSet {
    // Each flip changes a card's colour, so the two together give the other suit of the same colour.
    cards.flip_suits(1).flip_suits(2)
}

#[inline(always)]
fn fitting(targets: CardSet) -> CardSet {
    Build::Alternate.fitting(targets)
}

#[inline(always)]
fn targets(cards: CardSet) -> CardSet {
    Build::Alternate.targets(cards)
}
