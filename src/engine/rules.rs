use super::CardSet;

/// How a redeal gathers the piles and lays them out again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Redeal {
    BottomUp,
    TopDown,
    Reverse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RedealWhen {
    Anytime,
    /// Only when no card can move, other than sideways.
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
        ["bottom_up", "top_down", "reverse"][self as usize]
    }
}

impl RedealWhen {
    pub const ALL: [Self; 2] = [Self::Anytime, Self::Stuck];

    pub fn name(self) -> &'static str {
        ["anytime", "stuck"][self as usize]
    }
}

impl Build {
    pub const ALL: [Self; 2] = [Self::Suit, Self::Alternate];

    pub fn name(self) -> &'static str {
        ["suit", "alternate"][self as usize]
    }

    /// The cards that fit on any of `targets`.
    #[inline(always)]
    pub fn fitting(self, targets: CardSet) -> CardSet {
        self.matching(targets.rank_down())
    }

    /// The cards on which any of `cards` fits.
    #[inline(always)]
    pub fn targets(self, cards: CardSet) -> CardSet {
        self.matching(cards.rank_up())
    }

    #[inline(always)]
    fn matching(self, cards: CardSet) -> CardSet {
        match self {
            Self::Suit => cards,
            Self::Alternate => cards.other_colour(),
        }
    }
}

/// A rule set. Every combination of the fields is valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub redeal: Redeal,
    pub redeal_when: RedealWhen,
    pub max_redeals: Option<u8>,
    pub build: Build,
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
