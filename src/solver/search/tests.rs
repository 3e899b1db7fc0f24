//! Tests of the search by rounds, the search by sampling and the playouts, each on its own.

use std::collections::HashSet;

use super::rounds::RoundSearch;
use super::sampling::{self, Sampling};
use super::{Progress, playout};
use crate::deals::Deal;
use crate::engine::{Move, Position, Rules, levels};
use crate::parallel::NEVER;
use crate::solver::effort::{Budget, UNLIMITED_NODES};
use crate::solver::{Goal, Options, Pruning};
use crate::testing::{all_rules, can_win, endings, random_game, replay};
use crate::with_engine;

/// Runs the search by rounds to its end, and returns the search with its result.
fn search_by_rounds(start: &Position, pruning: Pruning) -> (RoundSearch, Progress) {
    const MEMORY_BYTES: usize = 1 << 28;
    let mut search = RoundSearch::default();
    let mut budget = Budget::new(&Options::SINGLE, start.rules(), NEVER);
    let progress = with_engine!(portable start.rules(), engine => {
        search.start(engine, start.tableau(), Goal::WIN, pruning, MEMORY_BYTES).unwrap();
        search.run(engine, pruning, UNLIMITED_NODES, &mut budget).unwrap()
    });
    (search, progress)
}

/// Counts the positions that the first redeal can lead to, by trying every order of moves. It returns `None`
/// if the first round has too many positions for that.
fn count_second_round_starts(start: &Position) -> Option<usize> {
    const MAX_POSITIONS: usize = 2000;
    let mut seen = HashSet::new();
    let mut round_starts = HashSet::new();
    let mut stack = vec![*start];
    while let Some(position) = stack.pop() {
        for legal in with_engine!(portable start.rules(), engine => engine.moves(position.tableau())) {
            let next = position.play(legal).unwrap();
            if legal == Move::Redeal {
                round_starts.insert(*next.tableau());
            } else if seen.insert(*next.tableau()) {
                stack.push(next);
            }
        }
        if seen.len() >= MAX_POSITIONS {
            return None;
        }
    }
    Some(round_starts.len())
}

#[test]
fn the_search_by_rounds_agrees_with_plain_search() {
    let mut wins = 0;
    let mut losses = 0;
    let per_rule_set = 150;
    for start in endings(per_rule_set).filter(|start| RoundSearch::is_suitable(start.rules(), Pruning::ALL)) {
        let is_winnable = can_win(&start, |_, _| true);
        if is_winnable {
            wins += 1;
        } else {
            losses += 1;
        }
        for pruning in [Pruning::ALL, Pruning { order: true, ..Pruning::NONE }] {
            match search_by_rounds(&start, pruning) {
                (search, Progress::Won) => {
                    assert!(replay(&start, &search.winning_line()).is_some(), "{start:?}")
                }
                _ => assert!(!is_winnable, "{start:?}"),
            }
        }
    }
    assert!(wins > 1000 && losses > 1000, "{wins} wins, {losses} losses");
}

/// A search that wrongly skipped one position would still give the right verdict nearly every time. So this
/// test counts the positions that a redeal leads to, which shows any that are missed.
#[test]
fn sleep_sets_and_forced_moves_miss_no_end_of_a_round() {
    let mut rule_sets = all_rules();
    rule_sets.retain(|&rules| rules.max_redeals == Some(2) && RoundSearch::is_suitable(rules, Pruning::ALL));
    let pruning = Pruning { order: true, forced: true, ..Pruning::NONE };
    let mut positions_compared = 0;
    for (number, &rules) in (0..600).zip(rule_sets.iter().cycle()) {
        // With only one redeal, all the positions that the search remembers begin the second round.
        let start = Deal::Number(number).position(rules).with_redeal_limit(1);
        let Some(expected) = count_second_round_starts(&start) else { continue };
        // A search that wins stops early, so only a loss has met every position.
        if let (search, Progress::Lost(_)) = search_by_rounds(&start, pruning) {
            assert_eq!(search.round_starts.len(), expected, "{start:?}");
            positions_compared += expected;
        }
    }
    assert!(positions_compared > 10_000, "{positions_compared}");
}

/// Runs the search by sampling for about `nodes` nodes, and returns whether it won. A win must replay.
fn wins_by_sampling(start: &Position, nodes: u64) -> bool {
    let mut search = Sampling::new();
    let mut budget = Budget::new(&Options::SINGLE, start.rules(), NEVER);
    let progress = with_engine!(portable start.rules(), engine => {
        search.run(engine, start.tableau(), nodes, &mut budget).unwrap()
    });
    let is_won = matches!(progress, Progress::Won);
    assert!(!is_won || replay(start, &search.line).is_some(), "{start:?}");
    is_won
}

fn suits_sampling(position: &Position) -> bool {
    sampling::is_suitable(position.rules(), position.tableau().redeals_left)
}

#[test]
fn sampling_wins_most_deals_by_legal_moves() {
    let mut rule_sets = all_rules();
    rule_sets.retain(|&rules| suits_sampling(&Deal::Number(0).position(rules)));
    const NODES_PER_DEAL: u64 = 2000;
    const NODES_PER_LATER_POSITION: u64 = 200;
    let mut deals_won = 0;
    let mut later_positions_won = 0;
    for (number, &rules) in (0..300).zip(rule_sets.iter().cycle()) {
        let rules = Rules { max_redeals: Some(1 + (number % 5) as u8), ..rules };
        deals_won += u32::from(wins_by_sampling(&Deal::Number(number).position(rules), NODES_PER_DEAL));
        for later in random_game(number, rules).skip(5).step_by(5).filter(suits_sampling).take(3) {
            later_positions_won += u32::from(wins_by_sampling(&later, NODES_PER_LATER_POSITION));
        }
    }
    assert!(deals_won > 220 && later_positions_won > 100, "{deals_won} and {later_positions_won}");
}

#[test]
fn sampling_wins_most_endings_that_plain_search_can() {
    const NODES_PER_ENDING: u64 = 500;
    let mut winnable = 0;
    let mut missed = 0;
    let per_rule_set = 100;
    for start in endings(per_rule_set).filter(suits_sampling).filter(|start| can_win(start, |_, _| true)) {
        winnable += 1;
        missed += u32::from(!wins_by_sampling(&start, NODES_PER_ENDING));
    }
    assert!(winnable > 200 && missed * 10 < winnable, "{missed} of {winnable}");
}

#[test]
fn a_playout_makes_legal_moves_and_counts_the_cards_that_they_leave() {
    let common_games = (0..200).zip([Rules::CRUEL, Rules::PYSOL].into_iter().cycle());
    let one_game_for_each_rule_set = (0..).zip(all_rules());
    let mut wins = 0;
    for (seed, rules) in common_games.chain(one_game_for_each_rule_set) {
        for start in random_game(seed, rules).step_by(10) {
            for (_, level) in levels() {
                let mut position = start;
                let cards_left = with_engine!(level, rules, engine => {
                    playout::play(engine, start.tableau(), |made| position = position.play(made).unwrap())
                });
                assert_eq!(cards_left, position.tableau().cards.size(), "{start:?}");
                if position.is_won() {
                    wins += 1;
                }
            }
        }
    }
    assert!(wins > 100, "{wins}");
}
