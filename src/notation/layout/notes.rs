//! What words say of the game: its rules, redeals left, foundations, and the order of each pile.
//! A plain statement is honoured. A mere mention is refused, unless a statement or the caller settles it.

use super::*;
use crate::notation::cards::{rank_named, suit_named};
use crate::notation::rules::{is_unlimited, parse_rules};
use crate::notation::text::{Pattern, is_not};

static RULES: Pattern = pattern!(r"^\W*rules\b\W*(.*?)\W*$");
static TITLE: Pattern =
    pattern!(r"(?:^\W*|\s\s|, |\()(\w[\w,=]*|pysol \w+) rules\b|^\W*(p.*?|\w+ ?=.*?)\W*$");
static LEFT: Pattern = pattern!(
    r"^\W*redeals[\s_]+(?:left|remaining)[^\w-]*(.*?)\W*$|\b(\d+|no) redeals? (?:left|remaining)",
    r"|redeals:? +[\d,]+[ (]+(\d+) left"
);
static ORDER: Pattern = pattern!(
    r"^\W*(?:order\W+)?(top|bottom)(?: cards?)? first\W*$|^\W*(?:pile\W+)?(top)\s*[,;\t|].*[,;\t|]\s*bottom\W*$"
);
static OF_RULES: Pattern = pattern!(
    r"\b(pers[ei]\w*r[ae]n|pysol\w*($|[^\w:])|(relaxed|reverse|runs|groups)\b|alternat(e|ing)\b|when stuck)",
    r"|top_down|max_redeals|\b(r[ule]{2,3}s?|ruleset|variant|redeal|redeal_when|build)\s*[:=]"
);
static OF_LIMIT: Pattern =
    pattern!(r"\b(\d+|no|one|two|last) re-?deal|\Bdea?ls?\W+(\d|no|one|two|al)|eals left");
static OF_SPENT: Pattern = pattern!(r"\b(after|took|moves|first|second)\b.*redeal|deals? used|\bround \d");
static OUR_ORDER: Pattern = pattern!(
    r"left\W+to\W+right|(top|bottom) (row|half)|bottom( card)? first|top( card)? last|bottom\W+(to\W+)?top",
    r"|second\W.*top\W*$"
);
static OF_ORDER: Pattern = pattern!(
    r"\b(top|topmost|playable|exposed|accessible)\b.*\b(first|left|leftmost|bottom|down|second|2nd|2)\b",
    r"|\b(first|left|leftmost|from|with)\b.*\b(top|topmost|playable|exposed)\b|\bbottom\b.*\b(last|right)\b",
    r"|\b(last|right)\b.*\bbottom\b|right\W+to\W+left|reversed|reverse order|backwards|upside|inverted"
);

type Stated<T> = Option<(Place, T)>;

#[derive(Default)]
pub struct Notes {
    rules: Stated<Rules>,
    /// As in "Perseverance" or "PySol rules". A `rules:` line outranks it.
    pub title_rules: Stated<Rules>,
    /// The inner `None` is "unlimited".
    redeals_left: Stated<Option<u8>>,
    top_first: Stated<bool>,
    foundations: Stated<CardSet>,
    awaits_foundations: bool,
    /// Whatever else the titles and comments say.
    remarks: Vec<(Place, String)>,
}

impl Notes {
    pub fn read(&mut self, line: Line) -> Result<()> {
        let (Some(Token { place: at, .. }), mut text) = (line.first(), line.text.to_owned()) else {
            return Ok(());
        };
        let rules = |text: &str| parse_rules(text, Rules::CRUEL).map_err(|error| at.blame("", error));
        if let Some((_, value)) = find(&RULES, line) {
            return state(&mut self.rules, at, rules(value)?);
        }
        if let Some((words, value)) = in_english(line.text) {
            state(&mut self.title_rules, at, rules(&value)?)?;
            text = text.replace(words, " ");
        } else if let Some((words, Ok(rules))) =
            find(&TITLE, line).map(|(words, value)| (words, rules(value)))
        {
            state(&mut self.title_rules, at, rules)?;
            text = text.replace(words, " ");
        }
        if let Some((_, value)) = find(&LEFT, line) {
            let count = value.to_lowercase().replace("no", "0").parse().ok();
            if count.is_none() && !is_unlimited(value) {
                return Err(at.blame("", is_not(value, "a number of redeals: use 0 to 255")));
            }
            state(&mut self.redeals_left, at, count)?;
        }
        self.remarks.push((at, text));
        find(&ORDER, line)
            .map_or(Ok(()), |(_, end)| state(&mut self.top_first, at, end.eq_ignore_ascii_case("top")))
    }

