//! Plays the moves of one round at random, under rules that build in alternating colours and have `runs`.

use fearless_simd::Simd;

use super::folded::twins;
use crate::engine::{Build, CardSet, Engine, Move, Tableau, Variant};
use crate::rng::SplitMix64;

/// A card that could either go home or be built is built one time in this many.
const BUILD_INSTEAD_ODDS: usize = 4;

/// A round that is being played at random.
pub struct Walk {
    pub tableau: Tableau,
    // The next two are kept up to date from move to move, which is quicker than asking the engine.
    liftable: CardSet,
    on_fitting_card: CardSet,
    /// The cards that may still move sideways just to change the row. At first they are a random half of the
    /// deck. Each does so at most once, so that the round comes to an end.
    may_drift: CardSet,
}

impl Walk {
    #[inline(always)]
    pub fn new<S: Simd, V: Variant>(engine: Engine<S, V>, start: &Tableau, rng: &mut SplitMix64) -> Self {
        Self {
            tableau: *start,
            liftable: engine.liftable(start),
            on_fitting_card: engine.on_fitting_card(start),
            may_drift: CardSet::from_bits(rng.next_u64()),
        }
    }

    /// Makes a random move and returns it, or returns `None` if the round is played out.
    #[inline(always)]
    pub fn step<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, rng: &mut SplitMix64) -> Option<Move> {
        let made = self.choose(rng)?;
        self.tableau = engine.play(&self.tableau, made);
        match made {
            Move::Build(card, _) if self.on_fitting_card.contains(card) => {
                self.may_drift = self.may_drift - card.set()
            }
            Move::Build(card, _) => self.on_fitting_card = self.on_fitting_card | card.set(),
            _ => self.on_fitting_card = self.on_fitting_card & self.tableau.cards,
        }
        // An uncovered card that lies on a card that it fits is the top of a run, all of which can now be
        // picked up. Only then must the engine be asked.
        let uncovered = self.tableau.tops - self.liftable;
        self.liftable = if (uncovered & self.on_fitting_card).is_empty() {
            (self.liftable & self.tableau.cards) | uncovered
        } else {
            engine.liftable(&self.tableau)
        };
        Some(made)
    }

    #[inline(always)]
    fn choose(&self, rng: &mut SplitMix64) -> Option<Move> {
        let tops = self.tableau.tops;
        let homeward = self.tableau.homeward();
        let builders = self.liftable & Build::Alternate.fitting(tops);
        let sideways = builders & self.on_fitting_card;
        // If the 8H is next for home and its twin the 8D is a top, the seven that lies on it should make way.
        let making_way = sideways & Build::Alternate.fitting((self.tableau.wanted() - tops) & twins(tops));
        let choices = homeward | (builders - sideways) | making_way | (sideways & self.may_drift);
        // This picks one of the choices at random, or returns `None` if there are none.
        let card = choices.only_nth(rng.below(choices.size().into()) as u8).lowest()?;

        let may_build = (builders - sideways).contains(card);
        if homeward.contains(card) && !(may_build && rng.below(BUILD_INSTEAD_ODDS) == 0) {
            return Some(Move::Home(card));
        }
        let targets = Build::Alternate.targets(card.set()) & tops;
        let target = if rng.below(2) == 0 { targets.lowest() } else { targets.highest() };
        Some(Move::Build(card, target?))
    }
}
