use fearless_simd::Level;

use super::codec::{Value, decode, encode};
use super::*;
use crate::testing::{all_rules, position, random_game};
use crate::with_engine;

fn every_move() -> impl Iterator<Item = Move> {
    let builds = CardSet::DECK.flat_map(|card| CardSet::DECK.map(move |target| Move::Build(card, target)));
    CardSet::DECK.map(Move::Home).chain(builds).chain([Move::Redeal])
}

fn sample_positions() -> impl Iterator<Item = Position> {
    (0..).zip(all_rules()).flat_map(|(seed, rules)| random_game(seed, rules))
}

#[test]
fn each_redeal_gathers_in_its_own_order() {
    let expected = [
        "KC QC JC KS / QS JS TS 9S / KD QD",
        "9S KC QC JC / KS QS JS TS / KD QD",
        "QD KD 9S TS / JS QS KS JC / QC KC",
    ];
    let start = "KC QC JC / KS QS JS TS 9S / KD QD";
    for (redeal, expected) in Redeal::ALL.into_iter().zip(expected) {
        let rules = Rules { redeal, ..Rules::CRUEL };
        assert_eq!(position(start, rules).play(Move::Redeal), Ok(position(expected, rules)));
    }
}

#[test]
fn play_accepts_exactly_the_listed_moves_and_an_idle_redeal() {
    for position in sample_positions().step_by(23) {
        let legal = position.legal_moves();
        for candidate in every_move() {
            match position.play(candidate) {
                Ok(next) => {
                    assert_eq!(legal.contains(&candidate), !next.same_layout(&position), "{position:?}")
                }
                Err(error) => assert!(!legal.contains(&candidate) && !error.to_string().ends_with(": ")),
            }
        }
    }
}

#[test]
fn a_played_position_equals_one_built_afresh_from_its_piles() {
    for position in sample_positions() {
        assert_eq!(Position::new(&position.piles(), position.rules(), position.redeals_left()), Ok(position));
        assert_eq!(decode(&encode(&Value::Position(position))), Ok(Value::Position(position)));
    }
}

#[test]
fn the_specialised_engines_agree_with_the_portable_one() {
    for position in sample_positions() {
        let moves = with_engine!(Level::new(), position.rules(), engine => engine.moves(position.tableau()));
        assert!(position.legal_moves().starts_with(&moves));
        for legal in moves {
            let next = with_engine!(Level::new(), position.rules(), engine => engine.play(position.tableau(), legal));
            assert_eq!(&next, position.play_legal(legal).tableau());
        }
    }
}

#[test]
fn a_redeal_that_undoes_the_only_move_leaves_the_game_stuck() {
    assert!(position("KS 9S QS JS / TS", Rules::CRUEL).is_stuck());
    assert!(!position("KS QS JS TS / 9S", Rules::CRUEL).is_stuck());
}

#[test]
fn no_comparison_selects_an_absent_card() {
    for position in sample_positions().step_by(7) {
        let tableau = position.tableau();
        let selected = with_engine!(portable position.rules(), engine => {
            let neighbours = (-1..=48).fold(CardSet::EMPTY, |cards, place| cards | engine.card_at(tableau, place));
            neighbours | engine.on_fitting_card(tableau) | engine.liftable(tableau) | engine.in_order(tableau) | engine.dealt_tops(tableau)
        });
        assert_eq!(selected - tableau.cards, CardSet::EMPTY, "{position:?}");
    }
}
