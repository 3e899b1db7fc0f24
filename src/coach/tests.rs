use std::collections::HashSet;

use super::hint::Hinter;
use super::*;
use crate::deals::Deal;
use crate::engine::Move;
use crate::parallel::NEVER;
use crate::solver::NodeLimit;
use crate::testing::{all_rules, can_win, endings, replay};

const LIMITED: Options =
    Options { wants_line: true, node_limit: NodeLimit::Exactly(30_000), ..Options::BATCH };

#[test]
fn a_short_line_wins_and_has_no_move_to_spare() {
    let mut solver = Solver::default();
    for (number, rules) in (0..).zip(all_rules()) {
        let start = Deal::Number(number).position(rules);
        let Outcome::Winnable(first) = solver.solve(&start, &LIMITED, NEVER).outcome else { continue };
        let Outcome::Winnable(line) = solve_shortly(&mut solver, &start, &LIMITED, NEVER).outcome else {
            panic!("{start:?}")
        };
        assert!(line.len() <= first.len() && replay(&start, &line).is_some());
        for spare in 0..line.len() {
            assert!(replay(&start, &[&line[..spare], &line[spare + 1..]].concat()).is_none());
        }
    }
}

#[test]
fn either_kind_of_hint_leads_to_a_win() {
    let mut solver = Solver::default();
    for start in endings(3).filter(|start| can_win(start, |_, _| true)) {
        for by_shortest_way in [false, true] {
            let (mut position, mut seen) = (start, HashSet::new());
            while !position.is_won() {
                assert!(seen.insert(position), "{start:?}");
                let budget = Budget::new(&LIMITED, start.rules(), NEVER);
                let line = match hint(&mut solver, &position, &LIMITED, NEVER).outcome {
                    Outcome::Winnable(line) if !by_shortest_way => line,
                    _ => Hinter { solver: &mut solver, options: &LIMITED, budget }
                        .shortest_way_to_progress(&position)
                        .unwrap(),
                };
                assert!(replay(&position, &line).is_some());
                position = position.play(line[0]).unwrap();
            }
        }
    }
}

#[test]
fn the_fewest_redeals_are_those_of_plain_search() {
    let (mut solver, mut needs) = (Solver::default(), [0; 3]);
    for (index, start) in endings(15).enumerate() {
        let (report, is_proven) = fewest_redeals(&mut solver, &start, &LIMITED, index % 2 == 0, NEVER);
        let Outcome::Winnable(line) = report.outcome else {
            assert!(!is_proven && !can_win(&start, |_, _| true));
            continue;
        };
        let redeals = line.iter().filter(|&&made| made == Move::Redeal).count();
        assert!(is_proven && replay(&start, &line).is_some(), "{start:?}");
        assert!(
            redeals == 0 || !can_win(&start.with_redeal_limit(redeals as u8 - 1), |_, _| true),
            "{start:?}"
        );
        needs[redeals.min(2)] += 1;
    }
    assert!(needs.iter().all(|&count| count > 5), "{needs:?}");
}
