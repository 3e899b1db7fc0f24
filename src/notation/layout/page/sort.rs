//! Sorts the lines of a text into rows of cards, headers, blank lines and titles.
//!
//! A line of words is passed over only if it cannot be a mistyped pile or a move, and what it says goes to
//! `Facts`.

use super::labels::LabelFinder;
use super::row::{Blank, Separator};
use crate::Result;
use crate::engine::{CardSet, PILES};
use crate::notation::layout::facts::Facts;
use crate::notation::layout::messages::Fault;
use crate::notation::moves::{is_moves, is_verdict};
use crate::notation::tokens::{Kind, Line, Token, cards_among, lines};
use crate::notation::words::{is_cardlike, is_prose, is_slip};

/// A larger number than this numbers no pile. Thirteen is let through, to be refused with a better message.
const LAST_PILE_NUMBER: usize = PILES + 1;
const VERDICTS: &[&str] = &["winnable", "unwinnable", "unknown"];
/// A caption with one of these words introduces the piles, as "My layout:" does.
const LAYOUT_WORDS: &[&str] = &["layout", "piles", "tableau", "position", "columns", "stacks"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Cards,
    /// Numbers, of the piles beneath or of the cards in each pile.
    Header,
    Blank(Blank),
    /// A title, a comment, the foundations or a code fence.
    Title,
    /// Only brackets or quotes, as at the start and the end of an indented list.
    Brackets,
    /// The `|---|---|` that Markdown needs under the first row of a table.
    MarkdownRule,
}

pub struct SortedLine<'a> {
    pub role: Role,
    pub number: usize,
    /// The line without its comment.
    pub text: &'a str,
    /// The number of bytes in a caption such as "My layout:", whose tokens have been removed.
    pub caption_length: usize,
    pub tokens: Vec<Token<'a>>,
    comment: Line<'a>,
}

pub fn sort_lines<'a>(text: &'a str, facts: &mut Facts) -> Result<Vec<SortedLine<'a>>> {
    let mut sorted = Vec::new();
    let mut labels = LabelFinder::default();
    let mut has_markdown_rule = false;
    let mut lines = lines(text);
    for (line, comment) in lines.by_ref().take_while(|&(line, _)| !is_verdict(line)) {
        let mut line = SortedLine::new(line, comment, has_markdown_rule);
        has_markdown_rule |= line.role == Role::MarkdownRule;
        if facts.read_foundations(&line.tokens)? {
            line.role = Role::Title;
            line.tokens.clear();
        }
        line.tokens = labels.find(line.text, &line.tokens);
        sorted.push(line);
    }
    lines.try_for_each(|(line, _)| check_after_verdict(line))?;

    let is_one_line_of_cards = sorted.iter().filter(|line| line.tokens.iter().any(is_cardlike)).count() == 1;
    for line in &mut sorted {
        line.remove_caption(is_one_line_of_cards, facts)?;
    }

    let lines_without_words = sorted.iter().filter(|line| line.first_word().is_none());
    let in_piles = cards_among(lines_without_words.flat_map(|line| &line.tokens));
    let mut piles_have_begun = false;
    for line in &mut sorted {
        read_comment(line.comment, in_piles, facts)?;
        if line.role != Role::Cards {
            continue;
        }
        line.role = match line.role_of_numbers()? {
            Some(role) => role,
            None => line.role_of_words(in_piles, facts.cards_home(), piles_have_begun)?,
        };
        piles_have_begun |= matches!(line.role, Role::Cards | Role::Header);
        if line.role != Role::Cards {
            facts.read_title(Line::of(line.text, line.number))?;
        }
    }
    Ok(sorted)
}

/// The output of `solve` ends with a verdict, a reason and the moves, which are passed over. This refuses a
/// line there that could belong to the position: one that gives rules or redeals, or cards that are not
/// moves.
fn check_after_verdict(line: Line) -> Result<()> {
    match line.first() {
        Some(first)
            if first.is_one_of(&["rules", "redeals"]) || (first.kind != Kind::Word && !is_moves(line)) =>
        {
            Err(Fault::CardsAfterVerdict.at(first.place))
        }
        _ => Ok(()),
    }
}

