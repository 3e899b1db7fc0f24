//! A row of cards, with the punctuation between them.

use crate::Place;
use crate::notation::tokens::{Kind, Token};

/// What stands between two tokens. The kinds are in order, from the one that binds cards most tightly to the
/// one that parts them most strongly. If a gap holds several, the strongest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Separator {
    /// Anything inside the brackets or quotes of one pile, as in `"KS, QS"`.
    Enclosed,
    /// `KSQS`
    Nothing,
    /// `KS-QS-JS`
    Hyphen,
    /// The narrowest run of spaces in the text.
    Space,
    /// Any longer run of spaces.
    WideSpace,
    Comma,
    /// A colon or a full stop.
    Stop,
    Semicolon,
    Tab,
    Bar,
    Slash,
}

impl Separator {
    /// Returns the separator that a character makes, if it makes one. Spaces are measured by `Gap`.
    pub fn of(c: char) -> Option<Self> {
        match c {
            '-' => Some(Self::Hyphen),
            ',' => Some(Self::Comma),
            ':' | '.' => Some(Self::Stop),
            ';' => Some(Self::Semicolon),
            '\t' => Some(Self::Tab),
            '|' | '│' => Some(Self::Bar),
            '/' => Some(Self::Slash),
            _ => None,
        }
    }

    /// Tells whether a spreadsheet or a table could put this between its cells.
    pub fn is_delimiter(self) -> bool {
        matches!(self, Self::Comma | Self::Semicolon | Self::Tab | Self::Bar)
    }

    pub fn is_space(self) -> bool {
        matches!(self, Self::Space | Self::WideSpace)
    }
}

/// The text between two tokens, or between a token and the end of its line.
#[derive(Clone, Copy)]
pub struct Gap<'a> {
    pub text: &'a str,
    /// The number of bytes before the gap in its line.
    pub offset: usize,
    /// The length of its longest run of spaces.
    pub spaces: usize,
    pub separator: Separator,
}

impl<'a> Gap<'a> {
    pub fn new(text: &'a str, offset: usize) -> Self {
        let runs = text.split(|c: char| !c.is_whitespace());
        let spaces = runs.map(|run| run.chars().count()).max().unwrap_or(0);
        let without_marks = if spaces > 0 { Separator::Space } else { Separator::Nothing };
        let separator = text.chars().filter_map(Separator::of).fold(without_marks, Separator::max);
        Self { text, offset, spaces, separator }
    }

    pub fn is_single_space(&self) -> bool {
        self.separator.is_space() && self.spaces == 1
    }

    /// Counts how often `separator` occurs here. For example, `,,` ends a cell and then an empty one.
    pub fn count(&self, separator: Separator) -> usize {
        if self.separator == Separator::Enclosed {
            0
        } else if separator.is_space() {
            usize::from(self.separator == separator)
        } else {
            let in_text = self.text.chars().filter(|&c| Separator::of(c) == Some(separator)).count();
            // A slash on the next line can end this gap without being in its text.
            if self.separator == separator { in_text.max(1) } else { in_text }
        }
    }
}

/// A line without cards that could stand for an empty pile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blank {
    /// An empty line, a ruled line, or a line of words among the piles.
    Line,
    /// A spreadsheet's empty row, such as `,,,`.
    SheetRow,
}

/// A line of cards, or the numbers above a grid. Its tokens are also called *places*, because each is a card,
/// a dash or a mistyped card. Only labelled piles have other tokens.
#[derive(Clone)]
pub struct Row<'a> {
    /// There is at least one.
    pub tokens: Vec<Token<'a>>,
    /// The gap before each token, and then the gap after the last.
    pub gaps: Vec<Gap<'a>>,
    /// Where the row begins, with any bullet.
    pub start: Place,
    pub has_bullet: bool,
    /// The blank lines between the previous row and this one.
    pub blanks_above: Vec<Blank>,
    /// Some other line, of any kind, lies between the previous row and this one.
    pub follows_break: bool,
}

impl<'a> Row<'a> {
    /// Makes a row of `tokens`, which come from `line` and lie after its first `offset` bytes.
    pub fn new(line: &'a str, offset: usize, tokens: Vec<Token<'a>>) -> Self {
        let mut gaps = Vec::with_capacity(tokens.len() + 1);
        let mut gap_start = offset;
        for token in &tokens {
            gaps.push(Gap::new(&line[gap_start..token.offset], gap_start));
            gap_start = token.end_offset();
        }
        gaps.push(Gap::new(&line[gap_start..], gap_start));
        let start = tokens[0].place;
        Self { tokens, gaps, start, has_bullet: false, blanks_above: Vec::new(), follows_break: false }
    }

    pub fn first(&self) -> &Token<'a> {
        &self.tokens[0]
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn leading_gap(&self) -> &Gap<'a> {
        &self.gaps[0]
    }

    /// Returns the gaps that have a token on each side.
    pub fn inner_gaps(&self) -> &[Gap<'a>] {
        &self.gaps[1..self.len()]
    }

    pub fn trailing_gap(&self) -> &Gap<'a> {
        &self.gaps[self.len()]
    }

    /// Tells whether the row has more than one kind of separator between its tokens.
    pub fn mixes_separators(&self) -> bool {
        self.inner_gaps().windows(2).any(|pair| pair[0].separator != pair[1].separator)
    }

    pub fn has_dash(&self) -> bool {
        self.tokens.iter().any(|token| token.kind == Kind::Dash)
    }

    pub fn is_lone_dash(&self) -> bool {
        self.len() == 1 && self.has_dash()
    }

    /// Cuts the row at every `delimiter`. `KS QS,,JS,` has four cells, of which two are empty.
    pub fn cells(&self, delimiter: Separator) -> Vec<&[Token<'a>]> {
        let mut cells = Vec::new();
        let mut cell_start = 0;
        for (index, gap) in self.gaps.iter().enumerate() {
            for _ in 0..gap.count(delimiter) {
                cells.push(&self.tokens[cell_start..index]);
                cell_start = index;
            }
        }
        cells.push(&self.tokens[cell_start..]);
        cells
    }

    /// Removes a bullet or a number from the start of the row. If it stood alone, the row is an empty pile.
    pub fn remove_first_token(&mut self) {
        if self.len() == 1 {
            self.tokens[0].kind = Kind::Dash;
        } else {
            self.tokens.remove(0);
            self.gaps.remove(0);
        }
    }
}
