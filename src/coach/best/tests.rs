//! Compares the best lines with those of a breadth-first search that shares nothing with the solver.

use std::collections::HashSet;

use super::{Answer, Measure, minimise};
use crate::coach::LineStyle;
use crate::deals::Deal;
use crate::engine::{Move, Position, Rules};
use crate::parallel::NEVER;
use crate::solver::{NodeLimit, Options, Outcome, Pruning, ShortestSearch, Solver, effort::Budget};
use crate::testing::{all_rules, endings, replay};

/// What plain search finds out about a position.
struct Truth {
    fewest_cards_left: u8,
    /// The moves in the shortest win, if there is a win.
    fewest_moves: Option<usize>,
}

/// Visits every position that play can reach, the nearest first, until one is won. It gives up if there are
/// too many.
fn plain_search(start: &Position) -> Option<Truth> {
    const MAX_POSITIONS: usize = 20_000;
    let mut seen = HashSet::from([*start.tableau()]);
    let mut layer = vec![*start];
    let mut fewest_cards_left = u8::MAX;
    let mut moves_made = 0;
    while !layer.is_empty() {
        let mut next_layer = Vec::new();
        for position in layer {
            fewest_cards_left = fewest_cards_left.min(position.tableau().cards.size());
            if position.is_won() {
                return Some(Truth { fewest_cards_left, fewest_moves: Some(moves_made) });
            }
            let children = position.legal_moves().into_iter().map(|legal| position.play(legal).unwrap());
            next_layer.extend(children.filter(|child| seen.insert(*child.tableau())));
        }
        if seen.len() > MAX_POSITIONS {
            return None;
        }
        layer = next_layer;
        moves_made += 1;
    }
    Some(Truth { fewest_cards_left, fewest_moves: None })
}

fn best(start: &Position, measure: Measure, options: &Options) -> Answer {
    minimise(&mut Solver::default(), start, measure, options, LineStyle::Short, NEVER)
}

/// Replays a line, which must be legal, and counts the cards that it leaves.
fn cards_left_after(start: &Position, line: &[Move]) -> u8 {
    line.iter().fold(*start, |position, &made| position.play(made).unwrap()).tableau().cards.size()
}

/// Returns the first win that ever greater allowances give. Unlike `minimise`, this has no help from a short
/// line, which in an ending is nearly always the shortest already.
fn win_by_deepening(start: &Position, pruning: Pruning, bytes: usize) -> Vec<Move> {
    let mut search = ShortestSearch::new(pruning, bytes);
    let mut budget = Budget::new(&Options::SINGLE, start.rules(), NEVER);
    let level = Solver::default().level;
    (0..).find_map(|allowance| search.find_win(level, start, allowance, &mut budget).unwrap()).unwrap()
}

#[test]
fn the_shortest_win_is_as_long_as_plain_search_finds() {
    let mut wins_with_redeals = 0;
    for start in endings(40) {
        let Some(Truth { fewest_moves: Some(fewest), .. }) = plain_search(&start) else { continue };
        // With the least memory, the table is often full and is emptied.
        for (pruning, bytes) in [(Pruning::ALL, 1 << 24), (Pruning::ALL, 1 << 17), (Pruning::NONE, 1 << 24)] {
            let line = win_by_deepening(&start, pruning, bytes);
            assert!(replay(&start, &line).is_some(), "{start:?}");
            assert_eq!(line.len(), fewest, "{start:?} {pruning:?}");
        }
        let answer = best(&start, Measure::Moves, &Options::BATCH);
        assert_eq!((answer.line.len(), answer.is_optimal), (fewest, true), "{start:?}");
        wins_with_redeals += usize::from(answer.line.contains(&Move::Redeal));
    }
    assert!(wins_with_redeals > 300, "{wins_with_redeals}");
}

#[test]
fn pruning_does_not_change_the_shortest_win_late_in_a_real_game() {
    const CARDS_LEFT: u8 = 22;
    let options = Options { node_limit: NodeLimit::Exactly(3000), wants_line: true, ..Options::BATCH };
    let mut positions_compared = 0;
    for (number, rules) in
        (0..).zip(all_rules()).chain((100..160).zip([Rules::CRUEL, Rules::PYSOL].repeat(30)))
    {
        let deal = Deal::Number(number).position(rules);
        let Outcome::Winnable(line) = Solver::default().solve(&deal, &options, NEVER).outcome else {
            continue;
        };
        let positions = replay(&deal, &line).unwrap();
        let start = positions.iter().find(|position| position.tableau().cards.size() == CARDS_LEFT).unwrap();
        let pruned = win_by_deepening(start, Pruning::ALL, 1 << 26);
        assert!(replay(start, &pruned).is_some(), "{start:?}");
        assert_eq!(pruned.len(), win_by_deepening(start, Pruning::NONE, 1 << 26).len(), "{start:?}");
        positions_compared += 1;
    }
    assert!(positions_compared > 60, "{positions_compared}");
}

#[test]
fn the_fewest_cards_left_are_those_that_plain_search_finds() {
    // Many whole deals come to an end soon enough for plain search.
    let deals = (0..200)
        .zip(all_rules().into_iter().cycle())
        .map(|(number, rules)| Deal::Number(number).position(rules));
    let mut losses = 0;
    for start in endings(40).chain(deals) {
        let Some(Truth { fewest_cards_left, .. }) = plain_search(&start) else { continue };
        for pruning in [Pruning::ALL, Pruning::NONE] {
            let answer = best(&start, Measure::CardsLeft, &Options { pruning, ..Options::BATCH });
            assert_eq!(cards_left_after(&start, &answer.line), fewest_cards_left, "{start:?} {pruning:?}");
            assert!(answer.is_optimal, "{start:?}");
        }
        losses += usize::from(fewest_cards_left > 0);
    }
    assert!(losses > 1000, "{losses}");
}

#[test]
fn a_limit_gives_a_legal_line_that_is_not_called_optimal() {
    let limited = |nodes| Options { node_limit: NodeLimit::Exactly(nodes), ..Options::BATCH };
    let winnable = Deal::Number(1010).position(Rules::CRUEL);
    let answer = best(&winnable, Measure::Moves, &limited(5000));
    assert!(!answer.is_optimal && replay(&winnable, &answer.line).is_some());
    assert_eq!(answer.report.nodes, 5000);

    let lost = Deal::Number(5).position(Rules::CRUEL);
    for (start, nodes) in [(lost, 40), (winnable, 40)] {
        let answer = best(&start, Measure::CardsLeft, &limited(nodes));
        assert!(!answer.is_optimal && cards_left_after(&start, &answer.line) < 48, "{start:?}");
        assert_eq!(answer.report.nodes, nodes);
    }
}
