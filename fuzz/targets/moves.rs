//! Reads any bytes as a card, as a move and as a list of moves. Whatever is accepted must read back from the
//! text that it prints.
#![no_main]

use cruel::notation::{decode, parse_card, parse_move, parse_moves};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = decode(bytes) else { return };
    if let Ok(card) = parse_card(&text) {
        assert_eq!(parse_card(&card.to_string()), Ok(card));
    }
    if let Ok(single) = parse_move(&text) {
        assert_eq!(parse_move(&single.to_string()), Ok(single));
    }
    if let Ok(moves) = parse_moves(&text) {
        let printed: Vec<String> = moves.iter().map(ToString::to_string).collect();
        assert_eq!(parse_moves(&printed.join(" ")), Ok(moves));
    }
});
