//! Steps batches at random, and checks them against plain `Position`s that make the same moves.

use super::*;
use crate::deals::Deal;
use crate::engine::{CardSet, levels};
use crate::policy::{Policy, Referee};
use crate::rng::SplitMix64;
use crate::testing::all_rules;

/// The games in a batch. They are more than `CHUNK` and not a multiple of it, so that a step handles both
/// full chunks and a short one.
const GAMES: usize = 150;
const STEPS: usize = 25;
/// The arrays begin full of this, so that a byte which is never written shows up.
const UNWRITTEN: u8 = 9;

/// A position up to 39 moves before the end of the game that the greedy policy plays on deal `number`. Such
/// positions get stuck in every possible way.
fn late_position(number: u64, rules: Rules) -> Position {
    let start = Deal::Number(number).position(rules);
    let mut line = Vec::new();
    let seed = 0;
    Policy::Greedy.play(Level::new(), &mut Referee::default(), &start, seed, Some(&mut line));
    line.truncate(line.len().saturating_sub(number as usize % 40));
    line.into_iter().fold(start, |position, made| position.play(made).unwrap())
}

/// Asserts that one row of a snapshot describes `position`, and returns the actions that its mask allows.
fn check_row(snapshot: &Snapshot, row: usize, position: &Position) -> Vec<u8> {
    let tableau = position.tableau();
    assert_eq!(snapshot.stuck[row], position.is_stuck(), "{position:?}");
    assert_eq!(snapshot.cards_home[row], 48 - tableau.cards.size());
    for (card, &place) in CardSet::DEALT.zip(&snapshot.observations[row * OBSERVATION_SIZE..]) {
        assert_eq!(place > 0, tableau.cards.contains(card));
    }

    let action_count = action::count(position.rules());
    let mask = &snapshot.masks[row * action_count..];
    let allowed: Vec<u8> = (0..action_count as u8).filter(|&action| mask[usize::from(action)] == 1).collect();
    let allowed_moves: Vec<_> =
        allowed.iter().map(|&action| action::to_move(position.rules(), tableau, action).unwrap()).collect();
    let expected = position.legal_moves();
    assert_eq!(allowed_moves.len(), expected.len(), "{position:?}");
    assert!(expected.iter().all(|legal| allowed_moves.contains(legal)), "{position:?}");
    allowed
}

/// Plays random actions from late positions of the deals from `first_deal` on, and checks every
/// row at every step.
fn check_random_steps(level: Level, rules: Rules, first_deal: u64) {
    let mut positions: Vec<_> =
        (first_deal..).take(GAMES).map(|number| late_position(number, rules)).collect();
    let mut batch = Batch::new(level, rules);
    for (row, &position) in positions.iter().enumerate() {
        batch.set(row, position);
    }
    let action_count = action::count(rules);
    let mut snapshot = Snapshot {
        observations: &mut vec![UNWRITTEN; GAMES * OBSERVATION_SIZE],
        masks: &mut vec![UNWRITTEN; GAMES * action_count],
        cards_home: &mut [UNWRITTEN; GAMES],
        stuck: &mut [false; GAMES],
    };
    let mut rng = SplitMix64::new(first_deal);
    let mut actions = [PASS; GAMES];
    for _ in 0..STEPS {
        batch.step(&actions, &mut snapshot);
        for (row, position) in positions.iter_mut().enumerate() {
            assert_eq!(batch.position(row), Some(&*position));
            let legal = check_row(&snapshot, row, position);

            // One choice beyond the legal actions stands for any action at all, which is usually illegal.
            let choice = rng.below(legal.len() + 1);
            let any_action = rng.below(action_count) as u8;
            actions[row] = legal.get(choice).copied().unwrap_or(any_action);
            if legal.contains(&actions[row]) {
                let made = action::to_move(rules, position.tableau(), actions[row]).unwrap();
                *position = position.play(made).unwrap();
            }
        }
    }
}

#[test]
fn a_batch_follows_the_positions_under_all_rules() {
    for (first_deal, rules) in (0..).step_by(GAMES).zip(all_rules()) {
        check_random_steps(Level::new(), rules, first_deal);
    }
}

#[test]
fn a_batch_follows_the_positions_at_every_level() {
    for (index, (_, level)) in (0..).zip(levels()) {
        for (_, rules) in Rules::NAMED {
            for round in 0..8 {
                let first_deal = 1000 * (8 * index + round);
                check_random_steps(level, rules, first_deal);
            }
        }
    }
}
