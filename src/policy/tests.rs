//! Tests of the policies, the referee and the simulator.

use fearless_simd::{Level, Simd};

use super::*;
use crate::deals::{Deal, Source};
use crate::engine::{Build, Engine, MoveBits, Rules, Variant, levels};
use crate::parallel::NEVER;
use crate::solver::prune::first_pile;
use crate::testing::{all_rules, position};

/// The seed for games whose policy draws no random numbers.
const UNUSED_SEED: u64 = 0;

/// The moves of one game, as text.
fn line(policy: Policy, start: &Position) -> String {
    let mut line = Vec::new();
    policy.play(Level::new(), &mut Referee::default(), start, UNUSED_SEED, Some(&mut line));
    line.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// Runs a simulation, and returns the result of each game.
fn outcomes(simulator: Simulator, source: &Source, games: usize) -> Vec<Outcome> {
    let mut won = vec![false; games];
    let mut cards_home = vec![0; games];
    let mut moves = vec![0; games];
    let mut redeals = vec![0; games];
    let mut endings = vec![0; games];
    let results = Results {
        won: &mut won,
        cards_home: &mut cards_home,
        moves: &mut moves,
        redeals: &mut redeals,
        endings: &mut endings,
    };
    simulator.fill(source, NEVER, results);
    assert!(won.iter().zip(&cards_home).all(|(&won, &cards)| won == (cards == 48)));
    let endings_by_number = [Ending::Won, Ending::Stuck, Ending::Looping, Ending::Resigned];
    (0..games)
        .map(|row| Outcome {
            tally: Tally { cards_home: cards_home[row], moves: moves[row], redeals: redeals[row] },
            ending: endings_by_number[usize::from(endings[row])],
        })
        .collect()
}

/// A simulator that plays each position once, on one thread.
fn simulator(policy: Policy) -> Simulator {
    Simulator { policy, seed: 0, repeats: 1, threads: 1, level: Level::new() }
}

#[test]
fn every_policy_plays_legal_moves_and_counts_them() {
    let seed = 7;
    let mut referee = Referee::default();
    for (number, rules) in (0..300).zip(all_rules().into_iter().cycle()) {
        for &(name, policy) in Policy::NAMED {
            let start = Deal::Number(number).position(rules);
            let mut line = Vec::new();
            let outcome = policy.play(Level::new(), &mut referee, &start, seed, Some(&mut line));
            let end = line.iter().try_fold(start, |position, &made| position.play(made)).unwrap();
            let expected = Tally {
                cards_home: 48 - end.tableau().cards.size(),
                moves: line.len() as u16,
                redeals: line.iter().filter(|&&made| made == Move::Redeal).count() as u16,
            };
            assert_eq!(outcome.tally, expected, "{name} from {start:?}");
            assert_eq!(outcome, policy.play(Level::baseline(), &mut Referee::default(), &start, seed, None));
        }
    }
}

#[test]
fn a_game_ends_as_stuck_exactly_if_its_last_position_is_stuck() {
    let weighted = Policy::Weighted(Weights { home: 9.0, pile: 1.0, ..Weights::default() });
    let mut looping = 0;
    for (number, rules) in (0..3000).zip(all_rules().into_iter().cycle()) {
        for policy in [Policy::Random, Policy::Greedy, weighted] {
            let start = Deal::Number(number).position(rules);
            let mut line = Vec::new();
            let outcome = policy.play(Level::new(), &mut Referee::default(), &start, 7, Some(&mut line));
            let end = line.iter().try_fold(start, |position, &made| position.play(made)).unwrap();
            assert_eq!(outcome.ending == Ending::Won, end.is_won(), "{policy:?} ended at {end:?}");
            assert_eq!(outcome.ending == Ending::Stuck, end.is_stuck(), "{policy:?} ended at {end:?}");
            looping += usize::from(outcome.ending == Ending::Looping);
        }
    }
    assert!(looping > 100);
}

#[test]
fn the_two_ways_to_find_a_blocker_agree() {
    let mut blocked = 0;
    for (number, rules) in (0..2000).zip(all_rules().into_iter().cycle()) {
        let mut position = Deal::Number(number).position(rules);
        let mut line = Vec::new();
        Policy::Random.play(Level::new(), &mut Referee::default(), &position, 7, Some(&mut line));
        for made in line {
            position = position.play(made).unwrap();
            let all =
                with_engine!(portable rules, engine => first_pile::blockers(engine, position.tableau()));
            match first_pile::blocker(&position) {
                Some(first) => assert!(all.contains(first.card), "{position:?}"),
                None => assert!(all.is_empty(), "{position:?}"),
            }
            blocked += usize::from(!all.is_empty());
        }
    }
    assert!(blocked > 100);
}

#[test]
fn the_lanes_agree_with_the_general_engine_at_every_level() {
    let mut referee = Referee::default();
    for rules in all_rules().into_iter().filter(|&rules| greedy::fits_lanes(rules)) {
        // These deal numbers wrap around, and spread over all 64 bits.
        let source = Source::Range { first: u64::MAX - 9, step: 0x1234_5678_9ABC_DEF1, rules };
        let games = if rules.max_redeals.is_none() { 40_001 } else { 2001 };
        let mut play =
            |row| Policy::Greedy.play(Level::new(), &mut referee, &source.position(row), UNUSED_SEED, None);
        let expected: Vec<_> = (0..games).map(&mut play).collect();
        for (name, level) in levels() {
            // The small counts leave some of the 32 lanes empty, or refill just one.
            for games in [0, 1, 31, 33, games] {
                let found = outcomes(Simulator { level, ..simulator(Policy::Greedy) }, &source, games);
                assert!(found == expected[..games], "{games} games under {rules:?} with {name}");
            }
        }
    }
}

#[test]
fn threads_change_nothing() {
    let source = Source::Range { first: 1, step: 1, rules: Rules::PYSOL };
    for (policy, games) in [(Policy::Random, 1000), (Policy::Greedy, 20_000)] {
        let alone = simulator(policy);
        assert!(
            outcomes(alone, &source, games) == outcomes(Simulator { threads: 3, ..alone }, &source, games)
        );
    }
}

#[test]
fn greedy_goes_home_from_the_left_then_builds_the_highest_rank() {
    assert!(line(Policy::Greedy, &position("KS / KC", Rules::CRUEL)).starts_with("KS-F KC-F"));
    let start = position("9C TC / JC / JS QS / KS / JD QD / KD / QC KC", Rules::CRUEL);
    assert!(line(Policy::Greedy, &start).starts_with("QS-KS JS-F QS-F KS-F QD-KD"));
}

#[test]
fn greedy_takes_the_leftmost_target_and_never_moves_sideways() {
    let rules = Rules { build: Build::Alternate, max_redeals: Some(0), ..Rules::CRUEL };
    assert_eq!(line(Policy::Greedy, &position("QD KH / QH KD / TS KS JS QS", rules)), "QS-KH");
}

/// A player that never sends a card home. Of the other moves, it makes the first that leads to a position
/// that it has visited least.
struct Wanderer;

impl Player for Wanderer {
    fn choose<S: Simd, V: Variant>(&mut self, engine: Engine<S, V>, turn: Turn) -> Option<MoveBits> {
        assert!((1..3).contains(&turn.visits(turn.tableau)));
        let moves = engine.moves(turn.tableau).into_iter().filter(|made| !matches!(made, Move::Home(_)));
        moves.min_by_key(|&made| turn.visits(&engine.play(turn.tableau, made))).map(MoveBits::from)
    }
}

fn wander(start: &Position) -> Tally {
    crate::with_engine!(portable start.rules(), engine => {
        Referee::default().play(engine, start.tableau(), UNUSED_SEED, &mut Wanderer, None).tally
    })
}

#[test]
fn the_third_visit_to_a_position_loses() {
    assert_eq!(
        wander(&position("KS 9S QS JS / TS", Rules::CRUEL)),
        Tally { cards_home: 43, moves: 4, redeals: 2 }
    );
}

#[test]
fn a_game_that_wanders_without_repeating_is_lost_too() {
    let rules = Rules { build: Build::Alternate, runs: true, ..Rules::REVERSE };
    let longest = (0..200).map(|number| wander(&Deal::Number(number).position(rules)).moves).max();
    assert_eq!(longest, Some(MAX_MOVES_WITHOUT_HOME));
}
