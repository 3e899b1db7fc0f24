//! Tests of the engine, mostly on the positions of random games under every rule set.

use fearless_simd::Level;

use super::codec::{Value, decode, encode};
use super::*;
use crate::testing::{all_rules, position, random_game};
use crate::with_engine;

/// Every move that can be written, whether or not it could ever be legal.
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
fn play_accepts_exactly_the_listed_moves_and_a_redeal_that_changes_nothing() {
    // Trying every move is slow, so most of the positions are skipped.
    for position in sample_positions().step_by(23) {
        let legal = position.legal_moves();
        for candidate in every_move() {
            match position.play(candidate) {
                Ok(next) => {
                    assert_eq!(legal.contains(&candidate), !next.same_layout(&position), "{position:?}")
                }
                Err(error) => {
                    assert!(!legal.contains(&candidate), "{position:?}");
                    assert!(!error.to_string().ends_with(": "), "the refusal gives no reason: {error}");
                }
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
            let next = with_engine!(Level::new(), position.rules(), engine => {
                engine.play(position.tableau(), legal)
            });
            assert_eq!(&next, position.play_legal(legal).tableau());
        }
    }
}

#[test]
fn a_branchless_move_gives_the_same_tableau_as_a_plain_one() {
    for position in sample_positions() {
        for legal in position.legal_moves() {
            let next = with_engine!(portable position.rules(), engine => {
                engine.play_branchless(position.tableau(), legal.into())
            });
            assert_eq!(&next, position.play_legal(legal).tableau(), "{legal} in {position:?}");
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
            let mut selected = engine.on_fitting_card(tableau)
                | engine.liftable(tableau)
                | engine.in_order(tableau)
                | engine.dealt_tops(tableau);
            // The engine also looks one place beyond each end of the row.
            for place in -1..=48 {
                selected = selected | engine.card_at(tableau, place);
            }
            selected
        });
        assert_eq!(selected - tableau.cards, CardSet::EMPTY, "{position:?}");
    }
}
