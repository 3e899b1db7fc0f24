//! Any text as a deal's name and as a range.
#![no_main]

use cruel::notation::{parse_deal, parse_range};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(deal) = parse_deal(text) {
        assert_eq!(parse_deal(&deal.to_string()), Ok(deal));
        assert_eq!(deal.position(deal.own_rules()).tableau().cards.size(), 48);
    }
    if let Ok((first, last)) = parse_range(text) {
        assert!(first <= last);
        assert_eq!(parse_range(&format!("{first}..{last}")), Ok((first, last)));
    }
});
