//! Tests of the whole solver and of its pruning arguments.
//!
//! Most compare it with *plain search* (`testing::can_win`), which tries every move and shares no code with
//! the solver. That is only quick enough for *endings*, which are generated positions with few cards. Each
//! test also counts its cases, so that it cannot pass by meeting none.

use fearless_simd::{Level, Simd};

use super::effort::{Budget, LimitReached, UNLIMITED_NODES};
use super::prune::patterns::{self, Pattern, PatternSearch, PatternVerdict};
use super::prune::{first_pile, last_round};
use super::{Goal, NodeLimit, Options, Outcome, Pruning, Restriction, Solver};
use crate::deals::Deal;
use crate::engine::{Engine, Move, Position, RedealWhen, Rules, Tableau, Variant, levels};
use crate::parallel::NEVER;
use crate::rng::SplitMix64;
use crate::testing::{all_rules, can_win, endings, position, replay};
use crate::with_engine;

/// These options ask for the winning line, and allow enough nodes to decide any ending.
const WITH_LINE: Options =
    Options { wants_line: true, node_limit: NodeLimit::Exactly(30_000), ..Options::BATCH };

/// A pattern search with this many bytes has room for all that a test puts in it.
const AMPLE_BYTES: usize = 1 << 26;

/// The arguments that can show a position to be lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Argument {
    FirstPile,
    LastRound,
    DeadFront,
}

/// Counts how many of a test's cases were winnable and how many were not.
#[derive(Debug, Default)]
struct Tally {
    wins: u32,
    losses: u32,
}

impl Tally {
    fn add(&mut self, is_winnable: bool) {
        if is_winnable {
            self.wins += 1;
        } else {
            self.losses += 1;
        }
    }
}

/// Returns whether plain search can win the position when every legal move is allowed.
fn is_winnable(position: &Position) -> bool {
    can_win(position, |_, _| true)
}

/// Returns whether a restriction allows a legal move.
fn is_allowed(restriction: Restriction, position: &Position, legal: Move) -> bool {
    with_engine!(portable position.rules(), engine => restriction.allows(engine, position.tableau(), legal))
}

/// Returns whether the solver finds the position winnable, or `None` if it reaches a limit.
fn verdict(solver: &mut Solver, position: &Position, options: &Options) -> Option<bool> {
    match solver.solve(position, options, NEVER).outcome {
        Outcome::Winnable(_) => Some(true),
        Outcome::Unwinnable(_) => Some(false),
        Outcome::Unknown(_) => None,
    }
}

/// Returns a pattern search that knows nothing yet, and may take `bytes` of memory.
fn new_pattern_search(bytes: usize) -> PatternSearch {
    let mut search = PatternSearch::default();
    search.reset(Goal::WIN, bytes);
    search
}

/// Returns whether a brief search proves one of the position's fronts of up to 12 cards dead.
#[inline(always)]
fn has_dead_front<S: Simd, V: Variant>(
    engine: Engine<S, V>,
    search: &mut PatternSearch,
    tableau: &Tableau,
) -> bool {
    const NODES_PER_FRONT: u64 = 100;
    if !patterns::holds_under(engine.rules()) {
        return false;
    }
    let mut budget = Budget::new(&Options::SINGLE, engine.rules(), NEVER);
    (2..tableau.cards.size().min(13)).any(|width| {
        let front = Pattern::whole(tableau).front(engine, width);
        let verdict = search.decide(engine, &front, Pruning::ONLY_PATTERNS, NODES_PER_FRONT, &mut budget);
        verdict == Ok(PatternVerdict::Dead)
    })
}

/// Returns the arguments that say that the position is lost.
fn arguments_for_loss(search: &mut PatternSearch, position: &Position) -> Vec<Argument> {
    let tableau = position.tableau();
    let mut arguments = Vec::new();
    with_engine!(any rules Level::new(), position.rules(), engine => {
        if first_pile::find(engine, tableau).is_some() {
            arguments.push(Argument::FirstPile);
        }
        if !last_round::buried_cards(engine, tableau).is_empty() {
            arguments.push(Argument::LastRound);
        }
        if has_dead_front(engine, search, tableau) {
            arguments.push(Argument::DeadFront);
        }
    });
    arguments
}

/// Checks the pattern search of a whole position against plain search. It returns false, having checked
/// nothing, if `bytes` of memory are too few for a verdict.
fn check_pattern_search(start: &Position, bytes: usize) -> bool {
    let mut search = new_pattern_search(bytes);
    let mut budget = Budget::new(&Options::SINGLE, start.rules(), NEVER);
    let root = Pattern::whole(start.tableau());
    let verdict = with_engine!(portable start.rules(), engine => {
        search.decide(engine, &root, Pruning::ALL, UNLIMITED_NODES, &mut budget)
    });
    match verdict {
        Ok(PatternVerdict::Alive) => assert!(replay(start, &search.winning_line).is_some(), "{start:?}"),
        Ok(PatternVerdict::Dead) => assert!(!is_winnable(start), "{start:?}"),
        Err(LimitReached::Memory) => return false,
        other => panic!("{start:?}: {other:?}"),
    }
    true
}

