//! Reads any text as a rule set, and as one `option=value`. Rules that are accepted must read back from the
//! text that they print.
#![no_main]

use cruel::engine::Rules;
use cruel::notation::{parse_rules, rules_text, set_rule};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut changed = Rules::CRUEL;
    let (option, value) = text.split_once('=').unwrap_or((text, ""));
    let with_option_set = set_rule(&mut changed, option, value).map(|()| changed);
    for rules in [parse_rules(text, Rules::PYSOL), with_option_set].into_iter().flatten() {
        // The printed text names its rule set, so the default that is given here must make no difference.
        assert_eq!(parse_rules(&rules_text(rules), Rules::PERSEVERANCE), Ok(rules));
    }
});
