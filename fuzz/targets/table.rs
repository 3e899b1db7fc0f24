//! Builds layouts in which no card is doubled or missing, so that they get past the checks that stop random
//! text. If such a layout is accepted, the position must hold exactly the cards that were written.
//!
//! Each byte of the input adds to the text:
//!
//! ```text
//! bit 7      if it is clear, a card is written: the highest of its suit that has not been written yet
//! bits 2-6   which of `SEPARATORS` is written next
//! bits 0-1   the suit of the card
//! ```
#![no_main]

use cruel::engine::CardSet;
use cruel::notation::{Layout, parse_layout};

/// What may stand between the cards: spaces, punctuation, labels and headings.
const SEPARATORS: [&str; 32] = [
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
    "",
    "[",
    "]",
    "(",
    ")",
    "], [",
    "\", \"",
    "'",
    ", ",
    "; ",
    "/",
    " - ",
    " || ",
    " A: ",
    " Row 1: ",
    "* ",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut text = String::new();
    let mut written = CardSet::EMPTY;
    for &byte in bytes {
        let writes_card = byte & 0x80 == 0;
        let unwritten = (CardSet::DEALT - written) & CardSet::of_suit(byte % 4);
        if writes_card && let Some(card) = unwritten.highest() {
            written = written | card.set();
            text += &card.to_string();
        }
        text += SEPARATORS[usize::from(byte >> 2) % SEPARATORS.len()];
    }
    // Two slashes can begin a comment, which rightly hides the cards after it.
    if text.contains("//") {
        return;
    }
    if let Ok(Layout { position, .. }) = parse_layout(&text, Ok, None) {
        assert_eq!(position.tableau().cards, written, "{text}");
        assert_eq!(parse_layout(&position.to_string(), Ok, None).map(|layout| layout.position), Ok(position));
    }
});
