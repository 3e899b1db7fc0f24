//! Finds the groups that brackets and quotes make. Here "brackets" stands for both.
//!
//! Three uses group nothing, and are set aside: brackets around the whole text, brackets around every single
//! card, and brackets around each row of a grid that is twelve places wide.

use std::ops::Range;

use super::row::{Gap, Row, Separator};
use super::sort::{Role, SortedLine};
use crate::engine::PILES;
use crate::notation::layout::messages::Fault;
use crate::notation::tokens::{Kind, Token};
use crate::{Place, Result};

/// A point in the text, by which brackets and tokens can be put in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    line: usize,
    offset: usize,
}

impl Spot {
    pub fn of(token: &Token) -> Self {
        Self { line: token.place.line, offset: token.offset }
    }
}

/// A pair of brackets.
#[derive(Clone)]
pub struct Pair {
    pub open: Spot,
    pub close: Spot,
    /// The cards inside, as indexes among all the cards of the text.
    cards: Range<usize>,
    /// The number of tokens inside, which are its cards and any dashes.
    token_count: usize,
}

impl Pair {
    pub fn holds(&self, spot: Spot) -> bool {
        self.open < spot && spot < self.close
    }
}

/// Where the first and the last card of a group were typed.
#[derive(Clone, Copy)]
pub struct Group {
    pub first: Place,
    pub last: Place,
    /// The group is one pile, and not a row of several.
    pub is_one_pile: bool,
}

#[derive(Clone, Default)]
pub struct Brackets {
    /// The pairs that hold one pile each: cards with the same separator between them, and no further pair.
    pub piles: Vec<Pair>,
    /// Every group of two cards or more. No pile may begin inside one and end outside it.
    pub groups: Vec<Group>,
    /// Every card has brackets of its own, as in `"KS", "QS"`.
    pub wrap_each_card: bool,
}

/// Finds the brackets in the rows, and marks the gaps inside a pile's brackets as `Separator::Enclosed`.
pub fn find(lines: &[SortedLine], rows: &mut [Row]) -> Result<Brackets> {
    let scan = Scan::of(lines, rows);
    let cards = card_indexes(rows);
    let token = |index: usize| &rows[cards[index].row].tokens[cards[index].token];
    if let Some(&index) = scan.unpaired_between_cards.iter().min() {
        return Err(Fault::UnpairedBracket.at(token(index).place));
    }
    if let Some(line) = scan.line_of_empty_pair {
        return Err(Fault::EmptyBracketsOverLines.at(Place { line, column: 1 }));
    }

    let mut pairs = scan.pairs;
    // With a delimiter outside them, as in `"KS QS",,`, the brackets are around one cell and not the whole
    // text.
    if !scan.has_delimiter_outside {
        remove_pair_around_everything(&mut pairs, rows);
    }
    let wrap_each_card = remove_pair_around_each_card(&mut pairs, cards.len());
    if are_rows_of_a_grid(&pairs, rows) {
        pairs.clear();
    }
    let piles: Vec<Pair> =
        innermost(pairs.clone()).into_iter().filter(|pair| is_one_pile(pair, &cards, rows)).collect();
    let group = |pair: &Pair| Group {
        first: token(pair.cards.start).place,
        last: token(pair.cards.end - 1).place,
        is_one_pile: piles.binary_search_by_key(&pair.open, |pile| pile.open).is_ok(),
    };
    let groups = pairs.iter().filter(|pair| pair.cards.len() > 1).map(group).collect();

    // The gap after each card of a pile, except its last card, is inside the brackets.
    for pile in &piles {
        for card in &cards[pile.cards.start..pile.cards.end - 1] {
            rows[card.row].gaps[card.token + 1].separator = Separator::Enclosed;
        }
    }
    Ok(Brackets { piles, groups, wrap_each_card })
}

/// Where a card is kept among the rows.
struct CardIndex {
    row: usize,
    token: usize,
}

fn card_indexes(rows: &[Row]) -> Vec<CardIndex> {
    let mut cards = Vec::new();
    for (row_index, row) in rows.iter().enumerate() {
        let indexes = (0..row.len()).filter(|&index| row.tokens[index].card().is_some());
        cards.extend(indexes.map(|token| CardIndex { row: row_index, token }));
    }
    cards
}