    /// A comment states nothing. If it is bare cards that would fit in with those `present`, it may be a pile.
    pub fn read_comment(&mut self, mut comment: Line, present: CardSet) -> Result<()> {
        let (Some(mark), tokens) = (comment.next(), Vec::from_iter(comment)) else { return Ok(()) };
        let extra = cards(&tokens) - present - self.home();
        let fits = !extra.is_empty() && (extra.rank_up() - extra - present).is_empty();
        if tokens.iter().any(|token| token.kind == Kind::Word && token.text.len() > 1) {
            self.remarks.push((mark.place, comment.text.into()));
        } else if fits && mark.is("# /") && tokens.iter().all(|t| t.card().is_some() || t.is("/ -")) {
            return mark.place.refuse("this comment holds cards that the piles lack: remove its mark, or it");
        }
        Ok(())
    }

    /// The rules to play by, if no remark leaves the game in doubt.
    pub fn rules(&self, choose: impl Fn(Rules) -> Result<Rules>, has_count: bool) -> Result<Rules> {
        let rules = choose(self.own_rules().unwrap_or(Rules::CRUEL))?;
        for (at, text) in &self.remarks {
            let is_fixed = self.rules.is_some() || Rules::NAMED.iter().all(|set| choose(set.1) == Ok(rules));
            let is_of_redeals = match (OF_LIMIT.is_match(text), OF_SPENT.is_match(text)) {
                (limit, spent) if rules.max_redeals.is_some() => limit || spent,
                (limit, spent) => limit && !spent && !is_fixed && self.title_rules.is_none(),
            };
            let is_of_order = OF_ORDER.is_match(&OUR_ORDER.replace_all(text, " "));
            let doubts = [
                (!is_fixed && OF_RULES.is_match(text), "rules: cruel", "rules: pysol,max_redeals=2"),
                (
                    is_of_redeals && !has_count && self.redeals_left.is_none(),
                    "redeals left: 1",
                    "redeals left: unlimited",
                ),
                (self.top_first.is_none() && is_of_order, "bottom card first", "top card first"),
            ];
            if let Some((_, one, other)) = doubts.iter().find(|doubt| doubt.0) {
                let remedy = format!("remove them, or add a line like {one:?} or {other:?}");
                return at.refuse(format!("these words could change the game: {remedy}"));
            }
        }
        Ok(rules)
    }

    fn own_rules(&self) -> Option<Rules> {
        self.rules.or(self.title_rules).map(|(_, rules)| rules)
    }

    /// What is left under `rules`. If the caller's rules replace a limit that the text states, theirs wins.
    pub fn redeals_left(&self, rules: Rules) -> Result<Option<u8>> {
        let Some((at, left)) = self.redeals_left else { return Ok(None) };
        let suits = |rules: Rules| left.is_some() == rules.max_redeals.is_some() && left <= rules.max_redeals;
        let cause = match rules.max_redeals {
            _ if suits(rules) => return Ok(left),
            _ if suits(self.own_rules().unwrap_or(Rules::CRUEL)) => return Ok(None),
            Some(most) => format!("more redeals are left than the rules allow, which is {most}"),
            None => {
                "redeals are counted, but the rules set no limit: add \"rules: perseverance\", say".into()
            }
        };
        Err(at.blame("", Error::Layout(cause)))
    }

    pub fn is_top_first(&self) -> bool {
        matches!(self.top_first, Some((_, true)))
    }

