//! Plays noisy games with the network, and labels their positions by TD(λ).

use cruel::engine::{Engine, Move, Tableau, Variant};
use cruel::rng::SplitMix64;
use cruel::solver::evaluation::{Features, Network, UNIT};
use cruel::solver::prune::first_pile;
use fearless_simd::Simd;

use crate::model::{chance, uniform};

/// What a win is still worth after one more build or redeal.
const DISCOUNT: f32 = 0.985;
/// Near 1, a label tells what noisy play really achieved, which is a good sign of how easy a search will be.
const LAMBDA: f32 = 0.93;
/// A move's odds are raised at random by up to this share.
const NOISE: f32 = 0.5;
const LONGEST_GAME: usize = 200;

struct Step {
    tableau: Tableau,
    /// The worth of its best move.
    best: f32,
    /// That of the move that was played.
    discount: f32,
}

/// Plays one game and adds its positions to `examples`. True if it was played, and lost.
#[inline(always)]
pub fn loses<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    network: &Network,
    start: &Tableau,
    rng: &mut SplitMix64,
    examples: &mut Vec<(Features, f32)>,
) -> bool {
    if first_pile::find(engine, start).is_some() {
        return false;
    }
    let (mut tableau, mut steps) = (*start, Vec::<Step>::with_capacity(LONGEST_GAME));
    while !tableau.is_won() && steps.len() < LONGEST_GAME {
        let (mut best, mut chosen) = (0f32, None);
        for legal in engine.moves(&tableau) {
            let next = engine.play(&tableau, legal);
            let is_recent =
                steps.iter().rev().take(8).any(|step| step.tableau.tops == next.tops && step.tableau == next);
            if is_recent || first_pile::find(engine, &next).is_some() {
                continue;
            }
            let discount = if matches!(legal, Move::Home(_)) { 1.0 } else { DISCOUNT };
            let log_odds =
                if next.is_won() { f32::INFINITY } else { network.score(engine, &next) as f32 / UNIT as f32 };
            let worth = discount * chance(log_odds);
            let appeal = worth / (1.0001 - worth) * (1.0 + NOISE * uniform(rng));
            best = best.max(worth);
            if chosen.is_none_or(|(most, _, _)| appeal > most) {
                chosen = Some((appeal, next, discount));
            }
        }
        steps.push(Step { tableau, best, discount: chosen.map_or(0.0, |(.., discount)| discount) });
        // A hopeless game teaches little more, so it is soon given up.
        match chosen {
            Some((_, next, _)) if best > 0.002 || rng.below(5) > 0 => tableau = next,
            _ => break,
        }
    }
    let mut label = f32::from(tableau.is_won());
    for step in steps.iter().rev() {
        label = (1.0 - LAMBDA) * step.best + LAMBDA * step.discount * label;
        // Endings are easy, and need fewer examples.
        if step.tableau.cards.size() > 28 || rng.below(5) < 2 {
            examples.push((Features::of(engine, &step.tableau), label));
        }
    }
    !tableau.is_won()
}
