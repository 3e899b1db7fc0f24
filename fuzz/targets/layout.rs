//! Reads any bytes as a layout file. A position that is accepted must read back from the text that it prints,
//! and from its pickle. An error must point to a place that the file could have.
#![no_main]

use cruel::Error;
use cruel::engine::codec::{self, Value};
use cruel::notation::{decode, parse_layout, rules_text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let position = match decode(bytes).and_then(|text| parse_layout(&text, Ok, None)) {
        Ok(layout) => layout.position,
        Err(Error::At { place, .. }) => {
            assert!((1..=bytes.len()).contains(&place.line.max(place.column)));
            return;
        }
        Err(_) => return,
    };
    let redeals_line = position.redeals_left().map_or(String::new(), |left| format!("redeals left: {left}"));
    let printed = format!("rules: {}\n{redeals_line}\n{position}", rules_text(position.rules()));
    assert_eq!(parse_layout(&printed, Ok, None).map(|layout| layout.position), Ok(position));
    assert_eq!(codec::decode(&codec::encode(&Value::Position(position))), Ok(Value::Position(position)));
});
