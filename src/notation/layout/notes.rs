//! The lines that state the rules, the redeals left and the foundations.

use crate::engine::{CardSet, Position, Rules};
use crate::notation::cards::parse_card;
use crate::notation::lines::Line;
use crate::notation::rules::{OPTIONS, is_unlimited, parse_rules};
use crate::notation::text::{is_dash, is_not, is_separator, quoted};
use crate::notation::words::is_close;
use crate::{Error, Result};

#[derive(Default)]
pub struct Notes<'a> {
    rules: Option<(Line<'a>, Rules)>,
    /// The inner `None` is "unlimited".
    redeals_left: Option<(Line<'a>, Option<u8>)>,
    foundations: Option<(Line<'a>, CardSet)>,
}

impl<'a> Notes<'a> {
    /// Keeps the line if it is a note.
    pub fn take(&mut self, line: Line<'a>) -> Result<bool> {
        let value_of = |keys: &[&str]| keys.iter().find_map(|key| line.value_of(key));
        if let Some(value) = value_of(&["rules"]) {
            state(&mut self.rules, "the rules", line, parse_rules(value, Rules::CRUEL))?;
        } else if let Some(value) = value_of(&["redeals left"]) {
            let count = || value.parse().map_err(|_| is_not(value, "a number of redeals: use 0 to 255"));
            let left = if is_unlimited(value) { Ok(None) } else { count().map(Some) };
            state(&mut self.redeals_left, "the redeals left", line, left)?;
        } else if let Some(value) = value_of(&["foundations", "foundation"]) {
            state(&mut self.foundations, "the foundations", line, home_cards(value))?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    pub fn rules(&self) -> Rules {
        self.rules.map_or(Rules::CRUEL, |(_, rules)| rules)
    }

    /// What is left under `rules`. If the caller's rules replace a limit that the text states, theirs wins.
    pub fn redeals_left(&self, rules: Rules) -> Result<Option<u8>> {
        let Some((line, left)) = self.redeals_left else { return Ok(None) };
        let suits = |rules: Rules| left.is_some() == rules.max_redeals.is_some() && left <= rules.max_redeals;
        let cause = match rules.max_redeals {
            _ if suits(rules) => return Ok(left),
            _ if suits(self.rules()) => return Ok(None),
            Some(most) => format!("more redeals are left than the rules allow, which is {most}"),
            None => "redeals left are counted, but the rules set no limit (max_redeals)".into(),
        };
        Err(line.locate(Error::Layout(cause)))
    }

    pub fn check_foundations(&self, position: &Position) -> Result<()> {
        let Some((line, stated)) = self.foundations else { return Ok(()) };
        let refuse = |cause| Err(line.locate(Error::Layout(cause)));
        for (number, pile) in (1..).zip(position.piles()) {
            if let Some(card) = pile.iter().find(|&&card| stated.contains(card)) {
                return refuse(format!(
                    "the foundations are said to hold the {card}, but it is in pile {number}"
                ));
            }
        }
        for top in position.foundations() {
            if let Some(said) = (top.lower() & stated).highest().filter(|_| !stated.contains(top)) {
                let missing = said.set().rank_up().lowest().unwrap_or(top);
                return refuse(format!(
                    "{missing} is missing: it is in no pile, and its foundation ends at the {said}"
                ));
            }
        }
        Ok(())
    }
}

fn state<'a, T>(
    note: &mut Option<(Line<'a>, T)>,
    subject: &str,
    line: Line<'a>,
    value: Result<T>,
) -> Result<()> {
    let value = value.map_err(|error| line.locate(error))?;
    match note.get_or_insert((line, value)) {
        (first, _) if first.number == line.number => Ok(()),
        (first, _) => Err(line.refuse(format!("{subject} were already stated in line {}", first.number))),
    }
}

/// The cards named, as `5S` or as `S: 5`, with the aces.
fn home_cards(text: &str) -> Result<CardSet> {
    let is_mark = |c| is_separator(c) || is_dash(c) || "/:=".contains(c);
    let mut words = text.split(is_mark).filter(|word| !word.is_empty());
    let mut cards = CardSet::ACES;
    while let Some(word) = words.next() {
        let is_suit = parse_card(&format!("A{word}")).is_ok();
        let card = if is_suit {
            parse_card(&format!("{}{word}", words.next().unwrap_or_default()))
        } else {
            parse_card(word)
        };
        cards = cards
            | card.map_err(|_| is_not(word, "a foundation's top card: write them like 2C AD AH 5S"))?.set();
    }
    Ok(cards)
}

/// A misspelt note must not pass for a title, because the game would silently be another.
pub fn refuse_lookalike(line: Line) -> Result<()> {
    let text = line.text.to_lowercase();
    let words = |text| str::split(text, |c| is_separator(c) || "():=-".contains(c)).filter(|w| !w.is_empty());
    let key = text.split_once([':', '=']).and_then(|(key, _)| words(key).next_back()).unwrap_or_default();
    let first = words(&text).next().unwrap_or_default();
    let says = |name| words(&text).any(|word| word != "deal" && is_close(word, name));

    let form = if says("redeals") && (says("left") || says("remaining") || key == "redeals") {
        "redeals left: 1"
    } else if is_close(key, "rules")
        || first == "rule"
        || ["ruleset", "variant"].contains(&key)
        || OPTIONS.contains(&key)
    {
        "rules: pysol,max_redeals=2"
    } else if is_close(key, "foundations") || is_close(first, "foundations") || key == "home" {
        "foundations: 2C AD AH AS"
    } else {
        return Ok(());
    };
    let found = quoted(line.text.trim_matches(is_separator));
    Err(line.refuse(format!("{found} is not understood: write it like \"{form}\", or begin a title with #")))
}