/// Keeps a comment with words as a remark, which `Facts` checks but never obeys. Refuses a comment of bare
/// cards that the piles lack, as in `KS QS # JS`, because it may be a pile that was commented out by mistake.
fn read_comment(mut comment: Line, in_piles: CardSet, facts: &mut Facts) -> Result<()> {
    let Some(mark) = comment.next() else { return Ok(()) };
    let tokens: Vec<Token> = comment.collect();
    if tokens.iter().any(|token| token.kind == Kind::Word && token.text.len() > 1) {
        facts.add_remark(comment.text, mark.place);
        return Ok(());
    }
    let is_bare_cards = mark.is_one_of(&["#", "/"])
        && tokens.iter().all(|token| token.card().is_some() || token.is_one_of(&["/", "-"]));
    let extra = cards_among(&tokens) - in_piles - facts.cards_home();
    // The piles must hold the highest cards of each suit, so the card above each extra one must be there too.
    let would_fit_in = !extra.is_empty() && (extra.rank_up() - extra - in_piles).is_empty();
    if is_bare_cards && would_fit_in { Err(Fault::CardsInComment.at(mark.place)) } else { Ok(()) }
}

impl<'a> SortedLine<'a> {
    /// A line with tokens is taken to hold cards, until its numbers and words have been looked at.
    fn new(line: Line<'a>, comment: Line<'a>, has_markdown_rule: bool) -> Self {
        let mut text = line.text;
        let mut tokens: Vec<Token> = if line.is_ruled() { Vec::new() } else { line.collect() };
        // `solve --each` prints its answer after the piles, on the same line.
        if let Some(index) = tokens.iter().position(|token| token.is_one_of(VERDICTS))
            && text.contains(" / ")
        {
            text = &text[..tokens[index].offset];
            tokens.truncate(index);
        }
        let role = if !tokens.is_empty() {
            Role::Cards
        } else if comment.first().is_some() || text.contains('`') {
            Role::Title
        } else if line.is_ruled() && text.contains('|') && !has_markdown_rule {
            Role::MarkdownRule
        } else if text.contains(['(', ')', '[', ']', '{', '}']) {
            Role::Brackets
        } else if text.chars().filter_map(Separator::of).any(Separator::is_delimiter) {
            Role::Blank(Blank::SheetRow)
        } else {
            Role::Blank(Blank::Line)
        };
        Self { role, number: line.number, text, caption_length: 0, tokens, comment }
    }

    /// Removes words such as "My layout:" or "piles =" from before the cards, and reads them as a title.
    ///
    /// Other words, as in "Stock: KS QS", may label one pile among several, and are then left to be refused.
    fn remove_caption(&mut self, is_one_line_of_cards: bool, facts: &mut Facts) -> Result<()> {
        let Some(colon) = self.text.find([':', '=']) else { return Ok(()) };
        let (words, rest) = self.tokens.split_at(self.tokens.partition_point(|token| token.offset <= colon));
        let is_caption = words.first().is_some_and(|first| first.kind == Kind::Word)
            && words.last().is_some_and(|last| last.end_offset() <= colon + 1 || last.number().is_some())
            && !words.iter().any(is_cardlike);
        if !is_caption || rest.is_empty() {
            return Ok(());
        }
        let names_layout = words.iter().any(|word| word.is_one_of(LAYOUT_WORDS));
        let has_every_pile = is_one_line_of_cards && rest.iter().any(is_cardlike);
        let has_several_piles = self.text.contains(" / ");
        if names_layout || (words.iter().any(is_prose) && (has_every_pile || has_several_piles)) {
            facts.read_title(Line::of(&self.text[..colon], self.number))?;
            self.caption_length = words.last().map_or(0, Token::end_offset).max(colon + 1);
            self.tokens = rest.to_vec();
        }
        Ok(())
    }

