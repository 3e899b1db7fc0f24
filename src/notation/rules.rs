//! Reads and writes rule sets as text, such as `perseverance,build=alternate`.
//!
//! The text is the name of a rule set followed by *overrides*, each of which gives one *option* a new value.
//! Either the name or the overrides may be left out.

use std::borrow::Cow;

use super::text::{MAX_PHRASE, check_size, is_blank, is_dash, is_delimiter, is_not, quoted};
use super::words::closest_name;
use crate::engine::{Build, Redeal, RedealWhen, Rules};
use crate::{Error, Result};

/// The names of the fields of `Rules`, in the order in which they are written.
pub const OPTIONS: [&str; 5] = ["redeal", "redeal_when", "max_redeals", "build", "runs"];

/// The two values of a boolean option, as error messages list them.
const BOOLEANS: [(&str, bool); 2] = [("true", true), ("false", false)];
const BOOLEAN_SYNONYMS: [(&str, bool); 6] =
    [("yes", true), ("no", false), ("on", true), ("off", false), ("1", true), ("0", false)];

/// PySolFC's other games. These names are read, but the rules are written as one of
/// `Rules::NAMED` with overrides.
pub const ALIASES: [(&str, Rules); 2] = [
    ("pysol_perseverance", Rules { max_redeals: Some(2), runs: true, ..Rules::PYSOL }),
    ("pysol_relaxed", Rules { runs: true, ..Rules::PYSOL }),
];

/// Words that people give in place of a rule set, each with the override that the error message suggests.
const SUGGESTED_OVERRIDES: [(&str, &str); 8] = [
    ("bottom_up", "redeal=bottom_up"),
    ("top_down", "redeal=top_down"),
    ("anytime", "redeal_when=anytime"),
    ("stuck", "redeal_when=stuck"),
    ("max_redeals", "max_redeals=2"),
    ("suit", "build=suit"),
    ("alternate", "build=alternate"),
    ("runs", "runs=true"),
];

/// The characters that may stand between an option and its value.
const ASSIGNMENT_MARKS: [char; 2] = ['=', ':'];

/// Reads a rule set. If the text has overrides but no name, they are applied to `default`.
pub fn parse_rules(text: &str, default: Rules) -> Result<Rules> {
    check_size(text, "a rule set", MAX_PHRASE)?;
    let parts = text.split(is_delimiter).map(|part| part.trim_matches(is_blank));
    let mut parts = parts.filter(|part| !part.is_empty()).peekable();
    let mut rules = match parts.next_if(|part| !part.contains(ASSIGNMENT_MARKS)) {
        Some(name) => named_rules(name)?,
        None if parts.peek().is_some() => default,
        // The text is empty, which is refused like any other unknown name.
        None => named_rules("")?,
    };
    let mut was_given = [false; OPTIONS.len()];
    for part in parts {
        let Some((option, value)) = part.split_once(ASSIGNMENT_MARKS) else {
            // An unknown word gets the error for an unknown name. Only a real name gets the error below.
            named_rules(part)?;
            return Err(Error::Notation(format!(
                "{} names a rule set, so it must come first and be the only name",
                quoted(part)
            )));
        };
        let index = option_index(option.trim_matches(is_blank))?;
        let before = rules;
        set_rule(&mut rules, OPTIONS[index], value.trim_matches(is_blank))?;
        if was_given[index] && rules != before {
            return Err(Error::Notation(format!("{} is given twice, with different values", OPTIONS[index])));
        }
        was_given[index] = true;
    }
    Ok(rules)
}

/// Sets one option of `rules` from the text of its value.
pub fn set_rule(rules: &mut Rules, option: &str, value: &str) -> Result<()> {
    // Every field is named, so that a new rule fails to compile until it is handled here.
    let Rules { redeal, redeal_when, max_redeals, build, runs } = rules;
    match OPTIONS[option_index(option)?] {
        "redeal" => {
            let choices = Redeal::ALL.map(|choice| (choice.name(), choice));
            *redeal = choose(value, "a value of redeal", &choices)?;
        }
        "redeal_when" => {
            let choices = RedealWhen::ALL.map(|choice| (choice.name(), choice));
            *redeal_when = choose(value, "a value of redeal_when", &choices)?;
        }
        "max_redeals" => *max_redeals = parse_max_redeals(value)?,
        "build" => {
            let choices = Build::ALL.map(|choice| (choice.name(), choice));
            *build = choose(value, "a value of build", &choices)?;
        }
        "runs" => *runs = parse_boolean(value, "a value of runs")?,
        other => unreachable!("{other} is in OPTIONS, but set_rule has no arm for it"),
    }
    Ok(())
}

