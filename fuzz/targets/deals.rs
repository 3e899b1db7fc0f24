//! Reads any text as the name of a deal. A deal that is accepted must have 48 cards, and must read back from
//! the name that it prints.
#![no_main]

use cruel::notation::parse_deal;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(deal) = parse_deal(text) {
        assert_eq!(parse_deal(&deal.to_string()), Ok(deal));
        assert_eq!(deal.position(deal.own_rules()).tableau().cards.size(), 48);
    }
});
