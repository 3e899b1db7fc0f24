//! Moves and lists of them.

use super::cards::scan_card;
use super::lines::{Line, lines};
use super::text::{
    MAX_PHRASE, check_size, is_blank, is_dash, is_delimiter, is_not, is_separator, quoted, reworded,
    split_while, strip_prefix_ignoring_case,
};
use super::words::{is_almost_a_card, is_close, is_prose};
use crate::engine::Move;
use crate::{Error, Result};

const MAX_MOVES: usize = 1_000_000;
const MAX_TEXT: usize = 16 << 20;
/// How far down a title, or the verdict in the output of `solve`, is looked for.
const MAX_HEADING_LINES: usize = 20;
const FORMS: &str = "write 5S-6S, 5S-F or R";

#[inline]
pub fn parse_move(text: &str) -> Result<Move> {
    let clean = match scan_card(text) {
        Some((card, "-F")) => Some(Move::Home(card)),
        Some((card, rest)) => match rest.strip_prefix('-').and_then(scan_card) {
            Some((target, "")) => Some(Move::Build(card, target)),
            _ => None,
        },
        None => (text == "R").then_some(Move::Redeal),
    };
    clean.map_or_else(|| parse_loose_move(text), Ok)
}

#[cold]
fn parse_loose_move(text: &str) -> Result<Move> {
    check_size(text, "a move", MAX_PHRASE)?;
    match scan_move(text.trim_matches(is_blank), false)? {
        (found, "") => Ok(found),
        _ => Err(is_not(text, format!("one move: {FORMS}"))),
    }
}

/// A list of moves, or the whole output of `solve`.
pub fn parse_moves(text: &str) -> Result<Vec<Move>> {
    check_size(text, "a list of moves", MAX_TEXT)?;
    let mut lines = lines(text);
    let mut heading: Vec<Line> = lines.by_ref().take(MAX_HEADING_LINES).collect();
    let mut start = heading.iter().take_while(|line| is_title(line.text)).count();
    if let Some(verdict) = heading.iter().position(is_verdict) {
        if let Some(line) = heading[..verdict].iter().find(|&&line| read_list([line].into_iter()).is_ok()) {
            return Err(line.refuse("moves cannot come before the verdict"));
        }
        return after_verdict(heading.drain(verdict + 1..).chain(lines));
    }
    if start == heading.len() {
        start = 0;
    }
    read_list(heading.drain(start..).chain(lines))
}

pub fn is_verdict(line: &Line) -> bool {
    let verdicts = ["winnable", "unwinnable", "unknown"];
    line.value_of("verdict").is_some_and(|value| verdicts.iter().any(|v| value.eq_ignore_ascii_case(v)))
}

/// The rest of the output of `solve`: the reason, then any moves.
pub fn after_verdict<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Move>> {
    let mut lines = lines.peekable();
    lines.next_if(|line| line.value_of("reason").is_some());
    read_list(lines)
}

fn is_title(text: &str) -> bool {
    let words = || text.split(|c| is_separator(c) || is_dash(c) || is_arrow(c) || c == ':');
    let could_be_a_move = |word: &str| {
        scan_card(word).is_some_and(|(card, rest)| card.rank() > 1 && (rest.is_empty() || !is_prose(word)))
            && !word.eq_ignore_ascii_case("the")
            || is_almost_a_card(word)
            || word.eq_ignore_ascii_case("r")
            || word.starts_with('#')
    };
    let is_prose_but_no_redeal = |word| is_prose(word) && !is_close(word, "redeal");
    let is_numbered_deal = words().any(|word| word.eq_ignore_ascii_case("deal"))
        && text.trim_end_matches(is_separator).ends_with(|c: char| c.is_ascii_digit());
    // One word alone is more likely a move gone wrong.
    text.len() <= MAX_PHRASE
        && (text.contains(':') || words().filter(|word| !word.is_empty()).count() > 1)
        && (is_numbered_deal || words().any(is_prose_but_no_redeal))
        && !words().any(|word| could_be_a_move(word) || word.eq_ignore_ascii_case("redeal"))
}

