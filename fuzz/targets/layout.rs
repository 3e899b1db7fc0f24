//! Any bytes as a layout file. What is read must survive its clean form and its pickle.
#![no_main]

use cruel::Error;
use cruel::engine::codec::{self, Value};
use cruel::notation::{decode, parse_layout, rules_text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let position = match decode(bytes).and_then(|text| parse_layout(&text, Ok, None)) {
        Ok(position) => position,
        Err(Error::At(place, _)) => return assert!((1..=bytes.len()).contains(&place.line.max(place.column))),
        Err(_) => return,
    };
    let left = position.redeals_left().map_or(String::new(), |left| format!("redeals left: {left}"));
    let clean = format!("rules: {}\n{left}\n{position}", rules_text(position.rules()));
    assert_eq!(parse_layout(&clean, Ok, None), Ok(position));
    assert_eq!(codec::decode(&codec::encode(&Value::Position(position))), Ok(Value::Position(position)));
});
