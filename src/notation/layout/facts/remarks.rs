//! Judges whether words that were not understood could change the game.

use crate::Place;
use crate::engine::Rules;
use crate::notation::text::{Pattern, pattern};

/// Something that words can change about a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Rules,
    Redeals,
    CardOrder,
}

/// How much a remark has to do with a topic.
pub enum Concern {
    Unrelated,
    /// The remark uses the topic's words, as "House rules" does. The text is read, with a note.
    Mention,
    /// The remark seems to differ from what we would assume, as "Runs allowed" does. The text is refused.
    CouldChangeGame,
}

/// A comment, or the part of a title that makes no statement.
pub struct Remark {
    pub place: Place,
    text: String,
}

impl Remark {
    pub fn new(text: &str, place: Place) -> Self {
        Self { place, text: text.to_owned() }
    }

    /// `rules` are those by which the game would be played.
    pub fn concern(&self, topic: Topic, rules: Rules) -> Concern {
        match topic {
            Topic::Rules => concern_for_rules(&self.text),
            Topic::Redeals => concern_for_redeals(&self.text, rules),
            Topic::CardOrder => concern_for_card_order(&self.text),
        }
    }
}

fn concern_for_rules(text: &str) -> Concern {
    /// Matches "Perseverance" and slips such as "Perseverence" and "Perserverance".
    static PERSEVERANCE: Pattern = pattern!(r"\bpers[ei]\w*r[ae]n");
    /// Matches "from PySol" and "PySolFC game", but not the name of a deal, such as "pysol:24".
    static PYSOL: Pattern = pattern!(r"\bpysol\w*($|[^\w:])");
    /// Matches "variant: x" and "build=any", and a misspelt "rules:" such as "rule:" or "rulse:".
    static SETTING: Pattern = pattern!(r"\b(r[ule]{2,3}s?|ruleset|variant|redeal|redeal_when|build)\s*[:=]");
    const OTHER_RULES: &[&str] = &[
        "relaxed",
        "reverse",
        "runs",
        "groups",
        "alternate",
        "alternating",
        "when stuck",
        "top_down",
        "max_redeals",
    ];
    const WORDS_OF_RULES: &[&str] = &[
        "rule",
        "rules",
        "ruleset",
        "variant",
        "variation",
        "build",
        "builds",
        "building",
        "sequences",
        "colour",
        "colours",
        "color",
        "colors",
        "any suit",
        "red on black",
        "shuffle",
        "shuffled",
        "allowed",
    ];

    let words = Words::of(text);
    if words.has_any(OTHER_RULES) || [&PERSEVERANCE, &PYSOL, &SETTING].iter().any(|name| name.is_match(text))
    {
        Concern::CouldChangeGame
    } else if words.has_any(WORDS_OF_RULES) {
        Concern::Mention
    } else {
        Concern::Unrelated
    }
}

fn concern_for_redeals(text: &str, rules: Rules) -> Concern {
    /// Matches "2 redeals", "no re-deal" and "last redeal".
    static COUNT_BEFORE: Pattern = pattern!(r"\b(\d+|no|one|two|last) re-?deal");
    /// Matches "Redeals: 2", "redeals allowed" and "deals left". The `\B` needs a letter such as those of
    /// "re" before "deal", so "Deal 42" does not match.
    static COUNT_AFTER: Pattern = pattern!(r"\Bdea?ls?\W+(\d|no|one|two|al)|eals left");
    /// Matches "After 3 redeals", "Moves: 9. Redeals: 2", "redeals used" and "round 2".
    static SPENT: Pattern = pattern!(r"\b(after|took|moves|first|second)\b.*redeal|deals? used|\bround \d");

    let counts_redeals = COUNT_BEFORE.is_match(text) || COUNT_AFTER.is_match(text);
    let tells_of_spent_redeals = SPENT.is_match(text);
    // Redeals that were spent matter only if there is a limit.
    let could_change_game = if tells_of_spent_redeals { rules.max_redeals.is_some() } else { counts_redeals };
    if could_change_game {
        Concern::CouldChangeGame
    } else if !tells_of_spent_redeals && Words::of(text).has_any(&["redeals"]) {
        Concern::Mention
    } else {
        Concern::Unrelated
    }
}

