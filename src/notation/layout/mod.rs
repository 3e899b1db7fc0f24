//! Reads a position from a text, on one principle: a reading must account for everything that was typed.
//!
//! 1. `page` sorts the lines. Rows of cards are kept with all their punctuation. Titles and comments go to
//!    `facts`, which keeps what they say about the rules, the foundations and the order of the cards.
//! 2. `shapes` holds a small parser for each way of writing piles, such as a pile to a line or a grid. Each
//!    shape that the text has offers a `Reading` of it.
//! 3. `reading` drops the readings that are impossible positions. If one position is left, that is the
//!    answer. If several are left, the text is refused, unless the manual names one as the usual reading.
//!
//! `messages` holds the wording of every refusal and note.

mod facts;
mod messages;
mod page;
mod reading;
mod shapes;

use super::text::check_size;
use crate::Result;
use crate::engine::{Position, Rules};
use facts::Facts;
pub use messages::Note;
use page::Page;
use shapes::{clean, json, screen};

const MAX_BYTES: usize = 1 << 20;

/// A position that was read from a text.
#[derive(Debug)]
pub struct Layout {
    pub position: Position,
    /// What the user should be told about how the text was read.
    pub notes: Vec<Note>,
}

/// Reads a position.
///
/// `choose_rules` is given the rules that the text states, or else the default ones, and returns those to
/// play by. `redeals_left`, if it is given, wins over what the text states.
pub fn parse_layout(
    text: &str,
    choose_rules: impl Fn(Rules) -> Result<Rules>,
    redeals_left: Option<u8>,
) -> Result<Layout> {
    check_size(text, "a layout", MAX_BYTES)?;
    // This is only a shortcut. If the piles are impossible, the full reader below says where the fault is.
    if let Some(piles) = clean::read(text)
        && let Ok(position) = Position::new(&piles, choose_rules(Rules::CRUEL)?, redeals_left)
    {
        return Ok(Layout { position, notes: Vec::new() });
    }

    let mut facts = Facts::default();
    let readings = if let Some(reading) = screen::read(text, &mut facts)? {
        vec![reading]
    } else if let Some(reading) = json::read(text, &mut facts)? {
        vec![reading]
    } else {
        shapes::read(&Page::read(text, &mut facts)?)?
    };

    let setup = facts.setup(choose_rules, redeals_left)?;
    let mut layout = reading::choose(&readings, &setup)?;
    facts.check_foundations(layout.position.tableau().cards)?;
    layout.notes.extend(setup.notes);
    Ok(layout)
}
