//! Sorts lines into notes, headers and rows of cards.

use super::*;
use crate::notation::moves::{is_moves, is_verdict};
use crate::notation::tokens::lines;
use crate::notation::words::{is_cardlike, is_prose, is_slip};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Cards,
    /// Numbers, of the piles beneath or of the cards in each.
    Header,
    /// A line without cards that could stand for an empty pile, and one that could not.
    Blank,
    Note,
}

#[derive(Clone)]
pub struct Row<'a> {
    pub role: Role,
    pub line: Line<'a>,
    pub tokens: Vec<Token<'a>>,
    pub cells: usize,
}

pub struct Table<'a> {
    pub all: Vec<Row<'a>>,
    /// Those that hold cards, and the most cells in one.
    pub rows: Vec<Row<'a>>,
    pub cells: usize,
}

impl<'a> Table<'a> {
    pub fn read(text: &'a str, notes: &mut Notes) -> Result<Self> {
        let (mut all, mut lines) = (Vec::new(), lines(text));
        let comments = lines.clone().map(|(_, comment)| comment);
        for (line, comment) in lines.by_ref().take_while(|&(line, _)| !is_verdict(line)) {
            all.push(Row::read(line, comment, notes)?);
        }
        for (first, line) in lines.filter_map(|(line, _)| Some((line.first()?, line))) {
            if first.is("rules redeals") || first.kind != Kind::Word && !is_moves(line) {
                return first.place.refuse("only words and moves can follow the verdict");
            }
        }
        let present = cards(all.iter().filter(|row| row.stray().is_none()).flat_map(|row| &row.tokens));
        let mut has_begun = false;
        for (row, comment) in all.iter_mut().zip(comments) {
            notes.read_comment(comment, present)?;
            row.role = row.judge(present, notes.home(), has_begun)?;
            has_begun |= matches!(row.role, Role::Cards | Role::Header);
            if row.role != Role::Cards && !row.is_empty() {
                notes.read(row.line)?;
                row.tokens.retain(|token| token.number().is_some());
            }
        }
        // A sheet is laid out as its cells would be on a page, so that a grid need know only of edges.
        let rows = || all.iter().filter(|row| row.role == Role::Cards);
        let Some(cells) = rows().map(|row| row.cells).max() else {
            return Err(Error::Notation("there is no layout here: no line holds a pile".into()));
        };
        let pitch = if rows().all(|row| row.cells == 1 || row.line.text.contains(", ")) { 3 } else { 4 };
        if cells > 1 && rows().all(|row| row.is_sorted_by(|a, b| a.cell < b.cell)) {
            let tokens = all.iter_mut().flat_map(|row| &mut row.tokens);
            tokens.for_each(|token| (token.left, token.right) = (pitch * token.cell, pitch * token.cell + 2));
        }
        Ok(Self { rows: all.iter().filter(|row| row.role == Role::Cards).cloned().collect(), all, cells })
    }

    pub fn any(&self, test: impl Fn(&Row) -> bool) -> bool {
        self.rows.iter().any(test)
    }

    /// Whether every row begins with a number. Only some would more likely be mistyped cards.
    pub fn is_numbered(&self) -> bool {
        self.rows.len() > 1 && !self.any(|row| row[0].number().is_none())
    }
}

impl<'a> Row<'a> {
    fn read(line: Line<'a>, comment: Line, notes: &mut Notes) -> Result<Self> {
        let (mut rest, is_ruled, is_joined) = (line, line.is_ruled(), line.text.contains(" / "));
        // Piles may have a caption before them, and after them the answer of `solve --each`.
        let goes_on = |token: &Token| !(is_ruled || is_joined && token.is("winnable unwinnable unknown"));
        let mut tokens: Vec<Token> = rest.by_ref().take_while(goes_on).collect();
        let is_aside = tokens.is_empty() && (comment.count() > 0 || line.text.contains('`'));
        let mut role = if tokens.is_empty() { Role::Blank } else { Role::Cards };
        if is_aside || notes.take_foundations(&tokens)? {
            (role, tokens) = (Role::Note, Vec::new());
        } else if let Some(caption) = line.text.split_once(':').map(|(text, _)| Line::of(text, line.number))
            && caption
                .first()
                .is_some_and(|word| word.is("layout piles tableau") || is_joined && is_prose(&word))
            && let Some((words, [_, ..])) = tokens.split_at_checked(caption.count())
            && !words.iter().any(is_cardlike)
        {
            notes.read(caption)?;
            tokens.drain(..words.len());
        }
        Ok(Self { role, line, tokens, cells: rest.cell + 1 })
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.iter().any(|token| token.kind == kind)
    }

    fn stray(&self) -> Option<&Token<'a>> {
        self.iter().find(|token| matches!(token.kind, Kind::Word | Kind::Number(14..)))
    }

    /// Words are passed over only if they cannot be a mistyped pile or a move.
    fn judge(&self, present: CardSet, home: CardSet, has_begun: bool) -> Result<Role> {
        let numbers: Vec<usize> = self.iter().filter_map(Token::number).filter(|&n| n <= PILES + 1).collect();
        let words = self.iter().filter(|token| token.kind == Kind::Word && !is_slip(token)).count();
        let fewest = if words > 0 { 4.max(words - 1) } else { 3 - usize::from(self.has(Kind::Label(2))) };
        if words + numbers.len() == self.len() && numbers.len() >= fewest {
            if !numbers.is_sorted_by(|a, b| a < b) {
                return self[0].place.refuse("the numbers above a grid must run from 1 to 12, in order");
            }
            // "Card 1, Card 2, Card 3, Card 4" numbers no piles.
            return Ok(if words < numbers.len() || numbers.len() >= PILES {
                Role::Header
            } else {
                Role::Note
            });
        }
        let (Some(stray), named) = (self.stray(), cards(&self.tokens)) else { return Ok(self.role) };
        let is_in_play = |token: &Token| token.card().is_some_and(|card| !home.contains(card));
        let links = |next: &Token| {
            next.kind == Kind::Link || next.is("to onto home f") || has_begun && next.is("on -")
        };
        let is_move = self.windows(2).any(|pair| is_in_play(&pair[0]) && links(&pair[1]))
            || has_begun && self[0].is("r redeal then");
        let is_layout = self.has(Kind::Slash) && !named.is_empty();
        // Among the piles, one word alone more likely stands in a card's place.
        let is_in_place = matches!(self[0].kind, Kind::Label(..=PILES)) || has_begun && words == 1;
        let is_unlike_pile = !is_in_place && !self.iter().any(is_slip);
        let signs = [self.iter().any(is_prose), is_unlike_pile, present | home == CardSet::DECK];
        if (named - present - home).is_empty()
            && !is_move
            && !is_layout
            && signs.iter().filter(|&&sign| sign).count() > 1
        {
            Ok(if has_begun { Role::Blank } else { Role::Note })
        } else if has_begun || is_layout || named.size() > 1 || self.len() == 1 && is_slip(stray) {
            Ok(Role::Cards)
        } else {
            stray.place.refuse(format!("{}; if the line is a title, begin it with #", not_a_card(stray.text)))
        }
    }
}

impl<'a> std::ops::Deref for Row<'a> {
    type Target = [Token<'a>];

    fn deref(&self) -> &Self::Target {
        &self.tokens
    }
}

pub fn cards<'a>(tokens: impl IntoIterator<Item = &'a Token<'a>>) -> CardSet {
    tokens.into_iter().filter_map(Token::card).fold(CardSet::EMPTY, |set, card| set | card.set())
}
