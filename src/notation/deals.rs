//! Reads the name of a deal: a number such as `42` or `1,000,000`, or a PySolFC game such as `pysol:24` or
//! `pysol:ms24`.

use super::text::{MAX_PHRASE, check_size, is_blank, is_dash, is_not, quoted, strip_prefix_ignoring_case};
use super::words::closest_name;
use crate::Result;
use crate::deals::{Deal, PysolGame};

/// The random game numbers that PySolFC offers have up to this many digits.
const PYSOL_DIGITS: usize = 20;

/// The characters, besides spaces, that may stand between the thousands of a number.
const THOUSANDS_MARKS: &str = ",._'’";

/// A number, or else the end of a message that says what is wrong with its text.
type NumberOrCause = std::result::Result<u128, String>;

pub fn parse_deal(text: &str) -> Result<Deal> {
    check_size(text, "a deal", MAX_PHRASE)?;
    let Some((numbering, game)) = text.split_once(':') else {
        return parse_deal_number(text).map(Deal::Number);
    };
    let numbering = strip_decoration(numbering);
    if !numbering.eq_ignore_ascii_case("pysol") && !numbering.eq_ignore_ascii_case("pysolfc") {
        let advice = match closest_name(numbering, ["pysol"]) {
            Some(name) => format!("did you mean {}?", quoted(&format!("{name}:{game}"))),
            None => "write a number such as 42, or pysol:24".into(),
        };
        return Err(is_not(text, format!("a deal: {advice}")));
    }
    let game_number = |digits| {
        parse_number(strip_decoration(digits), u128::MAX)
            .map_err(|cause| is_not(text.trim(), format!("a PySolFC game: {cause}")))
    };
    let game = match strip_prefix_ignoring_case(strip_decoration(game), "ms") {
        Some(digits) => PysolGame::microsoft(game_number(digits)?)?,
        None => PysolGame::plain(game_number(game)?)?,
    };
    Ok(Deal::Pysol(game))
}

/// Reads a deal in this program's own numbering. If the text looks like a PySolFC game, the error says so.
fn parse_deal_number(text: &str) -> Result<u64> {
    let digits = strip_decoration(text);
    let mut cause = match parse_number(digits, u64::MAX.into()) {
        Ok(number) => return Ok(number as u64),
        Err(cause) => cause,
    };
    if let Some(after_ms) = strip_prefix_ignoring_case(digits, "ms")
        && let Ok(game) = parse_number(after_ms, u128::MAX)
    {
        cause = format!("did you mean pysol:ms{game}?");
    } else if digits.len() == PYSOL_DIGITS && digits.parse::<u128>().is_ok() {
        cause = format!("{cause}; for PySolFC's game, write pysol:{digits}");
    }
    Err(is_not(text.trim(), format!("a deal: {cause}")))
}

/// Removes the spaces and quotes around a text, and a `#` before it. For example, `" #42"` gives `42`.
fn strip_decoration(text: &str) -> &str {
    let text = text.trim_matches(is_blank);
    text.strip_prefix('#').map_or(text, |rest| rest.trim_start_matches(is_blank))
}

/// Reads a whole number up to `max`. One kind of mark may stand between its thousands.
fn parse_number(text: &str, max: u128) -> NumberOrCause {
    if text.strip_prefix(is_dash).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
        return Err("its number cannot be negative".into());
    }
    if is_digits(text) {
        return match text.parse() {
            Ok(number) if number <= max => Ok(number),
            _ => Err(format!("the largest number is {max}")),
        };
    }
    if let Some(mark) = text.chars().find(|c| !c.is_ascii_digit())
        && (mark.is_whitespace() || THOUSANDS_MARKS.contains(mark))
        && text.split(mark).all(is_digits)
    {
        return parse_grouped_number(text, mark, max);
    }
    Err("write a whole number such as 42 or 1,000,000, or a name such as pysol:24".into())
}

/// Reads groups of digits that are separated by `mark`, such as `1,000,000`.
fn parse_grouped_number(text: &str, mark: char, max: u128) -> NumberOrCause {
    let groups: Vec<&str> = text.split(mark).collect();
    if mark == '.' && groups.len() == 2 {
        return Err("the point could begin a fraction, so write the digits alone".into());
    }
    let is_in_threes = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    if !is_in_threes || text.starts_with('0') {
        return Err("its digits are not grouped in threes".into());
    }
    parse_number(&groups.concat(), max)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
