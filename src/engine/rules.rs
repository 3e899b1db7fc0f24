//! The options in which versions of Cruel differ, and the named sets of them. `docs/rules.md` has examples.

use super::CardSet;

/// How a redeal gathers the piles and lays them out again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Redeal {
    /// Gathers from the first pile to the last, each from its bottom, and lays each four from the bottom.
    BottomUp,
    /// Gathers from the first pile to the last, each from its top, and lays each four from the top.
    TopDown,
    /// Gathers from the last pile to the first, each from its top, and lays each four from the bottom.
    Reverse,
}

/// When the player may redeal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RedealWhen {
    Anytime,
    /// Only when no card can move. A sideways move does not count. That is a build by a card that already
    /// lies on a card that it fits.
    Stuck,
}

/// What a pile's top card accepts: the next lower rank in its suit, or in the other colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Build {
    Suit,
    Alternate,
}

impl Redeal {
    pub const ALL: [Self; 3] = [Self::BottomUp, Self::TopDown, Self::Reverse];

    pub fn name(self) -> &'static str {
        match self {
            Self::BottomUp => "bottom_up",
            Self::TopDown => "top_down",
            Self::Reverse => "reverse",
        }
    }
}

impl RedealWhen {
    pub const ALL: [Self; 2] = [Self::Anytime, Self::Stuck];

    pub fn name(self) -> &'static str {
        match self {
            Self::Anytime => "anytime",
            Self::Stuck => "stuck",
        }
    }
}

impl Build {
    pub const ALL: [Self; 2] = [Self::Suit, Self::Alternate];

    pub fn name(self) -> &'static str {
        match self {
            Self::Suit => "suit",
            Self::Alternate => "alternate",
        }
    }

    /// The cards that fit on any of `targets`.
    #[inline(always)]
    pub fn fitting(self, targets: CardSet) -> CardSet {
        self.in_matching_suits(targets.rank_down())
    }

    /// The cards on which any of `cards` fits.
    #[inline(always)]
    pub fn targets(self, cards: CardSet) -> CardSet {
        self.in_matching_suits(cards.rank_up())
    }

    /// The cards of the same ranks as `cards`, in the suits that may lie on them or under them.
    #[inline(always)]
    fn in_matching_suits(self, cards: CardSet) -> CardSet {
        match self {
            Self::Suit => cards,
            Self::Alternate => cards.other_colour(),
        }
    }
}

/// A rule set. Every combination of the fields is valid.
///
/// Code that takes a shortcut, such as a fast path or a pruning argument, destructures this struct without
/// `..` and names each value of its enums. A new rule therefore stops that code from compiling until someone
/// has decided whether the shortcut still holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub redeal: Redeal,
    pub redeal_when: RedealWhen,
    /// How many redeals a game may use, or `None` for no limit.
    pub max_redeals: Option<u8>,
    pub build: Build,
    /// Whether a whole run may move as one. Otherwise only a top may move.
    pub runs: bool,
}

impl Rules {
    pub const CRUEL: Self = Self {
        redeal: Redeal::BottomUp,
        redeal_when: RedealWhen::Anytime,
        max_redeals: None,
        build: Build::Suit,
        runs: false,
    };
    pub const PYSOL: Self = Self { redeal: Redeal::TopDown, ..Self::CRUEL };
    pub const REVERSE: Self = Self { redeal: Redeal::Reverse, ..Self::CRUEL };
    pub const PERSEVERANCE: Self = Self { runs: true, max_redeals: Some(2), ..Self::CRUEL };
    pub const NAMED: [(&str, Self); 4] = [
        ("cruel", Self::CRUEL),
        ("pysol", Self::PYSOL),
        ("reverse", Self::REVERSE),
        ("perseverance", Self::PERSEVERANCE),
    ];
}