    /// Keeps the line if it gives the foundations: after their name, or as four suits with an ace among them.
    pub fn take_foundations(&mut self, tokens: &[Token]) -> Result<bool> {
        static NAME: Pattern = pattern!("^(f[ou]+n?d[a-z]*ns?|founds)$");
        let (mut tops, is_word) =
            (cards(tokens), |word: &&Token| word.kind == Kind::Word || word.number().is_some());
        let mut words = tokens.iter().filter(is_word).peekable();
        let name = words.next_if(|name| NAME.is_match(name.text) || name.is("home aces") && tops.size() > 1);
        let is_row = tokens.len() == 4 && tops.suits() == 0xF && tops != tops - CardSet::ACES;
        if tokens.is_empty() || !(name.is_some() || is_row || self.awaits_foundations) {
            return Ok(false);
        }
        while let Some(suit) = words.next() {
            let rank = words.next().and_then(|rank| rank_named(if rank.is("0") { "A" } else { rank.text }));
            let top = rank.zip(suit_named(suit.text)).and_then(|(rank, suit)| Card::new(rank, suit));
            let wrong = is_not(suit.text, "a foundation's top card: write them like 2C AD AH 5S");
            tops = tops | top.ok_or_else(|| suit.place.blame("", wrong))?.set();
        }
        self.awaits_foundations = name.is_some() && tokens.len() == 1;
        Ok(self.awaits_foundations || self.state_foundations(tokens[0].place, tops).map(|()| true)?)
    }

    pub fn state_foundations(&mut self, at: Place, tops: CardSet) -> Result<()> {
        state(&mut self.foundations, at, tops.fold(CardSet::ACES, |home, top| home | top.set() | top.lower()))
    }

    /// The cards that are known to be on the foundations.
    pub fn home(&self) -> CardSet {
        self.foundations.map_or(CardSet::ACES, |(_, home)| home)
    }

    pub fn check_foundations(&self, present: CardSet) -> Result<()> {
        let Some((at, home)) = self.foundations else { return Ok(()) };
        let cause = match ((home & present).highest(), (CardSet::DECK - home - present).lowest()) {
            (Some(card), _) => format!("the foundations are said to hold the {card}, but it is in a pile"),
            (_, Some(card)) => format!("{card} is missing: it is in no pile, and not on its foundation"),
            _ => return Ok(()),
        };
        Err(at.blame("", Error::Layout(cause)))
    }
}

/// Rules as the game's heading has them, "cruel rules, 2 redeals": those words, and their usual text.
fn in_english(text: &str) -> Option<(&str, String)> {
    static HEADING: Pattern = pattern!(r"\b(\w+) rules, ([\w ,-]*\w)(?:\s*$|\.\s|\.$)");
    let found = HEADING.captures(text)?;
    let option = |words: &str| match words.trim_end_matches('s').split_once(' ')? {
        ("top-down", "redeal") => Some("redeal=top_down".into()),
        ("reversed", "redeal") => Some("redeal=reverse".into()),
        ("no", "redeal") => Some("max_redeals=0".into()),
        (count, "redeal") => Some(format!("max_redeals={}", count.parse::<u8>().ok()?)),
        ("redeal", "only when stuck") => Some("redeal_when=stuck".into()),
        ("alternating", "colour") => Some("build=alternate".into()),
        ("movable", "run") => Some("runs=true".into()),
        _ => None,
    };
    let options: Vec<String> = found[2].split(", ").map(option).collect::<Option<_>>()?;
    Some((found.get(0)?.as_str(), format!("{},{}", &found[1], options.join(","))))
}

/// The words of a statement in the line, and its value.
fn find<'a>(statement: &Pattern, line: Line<'a>) -> Option<(&'a str, &'a str)> {
    let found = statement.captures(line.text)?;
    Some((found.get(0)?.as_str(), found.iter().skip(1).flatten().next()?.as_str()))
}

fn state<T: PartialEq + Copy>(note: &mut Stated<T>, at: Place, value: T) -> Result<()> {
    match *note.get_or_insert((at, value)) {
        (_, known) if known == value => Ok(()),
        (first, _) => at.refuse(format!("this contradicts what was already stated in line {}", first.line)),
    }
}
