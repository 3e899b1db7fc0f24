//! Layouts in which no card is doubled or missing, so that they get past the checks that stop random text.
//! Each byte is the next card or a piece of punctuation; no card may be lost or invented.
#![no_main]

use cruel::engine::{Card, CardSet};
use cruel::notation::parse_layout;

const PIECES: [&str; 16] = [
    " ",
    "   ",
    "\n",
    ",",
    "\t",
    " / ",
    "-",
    "- ",
    "1: ",
    "2 ",
    "#3 ",
    "\"",
    "|",
    "\n\n",
    " title ",
    "1,2,3,4,5,6,7,8,9,10,11,12\n",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut text, mut written, mut next_rank) = (String::new(), CardSet::EMPTY, [13; 4]);
    for &byte in bytes {
        let suit = byte % 4;
        if byte < 128 && next_rank[usize::from(suit)] > 1 {
            let card = Card::new(next_rank[usize::from(suit)], suit).unwrap();
            next_rank[usize::from(suit)] -= 1;
            written = written | card.set();
            text += &card.to_string();
        }
        text += PIECES[usize::from(byte / 4 % 16)];
    }
    if let Ok(position) = parse_layout(&text, Ok, None) {
        assert_eq!(position.tableau().cards, written, "{text}");
        assert_eq!(parse_layout(&position.to_string(), Ok, None), Ok(position));
    }
});
