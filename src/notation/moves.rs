//! Moves and lists of them.

use super::cards::scan_card;
use super::text::{MAX_PHRASE, Pattern, check_size, is_not, is_separator, pattern, quoted};
use super::tokens::{Kind, Line, Token, lines};
use super::words::{is_cardlike, is_prose};
use crate::engine::Move;
use crate::{Error, Result};

const MAX_MOVES: usize = 1_000_000;
const MAX_TEXT: usize = 16 << 20;
/// How far down a title, or the verdict in the output of `solve`, is looked for.
const MAX_HEADING_LINES: usize = 100;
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
    let mut line = Line::of(text, 1);
    let first = line.next().ok_or_else(|| is_not(text, format!("a move: {FORMS}")))?;
    let found = scan_move(first, &mut line, false)?;
    line.next().map_or(Ok(found), |_| Err(is_not(text, format!("one move: {FORMS}"))))
}

/// A list of moves, or the whole output of `solve`.
pub fn parse_moves(text: &str) -> Result<Vec<Move>> {
    check_size(text, "a list of moves", MAX_TEXT)?;
    let lines = lines(text).filter(|(line, _)| !line.is_ruled());
    let verdict = lines.clone().take(MAX_HEADING_LINES).find(|&(line, _)| is_verdict(line));
    let (mut moves, mut last_number, mut title) = (Vec::new(), 0, None);
    for (line, comment) in lines {
        let is_heading = verdict.is_some_and(|(verdict, _)| line.number <= verdict.number);
        let hidden = Line::of(comment.text.trim_start_matches([' ', '#', '/']), line.number);
        match (line.first(), comment.first()) {
            (Some(first), _) if is_heading && is_moves(line) => {
                return first.place.refuse("moves cannot come before the verdict");
            }
            (_, Some(mark)) if !is_heading && is_moves(hidden) => {
                return mark.place.refuse("this comment holds only moves: remove its mark, or all of it");
            }
            (Some(first), _) if is_heading || verdict.is_some() && first.is("reason") => {}
            (Some(_), _) if moves.is_empty() && is_title(line) => title = title.or(Some(line)),
            _ => read_line(line, &mut moves, &mut last_number)?,
        }
    }
    // Words with no move beneath them are no title.
    title.filter(|_| moves.is_empty()).map_or(Ok(()), |title| read_line(title, &mut moves, &mut 0))?;
    Ok(moves)
}

pub fn is_verdict(mut line: Line) -> bool {
    ["verdict", "winnable unwinnable unknown"].iter().all(|words| line.next().is_some_and(|t| t.is(words)))
}

pub fn is_moves(line: Line) -> bool {
    let mut moves = Vec::new();
    read_line(line, &mut moves, &mut 0).is_ok() && !moves.is_empty()
}

/// Whether the line is prose in which nothing could be a move, or say in what order the moves come.
fn is_title(mut line: Line) -> bool {
    static TELLING: Pattern = pattern!(
        r"^\W*(move )?\d\d?\b|^\W*deal (the|a|out|cards)|\b(r|re-?d[eal]{2,4}|undo|again|shuffle|deck|",
        r"stock|home|foundation|ace|jack|queen|king|backwards|reversed|reverse order|newest|last move)\b"
    );
    // One word alone is more likely a move gone wrong.
    line.text.len() <= MAX_PHRASE
        && line.number <= MAX_HEADING_LINES
        && (line.count() > 1 || line.text.contains(':'))
        && !({ line }.any(|token| is_cardlike(&token)) || TELLING.is_match(line.text))
        && line.any(|token| is_prose(&token))
}

fn read_line(mut line: Line, moves: &mut Vec<Move>, last_number: &mut usize) -> Result<()> {
    let before = moves.len();
    while let Some(token) = line.next() {
        let (count, starts_line) = (moves.len(), moves.len() == before);
        let blame = |error| token.place.blame(&format!(", move {}", count + 1), error);
        let refuse = |cause| Err(blame(Error::Notation(cause)));
        match (token.kind, token.number()) {
            (Kind::Bullet | Kind::Dash, _) if starts_line && line.first().is_some() => {}
            (Kind::Word, _) if count == 0 && token.is("moves solution") => {}
            _ if token.is("move play then and") && leads_move(line) => {}
            (kind, Some(number)) if (starts_line || kind == Kind::Label(number)) && leads_move(line) => {
                if number < std::mem::replace(last_number, number) {
                    return refuse(format!("its number, {number}, is out of order"));
                }
            }
            _ if count == MAX_MOVES => return refuse("the limit is 1,000,000 moves".into()),
            _ => moves.push(scan_move(token, &mut line, starts_line).map_err(blame)?),
        }
    }
    Ok(())
}

fn leads_move(rest: Line) -> bool {
    rest.first().is_some_and(|next| next.number().is_none())
}

/// The move that begins with `first` and goes on in `line`. A move alone in a `row` may fill two cells.
fn scan_move(first: Token, line: &mut Line, row: bool) -> Result<Move> {
    let rest = line.text;
    let so_far = |line: &Line| format!("{}{}", first.text, &rest[..rest.len() - line.text.len()]);
    let not_a_move = |line: &Line| Err(is_not(&so_far(line), format!("a move: {FORMS}")));
    let Some(card) = first.card() else {
        return if first.is("r redeal") { Ok(Move::Redeal) } else { not_a_move(line) };
    };
    let mut goal = line.next();
    let is_linked = goal.is_some_and(|link| link.kind == Kind::Link || link.is("- – — to on onto"));
    if is_linked {
        goal = line.find(|token| !token.is("the its"));
    }
    let home = || goal.filter(|goal| goal.is("f foundation foundations home")).map(|_| Move::Home(card));
    // In "5S, 6S, 7S, 8S" each card may be meant as a move of its own.
    let is_parted = !is_linked && so_far(line).contains([',', ';', '|']);
    match goal.and_then(|goal| goal.card()).map(|target| Move::Build(card, target)).or_else(home) {
        Some(found) if !is_parted || row && line.text.chars().all(|c| is_separator(c) || c == '|') => {
            Ok(found)
        }
        _ if is_linked => not_a_move(line),
        _ => Err(Error::Notation(format!(
            "{} does not say where the card goes: write {card}-F, or name the card that it goes on",
            quoted(first.text)
        ))),
    }
}