fn parse_max_redeals(value: &str) -> Result<Option<u8>> {
    if is_unlimited(value) {
        return Ok(None);
    }
    value.parse().map(Some).map_err(|_| is_not(value, "a value of max_redeals: use 0 to 255, or none"))
}

fn parse_boolean(value: &str, kind: &str) -> Result<bool> {
    match look_up(value, &BOOLEAN_SYNONYMS) {
        Some(boolean) => Ok(boolean),
        None => choose(value, kind, &BOOLEANS),
    }
}

/// Whether a value says that there is no limit on redeals.
pub fn is_unlimited(value: &str) -> bool {
    spells(value, "none") || spells(value, "unlimited")
}

/// Writes a rule set as the named set that needs the fewest overrides, followed by those overrides.
pub fn rules_text(rules: Rules) -> String {
    let override_count = |named| differences(rules, named).into_iter().filter(|&differs| differs).count();
    let (name, named) = Rules::NAMED
        .into_iter()
        .min_by_key(|&(_, named)| override_count(named))
        .expect("there are named rule sets");
    let mut text = name.to_owned();
    for ((option, value), differs) in OPTIONS.iter().zip(value_texts(rules)).zip(differences(rules, named)) {
        if differs {
            text.extend([",", option, "=", &value]);
        }
    }
    text
}

/// For each of `OPTIONS`, whether the two rule sets differ in it.
fn differences(rules: Rules, other: Rules) -> [bool; OPTIONS.len()] {
    // Every field is named, so that a new rule fails to compile until it is handled here.
    let Rules { redeal, redeal_when, max_redeals, build, runs } = rules;
    [
        redeal != other.redeal,
        redeal_when != other.redeal_when,
        max_redeals != other.max_redeals,
        build != other.build,
        runs != other.runs,
    ]
}

/// For each of `OPTIONS`, the text of its value.
fn value_texts(rules: Rules) -> [Cow<'static, str>; OPTIONS.len()] {
    // Every field is named, so that a new rule fails to compile until it is handled here.
    let Rules { redeal, redeal_when, max_redeals, build, runs } = rules;
    let max_redeals = max_redeals.map_or("none".into(), |limit| limit.to_string().into());
    let runs = if runs { "true" } else { "false" };
    [redeal.name().into(), redeal_when.name().into(), max_redeals, build.name().into(), runs.into()]
}

/// Finds the rule set that is called `name`. If the name looks like an override, the error
/// suggests that override.
fn named_rules(name: &str) -> Result<Rules> {
    if let Some(rules) = look_up(name, &Rules::NAMED) {
        return Ok(rules);
    }
    let choices = [&Rules::NAMED[..], &ALIASES].concat();
    choose(name, "a rule set", &choices).map_err(|error| {
        let word = closest_name(name, SUGGESTED_OVERRIDES.map(|(word, _)| word));
        match word.and_then(|word| look_up(word, &SUGGESTED_OVERRIDES)) {
            Some(suggestion) => is_not(name, format!("a rule set: did you mean {suggestion}?")),
            None => error,
        }
    })
}

/// The index in `OPTIONS` of the option that `text` spells.
fn option_index(text: &str) -> Result<usize> {
    if let Some(index) = OPTIONS.iter().position(|&option| option == text) {
        return Ok(index);
    }
    let choices: Vec<(&str, usize)> = OPTIONS.into_iter().zip(0..).collect();
    choose(text, "a rule", &choices)
}

/// Whether `text` is a way to write `name`. Letter case does not matter, and a dash or a space
/// may stand for `_`.
fn spells(text: &str, name: &str) -> bool {
    let normalise = |c: char| if c == ' ' || is_dash(c) { '_' } else { c.to_ascii_lowercase() };
    text == name || text.chars().map(normalise).eq(name.chars())
}

/// The value of the choice whose name `text` spells.
fn look_up<T: Copy>(text: &str, choices: &[(&str, T)]) -> Option<T> {
    choices.iter().find(|(name, _)| spells(text, name)).map(|&(_, value)| value)
}

/// Like `look_up`, but fails with advice. `kind` says what was expected, as in "a rule set".
fn choose<T: Copy>(text: &str, kind: &str, choices: &[(&str, T)]) -> Result<T> {
    look_up(text, choices).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        is_not(text, format!("{kind}: {}", advice(text, &names)))
    })
}

/// Tells a user who wrote `text` how to write one of `names`.
fn advice(text: &str, names: &[&str]) -> String {
    if text.contains(' ') && text.split(' ').any(|word| names.contains(&word)) {
        return "put a comma between rules".into();
    }
    match closest_name(text, names.iter().copied()) {
        Some("redeal") if spells(text, "redeals") => "did you mean max_redeals?".into(),
        Some(name) => format!("did you mean {name}?"),
        None => format!("use one of {}", names.join(", ")),
    }
}
