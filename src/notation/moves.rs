//! Reads moves, and lists of them.
//!
//! The standard forms are `5S-6S`, `5S-F` and `R`, but people also write `5s on 6s`, `5♠ → foundation` or
//! `redeal`. A list may have numbers, bullets and a title, and may be the whole output of `cruel solve`.

use super::cards::scan_card;
use super::text::{MAX_PHRASE, Pattern, check_size, is_not, is_separator, pattern, quoted};
use super::tokens::{Kind, Line, Token, lines};
use super::words::{is_cardlike, is_prose};
use crate::engine::{Card, Move};
use crate::{Error, Result};

const MAX_MOVES: usize = 1_000_000;
/// The longest list of moves, in bytes. It is 16 MiB.
const MAX_TEXT: usize = 16 << 20;
/// A title, or the verdict in the output of `solve`, is looked for only in this many lines.
const MAX_HEADING_LINES: usize = 100;
const ADVICE: &str = "write 5S-6S, 5S-F or R";

/// Reads exactly one move.
#[inline]
pub fn parse_move(text: &str) -> Result<Move> {
    match parse_standard_move(text) {
        Some(found) => Ok(found),
        None => parse_free_form_move(text),
    }
}

/// Reads the forms that the program itself prints, which is much quicker than cutting the text into tokens.
#[inline]
fn parse_standard_move(text: &str) -> Option<Move> {
    let Some((card, rest)) = scan_card(text) else {
        return (text == "R").then_some(Move::Redeal);
    };
    if rest == "-F" {
        return Some(Move::Home(card));
    }
    let (target, rest) = scan_card(rest.strip_prefix('-')?)?;
    rest.is_empty().then_some(Move::Build(card, target))
}

#[cold]
fn parse_free_form_move(text: &str) -> Result<Move> {
    check_size(text, "a move", MAX_PHRASE)?;
    let mut line = Line::of(text, 1);
    let Some(first) = line.next() else {
        return Err(not_a_move(text));
    };
    let found = scan_move(first, &mut line, Cells::OneOnly)?;
    if line.next().is_some() {
        return Err(is_not(text, format!("one move: {ADVICE}")));
    }
    Ok(found)
}

/// Reads a list of moves, or the whole output of `solve`.
pub fn parse_moves(text: &str) -> Result<Vec<Move>> {
    check_size(text, "a list of moves", MAX_TEXT)?;
    let lines = lines(text).filter(|(line, _)| !line.is_ruled());
    let verdict = lines.clone().take(MAX_HEADING_LINES).map(|(line, _)| line).find(|&line| is_verdict(line));
    let mut reader = ListReader::default();
    let mut title = None;
    for (line, comment) in lines {
        // In the output of `solve`, everything down to the verdict describes the position.
        if verdict.is_some_and(|verdict| line.number <= verdict.number) {
            if let Some(first) = line.first()
                && is_moves(line)
            {
                return first.place.refuse("moves cannot come before the verdict");
            }
            continue;
        }
        refuse_moves_in_comment(comment)?;
        let Some(first) = line.first() else { continue };
        if verdict.is_some() && first.is_one_of(&["reason"]) {
            continue;
        }
        if reader.moves.is_empty() && is_title(line) {
            title.get_or_insert(line);
        } else {
            reader.read_line(line)?;
        }
    }
    // Words with no move below them are not a title after all. Reading them as moves gives the user an error.
    if reader.moves.is_empty()
        && let Some(title) = title
    {
        reader = ListReader::default();
        reader.read_line(title)?;
    }
    Ok(reader.moves)
}

/// Refuses a comment such as `# 5S-6S R`, because its writer may have meant those moves to be played.
fn refuse_moves_in_comment(comment: Line) -> Result<()> {
    let content = Line::of(comment.text.trim_start_matches([' ', '#', '/']), comment.number);
    match comment.first() {
        Some(mark) if is_moves(content) => {
            mark.place.refuse("this comment holds only moves: remove its mark, or all of it")
        }
        _ => Ok(()),
    }
}

/// Whether a line begins like the verdict that `solve` prints, such as `verdict: winnable`.
pub fn is_verdict(mut line: Line) -> bool {
    line.next().is_some_and(|first| first.is_one_of(&["verdict"]))
        && line.next().is_some_and(|second| second.is_one_of(&["winnable", "unwinnable", "unknown"]))
}

/// Whether a line reads as one or more moves.
pub fn is_moves(line: Line) -> bool {
    let mut reader = ListReader::default();
    reader.read_line(line).is_ok() && !reader.moves.is_empty()
}

/// Whether a line above the moves is safe to skip. It must be prose in which nothing could be a move, or
/// could say in what order the moves come.
fn is_title(line: Line) -> bool {
    static ABOUT_MOVES: Pattern = pattern!(
        // It begins with a small number, as in "1. open" or "Move 12 was hard".
        r"^\W*(move )?\d\d?\b",
        // It begins with an order to deal, as in "Deal the cards".
        r"|^\W*deal (the|a|out|cards)",
        // It may ask for a redeal, even a misspelt one, or take a move back, as in "first redael"
        // or "then undo".
        r"|\b(r|re-?d[eal]{2,4}|undo|again|shuffle|deck|stock)\b",
        // It names a foundation or a rank, as in "send the king home".
        r"|\b(home|foundation|ace|jack|queen|king)\b",
        // It gives the order of the list, as in "newest first".
        r"|\b(backwards|reversed|reverse order|newest|last move)\b"
    );
    if line.text.len() > MAX_PHRASE || line.number > MAX_HEADING_LINES {
        return false;
    }
    // One word alone, without a colon, is more likely a mistyped move.
    if line.count() <= 1 && !line.text.contains(':') {
        return false;
    }
    let has_token = |test: fn(&Token) -> bool| line.into_iter().any(|token| test(&token));
    !has_token(is_cardlike) && !ABOUT_MOVES.is_match(line.text) && has_token(is_prose)
}