#[test]
fn verdicts_are_those_of_plain_search_with_and_without_pruning() {
    let mut solver = Solver::default();
    let mut tally = Tally::default();
    let per_rule_set = 60;
    for start in endings(per_rule_set) {
        let can_be_won = is_winnable(&start);
        tally.add(can_be_won);
        for pruning in [Pruning::ALL, Pruning::NONE] {
            match solver.solve(&start, &Options { pruning, ..WITH_LINE }, NEVER).outcome {
                Outcome::Winnable(line) => assert!(replay(&start, &line).is_some(), "{start:?}"),
                Outcome::Unwinnable(loss) => assert!(!can_be_won, "{start:?}: {loss}"),
                Outcome::Unknown(limit) => panic!("{start:?}: {limit}"),
            }
        }
    }
    assert!(tally.wins > 1000 && tally.losses > 1000, "{tally:?}");
}

#[test]
fn the_pattern_search_agrees_with_plain_search_or_runs_out_of_memory() {
    let per_rule_set = 25;
    let count_decided =
        |bytes| endings(per_rule_set).filter(|start| check_pattern_search(start, bytes)).count();
    let with_little_memory = count_decided(1 << 14);
    let with_much_memory = count_decided(1 << 24);
    assert!(with_little_memory > 0);
    assert!(with_little_memory < with_much_memory, "{with_little_memory} and {with_much_memory}");
    assert!(with_much_memory > 1700, "{with_much_memory}");
}

#[test]
fn no_pruning_argument_calls_a_winnable_ending_lost() {
    let mut rng = SplitMix64::new(1);
    let mut arguments_used = Vec::new();
    let per_rule_set = 40;
    for mut position in endings(per_rule_set) {
        // One search serves for several positions of a game. That also tests patterns that were proven dead
        // at an earlier position, when fewer cards were home.
        let mut search = new_pattern_search(AMPLE_BYTES);
        for _ in 0..6 {
            let arguments = arguments_for_loss(&mut search, &position);
            assert!(arguments.is_empty() || !is_winnable(&position), "{position:?} {arguments:?}");
            arguments_used.extend(arguments);

            let moves = position.legal_moves();
            let Some(&random_move) = moves.get(rng.below(moves.len())) else { break };
            position = position.play(random_move).unwrap();
        }
    }
    for argument in [Argument::FirstPile, Argument::LastRound, Argument::DeadFront] {
        let uses = arguments_used.iter().filter(|&&used| used == argument).count();
        assert!(uses > 500, "{argument:?} was used {uses} times");
    }
}

#[test]
fn no_pruning_argument_calls_a_position_on_a_winning_line_lost() {
    let mut solver = Solver::default();
    let unpruned = Options { pruning: Pruning::NONE, node_limit: NodeLimit::Exactly(3000), ..WITH_LINE };
    let mut lines_checked = 0;
    for (number, rules) in (0..400).zip(all_rules().into_iter().cycle()) {
        let start = Deal::Number(number).position(rules);
        let Outcome::Winnable(line) = solver.solve(&start, &unpruned, NEVER).outcome else { continue };
        let mut search = new_pattern_search(AMPLE_BYTES);
        for position in replay(&start, &line).unwrap() {
            assert_eq!(arguments_for_loss(&mut search, &position), [], "{position:?}");
        }
        lines_checked += 1;
    }
    assert!(lines_checked > 80, "{lines_checked}");
}

#[test]
fn a_report_depends_on_neither_the_instructions_nor_what_was_solved_before() {
    let common_games = (0..600).zip([Rules::CRUEL, Rules::PYSOL].into_iter().cycle());
    let one_game_for_each_rule_set = (0..).zip(all_rules());
    let options = Options { node_limit: NodeLimit::Exactly(3000), ..WITH_LINE };
    let mut reused_solver = Solver::default();
    for (number, rules) in common_games.chain(one_game_for_each_rule_set) {
        let start = Deal::Number(number).position(rules);
        let expected = reused_solver.solve(&start, &options, NEVER);
        for (_, level) in levels() {
            assert_eq!(Solver::with_level(level).solve(&start, &options, NEVER), expected);
        }
    }
}

#[test]
fn a_restricted_game_is_decided_as_plain_search_decides_it() {
    let mut solver = Solver::default();
    let mut wins_lost_to_a_restriction = 0;
    let per_rule_set = 8;
    for start in endings(per_rule_set) {
        for (_, restriction) in Restriction::NAMED {
            let expected = can_win(&start, |position, legal| is_allowed(restriction, position, legal));
            let options = Options { restriction: Some(restriction), ..WITH_LINE };
            assert_eq!(verdict(&mut solver, &start, &options), Some(expected), "{start:?} {restriction:?}");
            if !expected && is_winnable(&start) {
                wins_lost_to_a_restriction += 1;
            }
        }
    }
    assert!(wins_lost_to_a_restriction > 10, "{wins_lost_to_a_restriction}");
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
    let mut rule_sets = all_rules();
    rule_sets.retain(|rules| rules.max_redeals == Some(2) || rules.redeal_when == RedealWhen::Stuck);
    let pruned = Options { node_limit: NodeLimit::Exactly(8000), ..WITH_LINE };
    let unpruned = Options { pruning: Pruning::NONE, ..pruned };
    let mut solver = Solver::default();
    let mut tally = Tally::default();
    for (number, &rules) in (0..300).zip(rule_sets.iter().cycle()) {
        let redeals = if number % 2 == 0 { 1 } else { 2 };
        let start = Deal::Number(number).position(rules).with_redeal_limit(redeals);
        if let Some(with_pruning) = verdict(&mut solver, &start, &pruned)
            && let Some(without_pruning) = verdict(&mut solver, &start, &unpruned)
        {
            assert_eq!(with_pruning, without_pruning, "{start:?}");
            tally.add(with_pruning);
        }
    }
    assert!(tally.wins > 20 && tally.losses > 20, "{tally:?}");
}
