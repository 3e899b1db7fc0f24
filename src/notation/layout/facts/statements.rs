//! The statements that are understood. Each function returns `None` if a line does not make its statement.

use super::remarks::words_in;
use crate::Result;
use crate::engine::Rules;
use crate::notation::layout::messages::Fault;
use crate::notation::rules::{is_unlimited, parse_rules};
use crate::notation::text::{Pattern, pattern};

/// Which end of each pile is written first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CardOrder {
    BottomFirst,
    TopFirst,
}

/// Reads a line that begins with the word "rules".
pub fn rules_line(line: &str) -> Option<Result<Rules>> {
    /// Matches "rules: pysol" and "**Rules** = perseverance,build=alternate."
    static RULES_LINE: Pattern = pattern!(r"^\W*rules\b\W*(.*?)\W*$");

    Some(parse_rules(captured(&RULES_LINE, line)?, Rules::CRUEL))
}

/// Finds a rule set in a title, and returns it with the words that name it.
pub fn rules_in_title(line: &str) -> Option<(Rules, &str)> {
    /// Matches "PySol rules" and "Deal 7, reverse,max_redeals=5 rules", but not "Not the pysol rules".
    static NAME_BEFORE_RULES: Pattern = pattern!(r"(?:^\W*|\s\s|, |\()(\w[\w,=]*|pysol \w+) rules\b");
    /// Matches a whole line such as "Perseverance", "PySol Relaxed" or "max_redeals=2". It leaves out "Cruel"
    /// and "Reverse", which as titles may not mean a rule set.
    static NAME_ALONE: Pattern = pattern!(r"^\W*((?:perseverance|pysol|\w+ ?=).*?)\W*$");

    if let Some(found) = rules_in_play_heading(line) {
        return Some(found);
    }
    [&NAME_BEFORE_RULES, &NAME_ALONE].into_iter().find_map(|pattern| {
        let found = pattern.captures(line)?;
        let rules = parse_rules(&found[1], Rules::CRUEL).ok()?;
        Some((rules, found.get(0)?.as_str()))
    })
}

/// Reads the rules from the heading that `cruel play` shows above its table. The wording here must follow
/// that of `cruel play`, and the tests check this by pasting real headings back.
fn rules_in_play_heading(line: &str) -> Option<(Rules, &str)> {
    /// Matches "cruel rules, 2 redeals, alternating colours" at the end of a line or a sentence.
    static HEADING: Pattern = pattern!(r"\b((?:pysol )?\w+) rules, ([\w ,-]*\w)(?:\s*$|\.\s|\.$)");

    let found = HEADING.captures(line)?;
    let mut rules_text = found[1].to_owned();
    for phrase in found[2].split(", ") {
        rules_text.push(',');
        rules_text.push_str(&option_worded_as(phrase)?);
    }
    Some((parse_rules(&rules_text, Rules::CRUEL).ok()?, found.get(0)?.as_str()))
}

/// Turns a phrase of that heading, such as "2 redeals", into an override, such as `max_redeals=2`.
fn option_worded_as(phrase: &str) -> Option<String> {
    let option = match phrase.trim_end_matches('s') {
        "top-down redeal" => "redeal=top_down",
        "reversed redeal" => "redeal=reverse",
        "redeal only when stuck" => "redeal_when=stuck",
        "alternating colour" => "build=alternate",
        "movable run" => "runs=true",
        "no redeal" => "max_redeals=0",
        other => {
            let count: u8 = other.strip_suffix(" redeal")?.parse().ok()?;
            return Some(format!("max_redeals={count}"));
        }
    };
    Some(option.to_owned())
}

/// Reads how many redeals are left. The inner `None` means that they are unlimited.
pub fn redeals_left(line: &str) -> Option<std::result::Result<Option<u8>, Fault<'_>>> {
    /// Matches "redeals left: 1" and "Redeals_remaining = unlimited".
    static COUNT_LAST: Pattern = pattern!(r"^\W*redeals[\s_]+(?:left|remaining)[^\w-]*(.*?)\W*$");
    /// Matches "1 redeal left" and "No redeals remaining".
    static COUNT_FIRST: Pattern = pattern!(r"\b(\d+|no) redeals? (?:left|remaining)");
    /// Matches the game's counter: "Redeals: 2 (3 left)" in plain play, and "Redeals  2  3 left" on its screen.
    static GAMES_COUNTER: Pattern = pattern!(r"redeals:? +[\d,]+[ (]+(\d+) left");

    let patterns = [&COUNT_LAST, &COUNT_FIRST, &GAMES_COUNTER];
    let count = patterns.into_iter().find_map(|pattern| captured(pattern, line))?;
    Some(if is_unlimited(count) {
        Ok(None)
    } else if count.eq_ignore_ascii_case("no") {
        Ok(Some(0))
    } else {
        count.parse().map(Some).map_err(|_| Fault::NotANumberOfRedeals(count))
    })
}

/// Reads a line such as "top card first" or "Order: free cards last", or a header from "Top" to "Bottom".
pub fn card_order(line: &str) -> Option<CardOrder> {
    /// Matches "Pile,Top,Second,Third,Bottom" and "| Top | | | Bottom |".
    static TOP_TO_BOTTOM_HEADER: Pattern = pattern!(r"^\W*(?:pile\W+)?top\s*[,;\t|].*[,;\t|]\s*bottom\W*$");

    if TOP_TO_BOTTOM_HEADER.is_match(line) {
        return Some(CardOrder::TopFirst);
    }
    let words = words_in(line);
    let mut words: Vec<&str> = words.iter().map(String::as_str).collect();
    words.retain(|word| !["order", "card", "cards"].contains(word));
    match words[..] {
        ["top" | "free" | "playable", "first"] | ["bottom", "last"] => Some(CardOrder::TopFirst),
        ["top" | "free" | "playable", "last"] | ["bottom", "first"] => Some(CardOrder::BottomFirst),
        _ => None,
    }
}

/// Returns the text that the pattern's first group matches.
fn captured<'a>(pattern: &Pattern, line: &'a str) -> Option<&'a str> {
    Some(pattern.captures(line)?.get(1)?.as_str())
}
