use std::collections::HashSet;

use super::prefix::{Fate, Prefixes, View};
use super::*;
use crate::deals::Deal;
use crate::engine::{Card, CardSet, Move, Rules};
use crate::parallel::NEVER;
use crate::rng::SplitMix64;
use crate::testing::{all_rules, position};

const FIRST_LINE: Options =
    Options { line: Line::First, node_limit: NodeLimit::Exactly(30_000), ..Options::BATCH };

/// The highest 7 to 14 cards of a few suits, in piles of up to four.
fn ending(rng: &mut SplitMix64, rules: Rules) -> Position {
    let (mut deck, suits) = (Vec::new(), 2 + rng.below(3));
    let mut out = CardSet::DEALT;
    for _ in 0..7 + rng.below(8) {
        let suit = rng.below(suits) as u8;
        let card: Option<Card> = out.filter(|card| card.suit() == suit).last();
        deck.extend(card.inspect(|card| out = out - card.set()));
    }
    for last in (1..deck.len()).rev() {
        deck.swap(last, rng.below(last + 1));
    }
    let (mut piles, mut rest) = (Vec::new(), &deck[..]);
    while !rest.is_empty() {
        let height = [4, 4, 4, 4, 3, 2][rng.below(6)].min(rest.len());
        piles.push(rest.split_off(..height).unwrap());
    }
    Position::new(&piles, rules, None).unwrap()
}

fn endings(each: usize) -> impl Iterator<Item = Position> {
    let mut rng = SplitMix64::new(7);
    all_rules()
        .into_iter()
        .flat_map(move |rules| (0..each).map(|_| ending(&mut rng, rules)).collect::<Vec<_>>())
}

/// Plain search with nothing of the solver in it.
fn can_win(start: &Position, allows: impl Fn(&Position, Move) -> bool) -> bool {
    let (mut seen, mut stack) = (HashSet::from([*start.tableau()]), vec![*start]);
    while let Some(position) = stack.pop() {
        if position.is_won() {
            return true;
        }
        let moves = position.legal_moves().into_iter().rev().filter(|&legal| allows(&position, legal));
        stack.extend(
            moves.map(|legal| position.play(legal).unwrap()).filter(|next| seen.insert(*next.tableau())),
        );
    }
    false
}

fn replay(start: &Position, line: &[Move]) -> Option<Vec<Position>> {
    let mut positions = vec![*start];
    for &made in line {
        positions.push(positions.last()?.play(made).ok()?);
    }
    positions.last()?.is_won().then_some(positions)
}

fn winning_line(solver: &mut Solver, start: &Position, options: &Options) -> Option<Vec<Move>> {
    match solver.solve(start, options, NEVER).outcome {
        Outcome::Winnable(line) => Some(line),
        _ => None,
    }
}

/// Which of the first-pile, last-round and prefix arguments call the position lost.
fn condemned(prefixes: &mut Prefixes, position: &Position) -> [bool; 3] {
    let (rules, tableau) = (position.rules(), position.tableau());
    let mut budget = Budget::new(&Options::SINGLE, rules, NEVER);
    let mut views = (2..=10).flat_map(|width| tuning::ROOT_RECALLS.map(|recall| View { width, recall }));
    with_engine!(any rules Level::new(), rules, engine => [
        first_pile::find(engine, tableau).is_some(),
        !last_round::stranded(engine, tableau).is_empty(),
        relaxed::holds_under(rules)
            && views.any(|view| prefixes.decide(engine, tableau, view, 300, &mut budget) == Ok(Fate::Dead)),
    ])
}

fn prefixes_for(root: &Position) -> Prefixes {
    let mut prefixes = Prefixes::default();
    prefixes.reset(root.tableau(), Pruning::NONE, 1 << 20);
    prefixes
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
fn a_sweep_agrees_with_plain_search_or_runs_out_of_room() {
    let mut decided = [0; 2];
    for start in endings(15).filter(|start| !start.is_won()) {
        let (rules, root, truth) = (start.rules(), start.tableau(), can_win(&start, |_, _| true));
        for (bytes, count) in [1 << 8, 1 << 16].into_iter().zip(&mut decided) {
            let mut dead_ends = dead_ends::DeadEnds { prefixes: prefixes_for(&start), ..Default::default() };
            // With one count for all fronts, every front soon looks crowded and is checked.
            dead_ends.crowding.reset(0, 0);
            let mut budget = Budget::new(&Options::SINGLE, rules, NEVER);
            let swept = with_engine!(portable rules, engine => {
                sweep::sweep(engine, root, &mut dead_ends, &FIRST_LINE, bytes, &mut budget)
            });
            match swept.unwrap() {
                Some(Outcome::Winnable(line)) => assert!(replay(&start, &line).is_some(), "{start:?}"),
                Some(outcome) => assert!(!truth && outcome.code() == 0, "{start:?}"),
                None => continue,
            }
            *count += 1;
        }
    }
    assert!(0 < decided[0] && decided[0] < decided[1] && decided[1] > 1000, "{decided:?}");
}

#[test]
fn no_pruning_argument_condemns_a_winnable_ending() {
    let (mut rng, mut uses) = (SplitMix64::new(1), [0; 3]);
    for mut position in endings(40) {
        // One store serves a whole game, so that shared proofs and later foundations are tested too.
        let mut prefixes = prefixes_for(&position);
        for _ in 0..6 {
            let arguments = condemned(&mut prefixes, &position);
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
        let mut prefixes = prefixes_for(&start);
        for position in replay(&start, &line).unwrap() {
            assert_eq!(condemned(&mut prefixes, &position), [false; 3], "{position:?}");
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
fn a_short_line_wins_and_has_no_move_to_spare() {
    let (mut solver, short) = (Solver::default(), Options { line: Line::Short, ..FIRST_LINE });
    for (number, rules) in (0..).zip(all_rules()) {
        let start = Deal::Number(number).position(rules);
        let Some(first) = winning_line(&mut solver, &start, &FIRST_LINE) else { continue };
        let line = winning_line(&mut solver, &start, &short).unwrap();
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
                let mut budget = Budget::new(&FIRST_LINE, start.rules(), NEVER);
                let line = match solver.hint(&position, &FIRST_LINE, NEVER).outcome {
                    Outcome::Winnable(line) if !by_shortest_way => line,
                    _ => {
                        solver.shortest_way_to_progress(&position, &FIRST_LINE, &mut budget).unwrap().unwrap()
                    }
                };
                assert!(replay(&position, &line).is_some());
                position = position.play(line[0]).unwrap();
            }
        }
    }
}

#[test]
fn advice_is_decided_as_plain_search_decides_it() {
    let (mut solver, mut thrown_away) = (Solver::default(), 0);
    for start in endings(20).filter(|start| start.rules().max_redeals.is_none()) {
        for (_, advice) in Advice::NAMED {
            let truth = can_win(
                &start,
                |position, legal| with_engine!(portable start.rules(), engine => advice.allows(engine, position.tableau(), legal)),
            );
            let report = solver.solve(&start, &Options { advice: Some(advice), ..FIRST_LINE }, NEVER);
            assert_eq!(report.outcome.code(), i8::from(truth), "{start:?} {advice:?}");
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
