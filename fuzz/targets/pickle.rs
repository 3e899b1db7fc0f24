//! Any bytes as a pickle's payload. A value has one encoding, and a position must be playable.
#![no_main]

use cruel::engine::codec::{Value, decode, encode};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(value) = decode(bytes) else { return };
    assert_eq!(encode(&value), bytes);
    if let Value::Position(position) = value {
        position.is_stuck();
        for legal in position.legal_moves() {
            let next = Value::Position(position.play(legal).unwrap());
            assert_eq!(decode(&encode(&next)), Ok(next));
        }
    }
});
