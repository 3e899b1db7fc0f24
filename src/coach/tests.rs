use std::collections::HashSet;

use super::hint::HintSearch;
use super::*;
use crate::deals::Deal;
use crate::engine::Move;
use crate::parallel::NEVER;
use crate::solver::NodeLimit;
use crate::testing::{all_rules, can_win, endings, replay};

/// The options of every search here. They ask for a line, and limit the nodes so that the tests are quick.
const LIMITED: Options =
    Options { wants_line: true, node_limit: NodeLimit::Exactly(30_000), ..Options::BATCH };

/// Decides a small position by a plain search that shares nothing with the solver.
fn is_winnable(position: &Position) -> bool {
    can_win(position, |_, _| true)
}

#[test]
fn a_short_line_wins_and_has_no_move_to_spare() {
    let mut solver = Solver::default();
    for (number, rules) in (0..).zip(all_rules()) {
        let start = Deal::Number(number).position(rules);
        let Outcome::Winnable(first_found) = solver.solve(&start, &LIMITED, NEVER).outcome else { continue };
        let Outcome::Winnable(short) = solve(&mut solver, &start, &LIMITED, LineStyle::Short, NEVER).outcome
        else {
            panic!("shortening lost the win of {start:?}")
        };
        assert!(short.len() <= first_found.len());
        assert!(replay(&start, &short).is_some());
        for index in 0..short.len() {
            let mut without_one_move = short.clone();
            without_one_move.remove(index);
            assert!(replay(&start, &without_one_move).is_none());
        }
    }
}

/// From each winnable position of `endings`, which are small positions near the end of a game, plays the
/// first move of `winning_line` again and again until the game is won.
fn assert_following_first_moves_wins(mut winning_line: impl FnMut(&Position) -> Vec<Move>) {
    let per_rule_set = 3;
    for start in endings(per_rule_set).filter(is_winnable) {
        let mut position = start;
        let mut seen = HashSet::new();
        while !position.is_won() {
            assert!(seen.insert(position), "a position repeated on the way from {start:?}");
            let line = winning_line(&position);
            assert!(replay(&position, &line).is_some());
            position = position.play(line[0]).unwrap();
        }
    }
}

#[test]
fn following_hints_leads_to_a_win() {
    let mut solver = Solver::default();
    assert_following_first_moves_wins(|position| {
        hint(&mut solver, position, &LIMITED, NEVER).outcome.line().to_vec()
    });
}

#[test]
fn following_the_shortest_way_to_progress_leads_to_a_win() {
    let mut solver = Solver::default();
    assert_following_first_moves_wins(|position| {
        let budget = Budget::new(&LIMITED, position.rules(), NEVER);
        let mut search = HintSearch { solver: &mut solver, options: &LIMITED, budget };
        search.shortest_way_to_progress(position).unwrap()
    });
}

#[test]
fn the_fewest_redeals_are_those_of_plain_search() {
    let mut solver = Solver::default();
    // This counts the endings that need no redeal, one redeal, and two or more.
    let mut endings_by_redeals = [0; 3];
    let styles = [LineStyle::Short, LineStyle::FirstFound].into_iter().cycle();
    let per_rule_set = 15;
    for (start, style) in endings(per_rule_set).zip(styles) {
        let Answer { report, is_optimal, .. } =
            minimise(&mut solver, &start, Measure::Redeals, &LIMITED, style, NEVER);
        let Outcome::Winnable(line) = report.outcome else {
            assert!(!is_optimal && !is_winnable(&start), "{start:?}");
            continue;
        };
        assert!(is_optimal && replay(&start, &line).is_some(), "{start:?}");
        let redeals = line.iter().filter(|&&made| made == Move::Redeal).count();
        if redeals > 0 {
            assert!(!is_winnable(&start.with_redeal_limit(redeals as u8 - 1)), "{start:?}");
        }
        endings_by_redeals[redeals.min(2)] += 1;
    }
    assert!(endings_by_redeals.iter().all(|&count| count > 5), "{endings_by_redeals:?}");
}

#[test]
fn moves_are_judged_as_plain_search_judges_them() {
    let mut solver = Solver::default();
    let per_rule_set = 3;
    for start in endings(per_rule_set) {
        let analysis = judge_moves(&mut solver, &start, &LIMITED, NEVER);
        let (winning, losing): (Vec<_>, Vec<_>) =
            start.legal_moves().into_iter().partition(|&legal| is_winnable(&start.play_legal(legal)));
        let verdict = if is_winnable(&start) { Verdict::Winnable } else { Verdict::Unwinnable };
        assert_eq!(analysis, Analysis { verdict, winning, losing, unknown: Vec::new() }, "{start:?}");
    }
}

#[test]
fn a_review_blames_the_move_that_plain_search_blames() {
    let mut solver = Solver::default();
    let mut games_with_a_losing_move = 0;
    let per_rule_set = 5;
    for start in endings(per_rule_set) {
        // Always playing the last legal move redeals too early, which often throws a win away.
        let mut positions = vec![start];
        let mut moves = Vec::new();
        for _ in 0..10 {
            let position = positions[moves.len()];
            let Some(&made) = position.legal_moves().last() else { break };
            moves.push(made);
            positions.push(position.play_legal(made));
        }

        let finding = review(&mut solver, &Vec::from_iter(&positions), &moves, &LIMITED, NEVER).finding;
        let last_winnable = positions.iter().rposition(is_winnable);
        assert_eq!(finding.last_win().map(|last_win| last_win.index), last_winnable, "{start:?}");
        match finding {
            Finding::StillWinnable(last_win) => assert_eq!(last_win.index, moves.len()),
            Finding::LosingMove { last_win, losing_move, .. } => {
                assert_eq!(losing_move, moves[last_win.index]);
                assert!(replay(&positions[last_win.index], &last_win.line).is_some());
                games_with_a_losing_move += 1;
            }
            Finding::LostFromStart(_) => {}
            undecided => panic!("a search gave up on {start:?}: {undecided}"),
        }
    }
    assert!(games_with_a_losing_move > 5, "{games_with_a_losing_move}");
}
