//! Tests that a pattern with gaps is never dead when its position can be won.

use super::{GapPattern, GapSearch, holds_under};
use crate::deals::Deal;
use crate::engine::{CardSet, Position, Rules};
use crate::parallel::NEVER;
use crate::rng::SplitMix64;
use crate::solver::effort::{Budget, UNLIMITED_NODES};
use crate::solver::prune::patterns::PatternVerdict;
use crate::solver::{NodeLimit, Options, Outcome, Pruning, Solver};
use crate::testing::{can_win, endings, random_game, replay};

/// Searches the position's patterns for about `nodes` nodes, when only the cards `tracked` are tracked.
fn verdict(position: &Position, tracked: CardSet, nodes: u64) -> PatternVerdict {
    const MEMORY_BYTES: usize = 1 << 24;
    let mut budget = Budget::new(&Options::SINGLE, position.rules(), NEVER);
    GapSearch::new(MEMORY_BYTES).decide(position.tableau(), tracked, nodes, &mut budget).unwrap()
}

/// Returns one to four random suits, without about one card in eight.
fn random_cards(rng: &mut SplitMix64) -> CardSet {
    let suits = (0..4).fold(CardSet::EMPTY, |suits, _| suits | CardSet::of_suit(rng.below(4) as u8));
    suits - CardSet::from_bits(rng.next_u64() & rng.next_u64() & rng.next_u64())
}

#[test]
fn an_ending_is_dead_only_if_plain_search_loses_it() {
    let mut rng = SplitMix64::new(1);
    let mut dead_with_cards_forgotten = 0;
    let per_rule_set = 600;
    for start in endings(per_rule_set).filter(|start| holds_under(start.rules())) {
        let is_winnable = can_win(&start, |_, _| true);
        for _ in 0..4 {
            let tracked = random_cards(&mut rng);
            if verdict(&start, tracked, UNLIMITED_NODES) == PatternVerdict::Dead {
                assert!(!is_winnable, "{start:?} {tracked:?}");
                let root = GapPattern::of(start.tableau(), tracked);
                let has_gap = root.front != start.tableau().cards;
                dead_with_cards_forgotten += u32::from(has_gap && root.blocker().is_none());
            }
        }
        // With every card tracked and free redeals, the patterns are just the positions of the game.
        if start.rules() == Rules::CRUEL {
            let is_alive = verdict(&start, CardSet::DECK, UNLIMITED_NODES) == PatternVerdict::Alive;
            assert_eq!(is_alive, is_winnable, "{start:?}");
        }
    }
    assert!(dead_with_cards_forgotten > 100, "{dead_with_cards_forgotten}");
}

#[test]
fn no_position_on_a_winning_line_is_dead() {
    const NODES_PER_POSITION: u64 = 1000;
    let mut rng = SplitMix64::new(2);
    let node_limit = NodeLimit::Exactly(20_000);
    let unpruned = Options { pruning: Pruning::NONE, node_limit, wants_line: true, ..Options::BATCH };
    let mut alive = 0;
    for number in 0..150 {
        let start = Deal::Number(number).position(Rules::CRUEL);
        let Outcome::Winnable(line) = Solver::default().solve(&start, &unpruned, NEVER).outcome else {
            continue;
        };
        for position in replay(&start, &line).unwrap().iter().step_by(4) {
            let found = verdict(position, random_cards(&mut rng), NODES_PER_POSITION);
            assert_ne!(found, PatternVerdict::Dead, "{position:?}");
            alive += u32::from(found == PatternVerdict::Alive);
        }
    }
    assert!(alive > 1000, "{alive}");
}

#[test]
fn a_key_gives_its_pattern_back() {
    let mut rng = SplitMix64::new(3);
    let mut successors = Vec::new();
    for position in (0..20).flat_map(|seed| random_game(seed, Rules::CRUEL)) {
        let tracked = random_cards(&mut rng);
        GapPattern::of(position.tableau(), tracked).list_successors(tracked, &mut successors);
        for pattern in &successors {
            let unpacked = GapPattern::from_key(&pattern.key());
            assert!(unpacked.key() == pattern.key(), "{position:?}");
            assert_eq!((unpacked.shown, unpacked.front), (pattern.shown, pattern.front), "{position:?}");
        }
    }
}