fn remove_pair_around_everything(pairs: &mut Vec<Pair>, rows: &[Row]) {
    let holds_everything =
        |pair: &Pair| rows.iter().flat_map(|row| &row.tokens).all(|token| pair.holds(Spot::of(token)));
    if pairs.last().is_some_and(holds_everything) {
        pairs.pop();
    }
}

/// If every card has brackets of its own, this removes one pair from each and returns true.
fn remove_pair_around_each_card(pairs: &mut Vec<Pair>, card_count: usize) -> bool {
    let mut unwrapped = 0;
    let mut others = pairs.clone();
    others.retain(|pair| {
        let wraps_next_card = pair.cards == (unwrapped..unwrapped + 1);
        unwrapped += usize::from(wraps_next_card);
        !wraps_next_card
    });
    if unwrapped == card_count {
        *pairs = others;
    }
    unwrapped == card_count
}

/// Tells whether there are several rows of twelve places, and the only pairs are one around each row.
fn are_rows_of_a_grid(pairs: &[Pair], rows: &[Row]) -> bool {
    let encloses = |(pair, row): (&Pair, &Row)| row.tokens.iter().all(|token| pair.holds(Spot::of(token)));
    rows.len() > 1
        && rows.iter().all(|row| row.len() == PILES)
        && pairs.len() == rows.len()
        && pairs.iter().zip(rows).all(encloses)
}

/// Keeps the pairs that hold no other. Pairs are listed as they close, so each comes after those inside it.
fn innermost(pairs: Vec<Pair>) -> Vec<Pair> {
    let mut innermost: Vec<Pair> = Vec::new();
    for pair in pairs {
        if !innermost.last().is_some_and(|previous| pair.holds(previous.open)) {
            innermost.push(pair);
        }
    }
    innermost
}

/// Tells whether a pair holds a single pile, as `(KS QS)` does, and not a row of piles, as `(KS / QS)` does.
fn is_one_pile(pair: &Pair, cards: &[CardIndex], rows: &[Row]) -> bool {
    let all_but_last = &cards[pair.cards.start..pair.cards.end - 1];
    let mut gaps = all_but_last.iter().map(|card| &rows[card.row].gaps[card.token + 1]);
    let Some(first) = gaps.next() else { return true };
    // A bar or a slash joins piles if it has spaces, as in `(KS / QS)`, or if a pile is empty, as in
    // `(KS/-/QS)`.
    let is_bar_or_slash = first.separator >= Separator::Bar;
    let has_only_cards = pair.token_count == pair.cards.len();
    let joins_piles = is_bar_or_slash && (first.spaces > 0 || !has_only_cards);
    !joins_piles && gaps.all(|gap| gap.separator == first.separator)
}

/// What a character can open or close. Curly quotes pair with straight ones, as editors mix them up.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Round,
    Square,
    Curly,
    DoubleQuote,
    SingleQuote,
    Backtick,
    /// Markdown's emphasis, which ends with its line.
    Star,
}

impl Mark {
    fn of(c: char) -> Option<Self> {
        match c {
            '(' | ')' => Some(Self::Round),
            '[' | ']' => Some(Self::Square),
            '{' | '}' => Some(Self::Curly),
            '"' | '“' | '”' | '„' | '«' | '»' => Some(Self::DoubleQuote),
            '\'' | '‘' | '’' => Some(Self::SingleQuote),
            '`' => Some(Self::Backtick),
            '*' => Some(Self::Star),
            _ => None,
        }
    }
}

/// A bracket that has not been closed yet.
struct Opening {
    mark: Mark,
    spot: Spot,
    cards_before: usize,
    tokens_before: usize,
    is_between_cards: bool,
}

/// Goes through the text once, and pairs its brackets.
#[derive(Default)]
struct Scan {
    /// The pairs that hold cards, in the order in which they close.
    pairs: Vec<Pair>,
    /// The line of a bracket that is closed in a later line with nothing in between. Within one line, such a
    /// pair is a token, like a dash.
    line_of_empty_pair: Option<usize>,
    /// For each bracket between two cards that has no partner, the index of the card after it. One that stands
    /// elsewhere, as in `a) KS`, parts no cards and is harmless.
    unpaired_between_cards: Vec<usize>,
    /// A comma, semicolon, tab or bar stands outside all brackets.
    has_delimiter_outside: bool,
    open: Vec<Opening>,
    cards_seen: usize,
    tokens_seen: usize,
}

