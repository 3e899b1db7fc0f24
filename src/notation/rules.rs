//! Rule sets as text: a name, then overrides.

use super::text::{MAX_PHRASE, check_size, is_blank, is_dash, is_delimiter, is_not, quoted};
use super::words::closest_name;
use crate::engine::{Build, Redeal, RedealWhen, Rules};
use crate::{Error, Result};

pub const OPTIONS: [&str; 5] = ["redeal", "redeal_when", "max_redeals", "build", "runs"];
const TRUTHS: [(&str, bool); 8] = [
    ("true", true),
    ("false", false),
    ("yes", true),
    ("no", false),
    ("on", true),
    ("off", false),
    ("1", true),
    ("0", false),
];
/// PySolFC's other games. They are read by these names, but print as a named set with overrides.
pub const ALIASES: [(&str, Rules); 2] = [
    ("pysol_perseverance", Rules { max_redeals: Some(2), runs: true, ..Rules::PYSOL }),
    ("pysol_relaxed", Rules { runs: true, ..Rules::PYSOL }),
];
/// Values that people give in place of a rule set, and what they mean.
const LONE_VALUES: [(&str, &str); 8] = [
    ("bottom_up", "redeal=bottom_up"),
    ("top_down", "redeal=top_down"),
    ("anytime", "redeal_when=anytime"),
    ("stuck", "redeal_when=stuck"),
    ("max_redeals", "max_redeals=2"),
    ("suit", "build=suit"),
    ("alternate", "build=alternate"),
    ("runs", "runs=true"),
];

/// A name and overrides. Overrides without a name change `own`.
pub fn parse_rules(text: &str, own: Rules) -> Result<Rules> {
    check_size(text, "a rule set", MAX_PHRASE)?;
    let parts = text.split(is_delimiter).map(|part| part.trim_matches(is_blank));
    let mut parts = parts.filter(|part| !part.is_empty()).peekable();
    let mut rules = match parts.next_if(|part| !part.contains(['=', ':'])) {
        None if parts.peek().is_some() => own,
        name => named(name.unwrap_or_default())?,
    };
    let mut is_set = [false; OPTIONS.len()];
    for part in parts {
        let Some((option, value)) = part.split_once(['=', ':']) else {
            named(part)?;
            return Err(Error::Notation(format!(
                "{} names a rule set, so it must come first and be the only name",
                quoted(part)
            )));
        };
        let (index, before) = (option_index(option.trim_matches(is_blank))?, rules);
        set_rule(&mut rules, OPTIONS[index], value.trim_matches(is_blank))?;
        if std::mem::replace(&mut is_set[index], true) && rules != before {
            return Err(Error::Notation(format!("{} is given twice, with different values", OPTIONS[index])));
        }
    }
    Ok(rules)
}

/// Sets one option of `rules` from its text.
pub fn set_rule(rules: &mut Rules, option: &str, value: &str) -> Result<()> {
    match option {
        "redeal" => rules.redeal = choose(value, "a value of redeal", &Redeal::ALL.map(|v| (v.name(), v)))?,
        "redeal_when" => {
            rules.redeal_when =
                choose(value, "a value of redeal_when", &RedealWhen::ALL.map(|v| (v.name(), v)))?
        }
        "build" => rules.build = choose(value, "a value of build", &Build::ALL.map(|v| (v.name(), v)))?,
        "runs" => {
            rules.runs =
                find(value, &TRUTHS).map_or_else(|| choose(value, "a value of runs", &TRUTHS[..2]), Ok)?
        }
        "max_redeals" if is_unlimited(value) => rules.max_redeals = None,
        "max_redeals" => {
            let most =
                value.parse().map_err(|_| is_not(value, "a value of max_redeals: use 0 to 255, or none"));
            rules.max_redeals = Some(most?);
        }
        _ => set_rule(rules, OPTIONS[option_index(option)?], value)?,
    }
    Ok(())
}

pub fn is_unlimited(value: &str) -> bool {
    spells(value, "none") || spells(value, "unlimited")
}

/// The named set that needs the fewest overrides, and those overrides.
pub fn rules_text(rules: Rules) -> String {
    let differences = |named: Rules| {
        [
            rules.redeal != named.redeal,
            rules.redeal_when != named.redeal_when,
            rules.max_redeals != named.max_redeals,
            rules.build != named.build,
            rules.runs != named.runs,
        ]
    };
    let count =
        |&(_, named): &(&str, Rules)| differences(named).into_iter().filter(|&differs| differs).count();
    let (name, named) = Rules::NAMED.into_iter().min_by_key(count).unwrap_or(Rules::NAMED[0]);
    let most = rules.max_redeals.map(|most| most.to_string());
    let values = [
        rules.redeal.name(),
        rules.redeal_when.name(),
        most.as_deref().unwrap_or("none"),
        rules.build.name(),
        if rules.runs { "true" } else { "false" },
    ];
    let mut text = name.to_owned();
    for index in (0..OPTIONS.len()).filter(|&index| differences(named)[index]) {
        text.extend([",", OPTIONS[index], "=", values[index]]);
    }
    text
}

fn named(name: &str) -> Result<Rules> {
    choose(name, "a rule set", &[&Rules::NAMED[..], &ALIASES].concat()).map_err(|error| {
        let meant = closest_name(name, LONE_VALUES.map(|(value, _)| value))
            .and_then(|value| find(value, &LONE_VALUES));
        meant.map_or(error, |meant| is_not(name, format!("a rule set: did you mean {meant}?")))
    })
}

fn option_index(option: &str) -> Result<usize> {
    choose(option, "a rule", &std::array::from_fn::<_, { OPTIONS.len() }, _>(|index| (OPTIONS[index], index)))
}

/// Letter case does not matter, and a dash or a space may stand for `_`.
fn spells(text: &str, name: &str) -> bool {
    let plain = |c: char| if c == ' ' || is_dash(c) { '_' } else { c.to_ascii_lowercase() };
    text == name || text.chars().map(plain).eq(name.chars())
}

fn find<T: Copy>(text: &str, choices: &[(&str, T)]) -> Option<T> {
    choices.iter().find(|(name, _)| spells(text, name)).map(|&(_, value)| value)
}

fn choose<T: Copy>(text: &str, kind: &str, choices: &[(&str, T)]) -> Result<T> {
    find(text, choices).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        let advice = match closest_name(text, names.iter().copied()) {
            _ if text.contains(' ') && text.split(' ').any(|word| names.contains(&word)) => {
                "put a comma between rules".into()
            }
            Some("redeal") if spells(text, "redeals") => "did you mean max_redeals?".into(),
            Some(name) => format!("did you mean {name}?"),
            None => format!("use one of {}", names.join(", ")),
        };
        is_not(text, format!("{kind}: {advice}"))
    })
}
