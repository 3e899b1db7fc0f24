//! Any text as a rule set, and as one option's value.
#![no_main]

use cruel::engine::Rules;
use cruel::notation::{parse_rules, rules_text, set_rule};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut changed = Rules::CRUEL;
    let (option, value) = text.split_once('=').unwrap_or((text, ""));
    let set = set_rule(&mut changed, option, value).map(|()| changed);
    for rules in [parse_rules(text, Rules::PYSOL), set].into_iter().flatten() {
        assert_eq!(parse_rules(&rules_text(rules), Rules::PERSEVERANCE), Ok(rules));
    }
});
