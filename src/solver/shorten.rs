//! Makes a winning line short.

use fearless_simd::Simd;

use super::budget::Budget;
use super::evaluation::Network;
use super::first_pile;
use super::table::{Key, Table};
use super::tuning::{BEAM_PER_CARD, BEAM_WIDTH};
use crate::engine::{Engine, Move, Position, Tableau, Variant};

/// A beam search of at most `room` positions, as deep as `line` is long. It follows `line` as well as its own
/// choices, so it can branch off it anywhere. Its line is never longer; `None` if time or room runs out.
#[inline(always)]
pub fn beam<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    root: &Tableau,
    line: &[Move],
    room: usize,
    budget: &Budget,
) -> Option<Vec<Move>> {
    let network = Network::for_rules(engine.rules());
    // Each position with the kept one that it came from, and the move from there.
    let (mut kept, mut candidates) = (Table::<(u32, Move)>::default(), Table::default());
    kept.insert(&Key::of(root), (0, Move::Redeal));
    let (mut layer, mut ranking, mut guide) = (vec![0], Vec::new(), *root);
    for &guided in line {
        budget.check_time().ok()?;
        for id in layer.drain(..) {
            let tableau = kept.key(id).unpack(engine);
            for legal in engine.moves(&tableau) {
                let next = engine.play(&tableau, legal);
                if next.is_won() {
                    return Some([path(&kept, id), vec![legal]].concat());
                } else if kept.len() + candidates.len() >= room {
                    return None;
                }
                let (candidate, is_new) = candidates.insert(&Key::of(&next), (id, legal));
                if is_new && first_pile::find(engine, &next).is_none() {
                    let cost = BEAM_PER_CARD * i32::from(next.cards.size()) - network.score(engine, &next);
                    ranking.push(i64::from(cost) << 32 | i64::from(candidate));
                }
            }
        }
        let mut keep =
            |candidates: &Table<_>, id| kept.insert(candidates.key(id), candidates.notes[id as usize]);
        // The guide's next position is among the candidates, since its last was in the layer.
        guide = engine.play(&guide, guided);
        let (guide_id, _) = candidates.insert(&Key::of(&guide), (0, guided));
        layer.push(keep(&candidates, guide_id).0);
        ranking.sort_unstable();
        let best = ranking.drain(..).map(|entry| keep(&candidates, entry as u32));
        layer.extend(best.filter_map(|(id, is_new)| is_new.then_some(id)).take(BEAM_WIDTH));
        candidates.clear();
    }
    None
}

fn path(table: &Table<(u32, Move)>, end: u32) -> Vec<Move> {
    let ids = std::iter::successors(Some(end), |&id| Some(table.notes[id as usize].0));
    let mut line: Vec<Move> = ids.take_while(|&id| id != 0).map(|id| table.notes[id as usize].1).collect();
    line.reverse();
    line
}

/// Drops each build or redeal, and each neighbouring pair, without which the line still wins.
pub fn drop_waste(start: &Position, line: &mut Vec<Move>, budget: &Budget) {
    let wins = |from: Position, moves: &[Move]| {
        let play = |position: Position, &made| position.is_legal(made).then(|| position.play_legal(made));
        moves.iter().try_fold(from, play).is_some_and(|end| end.is_won())
    };
    let mut length = usize::MAX;
    while line.len() < length {
        length = line.len();
        let (mut position, mut index) = (*start, 0);
        while index < line.len() && budget.check_time().is_ok() {
            let needless =
                line[index..].iter().take(2).take_while(|made| !matches!(made, Move::Home(_))).count();
            if let Some(count) = (1..=needless).find(|count| wins(position, &line[index + count..])) {
                line.drain(index..index + count);
            } else {
                position = position.play_legal(line[index]);
                index += 1;
            }
        }
    }
}
