//! Slips and round trips, tried on positions from all stages of games under all rules.
//! The tests in `tests/text` hold the forms, the single cases and the messages.

use super::*;
use crate::Result;
use crate::engine::{Card, Move, Position, Rules};
use crate::rng::SplitMix64;
use crate::testing::{all_rules, random_game};

type Cells = Vec<Vec<String>>;

/// Random play seldom gets far, so the late positions come from taking each suit's low cards away.
fn positions() -> Vec<Position> {
    let mut all = Vec::new();
    for (seed, rules) in (0..).zip(all_rules().repeat(4)) {
        let mut rng = SplitMix64::new(seed);
        for position in random_game(seed, rules).step_by(15) {
            // For each suit, the highest rank that is taken to be home.
            let home = [(); 4].map(|()| 1 + rng.below(13) as u8);
            let mut piles = position.piles();
            piles
                .iter_mut()
                .for_each(|pile| pile.retain(|card| card.rank() > home[usize::from(card.suit())]));
            let late = Position::new(&piles, rules, None).ok();
            all.extend([Some(position), late, late.and_then(|late| late.preview())].into_iter().flatten());
        }
    }
    all.retain(|position| !position.is_won());
    all
}

/// Reads a layout with the rules and the redeals left of the position `like`.
fn read(text: &str, like: &Position) -> Result<Position> {
    parse_layout(text, |_| Ok(like.rules()), like.redeals_left()).map(|layout| layout.position)
}

/// A row of cells for each pile, with a dash for an empty one.
fn piles(position: &Position) -> Cells {
    let cells = |pile: &[Card]| {
        if pile.is_empty() { vec!["-".into()] } else { pile.iter().map(ToString::to_string).collect() }
    };
    position.piles().iter().map(|pile| cells(pile)).collect()
}

/// A column of cells for each pile, with `gap` where it has no card.
fn grid(position: &Position, gap: &str) -> Cells {
    let piles = position.piles();
    let row = |row| piles.iter().map(|pile| pile.get(row).map_or(gap.into(), Card::to_string)).collect();
    (0..piles.iter().map(|pile| pile.len()).max().unwrap()).map(row).collect()
}

fn joined(cells: &Cells, between: &str) -> String {
    cells.iter().map(|row| row.join(between) + "\n").collect()
}

#[test]
fn a_mistyped_card_is_never_passed_over() {
    for (seed, position) in (0..).zip(positions()) {
        let mut rng = SplitMix64::new(seed);
        let cards: Vec<String> = piles(&position).concat().into_iter().filter(|card| card != "-").collect();
        let card = &cards[if seed % 2 == 0 { 0 } else { rng.below(cards.len()) }];
        let (rank, suit) = card.split_at(1);
        for slip in [format!("{rank}X"), format!("1{suit}"), format!("{card}x"), rank.into(), suit.into()] {
            for text in
                [position.to_string(), joined(&piles(&position), " "), joined(&grid(&position, ""), ",")]
            {
                let text = text.replace(card, &slip);
                assert!(read(&text, &position).is_err(), "{text}");
            }
        }
    }
}

/// Found by fuzzing.
#[test]
fn a_card_stuck_to_something_is_no_caption_or_title() {
    assert!(parse_layout("1: -KS1,2,3,4,5,6,7,8,9,10,11,12\nKH", Ok, None).is_err());
    assert!(parse_layout("KD-KS title\n-", Ok, None).is_err());
    assert!(parse_layout("KD1: 1,2,3,4,5,6,7,8,9,10,11,12\nKH", Ok, None).is_err());
    assert!(parse_layout("Piles,1,2,3,4,5,6,7,8,9,10,11,12\n,KH", Ok, None).is_ok());
}

#[test]
fn rules_survive_their_text() {
    for rules in all_rules() {
        let text = rules_text(rules);
        assert_eq!(parse_rules(&text, Rules::PERSEVERANCE), Ok(rules));
        assert_eq!(
            parse_rules(&text.to_uppercase().replace('_', "-").replace(',', " ; "), Rules::PYSOL),
            Ok(rules)
        );
    }
}

#[test]
fn moves_survive_their_text() {
    let moves: Vec<Move> = positions().iter().take(2000).flat_map(Position::legal_moves).collect();
    let clean: Vec<String> = moves.iter().map(Move::to_string).collect();
    let numbered: Vec<String> = (1..).zip(&clean).map(|(number, text)| format!("{number}. {text}")).collect();
    for text in [
        clean.join(" "),
        clean.join(", ").to_lowercase().replace('-', " "),
        clean.join("\n").replace('-', ","),
        numbered.join("\r\n").replace('-', " → ").replace('S', "♠"),
        numbered.join(" ").replace('T', "10").replace('-', "->"),
    ] {
        assert_eq!(parse_moves(&text).as_ref(), Ok(&moves));
    }
    assert!(clean.iter().zip(&moves).all(|(text, &chosen)| parse_move(text) == Ok(chosen)));
}
