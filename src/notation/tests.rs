//! Every way of writing a position, tried on positions from all stages of games under all rules.
//! The tests in `tests/text` hold the single cases and the messages.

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

fn read(text: &str, like: &Position) -> Result<Position> {
    parse_layout(text, |_| Ok(like.rules()), like.redeals_left())
}

fn piles(position: &Position) -> Cells {
    let cells = |pile: &[Card]| {
        if pile.is_empty() { vec!["-".into()] } else { pile.iter().map(ToString::to_string).collect() }
    };
    position.piles().iter().map(|pile| cells(pile)).collect()
}

fn grid(position: &Position, gap: &str) -> Cells {
    let piles = position.piles();
    let row = |row| piles.iter().map(|pile| pile.get(row).map_or(gap.into(), Card::to_string)).collect();
    (0..piles.iter().map(|pile| pile.len()).max().unwrap()).map(row).collect()
}

fn joined(cells: &Cells, between: &str) -> String {
    cells.iter().map(|row| row.join(between) + "\n").collect()
}

fn padded(cells: &Cells) -> Cells {
    let width = cells.iter().map(Vec::len).max().unwrap();
    cells.iter().map(|row| (0..width).map(|at| row.get(at).cloned().unwrap_or_default()).collect()).collect()
}

fn labelled(position: &Position, label: impl Fn(usize) -> String) -> Vec<String> {
    (1..).zip(piles(position)).map(|(number, pile)| label(number) + &pile.join(" ")).collect()
}

fn with_header(mut cells: Cells) -> Cells {
    cells.insert(0, (1..=12).map(|number| format!("{number:>2}")).collect());
    cells
}

#[test]
fn marked_forms_always_read_the_same() {
    for position in positions() {
        let clean = position.to_string();
        let mut backwards = labelled(&position, |number| format!("Pile {number}: "));
        backwards.reverse();
        for text in [
            clean.clone(),
            format!("My game, as dealt\r\n\r\n{} # stuck\r\n", clean.to_lowercase().replace('t', "10")),
            clean.replace('S', "♠\u{FE0F}").replace('H', "♡").replace(' ', "\u{A0}"),
            clean.replace(" / ", " /\r"),
            joined(&piles(&position), " "),
            joined(&piles(&position), "; "),
            joined(&padded(&piles(&position)), ","),
            labelled(&position, |number| format!("{number}:")).join("\n"),
            labelled(&position, |number| format!("{number}\t")).join("\n"),
            backwards.join("\n"),
            joined(&grid(&position, "-"), " "),
            joined(&grid(&position, "--"), "\t"),
            joined(&grid(&position, ""), ","),
            joined(&grid(&position, ""), "\t"),
            joined(&with_header(grid(&position, "")), ";"),
            joined(&with_header(grid(&position, "  ")), " "),
        ] {
            match read(&text, &position) {
                // A single row of 12 cards is also the clean form of one pile.
                Err(_) if text.lines().count() == 1 && !text.contains(['/', '-', ',', '\t']) => {}
                found => assert_eq!(found, Ok(position), "{text}"),
            }
        }
    }
}

#[test]
fn a_grid_of_spaces_reads_the_same_or_is_refused() {
    let (mut read_right, mut full_width) = (0, 0);
    for position in
        positions().into_iter().filter(|p| p.piles().iter().filter(|pile| !pile.is_empty()).count() >= 7)
    {
        let is_full = position.piles().iter().all(|pile| !pile.is_empty()) && grid(&position, "").len() > 2;
        for between in [" ", "  "] {
            let text = joined(&grid(&position, "  "), between);
            let text: String = text.lines().map(|line| line.trim_end().to_owned() + "\n").collect();
            if let Ok(found) = read(&text, &position) {
                assert_eq!(found, position, "{text}");
                read_right += usize::from(is_full);
            }
            full_width += usize::from(is_full);
        }
    }
    assert!(read_right * 10 > full_width * 9, "{read_right} of {full_width}");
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