fn read_list<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Move>> {
    let (mut moves, mut last_number) = (Vec::new(), 0);
    for line in lines {
        let introduced = || line.value_of("moves").or_else(|| line.value_of("solution"));
        let text = moves.is_empty().then(introduced).flatten().unwrap_or(line.text);
        read_line(text, &mut moves, &mut last_number).map_err(|error| {
            reworded(error, |cause| format!("line {}, move {}: {cause}", line.number, moves.len() + 1))
        })?;
    }
    Ok(moves)
}

fn read_line(text: &str, moves: &mut Vec<Move>, last_number: &mut u32) -> Result<()> {
    let mut rest = text.trim_matches(is_separator);
    rest = ["- ", "* ", "• "].iter().find_map(|bullet| rest.strip_prefix(bullet)).unwrap_or(rest);
    let mut starts_line = true;
    while !rest.is_empty() {
        if let Some((number, after)) = scan_number(rest, starts_line) {
            if number < std::mem::replace(last_number, number) {
                return Err(Error::Notation(format!("its number, {number}, is out of order")));
            }
            rest = after;
        }
        if moves.len() == MAX_MOVES {
            return Err(Error::Notation("the limit is 1,000,000 moves".into()));
        }
        let (found, after) = scan_move(rest, starts_line)?;
        moves.push(found);
        (rest, starts_line) = (after.trim_start_matches(is_separator), false);
    }
    Ok(())
}

/// `3.`, `3)` or `3:` before a move. At the start of a line the number alone will do.
fn scan_number(text: &str, starts_line: bool) -> Option<(u32, &str)> {
    let text = strip_prefix_ignoring_case(text, "move ").or(text.strip_prefix('#')).unwrap_or(text);
    let (digits, rest) = split_while(text, |c| c.is_ascii_digit());
    let is_bare = starts_line && rest.starts_with(is_separator);
    let rest =
        rest.strip_prefix(['.', ')', ':']).or(is_bare.then_some(rest))?.trim_start_matches(is_separator);
    Some((digits.parse().ok()?, rest)).filter(|_| !rest.is_empty())
}

fn is_arrow(c: char) -> bool {
    matches!(c, '>' | '=' | '→' | '⇒' | '⟶' | '➔' | '➜' | '➡' | '\u{FE0F}')
}

/// The move that `text` begins with, and the rest. A move alone in a `row` may fill two cells.
fn scan_move(text: &str, row: bool) -> Result<(Move, &str)> {
    let first_word = |text| split_while(text, |c| !is_separator(c)).0;
    let ends_word = |rest: &&str| rest.chars().next().is_none_or(is_separator);
    let after_word = |text, words: &[&str]| {
        words.iter().find_map(|word| strip_prefix_ignoring_case(text, word).filter(ends_word))
    };
    let Some((card, rest)) = scan_card(text) else {
        let rest = after_word(text, &["r", "redeal"]);
        return Ok((Move::Redeal, rest.ok_or_else(|| is_not(first_word(text), format!("a move: {FORMS}")))?));
    };
    let (gap, rest) = split_while(rest, is_separator);
    let (link, rest) = split_while(rest, |c| is_dash(c) || is_arrow(c));
    let worded = after_word(rest, &["to", "on", "onto"]).filter(|_| link.is_empty());
    let goal = worded.unwrap_or(rest).trim_start_matches(|c| is_blank(c) || row && is_delimiter(c));
    let found = match scan_card(goal) {
        Some((target, rest)) => Some(rest).filter(ends_word).map(|rest| (Move::Build(card, target), rest)),
        None => after_word(goal, &["f", "foundation", "home"]).map(|rest| (Move::Home(card), rest)),
    };
    let is_linked = !link.is_empty() || worded.is_some();
    // In "5S, 6S, 7S, 8S" each card may be meant as a move of its own.
    let is_parted = !is_linked && gap.contains([',', ';']);
    match found {
        Some((found, rest)) if !is_parted || row && rest.is_empty() => Ok((found, rest)),
        _ if is_linked || gap.is_empty() && !goal.is_empty() => {
            let end = text.len() - goal.len() + first_word(goal).len();
            Err(is_not(&text[..end], format!("a move: {FORMS}")))
        }
        _ => Err(Error::Notation(format!(
            "{} does not say where the card goes: write {card}-F, or name the card that it goes on",
            quoted(first_word(text))
        ))),
    }
}
