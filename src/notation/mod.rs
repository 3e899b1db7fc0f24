//! Reads cards, moves, rules, deal names and layouts from text.

mod encoding;

pub use encoding::decode;

use crate::deals::{Deal, PysolGame};
use crate::engine::{Build, Card, Move, Position, Redeal, RedealWhen, Rules};
use crate::{Error, Result};

fn unknown(kind: &str, text: &str) -> Error {
    Error::Notation(format!("{text:?} is not {kind}"))
}

pub fn parse_card(text: &str) -> Result<Card> {
    let find = |names: &[u8], name: u8| names.iter().position(|&n| n == name.to_ascii_uppercase());
    let card = |rank, suit| Card::new(find(Card::RANKS, rank)? as u8 + 1, find(Card::SUITS, suit)? as u8);
    match *text.as_bytes() {
        [rank, suit] => card(rank, suit),
        _ => None,
    }
    .ok_or_else(|| unknown("a card", text))
}

pub fn parse_move(text: &str) -> Result<Move> {
    match text.split_once('-') {
        None if text.eq_ignore_ascii_case("R") => Ok(Move::Redeal),
        None => Err(unknown("a move", text)),
        Some((card, "F" | "f")) => Ok(Move::Home(parse_card(card)?)),
        Some((card, target)) => Ok(Move::Build(parse_card(card)?, parse_card(target)?)),
    }
}

pub fn parse_moves(text: &str) -> Result<Vec<Move>> {
    text.split_whitespace().map(parse_move).collect()
}

pub fn parse_deal(text: &str) -> Result<Deal> {
    let Some(game) = text.strip_prefix("pysol:") else {
        return text.parse().map(Deal::Number).map_err(|_| unknown("a deal", text));
    };
    let number = game.strip_prefix("ms").unwrap_or(game).parse().map_err(|_| unknown("a deal", text))?;
    PysolGame::new(number, game.starts_with("ms")).map(Deal::Pysol)
}

/// `FIRST..LAST`, both ends included.
pub fn parse_range(text: &str) -> Result<(u64, u64)> {
    let number = |end: &str| end.trim().replace([',', '_'], "").parse::<u64>().ok();
    let ends = text.split_once("..").and_then(|(first, last)| Some((number(first)?, number(last)?)));
    ends.filter(|(first, last)| first <= last).ok_or_else(|| unknown("a range of deals, FIRST..LAST", text))
}

/// Sets one option of `rules` from its text.
pub fn set_rule(rules: &mut Rules, option: &str, value: &str) -> Result<()> {
    let bad = || unknown(&format!("a value of {option}"), value);
    match option {
        "redeal" => rules.redeal = Redeal::ALL.into_iter().find(|v| v.name() == value).ok_or_else(bad)?,
        "redeal_when" => {
            rules.redeal_when = RedealWhen::ALL.into_iter().find(|v| v.name() == value).ok_or_else(bad)?
        }
        "build" => rules.build = Build::ALL.into_iter().find(|v| v.name() == value).ok_or_else(bad)?,
        "runs" => rules.runs = value.parse().map_err(|_| bad())?,
        "max_redeals" if value == "none" => rules.max_redeals = None,
        "max_redeals" => rules.max_redeals = Some(value.parse().map_err(|_| bad())?),
        _ => return Err(unknown("a rule", option)),
    }
    Ok(())
}

/// A name and overrides. Overrides without a name change `own`.
pub fn parse_rules(text: &str, own: Rules) -> Result<Rules> {
    let mut rules = own;
    for part in text.split(',') {
        match part.split_once('=') {
            Some((option, value)) => set_rule(&mut rules, option, value)?,
            None => {
                rules =
                    Rules::NAMED.iter().find(|n| n.0 == part).ok_or_else(|| unknown("a rule set", part))?.1
            }
        }
    }
    Ok(rules)
}

/// The named set that needs the fewest overrides, and those overrides.
pub fn rules_text(rules: Rules) -> String {
    let options = |rules: Rules| {
        [
            format!("redeal={}", rules.redeal.name()),
            format!("redeal_when={}", rules.redeal_when.name()),
            format!("max_redeals={}", rules.max_redeals.map_or("none".into(), |most| most.to_string())),
            format!("build={}", rules.build.name()),
            format!("runs={}", rules.runs),
        ]
    };
    let spell = |(name, named): (&str, Rules)| -> Vec<String> {
        let overrides = options(rules).into_iter().filter(|option| !options(named).contains(option));
        std::iter::once(name.to_owned()).chain(overrides).collect()
    };
    Rules::NAMED.into_iter().map(spell).min_by_key(Vec::len).unwrap_or_default().join(",")
}

/// `choose_rules` turns the rules that the text states, or the defaults, into those to play by.
pub fn parse_layout(
    text: &str,
    choose_rules: impl FnOnce(Rules) -> Result<Rules>,
    redeals_left: Option<u8>,
) -> Result<Position> {
    let pile = |text: &str| text.split_whitespace().filter(|&word| word != "-").map(parse_card).collect();
    let piles: Vec<Vec<Card>> = text.split('/').map(pile).collect::<Result<_>>()?;
    Position::new(&piles, choose_rules(Rules::CRUEL)?, redeals_left)
}
