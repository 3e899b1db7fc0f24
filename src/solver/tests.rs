use super::effort::LimitReached;
use super::prune::patterns::{self, Fate, Pattern, Patterns};
use super::*;
use crate::deals::Deal;
use crate::engine::{Move, RedealWhen, Rules};
use crate::parallel::NEVER;
use crate::rng::SplitMix64;
use crate::testing::{all_rules, can_win, endings, position, replay};

const FIRST_LINE: Options =
    Options { wants_line: true, node_limit: NodeLimit::Exactly(30_000), ..Options::BATCH };

fn winning_line(solver: &mut Solver, start: &Position, options: &Options) -> Option<Vec<Move>> {
    match solver.solve(start, options, NEVER).outcome {
        Outcome::Winnable(line) => Some(line),
        _ => None,
    }
}

/// Which of the first-pile, last-round and pattern arguments call the position lost.
fn condemned(patterns: &mut Patterns, position: &Position) -> [bool; 3] {
    let (rules, tableau) = (position.rules(), position.tableau());
    let mut budget = Budget::new(&Options::SINGLE, rules, NEVER);
    with_engine!(any rules Level::new(), rules, engine => [
        first_pile::find(engine, tableau).is_some(),
        !last_round::buried_cards(engine, tableau).is_empty(),
        patterns::holds_under(rules) && (2..tableau.cards.size().min(13)).any(|width| {
            let front = Pattern::whole(tableau).front(engine, width);
            patterns.decide(engine, &front, Pruning::ONLY_PATTERNS, 100, &mut budget) == Ok(Fate::Dead)
        }),
    ])
}

fn no_patterns() -> Patterns {
    let mut patterns = Patterns::default();
    patterns.reset(1 << 26);
    patterns
}

