//! JSON: a list of piles, where a pile is a list of cards, a string of cards or `null`.
//!
//! ```text
//! [["KS", "QS"], [], ["J\u2660"]]
//! {"rules": "pysol", "piles": ["KS QS", null, "JS"]}
//! ```
//!
//! The other keys of an object are read as if each were a line of text, such as `rules: pysol`. JSON in any
//! other form, such as a flat list of cards or an object with a key for each pile, is left to the other shapes.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Shape;
use crate::engine::PILES;
use crate::notation::layout::facts::Facts;
use crate::notation::layout::messages::Fault;
use crate::notation::layout::reading::Reading;
use crate::notation::text::is_one_of;
use crate::notation::tokens::{Kind, Line, Token};
use crate::notation::words::is_cardlike;
use crate::{Place, Result};

const KEYS_OF_PILES: &[&str] = &["piles", "tableau", "layout", "columns", "stacks"];
/// An object with more keys than this is not a position.
const MAX_KEYS: usize = 100;

/// Returns `None` if the text is not JSON of this form.
pub fn read(text: &str, facts: &mut Facts) -> Result<Option<Reading>> {
    let json = without_code_fence(text.trim_start_matches('\u{FEFF}'));
    // If the text is not an object, it may still be a bare list of piles.
    let Ok(Entries(mut entries)) = serde_json::from_str(json) else {
        return Ok(read_piles(json, text));
    };
    let Some(index) = entries.iter().position(|(key, _)| is_one_of(key, KEYS_OF_PILES)) else {
        return Ok(None);
    };
    let (_, piles) = entries.remove(index);
    let reading = read_piles(piles.get(), text).filter(|_| entries.len() < MAX_KEYS);
    if reading.is_some() {
        for (key, value) in entries {
            read_other_entry(&key, value, place_of(value, text), facts)?;
        }
    }
    Ok(reading)
}

/// Removes the lines "```json" and "```" that Markdown puts around code.
fn without_code_fence(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.map_or(text, |inside| inside.trim_start_matches(char::is_alphabetic))
}

/// Reads `list`, which is a part of the text `whole`.
fn read_piles(list: &str, whole: &str) -> Option<Reading> {
    let items: Vec<&RawValue> = serde_json::from_str(list).ok()?;
    let values: Vec<Value> =
        items.iter().map(|item| serde_json::from_str(item.get()).ok()).collect::<Option<_>>()?;
    let mut piles: Vec<Vec<Token>> = values.iter().map(tokens_of_pile).collect::<Option<_>>()?;

    // `["KS", "QS"]` may be one pile or two, and lists of twelve may be a grid. The other shapes weigh those.
    let could_be_cards = values.iter().all(Value::is_string) && piles.iter().all(|pile| pile.len() <= 1);
    let could_be_rows_of_a_grid =
        values.iter().all(|row| row.as_array().is_some_and(|row| row.len() == PILES));
    if could_be_cards || could_be_rows_of_a_grid {
        return None;
    }
    // A thirteenth pile is refused, so the places of any later ones are never shown.
    for (pile, item) in piles.iter_mut().zip(items).take(PILES + 1) {
        let place = place_of(item, whole);
        pile.iter_mut().for_each(|token| token.place = place);
    }
    Some(Reading::new(Shape::Json, Ok(piles)))
}

fn tokens_of_pile(pile: &Value) -> Option<Vec<Token<'_>>> {
    match pile {
        Value::Null => Some(Vec::new()),
        Value::String(cards) => tokens_in_string(cards),
        Value::Array(cards) => cards.iter().map(|card| single_token(card.as_str()?)).collect(),
        _ => None,
    }
}

fn single_token(text: &str) -> Option<Token<'_>> {
    let mut line = Line::of(text, 1);
    line.next().filter(|_| line.next().is_none())
}

/// Returns the tokens if the same text stands between each two, so that nothing in the string groups them.
fn tokens_in_string(text: &str) -> Option<Vec<Token<'_>>> {
    let tokens: Vec<Token> = Line::of(text, 1).collect();
    let gaps: Vec<&str> = tokens.windows(2).map(|pair| &text[pair[0].end_offset()..pair[1].offset]).collect();
    let is_one_pile = gaps.iter().all(|&gap| gap == gaps[0] && matches!(gap, "" | " " | "," | ", "))
        && tokens.iter().all(|token| !matches!(token.kind, Kind::Slash | Kind::Link));
    is_one_pile.then_some(tokens)
}

fn read_other_entry(key: &str, raw: &RawValue, place: Place, facts: &mut Facts) -> Result<()> {
    // Parsing the value turns escapes such as `\u2660` into characters, and puts it all on one line.
    let text = match serde_json::from_str(raw.get()) {
        Ok(Value::Null) => return Ok(()),
        Ok(parsed) => format!("{key}: {parsed}"),
        // It is nested too deeply, or has a number that is too large.
        Err(_) => format!("{key}: {raw}"),
    };
    let line = Line::of(&text, place.line);
    let tokens: Vec<Token> = line.map(|token| Token { place, ..token }).collect();
    if facts.read_foundations(&tokens)? {
        return Ok(());
    }
    if tokens.iter().any(is_cardlike) {
        return Err(Fault::CardsUnderKey(key).at(place));
    }
    facts.read_title(line)
}

/// Returns where a value begins in the text from which it was borrowed.
fn place_of(value: &RawValue, whole: &str) -> Place {
    let before = &whole[..value.get().as_ptr().addr() - whole.as_ptr().addr()];
    let in_last_line = before.rsplit('\n').next().unwrap_or_default();
    Place { line: 1 + before.matches('\n').count(), column: 1 + in_last_line.chars().count() }
}

/// The keys and values of an object. A map would silently lose a key that is given twice.
struct Entries<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Entries<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
