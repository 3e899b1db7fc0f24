//! Turns values into the bytes that Python's `pickle` stores for them, and back.
//!
//! The bytes are the format's version, a letter for the kind of value, and then the value. Stored pickles
//! must open in every later release, so any change needs a new version. `docs/formats.md` gives the layout.

use super::{Build, Card, Move, PILES, Position, Redeal, RedealWhen, Rules};
use crate::{Error, Result};

const VERSION: u8 = 1;

/// The length of the longest value, which is a position with all 48 cards, rounded up.
const MAX_BYTES: usize = 72;

/// Anything that has a byte form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Card(Card),
    Move(Move),
    Rules(Rules),
    Position(Position),
}

pub fn encode(value: &Value) -> Vec<u8> {
    let byte = |card: &Card| card.index() as u8;
    let mut bytes = Vec::with_capacity(MAX_BYTES);
    bytes.push(VERSION);
    match value {
        Value::Card(card) => bytes.extend([b'C', byte(card)]),
        Value::Move(Move::Redeal) => bytes.push(b'M'),
        Value::Move(Move::Home(card)) => bytes.extend([b'M', byte(card)]),
        Value::Move(Move::Build(card, target)) => bytes.extend([b'M', byte(card), byte(target)]),
        Value::Rules(rules) => {
            bytes.push(b'R');
            bytes.extend(encode_rules(*rules));
        }
        Value::Position(position) => {
            let piles = position.piles();
            bytes.push(b'P');
            bytes.extend(encode_rules(position.rules()));
            bytes.push(position.redeals_left().unwrap_or(0));
            bytes.extend(piles.iter().map(|pile| pile.len() as u8));
            bytes.extend(piles.iter().flatten().map(byte));
        }
    }
    bytes
}

pub fn decode(bytes: &[u8]) -> Result<Value> {
    let value = match bytes {
        [VERSION, kind, body @ ..] => decode_body(*kind, body),
        [version, ..] if *version > VERSION => {
            return Err(Error::Format(format!(
                "this pickle has format version {version}, from a newer cruel; this one reads up to {VERSION}"
            )));
        }
        _ => None,
    };
    value.ok_or_else(|| Error::Format("this pickle is damaged".into()))
}

fn decode_body(kind: u8, body: &[u8]) -> Option<Value> {
    Some(match (kind, body) {
        (b'C', &[card]) => Value::Card(Card::from_index(card)?),
        (b'M', []) => Value::Move(Move::Redeal),
        (b'M', &[card]) => Value::Move(Move::Home(Card::from_index(card)?)),
        (b'M', &[card, target]) => {
            Value::Move(Move::Build(Card::from_index(card)?, Card::from_index(target)?))
        }
        (b'R', _) => Value::Rules(decode_rules(body.try_into().ok()?)?),
        (b'P', _) => Value::Position(decode_position(body)?),
        _ => return None,
    })
}

fn encode_rules(rules: Rules) -> [u8; 6] {
    // Every field is named, so that a new rule fails to compile until it is handled here.
    let Rules { redeal, redeal_when, max_redeals, build, runs } = rules;
    [
        redeal as u8,
        redeal_when as u8,
        build as u8,
        runs.into(),
        max_redeals.is_some().into(),
        max_redeals.unwrap_or(0),
    ]
}

fn decode_rules(bytes: [u8; 6]) -> Option<Rules> {
    let [redeal, redeal_when, build, runs, is_limited, limit] = bytes;
    let rules = Rules {
        redeal: *Redeal::ALL.get(usize::from(redeal))?,
        redeal_when: *RedealWhen::ALL.get(usize::from(redeal_when))?,
        max_redeals: (is_limited == 1).then_some(limit),
        build: *Build::ALL.get(usize::from(build))?,
        runs: runs == 1,
    };
    // Encoding again catches bytes that `encode_rules` never writes, such as a flag that is neither 0 nor 1.
    (encode_rules(rules) == bytes).then_some(rules)
}

fn decode_position(body: &[u8]) -> Option<Position> {
    let (rules, body) = body.split_first_chunk()?;
    let (&redeals_left, body) = body.split_first()?;
    let (heights, cards) = body.split_first_chunk::<PILES>()?;
    let rules = decode_rules(*rules)?;
    if cards.len() != heights.iter().copied().map(usize::from).sum::<usize>() {
        return None;
    }
    let cards: Vec<Card> = cards.iter().copied().map(Card::from_index).collect::<Option<_>>()?;
    let mut rest = cards.as_slice();
    let piles = heights.map(|height| rest.split_off(..usize::from(height)).unwrap_or_default());
    // If the rules set no limit on redeals, `redeals_left` must be 0. Any other number is passed on, so that
    // `Position::new` refuses it.
    let is_unlimited = rules.max_redeals.is_none() && redeals_left == 0;
    let redeals_left = if is_unlimited { None } else { Some(redeals_left) };
    Position::new(&piles, rules, redeals_left).ok()
}
