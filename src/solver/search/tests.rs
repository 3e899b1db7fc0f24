use std::collections::HashSet;

use super::rounds::Rounds;
use super::{Progress, finish};
use crate::deals::Deal;
use crate::engine::{Move, Position, Rules, levels};
use crate::parallel::NEVER;
use crate::solver::effort::Budget;
use crate::solver::{Options, Pruning};
use crate::testing::{all_rules, can_win, endings, random_game, replay};
use crate::with_engine;

fn search_rounds(start: &Position, pruning: Pruning) -> (Rounds, Progress) {
    let (mut rounds, mut budget) = (Rounds::default(), Budget::new(&Options::SINGLE, start.rules(), NEVER));
    let root = Some((start.tableau(), 1 << 28));
    let progress = with_engine!(portable start.rules(), engine => rounds.run(engine, root, pruning, u64::MAX, &mut budget));
    (rounds, progress.unwrap())
}

#[test]
fn the_search_by_rounds_agrees_with_plain_search() {
    let mut verdicts = [0; 2];
    for start in endings(150).filter(|start| Rounds::suits(start.rules(), Pruning::ALL)) {
        let truth = can_win(&start, |_, _| true);
        verdicts[usize::from(truth)] += 1;
        for pruning in [Pruning::ALL, Pruning { order: true, ..Pruning::NONE }] {
            match search_rounds(&start, pruning) {
                (rounds, Progress::Won) => assert!(replay(&start, &rounds.line()).is_some(), "{start:?}"),
                _ => assert!(!truth, "{start:?}"),
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

/// A verdict seldom hangs on one position, so this compares all that the redeals give.
#[test]
fn one_order_and_forced_moves_miss_no_end_of_a_round() {
    let rule_sets = all_rules().into_iter().filter(|rules| rules.max_redeals == Some(2));
    let rule_sets: Vec<_> = rule_sets.filter(|&rules| Rounds::suits(rules, Pruning::ALL)).collect();
    let mut ends = 0;
    for (number, &rules) in (0..600).zip(rule_sets.iter().cycle()) {
        let start = Deal::Number(number).position(rules).with_redeal_limit(1);
        let (mut seen, mut stack, mut dealt) = (HashSet::new(), vec![start], HashSet::new());
        while let Some(position) = stack.pop().filter(|_| seen.len() < 2000) {
            for legal in with_engine!(portable rules, engine => engine.moves(position.tableau())) {
                let next = position.play(legal).unwrap();
                if legal == Move::Redeal {
                    dealt.insert(*next.tableau());
                } else if seen.insert(*next.tableau()) {
                    stack.push(next);
                }
            }
        }
        let pruning = Pruning { order: true, forced: true, ..Pruning::NONE };
        if seen.len() < 2000
            && let (rounds, Progress::Lost(_)) = search_rounds(&start, pruning)
        {
            assert_eq!(rounds.dealt.len(), dealt.len(), "{start:?}");
            ends += dealt.len();
        }
    }
    assert!(ends > 10_000, "{ends}");
}

#[test]
fn the_finisher_makes_legal_moves_and_claims_only_wins() {
    let mut wins = 0;
    for (seed, rules) in
        (0..200).zip([Rules::CRUEL, Rules::PYSOL].into_iter().cycle()).chain((0..).zip(all_rules()))
    {
        for start in random_game(seed, rules).step_by(10) {
            for (_, level) in levels() {
                let mut position = start;
                let has_won = with_engine!(level, rules, engine => {
                    finish::wins(engine, start.tableau(), |made| position = position.play(made).unwrap())
                });
                assert_eq!(has_won, position.is_won(), "{start:?}");
                wins += u32::from(has_won);
            }
        }
    }
    assert!(wins > 100, "{wins}");
}
