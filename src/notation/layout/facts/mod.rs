//! What the words around the piles say about the game.
//!
//! A *statement*, such as `rules: pysol` or `top card first`, is understood and obeyed. Whatever else a title
//! or a comment says is a *remark*. A remark that could change the game is refused, unless a statement or
//! the caller settles its topic.

mod foundations;
mod remarks;
mod statements;

use super::messages::{Fault, Note};
use crate::engine::{CardSet, Rules};
use crate::notation::tokens::Line;
use crate::{Place, Result};
pub use remarks::Topic;
use remarks::{Concern, Remark};
pub use statements::CardOrder;

/// The value of a statement, and where it was made.
#[derive(Clone, Copy)]
struct Stated<T> {
    value: T,
    place: Place,
}

#[derive(Default)]
pub struct Facts {
    /// The rules in a line such as `rules: pysol`.
    rules: Option<Stated<Rules>>,
    /// The rules in a title such as `PySol rules`. A `rules:` line wins over them.
    title_rules: Option<Stated<Rules>>,
    /// A value of `None` means that the redeals are unlimited.
    redeals_left: Option<Stated<Option<u8>>>,
    card_order: Option<Stated<CardOrder>>,
    /// All the cards on the foundations.
    foundations: Option<Stated<CardSet>>,
    /// The last line was the word "Foundations" alone, so the next one gives their cards.
    expects_foundations: bool,
    remarks: Vec<Remark>,
}

/// All that is needed, besides the piles, to make a position.
pub struct Setup {
    pub rules: Rules,
    pub redeals_left: Option<u8>,
    pub card_order: CardOrder,
    pub notes: Vec<Note>,
}

impl Facts {
    /// Keeps the statements in a line that holds no pile, and keeps its other words as a remark.
    pub fn read_title(&mut self, line: Line) -> Result<()> {
        let Some(first) = line.first() else { return Ok(()) };
        let place = first.place;
        if let Some(rules) = statements::rules_line(line.text) {
            return state(&mut self.rules, rules.map_err(|error| place.blame("", error))?, place);
        }
        let mut other_words = line.text.to_owned();
        if let Some((rules, words)) = statements::rules_in_title(line.text) {
            state(&mut self.title_rules, rules, place)?;
            other_words = other_words.replace(words, " ");
        }
        if let Some(left) = statements::redeals_left(line.text) {
            state(&mut self.redeals_left, left.map_err(|fault| fault.at(place))?, place)?;
        }
        if let Some(order) = statements::card_order(line.text) {
            state(&mut self.card_order, order, place)?;
        }
        self.add_remark(&other_words, place);
        Ok(())
    }

    pub fn add_remark(&mut self, text: &str, place: Place) {
        self.remarks.push(Remark::new(text, place));
    }

    pub fn has_title_rules(&self) -> bool {
        self.title_rules.is_some()
    }

    pub fn card_order(&self) -> CardOrder {
        self.card_order.map_or(CardOrder::BottomFirst, |stated| stated.value)
    }

    /// Combines the statements with the caller's choices, and checks that no remark leaves the game in doubt.
    pub fn setup(
        &self,
        choose_rules: impl Fn(Rules) -> Result<Rules>,
        callers_redeals: Option<u8>,
    ) -> Result<Setup> {
        let rules = choose_rules(self.stated_rules())?;
        // The caller has named a whole rule set if the outcome is the same whatever the text states.
        let caller_names_rules = || Rules::NAMED.iter().all(|&(_, named)| choose_rules(named) == Ok(rules));
        // Whether the caller names the rules matters only if there is a remark to judge.
        let rules_are_settled = self.rules.is_some() || (!self.remarks.is_empty() && caller_names_rules());
        let is_known_to_be_unlimited =
            rules.max_redeals.is_none() && (rules_are_settled || self.title_rules.is_some());

        // A topic is open if nothing has settled it. Only then can a remark about it leave any doubt.
        let mut open_topics = Vec::new();
        if !rules_are_settled {
            open_topics.push(Topic::Rules);
        }
        if callers_redeals.is_none() && self.redeals_left.is_none() && !is_known_to_be_unlimited {
            open_topics.push(Topic::Redeals);
        }
        if self.card_order.is_none() {
            open_topics.push(Topic::CardOrder);
        }
        let notes = self.check_remarks(&open_topics, rules)?;

        let redeals_left = match callers_redeals {
            Some(left) => Some(left),
            None => self.redeals_left_under(rules)?,
        };
        Ok(Setup { rules, redeals_left, card_order: self.card_order(), notes })
    }

    fn stated_rules(&self) -> Rules {
        self.rules.or(self.title_rules).map_or(Rules::CRUEL, |stated| stated.value)
    }

    /// Refuses a remark that could change the game. Returns a note for the first mention of each topic.
    fn check_remarks(&self, open_topics: &[Topic], rules: Rules) -> Result<Vec<Note>> {
        let mut notes = Vec::new();
        let mut noted_topics = Vec::new();
        for remark in &self.remarks {
            for &topic in open_topics {
                match remark.concern(topic, rules) {
                    Concern::CouldChangeGame => return Err(Fault::UnclearRemark(topic).at(remark.place)),
                    Concern::Mention if !noted_topics.contains(&topic) => {
                        noted_topics.push(topic);
                        notes.push(Note::RemarkNotUnderstood { line: remark.place.line, topic });
                    }
                    Concern::Mention | Concern::Unrelated => {}
                }
            }
        }
        Ok(notes)
    }

    /// Returns the stated number of redeals left, or `None` for as many as `rules` allow.
    fn redeals_left_under(&self, rules: Rules) -> Result<Option<u8>> {
        let Some(Stated { value: left, place }) = self.redeals_left else { return Ok(None) };
        let is_possible_under = |rules: Rules| match (left, rules.max_redeals) {
            (Some(left), Some(most)) => left <= most,
            (None, None) => true,
            _ => false,
        };
        if is_possible_under(rules) {
            return Ok(left);
        }
        // The caller has replaced the rules to which the count belonged.
        if is_possible_under(self.stated_rules()) {
            return Ok(None);
        }
        Err(match rules.max_redeals {
            Some(most) => Fault::TooManyRedeals { most }.at(place),
            None => Fault::RedealsWithoutLimit.at(place),
        })
    }
}

/// Records a statement. The same thing may be stated twice, but not with two values.
fn state<T: PartialEq>(fact: &mut Option<Stated<T>>, value: T, place: Place) -> Result<()> {
    match fact {
        Some(first) if first.value != value => {
            Err(Fault::Contradiction { first_line: first.place.line }.at(place))
        }
        Some(_) => Ok(()),
        None => {
            *fact = Some(Stated { value, place });
            Ok(())
        }
    }
}
