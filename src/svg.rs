//! Draws a position as an SVG picture, for notebooks.
//!
//! The captions are at the top left, the foundations at the top right, and the twelve piles below them. The
//! only text is card names, numbers and rules, so nothing needs escaping. All lengths are in pixels.

use crate::engine::{Card, PILES, Position, Rules};
use crate::notation::rules_text;

const CARD_WIDTH: usize = 46;
const CARD_HEIGHT: usize = 64;
/// The distance from one pile to the next.
const PILE_SPACING: usize = 54;
/// The distance from one card of a pile to the card that lies on it.
const CARD_SPACING: usize = 22;
const MARGIN: usize = 14;
const PILES_TOP: usize = MARGIN + CARD_HEIGHT + 30;
/// The four foundations are drawn above the last four piles.
const FIRST_FOUNDATION_COLUMN: usize = PILES - 4;
const FIRST_CAPTION_BASELINE: usize = MARGIN + 12;
const CAPTION_SPACING: usize = 17;
const PILE_NUMBER_BASELINE: usize = PILES_TOP - 6;
const SMALL_SYMBOL_SCALE: f64 = 0.65;
const LARGE_SYMBOL_SCALE: f64 = 1.3;
const TEXT_COLOUR: &str = "#e8f3ec";

/// The outlines of a club, a diamond, a heart and a spade, each 20 units across and centred on the origin.
/// They are drawn as paths because a font may lack these symbols, or show them as emoji.
const SUIT_SYMBOLS: [&str; 4] = [
    "M0-10a4.6 4.6 0 0 1 3.4 7.6a4.6 4.6 0 1 1-2.4 6.4q.4 4 3 6h-8q2.6-2 3-6a4.6 4.6 0 1 1-2.4-6.4a4.6 4.6 0 0 1 3.4-7.6z",
    "M0-10L8 0L0 10L-8 0z",
    "M0 10C-4 4-9.5 1-9.5-4C-9.5-11-1-11 0-4C1-11 9.5-11 9.5-4C9.5 1 4 4 0 10z",
    "M0-10C4-5 9-2 9 2C9 7 3 7.5 1 4q.4 4 3 6h-8q2.6-2 3-6C-3 7.5-9 7-9 2C-9-2-4-5 0-10z",
];

