use super::*;
use crate::deals::Deal;
use crate::engine::Card;
use crate::engine::levels;
use crate::policy::{Policy, Referee};
use crate::rng::SplitMix64;
use crate::testing::all_rules;

/// More than a chunk.
const GAMES: usize = 150;

/// Greedy's games stopped near their ends, where positions get stuck in every way.
fn late_position(number: u64, rules: Rules) -> Position {
    let (start, mut line) = (Deal::Number(number).position(rules), Vec::new());
    Policy::Greedy.play(Level::new(), &mut Referee::default(), &start, 0, Some(&mut line));
    line.truncate(line.len().saturating_sub(number as usize % 40));
    line.into_iter().fold(start, |position, made| position.play(made).unwrap())
}

/// Steps a batch at random beside plain positions.
fn follow(level: Level, rules: Rules, first: u64) {
    let mut positions: Vec<_> = (first..).take(GAMES).map(|number| late_position(number, rules)).collect();
    let (mut batch, count, mut rng) =
        (Batch::new(level, rules), action::count(rules), SplitMix64::new(first));
    positions.iter().enumerate().for_each(|(row, &position)| batch.set(row, position));
    let (mut observations, mut masks) = (vec![9; GAMES * OBSERVATION_SIZE], vec![9; GAMES * count]);
    let (mut cards_home, mut stuck, mut actions) = ([9; GAMES], [false; GAMES], [PASS; GAMES]);
    for _ in 0..25 {
        let (observations, masks) = (&mut observations[..], &mut masks[..]);
        batch.step(
            &actions,
            &mut Snapshot { observations, masks, cards_home: &mut cards_home, stuck: &mut stuck },
        );
        for (row, position) in positions.iter_mut().enumerate() {
            assert_eq!(batch.position(row), Some(&*position));
            assert_eq!(stuck[row], position.is_stuck(), "{position:?}");
            assert_eq!(cards_home[row], 48 - position.tableau().cards.size());
            for (card, &seen) in
                (4..52).filter_map(Card::from_index).zip(&observations[row * OBSERVATION_SIZE..])
            {
                assert_eq!(seen > 0, position.tableau().cards.contains(card));
            }

            let legal: Vec<u8> =
                (0..count as u8).filter(|&at| masks[row * count + usize::from(at)] == 1).collect();
            let to_move = |action| action::to_move(rules, position.tableau(), action).unwrap();
            let expected = position.legal_moves();
            assert_eq!(legal.len(), expected.len(), "{position:?}");
            assert!(expected.iter().all(|&made| legal.iter().any(|&action| to_move(action) == made)));

            actions[row] = legal.get(rng.below(legal.len() + 1)).copied().unwrap_or(rng.below(count) as u8);
            if legal.contains(&actions[row]) {
                *position = position.play(to_move(actions[row])).unwrap();
            }
        }
    }
}

#[test]
fn a_batch_follows_the_positions_under_all_rules() {
    for (first, rules) in (0..).step_by(GAMES).zip(all_rules()) {
        follow(Level::new(), rules, first);
    }
}

#[test]
fn a_batch_follows_the_positions_at_every_level() {
    for (index, (_, level)) in (0..).zip(levels()) {
        for (_, rules) in Rules::NAMED {
            (0..8).for_each(|round| follow(level, rules, 1000 * (8 * index + round)));
        }
    }
}