#[test]
fn verdicts_are_those_of_plain_search_with_and_without_pruning() {
    let (mut solver, mut verdicts) = (Solver::default(), [0; 2]);
    for start in endings(60) {
        let truth = can_win(&start, |_, _| true);
        verdicts[usize::from(truth)] += 1;
        for pruning in [Pruning::ALL, Pruning::NONE] {
            match solver.solve(&start, &Options { pruning, ..FIRST_LINE }, NEVER).outcome {
                Outcome::Winnable(line) => assert!(replay(&start, &line).is_some(), "{start:?}"),
                outcome => assert!(!truth && outcome.code() == 0, "{start:?}: {outcome}"),
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn a_sweep_by_patterns_agrees_with_plain_search_or_runs_out_of_room() {
    let mut decided = [0; 2];
    for start in endings(25) {
        let (rules, truth) = (start.rules(), can_win(&start, |_, _| true));
        for (bytes, count) in [1 << 14, 1 << 24].into_iter().zip(&mut decided) {
            let (mut patterns, mut budget) =
                (Patterns::default(), Budget::new(&Options::SINGLE, rules, NEVER));
            patterns.reset(bytes);
            let root = Pattern::whole(start.tableau());
            match with_engine!(portable rules, engine => patterns.decide(engine, &root, Pruning::ALL, u64::MAX, &mut budget))
            {
                Ok(Fate::Alive) => assert!(replay(&start, &patterns.line).is_some(), "{start:?}"),
                Err(LimitReached::Memory) => continue,
                fate => assert!(!truth && fate == Ok(Fate::Dead), "{start:?}"),
            }
            *count += 1;
        }
    }
    assert!(0 < decided[0] && decided[0] < decided[1] && decided[1] > 1700, "{decided:?}");
}

#[test]
fn no_pruning_argument_condemns_a_winnable_ending() {
    let (mut rng, mut uses) = (SplitMix64::new(1), [0; 3]);
    for mut position in endings(40) {
        // One store serves a whole game, so that shared proofs and later foundations are tested too.
        let mut patterns = no_patterns();
        for _ in 0..6 {
            let arguments = condemned(&mut patterns, &position);
            assert!(
                arguments == [false; 3] || !can_win(&position, |_, _| true),
                "{position:?} {arguments:?}"
            );
            uses.iter_mut().zip(arguments).for_each(|(count, used)| *count += u32::from(used));
            let moves = position.legal_moves();
            let Some(&legal) = moves.get(rng.below(moves.len())) else { break };
            position = position.play(legal).unwrap();
        }
    }
    assert!(uses.iter().all(|&count| count > 500), "{uses:?}");
}

#[test]
fn no_pruning_argument_condemns_a_position_on_a_line_found_without_it() {
    let (mut solver, mut lines) = (Solver::default(), 0);
    let unpruned = Options { pruning: Pruning::NONE, node_limit: NodeLimit::Exactly(3000), ..FIRST_LINE };
    for (number, rules) in (0..400).zip(all_rules().into_iter().cycle()) {
        let start = Deal::Number(number).position(rules);
        let Some(line) = winning_line(&mut solver, &start, &unpruned) else { continue };
        let mut patterns = no_patterns();
        for position in replay(&start, &line).unwrap() {
            assert_eq!(condemned(&mut patterns, &position), [false; 3], "{position:?}");
        }
        lines += 1;
    }
    assert!(lines > 80, "{lines}");
}

#[test]
fn a_report_depends_on_neither_the_instructions_nor_what_was_solved_before() {
    let common = (0..600).map(|number| (number, [Rules::CRUEL, Rules::PYSOL][number as usize % 2]));
    let (mut used, options) =
        (Solver::default(), Options { node_limit: NodeLimit::Exactly(3000), ..FIRST_LINE });
    for (number, rules) in common.chain((0..).zip(all_rules())) {
        let start = Deal::Number(number).position(rules);
        let expected = used.solve(&start, &options, NEVER);
        for (_, level) in crate::engine::levels() {
            assert_eq!(Solver::at(level).solve(&start, &options, NEVER), expected);
        }
    }
}

#[test]
fn a_restricted_game_is_decided_as_plain_search_decides_it() {
    let (mut solver, mut thrown_away) = (Solver::default(), 0);
    for start in endings(8) {
        for (_, restriction) in Restriction::NAMED {
            let truth = can_win(
                &start,
                |position, legal| with_engine!(portable start.rules(), engine => restriction.allows(engine, position.tableau(), legal)),
            );
            let report =
                solver.solve(&start, &Options { restriction: Some(restriction), ..FIRST_LINE }, NEVER);
            assert_eq!(report.outcome.code(), i8::from(truth), "{start:?} {restriction:?}");
            thrown_away += u32::from(!truth && can_win(&start, |_, _| true));
        }
    }
    assert!(thrown_away > 10, "{thrown_away}");
}

#[test]
fn each_kind_of_loss_reads_as_a_sentence() {
    let no_redeals = Rules { max_redeals: Some(0), ..Rules::PYSOL };
    for (layout, rules, reason) in [
        ("- / QH KH / KS", Rules::CRUEL, "the KH in pile 2 covers the QH and can never move"),
        ("QH KS / QS KH", no_redeals, "no redeals are left, and the QH can never be uncovered"),
        ("QH KH", Rules::PYSOL, "no card can move"),
        ("QH KS QS KH / JS", Rules::PYSOL, "all 2 reachable positions were searched"),
    ] {
        let report = Solver::default().solve(&position(layout, rules), &Options::BATCH, NEVER);
        assert_eq!(report.outcome.to_string(), reason);
    }
}

#[test]
fn real_games_with_rationed_redeals_are_decided_as_without_pruning() {
    let (mut solver, mut verdicts) = (Solver::default(), [0; 2]);
    let is_rationed = |rules: &Rules| rules.max_redeals == Some(2) || rules.redeal_when == RedealWhen::Stuck;
    for (number, rules) in (0..300).zip(all_rules().into_iter().filter(is_rationed).cycle()) {
        let start = Deal::Number(number).position(rules).with_redeal_limit(1 + number as u8 % 2);
        let [pruned, plain] = [Pruning::ALL, Pruning::NONE].map(|pruning| {
            let options = Options { pruning, node_limit: NodeLimit::Exactly(8000), ..FIRST_LINE };
            solver.solve(&start, &options, NEVER).outcome.code()
        });
        if pruned >= 0 && plain >= 0 {
            assert_eq!(pruned, plain, "{start:?}");
            verdicts[pruned as usize] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
}
