//! Decodes any bytes as the payload of a pickle. A value that is accepted must encode to the same bytes, and
//! a position must be playable.
#![no_main]

use cruel::engine::codec::{Value, decode, encode};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(value) = decode(bytes) else { return };
    assert_eq!(encode(&value), bytes);
    if let Value::Position(position) = value {
        // The answer does not matter, but finding it must not panic.
        position.is_stuck();
        for legal in position.legal_moves() {
            let next = Value::Position(position.play(legal).unwrap());
            assert_eq!(decode(&encode(&next)), Ok(next));
        }
    }
});
