//! Says why a simulated game ended.

use fearless_simd::Simd;

use crate::engine::{Engine, MoveBits, Tableau, Variant};

/// Why a game ended. Stored simulations hold these numbers, so they must never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    Won = 0,
    /// No policy could have got any further from the last position.
    #[default]
    Stuck = 1,
    /// The game was stopped for going round in circles, although its last position was not stuck.
    Looping = 2,
    Resigned = 3,
}

impl Ending {
    /// The ending of a game that was not resigned, and that had no move or was stopped at `last`.
    #[inline(always)]
    pub fn at<S: Simd, V: Variant>(engine: Engine<S, V>, last: &Tableau) -> Self {
        if last.is_won() {
            Self::Won
        } else if is_confined_to_two_layouts(engine, last) {
            Self::Stuck
        } else {
            Self::Looping
        }
    }
}

/// Whether at most one other layout can be reached, and neither layout has a foundation move.
///
/// This is `Position::is_stuck` for the end of a game, where only the tableau is known. The other way to be
/// stuck is that no card will ever move. A game then ends only when it has no redeal left or its redeals are
/// repeating, and redeals alone repeat after at most two layouts.
#[inline(always)]
fn is_confined_to_two_layouts<S: Simd, V: Variant>(engine: Engine<S, V>, first: &Tableau) -> bool {
    let same_layout = |one: &Tableau, other: &Tableau| one.tops == other.tops && one.places == other.places;
    let mut second = None;
    let mut current = *first;
    // The first pass tries the moves of `first`, and the next those of `second`.
    for _ in 0..2 {
        if !current.homeward().is_empty() {
            return false;
        }
        for &legal in &engine.moves(&current) {
            let next = engine.play_branchless(&current, MoveBits::from(legal));
            if !same_layout(&next, first) && !same_layout(&next, second.get_or_insert(next)) {
                return false;
            }
        }
        let Some(next) = second else { break };
        current = next;
    }
    true
}
