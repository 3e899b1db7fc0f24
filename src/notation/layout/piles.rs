//! Reads rows in which each pile is written out from its bottom: slashed, labelled, or one to a line.

use super::Piles;
use super::row::{Item, Kind, Row};
use crate::engine::{Card, PILES};
use crate::notation::cards::not_a_card;
use crate::{Error, Result};

pub fn thirteenth() -> Error {
    Error::Layout(format!("there is a thirteenth pile, but the game has only {PILES} piles"))
}

/// Piles end at each slash and, unless the text is `wrapped`, at the end of each line.
pub fn slashed(rows: &[Row], wrapped: bool) -> Result<Piles> {
    let mut piles = Vec::with_capacity(PILES);
    let mut pile: Vec<&Item> = Vec::with_capacity(16);
    for row in rows {
        for (index, item) in row.items.iter().enumerate() {
            match item.kind {
                Kind::Slash if pile.is_empty() => {
                    let cause = "there is nothing before this /: write - for an empty pile";
                    return Err(item.locate(piles.len(), Error::Notation(cause.into())));
                }
                Kind::Slash => finish(&mut pile, &mut piles)?,
                _ if index == 0 && !wrapped => {
                    finish(&mut pile, &mut piles)?;
                    pile.push(item);
                }
                _ => pile.push(item),
            }
        }
    }
    finish(&mut pile, &mut piles)?;
    Ok(piles)
}

/// The first row that is parted from the next by a line break alone.
pub fn open_ended<'a>(rows: &'a [Row<'a>]) -> Option<&'a Row<'a>> {
    let is_slash = |item: Option<&Item>| item.is_some_and(|item| item.kind == Kind::Slash);
    let is_open = |pair: &&[Row]| !is_slash(pair[0].items.last()) && !is_slash(pair[1].items.first());
    rows.windows(2).find(is_open).map(|pair| &pair[0])
}

/// One pile to a cell, if the row has several cells and one of them holds several cards.
pub fn in_cells(row: &Row) -> Option<Result<Piles>> {
    let cells: Vec<&[Item]> = row.items.chunk_by(|a, b| a.cell == b.cell).collect();
    (cells.len() > 1 && cells.len() < row.items.len()).then(|| {
        let mut piles = Vec::new();
        for cell in cells {
            piles.resize(cell[0].cell.min(PILES), Vec::new());
            finish(&mut cell.iter().collect(), &mut piles)?;
        }
        Ok(piles)
    })
}

/// Whether every row begins with a bare number. Only some would more likely be mistyped cards.
pub fn are_numbered(rows: &[Row]) -> bool {
    rows.len() > 1 && rows.iter().all(|row| matches!(row.items[0].kind, Kind::Number(_)))
}

/// Each pile goes where its label says, and piles that are not named are empty.
pub fn labelled(rows: &[Row]) -> Result<Piles> {
    let mut piles: [Option<(usize, Vec<Card>)>; PILES] = Default::default();
    let is_numbered = are_numbered(rows);
    for row in rows {
        let refuse = |cause| Err(row.line.locate(Error::Layout(cause)));
        let parts = row.items.split(|item| item.kind == Kind::Slash);
        for part in parts.flat_map(|part| part.chunk_by(|_, next| !matches!(next.kind, Kind::Label(_)))) {
            let number = match part[0].kind {
                Kind::Label(number) => number,
                Kind::Number(number) if is_numbered => number,
                Kind::Word => return Err(row.line.locate(not_a_card(part[0].text))),
                _ => {
                    return Err(row
                        .line
                        .refuse("a pile here has no label, but others have: label all or none"));
                }
            };
            match piles.get_mut(number.wrapping_sub(1)) {
                Some(Some((first, _))) => {
                    return refuse(format!("pile {number} was already given in line {first}"));
                }
                Some(pile) => *pile = Some((row.line.number, cards(part[1..].iter(), number - 1)?)),
                None if number == PILES + 1 => return Err(part[0].locate(PILES, thirteenth())),
                None => return refuse(format!("there is no pile {number}: the piles are 1 to {PILES}")),
            }
        }
    }
    Ok(piles.into_iter().map(|pile| pile.unwrap_or_default().1).collect())
}

fn finish(pile: &mut Vec<&Item>, piles: &mut Piles) -> Result<()> {
    let Some(&first) = pile.first() else { return Ok(()) };
    let cards = cards(pile.iter().copied(), piles.len())?;
    pile.clear();
    if piles.len() == PILES {
        return Err(first.locate(PILES, thirteenth()));
    }
    piles.push(cards);
    Ok(())
}

fn cards<'a>(items: impl ExactSizeIterator<Item = &'a Item<'a>> + Clone, pile: usize) -> Result<Vec<Card>> {
    // A stray word is the better thing to blame.
    let is_excused = items.len() == 1 || items.clone().any(|item| item.kind == Kind::Word);
    let card = |item: &Item| match item.kind {
        Kind::Nothing if is_excused => None,
        Kind::Nothing => {
            let cause = "- stands for an empty pile, so nothing else can be in it: is a / missing?";
            Some(Err(item.locate(pile, Error::Notation(cause.into()))))
        }
        _ => Some(item.card(pile)),
    };
    items.filter_map(card).collect()
}