    /// Returns the first token that belongs in no pile.
    fn first_word(&self) -> Option<&Token<'a>> {
        self.tokens.iter().find(|token| match token.kind {
            Kind::Number(number) => number > LAST_PILE_NUMBER,
            kind => kind == Kind::Word,
        })
    }

    /// Returns the role of a line that is a series of numbers, or `None` for any other line.
    fn role_of_numbers(&self) -> Result<Option<Role>> {
        let numbers: Vec<usize> = self
            .tokens
            .iter()
            .filter_map(Token::number)
            .filter(|&number| number <= LAST_PILE_NUMBER)
            .collect();
        let words = self.tokens.iter().filter(|token| token.kind == Kind::Word && !is_slip(token)).count();
        let has_other_tokens = words + numbers.len() < self.tokens.len();
        let is_series = if has_other_tokens {
            false
        } else if words > 0 {
            // Among words it takes four numbers, as in "Pile,1,2,3,4", so that "Game 1 of 3" is a title.
            numbers.len() >= 4 && words <= numbers.len() + 1
        } else {
            // Two bare numbers could be cards that lack their suits, but "Pile 1, Pile 2" could not.
            numbers.len() >= 3 || matches!(self.tokens[..], [_, Token { kind: Kind::Label(2), .. }])
        };
        if !is_series {
            return Ok(None);
        }
        if !numbers.is_sorted_by(|a, b| a < b) {
            return Err(Fault::HeaderOutOfOrder.at(self.tokens[0].place));
        }
        // "Card 1, Card 2, Card 3, Card 4" numbers no piles.
        let numbers_cards = words >= numbers.len() && numbers.len() < PILES;
        Ok(Some(if numbers_cards { Role::Title } else { Role::Header }))
    }

    /// Decides whether a line's words make it a title. If they do not, they are refused as mistyped cards.
    fn role_of_words(&self, in_piles: CardSet, home: CardSet, piles_have_begun: bool) -> Result<Role> {
        let Some(word) = self.first_word() else { return Ok(Role::Cards) };
        let named = cards_among(&self.tokens);
        let has_joined_piles = !named.is_empty() && self.tokens.iter().any(|token| token.kind == Kind::Slash);
        let has_cards_of_its_own = !(named - in_piles - home).is_empty();
        let has_prose = self.tokens.iter().any(is_prose);
        let looks_like_a_pile = self.looks_like_a_pile(piles_have_begun);
        // If no card is missing from the other lines, the words cannot be hiding one.
        let is_only_words = if (in_piles | home) == CardSet::DECK {
            has_prose || !looks_like_a_pile
        } else {
            has_prose && !looks_like_a_pile
        };

        if is_only_words
            && !has_cards_of_its_own
            && !has_joined_piles
            && !self.has_move(home, piles_have_begun)
        {
            // Among the piles, words such as "nothing here" may stand for an empty one.
            Ok(if piles_have_begun { Role::Blank(Blank::Line) } else { Role::Title })
        } else if piles_have_begun
            || has_joined_piles
            || named.size() > 1
            || (self.tokens.len() == 1 && is_slip(word))
        {
            Ok(Role::Cards)
        } else {
            Err(Fault::NeitherCardNorTitle(word.text).at(word.place))
        }
    }

    /// Tells whether the line has a label or a mistyped card, or is a single word among the piles.
    fn looks_like_a_pile(&self, piles_have_begun: bool) -> bool {
        let words = self.tokens.iter().filter(|token| token.kind == Kind::Word).count();
        matches!(self.tokens[0].kind, Kind::Label(..=PILES))
            || self.tokens.iter().any(is_slip)
            || (piles_have_begun && words == 1)
    }

    /// Tells whether the line tells of a move, such as "then 2C to the foundation". A move may have been made
    /// since the piles were written, so it cannot be passed over.
    fn has_move(&self, home: CardSet, piles_have_begun: bool) -> bool {
        let moves_a_card = |pair: &[Token]| {
            let is_in_play = pair[0].card().is_some_and(|card| !home.contains(card));
            // Above the piles, "Stuck with the KD on my 3S" is only a title.
            let leads_to_goal = pair[1].kind == Kind::Link
                || pair[1].is_one_of(&["to", "onto", "home", "f"])
                || (piles_have_begun && pair[1].is_one_of(&["on", "-"]));
            is_in_play && leads_to_goal
        };
        self.tokens.windows(2).any(moves_a_card)
            || (piles_have_begun && self.tokens[0].is_one_of(&["r", "redeal", "then"]))
    }
}
