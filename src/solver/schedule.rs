//! Shares the effort between looking for a win and proving a loss.

use fearless_simd::Simd;

use super::budget::Budget;
use super::prefix::Fate;
use super::search::{Progress, Search};
use super::tuning::{QUICK_NODES, ROOT_SHARE, ROOT_WIDTHS, SECOND_NODES};
use super::{Limit, Line, Loss, Options, Outcome, relaxed};
use crate::engine::{Engine, Tableau, Variant};

/// A search that fills its memory starts again with other luck, which may still find a win; but not for ever.
const MOST_REFILLS: u64 = 32;

#[inline(always)]
pub fn decide<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    search: &mut Search,
    root: &Tableau,
    options: &Options,
    budget: &mut Budget,
) -> Result<Outcome, Limit> {
    let prefix_room = options.room() / 8;
    let room = options.room() - prefix_room;
    search.start(engine, root, room);
    let mut progress = engine.outlined(
        #[inline(always)]
        || search.run::<S, V, false>(engine, options, QUICK_NODES, budget),
    )?;
    let mut widths = ROOT_WIDTHS.take_while(|&width| width < root.cards.size()).peekable();
    let (mut effort, mut refills) = (QUICK_NODES, 0);
    loop {
        match progress {
            Progress::Won(_) if options.line == Line::None => return Ok(Outcome::Winnable(Vec::new())),
            Progress::Won(id) => return Ok(Outcome::Winnable(search.line(engine, id))),
            Progress::Lost(loss) => return Ok(Outcome::Unwinnable(loss)),
            Progress::Full if refills == MOST_REFILLS => return Err(Limit::Memory(options.memory_limit)),
            Progress::Full => refills += 1,
            Progress::Paused => {}
        }
        if effort == QUICK_NODES {
            search.prefixes.reset(root, options.pruning, prefix_room);
        }

        let last_node = budget.nodes + effort * ROOT_SHARE / 100;
        while options.pruning.prefix
            && relaxed::holds_under(engine.rules())
            && let Some(&width) = widths.peek()
        {
            match search.prefixes.decide(
                engine,
                root,
                width,
                last_node.saturating_sub(budget.nodes),
                budget,
            )? {
                Fate::Dead => return Ok(Outcome::Unwinnable(Loss::Prefix(width))),
                Fate::Clears => widths.next(),
                Fate::Open => break,
            };
        }

        if effort == QUICK_NODES || effort == SECOND_NODES || matches!(progress, Progress::Full) {
            let expected = if effort < SECOND_NODES { room.min(SECOND_NODES as usize) } else { room };
            search.start(engine, root, room);
            search.crowding.reset(expected, budget.nodes);
        }
        effort = (effort * 2).min(1 << 40);
        progress = engine.outlined(
            #[inline(always)]
            || search.run::<S, V, true>(engine, options, effort, budget),
        )?;
    }
}
