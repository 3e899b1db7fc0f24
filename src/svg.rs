//! A position as a picture, for notebooks. It holds no text but card names, numbers and the rules.

use crate::engine::{Card, Position, Rules};
use crate::notation::rules_text;

const WIDTH: usize = 46;
const HEIGHT: usize = 64;
/// From one pile to the next, and from one card of a pile to the next.
const ACROSS: usize = 54;
const DOWN: usize = 22;
const MARGIN: usize = 14;
const PILES_TOP: usize = MARGIN + HEIGHT + 30;
const INK: &str = "#e8f3ec";

/// Clubs, diamonds, hearts and spades, 20 units across about the origin. Fonts may lack them or give emoji.
const PIPS: [&str; 4] = [
    "M0-10a4.6 4.6 0 0 1 3.4 7.6a4.6 4.6 0 1 1-2.4 6.4q.4 4 3 6h-8q2.6-2 3-6a4.6 4.6 0 1 1-2.4-6.4a4.6 4.6 0 0 1 3.4-7.6z",
    "M0-10L8 0L0 10L-8 0z",
    "M0 10C-4 4-9.5 1-9.5-4C-9.5-11-1-11 0-4C1-11 9.5-11 9.5-4C9.5 1 4 4 0 10z",
    "M0-10C4-5 9-2 9 2C9 7 3 7.5 1 4q.4 4 3 6h-8q2.6-2 3-6C-3 7.5-9 7-9 2C-9-2-4-5 0-10z",
];

pub fn svg(position: &Position) -> String {
    let piles = position.piles();
    let tallest = piles.iter().map(|pile| pile.len()).fold(4, usize::max);
    let (width, height) = (left(11) + WIDTH + MARGIN, PILES_TOP + (tallest - 1) * DOWN + HEIGHT + MARGIN);
    let mut parts = vec![format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif"><title>{position}</title><rect width="{width}" height="{height}" rx="8" fill="#1d6b42"/>"##
    )];
    for (line, text) in captions(position).iter().enumerate() {
        let y = MARGIN + 12 + 17 * line;
        parts.push(format!(r#"<text x="{MARGIN}" y="{y}" font-size="13" fill="{INK}">{text}</text>"#));
    }
    parts
        .extend((8..).zip(position.foundations()).map(|(column, top)| card(top, left(column), MARGIN, true)));
    for (column, pile) in piles.iter().enumerate() {
        let (x, number) = (left(column), column + 1);
        let (middle, y) = (x + WIDTH / 2, PILES_TOP - 6);
        parts.push(format!(
            r#"<text x="{middle}" y="{y}" font-size="11" text-anchor="middle" fill="{INK}">{number}</text>"#
        ));
        if pile.is_empty() {
            parts.push(outline(
                x,
                PILES_TOP,
                &format!(r#"fill="none" stroke="{INK}" stroke-dasharray="3 3""#),
            ));
        }
        let cards = pile.iter().enumerate();
        parts
            .extend(cards.map(|(row, &shown)| card(shown, x, PILES_TOP + row * DOWN, row + 1 == pile.len())));
    }
    parts.concat() + "</svg>"
}

fn left(column: usize) -> usize {
    MARGIN + column * ACROSS
}

fn captions(position: &Position) -> Vec<String> {
    let home = 48 - position.tableau().cards.size();
    let mut lines = vec![match () {
        () if position.is_won() => "Won".into(),
        () if position.is_stuck() => format!("Stuck, with {home} of 48 cards home"),
        () => format!("{home} of 48 cards home"),
    }];
    lines.extend(position.redeals_left().map(|left| format!("Redeals left: {left}")));
    if position.rules() != Rules::CRUEL {
        // Two lines hold the longest rules.
        let text = rules_text(position.rules());
        let options: Vec<_> = text.split(',').collect();
        let mut rules = options.chunks(3).map(|line| line.join(", "));
        lines.extend(rules.next().map(|first| format!("Rules: {first}")));
        lines.extend(rules);
    }
    lines
}

fn outline(x: usize, y: usize, paint: &str) -> String {
    format!(r#"<rect x="{x}" y="{y}" width="{WIDTH}" height="{HEIGHT}" rx="5" {paint}/>"#)
}

fn card(card: Card, x: usize, y: usize, is_top: bool) -> String {
    let colour = if matches!(card.suit(), 1 | 2) { "#c4161c" } else { "#111" };
    let rank = match card.rank() {
        10 => "10".into(),
        rank => char::from(Card::RANKS[usize::from(rank - 1)]).to_string(),
    };
    let pip = |across, down, scale| {
        let (x, y, path) = (x + across, y + down, PIPS[usize::from(card.suit())]);
        format!(r#"<path transform="translate({x} {y}) scale({scale})" d="{path}"/>"#)
    };
    let face = outline(x, y, r##"fill="#fff" stroke="#555""##);
    let (corner, centre) = (pip(35, 11, 0.65), if is_top { pip(WIDTH / 2, 42, 1.3) } else { String::new() });
    let (x, y) = (x + 5, y + 17);
    format!(
        r#"<g fill="{colour}"><title>{card}</title>{face}<text x="{x}" y="{y}" font-size="16" font-weight="bold">{rank}</text>{corner}{centre}</g>"#
    )
}