pub fn svg(position: &Position) -> String {
    let piles = position.piles();
    // The picture always has room for a pile of four cards, as in a fresh deal.
    let tallest = piles.iter().map(|pile| pile.len()).fold(4, usize::max);
    let width = column_left(PILES - 1) + CARD_WIDTH + MARGIN;
    let height = PILES_TOP + (tallest - 1) * CARD_SPACING + CARD_HEIGHT + MARGIN;

    let mut svg = String::from(r#"<svg xmlns="http://www.w3.org/2000/svg""#);
    svg += &format!(r#" width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    svg += r#" role="img" font-family="Helvetica, Arial, sans-serif">"#;
    svg += &format!("<title>{position}</title>");
    svg += &format!(r##"<rect width="{width}" height="{height}" rx="8" fill="#1d6b42"/>"##);
    for (line, text) in captions(position).iter().enumerate() {
        let y = FIRST_CAPTION_BASELINE + line * CAPTION_SPACING;
        svg += &format!(r#"<text x="{MARGIN}" y="{y}" font-size="13" fill="{TEXT_COLOUR}">{text}</text>"#);
    }
    for (column, top) in (FIRST_FOUNDATION_COLUMN..).zip(position.foundations()) {
        svg += &draw_card(top, column_left(column), MARGIN, Showing::WholeFace);
    }
    for (column, pile) in piles.iter().enumerate() {
        svg += &draw_pile(pile, column);
    }
    svg + "</svg>"
}

fn column_left(column: usize) -> usize {
    MARGIN + column * PILE_SPACING
}

/// The lines of text that give the state of the game, the redeals left, and any rules that are
/// not the default.
fn captions(position: &Position) -> Vec<String> {
    let home = position.tableau().cards_home();
    let state = if position.is_won() {
        "Won".into()
    } else if position.is_stuck() {
        format!("Stuck, with {home} of 48 cards home")
    } else {
        format!("{home} of 48 cards home")
    };
    let mut lines = vec![state];
    if let Some(left) = position.redeals_left() {
        lines.push(format!("Redeals left: {left}"));
    }
    if position.rules() != Rules::CRUEL {
        // The rules are a name and options, with commas between them. With three of these parts to a line,
        // even the longest rules take only two lines.
        let text = rules_text(position.rules());
        let parts: Vec<_> = text.split(',').collect();
        for (index, line) in parts.chunks(3).enumerate() {
            let label = if index == 0 { "Rules: " } else { "" };
            lines.push(format!("{label}{}", line.join(", ")));
        }
    }
    lines
}

/// Draws a pile's number and then its cards, or a dashed outline if it has none.
fn draw_pile(pile: &[Card], column: usize) -> String {
    let x = column_left(column);
    let middle = x + CARD_WIDTH / 2;
    let number = column + 1;
    let style = format!(r#"font-size="11" text-anchor="middle" fill="{TEXT_COLOUR}""#);
    let mut svg = format!(r#"<text x="{middle}" y="{PILE_NUMBER_BASELINE}" {style}>{number}</text>"#);
    if pile.is_empty() {
        let dashed = format!(r#"fill="none" stroke="{TEXT_COLOUR}" stroke-dasharray="3 3""#);
        svg += &draw_outline(x, PILES_TOP, &dashed);
    }
    for (height, &card) in pile.iter().enumerate() {
        let showing = if height + 1 == pile.len() { Showing::WholeFace } else { Showing::UpperEdge };
        svg += &draw_card(card, x, PILES_TOP + height * CARD_SPACING, showing);
    }
    svg
}

/// How much of a card can be seen.
#[derive(PartialEq)]
enum Showing {
    WholeFace,
    UpperEdge,
}

/// Draws a card whose top left corner is at `x` and `y`. Its rank and a small suit symbol go on its upper
/// edge, and a large symbol goes below them if the whole face shows.
fn draw_card(card: Card, x: usize, y: usize, showing: Showing) -> String {
    let is_red = matches!(Card::SUITS[usize::from(card.suit())], b'D' | b'H');
    let colour = if is_red { "#c4161c" } else { "#111" };
    let rank = match card.rank() {
        10 => "10".into(),
        rank => char::from(Card::RANKS[usize::from(rank - 1)]).to_string(),
    };
    let (rank_x, rank_y) = (x + 5, y + 17);
    let (small_symbol_x, small_symbol_y) = (x + 35, y + 11);
    let (large_symbol_x, large_symbol_y) = (x + CARD_WIDTH / 2, y + 42);

    let mut svg = format!(r#"<g fill="{colour}"><title>{card}</title>"#);
    svg += &draw_outline(x, y, r##"fill="#fff" stroke="#555""##);
    svg += &format!(r#"<text x="{rank_x}" y="{rank_y}" font-size="16" font-weight="bold">{rank}</text>"#);
    svg += &draw_suit_symbol(card, small_symbol_x, small_symbol_y, SMALL_SYMBOL_SCALE);
    if showing == Showing::WholeFace {
        svg += &draw_suit_symbol(card, large_symbol_x, large_symbol_y, LARGE_SYMBOL_SCALE);
    }
    svg + "</g>"
}

/// Draws the shape of a card. `style` holds the attributes for its fill and its stroke.
fn draw_outline(x: usize, y: usize, style: &str) -> String {
    format!(r#"<rect x="{x}" y="{y}" width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="5" {style}/>"#)
}

/// Draws the symbol of a card's suit, centred on `x` and `y`.
fn draw_suit_symbol(card: Card, x: usize, y: usize, scale: f64) -> String {
    let path = SUIT_SYMBOLS[usize::from(card.suit())];
    format!(r#"<path transform="translate({x} {y}) scale({scale})" d="{path}"/>"#)
}