impl Scan {
    fn of(lines: &[SortedLine], rows: &[Row]) -> Self {
        let mut scan = Self::default();
        let mut rows = rows.iter().peekable();
        for line in lines {
            if let Some(row) = rows.next_if(|row| row.start.line == line.number) {
                scan.read_row(row);
            } else if line.role != Role::Title && line.tokens.iter().all(|token| token.kind == Kind::Slash) {
                // The line has no cards and no words, so it is all one gap.
                scan.read_gap(&Gap::new(line.text, 0), line.number, None, None);
            } else {
                // A title such as "piles = [" may open the brackets around the piles.
                let words = line.text.trim_end_matches(['(', '[', '{', ' ']);
                scan.read_gap(&Gap::new(&line.text[words.len()..], words.len()), line.number, None, None);
            }
            while scan.open.last().is_some_and(|opening| opening.mark == Mark::Star) {
                scan.abandon_last_opening();
            }
        }
        while !scan.open.is_empty() {
            scan.abandon_last_opening();
        }
        scan
    }

    fn read_row(&mut self, row: &Row) {
        let mut before = None;
        for (index, gap) in row.gaps.iter().enumerate() {
            let after = row.tokens.get(index);
            self.read_gap(gap, row.start.line, before, after);
            self.cards_seen += usize::from(after.is_some_and(|token| token.card().is_some()));
            self.tokens_seen += usize::from(after.is_some());
            before = after;
        }
    }

    /// `before` and `after` are the tokens on either side of the gap.
    fn read_gap(&mut self, gap: &Gap, line: usize, before: Option<&Token>, after: Option<&Token>) {
        let is_between_cards = before.and_then(Token::card).and(after.and_then(Token::card)).is_some();
        let mut rest = gap.text;
        while let Some(c) = rest.chars().next() {
            let start = gap.text.len() - rest.len();
            let spot = Spot { line, offset: gap.offset + start };
            // Here a quote is any mark that can both open and close, so backticks and stars count too.
            let is_quote = Mark::of(c).is_some() && !"()[]{}".contains(c);
            // Quotes in a run, such as `"""` or `**`, act as one.
            let run = if is_quote { rest.len() - rest.trim_start_matches(c).len() } else { c.len_utf8() };
            rest = &rest[run..];
            let Some(mark) = Mark::of(c) else {
                self.has_delimiter_outside |=
                    self.open.is_empty() && Separator::of(c).is_some_and(Separator::is_delimiter);
                continue;
            };
            let touches_before = before.is_some() && start == 0;
            let touches_after = after.is_some() && rest.is_empty();
            let opening = Opening {
                mark,
                spot,
                cards_before: self.cards_seen,
                tokens_before: self.tokens_seen,
                is_between_cards,
            };
            let could_close = !"([{".contains(c);
            if could_close && self.open.last().is_some_and(|last| last.mark == mark) {
                self.close(spot);
                // In `"KS""QS"` the same run also opens the next pair.
                if run == 2 && is_quote && touches_before && touches_after {
                    self.open.push(opening);
                }
            } else {
                self.open.push(opening);
                // This closing bracket closes nothing, so it is at once given up as having no partner.
                if could_close && !is_quote {
                    self.abandon_last_opening();
                }
            }
        }
    }

    fn close(&mut self, close: Spot) {
        let Some(opening) = self.open.pop() else { return };
        if opening.cards_before < self.cards_seen {
            self.pairs.push(Pair {
                open: opening.spot,
                close,
                cards: opening.cards_before..self.cards_seen,
                token_count: self.tokens_seen - opening.tokens_before,
            });
        } else if opening.tokens_before == self.tokens_seen && opening.spot.line < close.line {
            self.line_of_empty_pair = Some(opening.spot.line);
        }
    }

    fn abandon_last_opening(&mut self) {
        if let Some(opening) = self.open.pop()
            && opening.is_between_cards
        {
            self.unpaired_between_cards.push(opening.cards_before);
        }
    }
}
