//! The reasons for which a layout is refused, the notes on one that is read, and their wording.

use std::fmt;

use super::facts::Topic;
use super::reading::Candidate;
use crate::engine::Card;
use crate::notation::cards::not_a_card;
use crate::notation::text::quoted;
use crate::{Error, Place};

/// The ways of writing piles that can mean only one thing.
pub const HOW_TO_BE_CLEAR: &str =
    "join the piles with /, label them (1:), or put the numbers 1 to 12 above a grid";

const MAX_READINGS_SHOWN: usize = 3;

/// Why a layout is refused. The engine has its own reasons for refusing impossible piles.
pub enum Fault<'a> {
    NoPiles,
    NoShapeFits,
    NotACard(&'a str),
    NeitherCardNorTitle(&'a str),
    CardsInComment,
    CardsAfterVerdict,
    PartOfScreen,
    SeveralReadings(&'a [Candidate]),
    UnconfirmedReading(Candidate),

    DashAmongCards,
    NothingBeforeSlash,
    ThirteenthPile,
    NoSuchPile(usize),
    PileGivenTwice { number: usize, first_line: usize },
    PileWithoutLabel,
    UnevenSeparators(&'a str),
    UnpairedBracket,
    EmptyBracketsOverLines,
    GroupIsNoPile,
    CardsUnderKey(&'a str),

    HeaderOutOfOrder,
    UnclearColumns,
    NotInOneColumn(&'a str),
    GapAbove(&'a str),
    RowOfDashes,

    UnclearRemark(Topic),
    Contradiction { first_line: usize },
    NotANumberOfRedeals(&'a str),
    TooManyRedeals { most: u8 },
    RedealsWithoutLimit,
    NotAFoundation(&'a str),
    OnFoundationAndInPile(Card),
    MissingCard(Card),
}

impl Fault<'_> {
    pub fn at(self, place: Place) -> Error {
        place.blame("", self.into())
    }

    /// Like `at`, but the message also names the pile, whose `index` counts from 0.
    pub fn in_pile(self, index: usize, place: Place) -> Error {
        place.blame(&format!("pile {}", index + 1), self.into())
    }
}

impl From<Fault<'_>> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            // These texts can be read, but describe no possible game.
            Fault::ThirteenthPile
            | Fault::NoSuchPile(_)
            | Fault::PileGivenTwice { .. }
            | Fault::GapAbove(_)
            | Fault::TooManyRedeals { .. }
            | Fault::RedealsWithoutLimit
            | Fault::OnFoundationAndInPile(_)
            | Fault::MissingCard(_) => Self::Layout(fault.to_string()),
            _ => Self::Notation(fault.to_string()),
        }
    }
}

impl fmt::Display for Fault<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::NoPiles => write!(f, "there is no layout here: no line holds a pile"),
            Self::NoShapeFits => write!(f, "it is not clear where the piles end: {HOW_TO_BE_CLEAR}"),
            Self::NotACard(text) => write!(f, "{}", not_a_card(text)),
            Self::NeitherCardNorTitle(text) => {
                write!(f, "{}; if the line is a title, begin it with #", not_a_card(text))
            }
            Self::CardsInComment => {
                write!(f, "this comment holds cards that the piles lack: remove its mark, or the comment")
            }
            Self::CardsAfterVerdict => write!(f, "only words and moves can follow the verdict"),
            Self::PartOfScreen => {
                write!(f, "this copy of the game's screen lacks its rules or its foundations: copy it all")
            }
            Self::UnconfirmedReading(reading) => {
                write!(
                    f,
                    "this could be read {}, but that would be a guess: {HOW_TO_BE_CLEAR}",
                    describe(&reading)
                )
            }
            Self::SeveralReadings(readings) => {
                let readings: Vec<String> = readings.iter().take(MAX_READINGS_SHOWN).map(describe).collect();
                write!(f, "this could be read {}: {HOW_TO_BE_CLEAR}", readings.join(", or "))
            }

            Self::DashAmongCards => {
                write!(f, "- stands for an empty pile, so it cannot be among cards: is a / missing?")
            }
            Self::NothingBeforeSlash => {
                write!(f, "there is nothing before this /: write - for an empty pile")
            }
            Self::ThirteenthPile => write!(f, "there is a thirteenth pile, but the game has only 12 piles"),
            Self::NoSuchPile(number) => write!(f, "there is no pile {number}: the piles are 1 to 12"),
            Self::PileGivenTwice { number, first_line } => {
                write!(f, "pile {number} was already given in line {first_line}")
            }
            Self::PileWithoutLabel => {
                write!(f, "a pile here has no label, but others have: label all or none")
            }
            Self::UnevenSeparators(card) => write!(
                f,
                "the {card} is set apart from the cards before it, so it is not clear where the piles end: {HOW_TO_BE_CLEAR}"
            ),
            Self::UnpairedBracket => write!(f, "a bracket, quote or star before this card has no partner"),
            Self::EmptyBracketsOverLines => {
                write!(f, "these brackets hold nothing: write [] or - for an empty pile")
            }
            Self::GroupIsNoPile => write!(
                f,
                "the brackets or quotes that begin here do not hold whole piles: put them around every pile, or none"
            ),
            Self::CardsUnderKey(key) => {
                write!(f, "the key {} holds cards that are neither piles nor foundations", quoted(key))
            }

            Self::HeaderOutOfOrder => write!(f, "the numbers above a grid must run from 1 to 12, in order"),
            Self::UnclearColumns => {
                write!(f, "the columns of this grid are not clear: put 1 to 12 above them")
            }
            Self::NotInOneColumn(card) => {
                write!(f, "{card} is not clearly in one column of the grid: write - where a pile has no card")
            }
            Self::RowOfDashes => write!(f, "this row of the grid has no card"),
            Self::GapAbove(card) => write!(f, "the column has a gap above the {card}"),

            Self::UnclearRemark(topic) => {
                write!(f, "these words could change the game: remove them, or {}", how_to_settle(topic))
            }
            Self::Contradiction { first_line } => {
                write!(f, "this contradicts what was already stated in line {first_line}")
            }
            Self::NotANumberOfRedeals(text) => {
                write!(f, "{} is not a number of redeals: use 0 to 255", quoted(text))
            }
            Self::TooManyRedeals { most } => {
                write!(f, "more redeals are left than the rules allow, which is {most}")
            }
            Self::RedealsWithoutLimit => {
                write!(f, "redeals are counted, but the rules set no limit: add \"rules: perseverance\", say")
            }
            Self::NotAFoundation(text) => {
                write!(f, "{} is not a foundation's top card: write them like 2C AD AH 5S", quoted(text))
            }
            Self::OnFoundationAndInPile(card) => {
                write!(f, "the foundations are said to hold the {card}, but it is in a pile")
            }
            Self::MissingCard(card) => {
                write!(f, "{card} is missing: it is in no pile, and not on its foundation")
            }
        }
    }
}

/// Something that the user should know about a text that was read.
#[derive(Debug)]
pub enum Note {
    /// The text fits two positions, and the usual reading was taken.
    UsualReading { taken: Candidate, other: Candidate },
    /// A title or a comment touches on a topic that matters, but was not understood.
    RemarkNotUnderstood { line: usize, topic: Topic },
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            // When both readings have one shape, only their piles tell them apart.
            Self::UsualReading { taken, other } if taken.shape == other.shape => write!(
                f,
                "This text was read {}. If you meant it {}, type it in that form.",
                describe(taken),
                describe(other),
            ),
            Self::UsualReading { taken, other } => write!(
                f,
                "This text was read as {}. If you meant it {}, type it in that form.",
                taken.shape,
                describe(other),
            ),
            Self::RemarkNotUnderstood { line, topic } => {
                let subject = match topic {
                    Topic::Rules => "the rules",
                    Topic::Redeals => "the redeals",
                    Topic::CardOrder => "the order of the cards",
                };
                let remedy = how_to_settle(*topic);
                write!(f, "Line {line} may speak of {subject}, but was not understood. To be sure, {remedy}.")
            }
        }
    }
}

fn how_to_settle(topic: Topic) -> &'static str {
    match topic {
        Topic::Rules => r#"add a line like "rules: cruel" or "rules: pysol,max_redeals=2""#,
        Topic::Redeals => r#"add a line like "redeals left: 1" or "redeals left: unlimited""#,
        Topic::CardOrder => r#"add a line like "bottom card first" or "top card first""#,
    }
}

/// Names a reading's shape and quotes its piles, without the empty ones at the end:
/// `as a grid, "KS JS / QS"`.
fn describe(Candidate { shape, position }: &Candidate) -> String {
    format!("as {shape}, \"{}\"", position.to_string().trim_end_matches(" / -"))
}