/// Collects the moves of a list, line by line.
#[derive(Default)]
struct ListReader {
    moves: Vec<Move>,
    /// The last number that stood before a move, such as the 12 of `12. 5S-6S`. These numbers
    /// must never fall.
    last_number: usize,
}

impl ListReader {
    fn read_line(&mut self, mut line: Line) -> Result<()> {
        let moves_before_line = self.moves.len();
        while let Some(token) = line.next() {
            let move_number = self.moves.len() + 1;
            let is_first_on_line = self.moves.len() == moves_before_line;
            self.read_item(token, &mut line, is_first_on_line)
                .map_err(|error| token.place.blame(&format!("move {move_number}"), error))?;
        }
        Ok(())
    }

    /// Reads what begins with `token`, which is a move or something that may stand before one.
    /// `rest` is the rest of the line, and `is_first_on_line` says that no move has come before on this line.
    fn read_item(&mut self, token: Token, rest: &mut Line, is_first_on_line: bool) -> Result<()> {
        // Most items begin with a card, and these slower tests can never match one.
        if token.card().is_none() {
            if self.is_filler(token, *rest, is_first_on_line) {
                return Ok(());
            }
            if let Some(number) = number_before_move(token, *rest, is_first_on_line) {
                return self.record_number(number);
            }
        }
        if self.moves.len() == MAX_MOVES {
            return Err(Error::Notation("the limit is 1,000,000 moves".into()));
        }
        let cells = if is_first_on_line { Cells::TwoIfLastOnLine } else { Cells::OneOnly };
        self.moves.push(scan_move(token, rest, cells)?);
        Ok(())
    }

    /// Whether `token` can be skipped, because it is a bullet, the heading of the list, or a word that leads
    /// up to a move.
    fn is_filler(&self, token: Token, rest: Line, is_first_on_line: bool) -> bool {
        let is_bullet =
            matches!(token.kind, Kind::Bullet | Kind::Dash) && is_first_on_line && rest.first().is_some();
        let is_heading =
            token.kind == Kind::Word && self.moves.is_empty() && token.is_one_of(&["moves", "solution"]);
        let leads_up_to_move =
            token.is_one_of(&["move", "play", "then", "and"]) && could_begin_with_move(rest);
        is_bullet || is_heading || leads_up_to_move
    }

    fn record_number(&mut self, number: usize) -> Result<()> {
        if number < self.last_number {
            return Err(Error::Notation(format!("its number, {number}, is out of order")));
        }
        self.last_number = number;
        Ok(())
    }
}

/// The number that `token` gives to the move after it, if it is such a number.
fn number_before_move(token: Token, rest: Line, is_first_on_line: bool) -> Option<usize> {
    let number = token.number()?;
    // A bare number such as `12` can only begin a line, but a label such as `12.` can stand anywhere.
    let may_stand_here = is_first_on_line || matches!(token.kind, Kind::Label(_));
    (may_stand_here && could_begin_with_move(rest)).then_some(number)
}

/// Whether `rest` has a first token, and that token is not a number.
fn could_begin_with_move(rest: Line) -> bool {
    rest.first().is_some_and(|next| next.number().is_none())
}

/// How many cells of a spreadsheet's row a move may fill.
///
/// `5S,6S` alone on a line is a move in two cells. In `5S, 6S, 7S, 8S` each card may be meant as a move of
/// its own, so that line is refused.
#[derive(PartialEq)]
enum Cells {
    OneOnly,
    TwoIfLastOnLine,
}

/// Reads the move that begins with the token `first`, and takes its other tokens from `line`.
fn scan_move(first: Token, line: &mut Line, cells: Cells) -> Result<Move> {
    let Some(card) = first.card() else {
        return if first.is_one_of(&["r", "redeal"]) {
            Ok(Move::Redeal)
        } else {
            Err(not_a_move(first.text))
        };
    };
    let after_card = line.text;
    let mut destination = line.next();
    // A link is a dash, an arrow or a word between the card and its destination.
    let has_link = destination
        .is_some_and(|link| link.kind == Kind::Link || link.is_one_of(&["-", "–", "—", "to", "on", "onto"]));
    if has_link {
        destination = line.find(|token| !token.is_one_of(&["the", "its"]));
    }
    let consumed = &after_card[..after_card.len() - line.text.len()];
    let found = destination.and_then(|destination| move_to(card, destination));
    if has_link {
        return found.ok_or_else(|| not_a_move(&format!("{}{consumed}", first.text)));
    }

    let fills_two_cells = [first.text, consumed].iter().any(|text| text.contains([',', ';', '|']));
    let may_fill_two_cells =
        || cells == Cells::TwoIfLastOnLine && line.text.chars().all(|c| is_separator(c) || c == '|');
    match found {
        Some(found) if !fills_two_cells || may_fill_two_cells() => Ok(found),
        _ => Err(Error::Notation(format!(
            "{} does not say where the card goes: write {card}-F, or name the card that it goes on",
            quoted(first.text)
        ))),
    }
}

/// The move of `card` to `destination`, if that token names a card or a foundation.
fn move_to(card: Card, destination: Token) -> Option<Move> {
    match destination.card() {
        Some(target) => Some(Move::Build(card, target)),
        None if destination.is_one_of(&["f", "foundation", "foundations", "home"]) => Some(Move::Home(card)),
        None => None,
    }
}

fn not_a_move(text: &str) -> Error {
    is_not(text, format!("a move: {ADVICE}"))
}