fn concern_for_card_order(text: &str) -> Concern {
    /// These agree with the order that we assume, or are about the table and not about a pile.
    const HARMLESS: &[&str] = &[
        "left to right",
        "top row",
        "bottom row",
        "top half",
        "bottom half",
        "bottom to top",
        "bottom top",
        "bottom first",
        "bottom card first",
        "top last",
        "top card last",
    ];
    const TOP: &[&str] = &["top", "topmost", "playable", "exposed", "accessible"];
    /// These also name the top of a pile, but have everyday uses too, as in "no free cards left".
    const LIKE_TOP: &[&str] = &[
        "free",
        "uncovered",
        "available",
        "movable",
        "moveable",
        "open",
        "visible",
        "front",
        "upper",
        "uppermost",
        "outer",
        "outermost",
        "active",
    ];
    const BOTTOM: &[&str] = &["bottom", "bottommost", "buried", "deepest", "covered", "base", "innermost"];
    const START: &[&str] = &["first", "left", "leftmost"];
    const END: &[&str] = &["last", "right", "rightmost"];
    const REVERSED: &[&str] =
        &["right to left", "reversed", "reverse order", "backwards", "upside", "inverted", "front to back"];
    const WORDS_OF_ORDER: &[&str] = &[
        "order",
        "ordered",
        "direction",
        "mirrored",
        "flipped",
        "downwards",
        "upwards",
        "card first",
        "cards first",
        "card last",
        "cards last",
        "first card",
        "last card",
    ];

    let words = Words::of(text).without(HARMLESS);
    // A header such as "First, Second, Third, Top" ends with the top, as we assume.
    if words.has_any(&["second"]) && words.ends_with("top") {
        return Concern::Unrelated;
    }
    let puts_top_first = words.has_both(TOP, START)
        || words.has_in_order(TOP, &["bottom", "down", "second", "2nd", "2"])
        || words.has_in_order(&["from", "with"], TOP)
        || words.has_in_order(LIKE_TOP, &["first", "leftmost", "on the left", "at the left"])
        || words.has_in_order(&["first card", "leftmost", "from the"], LIKE_TOP);
    let puts_bottom_last = words.has_both(&["bottom"], END) || words.has_in_order(BOTTOM, &["last"]);
    if puts_top_first || puts_bottom_last || words.has_any(REVERSED) {
        return Concern::CouldChangeGame;
    }

    let names_an_end = [TOP, LIKE_TOP, BOTTOM].iter().any(|end| words.has_any(end));
    let names_a_side = [START, END, &["start", "starts", "begin", "begins", "end", "ends"]]
        .iter()
        .any(|side| words.has_any(side));
    if (names_an_end && names_a_side) || words.has_any(WORDS_OF_ORDER) {
        Concern::Mention
    } else {
        Concern::Unrelated
    }
}

/// Returns the words of a text in lower case, without its punctuation.
pub fn words_in(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The words of a text with one space before and after each, so that a search finds only whole phrases.
struct Words(String);

impl Words {
    fn of(text: &str) -> Self {
        Self(format!(" {} ", words_in(text).join(" ")))
    }

    fn without(self, phrases: &[&str]) -> Self {
        Self(phrases.iter().fold(self.0, |words, phrase| words.replace(&format!(" {phrase} "), " ")))
    }

    fn ends_with(&self, phrase: &str) -> bool {
        self.0.ends_with(&format!(" {phrase} "))
    }

    fn has_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.0.contains(&format!(" {phrase} ")))
    }

    fn has_both(&self, one: &[&str], other: &[&str]) -> bool {
        self.has_any(one) && self.has_any(other)
    }

    /// Tells whether one of the `earlier` phrases is followed, anywhere, by one of the `later` ones.
    fn has_in_order(&self, earlier: &[&str], later: &[&str]) -> bool {
        earlier.iter().any(|phrase| match self.0.split_once(&format!(" {phrase} ")) {
            Some((_, rest)) => Self(format!(" {rest}")).has_any(later),
            None => false,
        })
    }
}
