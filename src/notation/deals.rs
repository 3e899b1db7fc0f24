//! Deal numbers, and PySolFC's game numbers.

use super::text::{MAX_PHRASE, check_size, is_blank, is_dash, is_not, quoted, strip_prefix_ignoring_case};
use super::words::closest_name;
use crate::Result;
use crate::deals::{Deal, PysolGame};

pub fn parse_deal(text: &str) -> Result<Deal> {
    check_size(text, "a deal", MAX_PHRASE)?;
    let Some((family, game)) = text.split_once(':') else { return deal_number(text).map(Deal::Number) };
    let family = bare(family);
    if !family.eq_ignore_ascii_case("pysol") && !family.eq_ignore_ascii_case("pysolfc") {
        return Err(match closest_name(family, ["pysol"]) {
            Some(name) => {
                is_not(text, format!("a deal: did you mean {}?", quoted(&format!("{name}:{game}"))))
            }
            None => is_not(text, "a deal: write a number such as 42, or pysol:24"),
        });
    }
    let ms = strip_prefix_ignoring_case(bare(game), "ms");
    let number = number(bare(ms.unwrap_or(game)), u128::MAX)
        .map_err(|cause| is_not(text.trim(), format!("a PySolFC game: {cause}")))?;
    PysolGame::new(number, ms.is_some()).map(Deal::Pysol)
}

fn deal_number(text: &str) -> Result<u64> {
    let digits = bare(text);
    let cause = match number(digits, u64::MAX.into()) {
        Ok(number) => return Ok(number as u64),
        Err(cause) => match strip_prefix_ignoring_case(digits, "ms").map(|game| number(game, u128::MAX)) {
            Some(Ok(game)) => format!("did you mean pysol:ms{game}?"),
            // PySolFC draws numbers of up to 20 digits.
            _ if digits.len() == 20 && digits.parse::<u128>().is_ok() => {
                format!("{cause}; for PySolFC's game, write pysol:{digits}")
            }
            _ => cause,
        },
    };
    Err(is_not(text.trim(), format!("a deal: {cause}")))
}

fn bare(text: &str) -> &str {
    let text = text.trim_matches(is_blank);
    text.strip_prefix('#').map_or(text, |rest| rest.trim_start_matches(is_blank))
}

/// Digits, with one kind of mark between their thousands if any. The error is the cause in words.
fn number(text: &str, most: u128) -> std::result::Result<u128, String> {
    let too_large = || format!("the largest number is {most}");
    let mark = text.chars().find(|c| !c.is_ascii_digit());
    let groups = || text.split(|c| Some(c) == mark);
    let all_digits = groups().all(|group| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit()));
    match mark {
        _ if text
            .strip_prefix(is_dash)
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) =>
        {
            Err("its number cannot be negative".into())
        }
        None if all_digits => text.parse().ok().filter(|&number| number <= most).ok_or_else(too_large),
        Some(mark) if all_digits && (mark.is_whitespace() || ",._'’".contains(mark)) => {
            let mut lengths = groups().map(str::len);
            if mark == '.' && groups().count() == 2 {
                Err("the point could begin a fraction, so write the digits alone".into())
            } else if lengths.next() > Some(3) || lengths.any(|length| length != 3) || text.starts_with('0') {
                Err("its digits are not grouped in threes".into())
            } else {
                number(&groups().collect::<String>(), most)
            }
        }
        _ => Err("write a whole number such as 42 or 1,000,000, or a name such as pysol:24".into()),
    }
}
