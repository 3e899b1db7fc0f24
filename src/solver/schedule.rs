//! Shares the effort between looking for a win and proving a loss.

use fearless_simd::Simd;

use super::budget::Budget;
use super::options::ENTRY_BYTES;
use super::prefix::{Fate, Prefixes, View};
use super::search::{Progress, Search};
use super::sweep::sweep;
use super::tuning::{
    BROAD, PATIENT, QUICK, QUICK_NODES, ROOT_RECALLS, ROOT_SHARE, ROOT_WIDTHS, SECOND_NODES,
};
use super::{Limit, Line, Loss, Options, Outcome, relaxed};
use crate::engine::{Engine, Tableau, Variant};

/// A search that fills its memory starts again with other luck, which may still find a win; but not for ever.
const MOST_REFILLS: u64 = 32;

#[inline(always)]
pub fn search<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    search: &mut Search,
    root: &Tableau,
    options: &Options,
    budget: &mut Budget,
) -> Result<Outcome, Limit> {
    let prefix_room = options.room() / 5;
    let room = options.room() - prefix_room;
    search.start(engine, root, room);
    let mut progress = engine.outlined(
        #[inline(always)]
        || search.run::<S, V, false>(engine, options, QUICK, QUICK_NODES, budget),
    )?;
    let mut views = ROOT_RECALLS.map(|recall| View { width: *ROOT_WIDTHS.start(), recall });
    let (mut effort, mut refills) = (QUICK_NODES, 0);
    loop {
        match progress {
            Progress::Won(_) if options.line == Line::None => return Ok(Outcome::Winnable(Vec::new())),
            Progress::Won(id) => return Ok(Outcome::Winnable(search.line(engine, id))),
            Progress::Lost(loss) => return Ok(Outcome::Unwinnable(loss)),
            Progress::Full if refills == MOST_REFILLS => return Err(Limit::Memory(options.memory_limit)),
            Progress::Full => {
                // The first dash does not make `dead_ends` ready.
                if refills == 0 && effort > QUICK_NODES {
                    search.drop_positions();
                    let (dead_ends, bytes) = (&mut search.dead_ends, room * ENTRY_BYTES);
                    let swept = engine.outlined(
                        #[inline(always)]
                        || sweep(engine, root, dead_ends, options, bytes, budget),
                    )?;
                    if let Some(outcome) = swept {
                        return Ok(outcome);
                    }
                }
                refills += 1;
            }
            Progress::Paused => {}
        }
        if effort == QUICK_NODES {
            search.dead_ends.prefixes.reset(root, options.pruning, prefix_room);
        }

        if options.pruning.prefix && relaxed::holds_under(engine.rules()) {
            let views = if effort < SECOND_NODES { &mut views[..1] } else { &mut views };
            let share = effort * ROOT_SHARE / 100;
            for view in views {
                if widen_until_dead(engine, &mut search.dead_ends.prefixes, root, view, share, budget)? {
                    return Ok(Outcome::Unwinnable(Loss::Prefix(view.width)));
                }
            }
        }

        if effort == QUICK_NODES || effort == SECOND_NODES || matches!(progress, Progress::Full) {
            let expected = if effort < SECOND_NODES { room.min(SECOND_NODES as usize) } else { room };
            search.start(engine, root, room);
            search.dead_ends.crowding.reset(expected, budget.nodes);
        }
        let style = if effort < SECOND_NODES { BROAD } else { PATIENT };
        effort = (effort * 2).min(1 << 40);
        progress = engine.outlined(
            #[inline(always)]
            || search.run::<S, V, true>(engine, options, style, effort, budget),
        )?;
    }
}

/// Whether some prefix of the root proves dead within `effort` nodes. `view` stays at the first that did not clear.
#[inline(always)]
fn widen_until_dead<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    prefixes: &mut Prefixes,
    root: &Tableau,
    view: &mut View,
    effort: u64,
    budget: &mut Budget,
) -> Result<bool, Limit> {
    let last_node = budget.nodes + effort;
    while ROOT_WIDTHS.contains(&view.width) && view.width < root.cards.size() {
        match prefixes.decide(engine, root, *view, last_node.saturating_sub(budget.nodes), budget)? {
            Fate::Clears => view.width += 1,
            fate => return Ok(fate == Fate::Dead),
        }
    }
    Ok(false)
}
