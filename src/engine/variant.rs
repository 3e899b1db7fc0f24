//! Lets an `Engine` know its rules either at compile time or at run time.
//!
//! The two most played rule sets are types of their own. In code that is compiled for one of them, every test
//! of a rule is a constant, and the compiler removes it.

use super::Rules;

/// Supplies the rules of an `Engine`. `CruelRules` and `PysolRules` fix them at compile time. A plain `Rules`
/// value is a `Variant` too, for rules that are known only at run time.
pub trait Variant: Copy {
    /// Whether the rules are known only at run time. Where this is false, code for rare options
    /// can be left out.
    const IS_GENERAL: bool = false;

    fn rules(self) -> Rules;
}

/// `Rules::CRUEL`, known at compile time.
#[derive(Clone, Copy)]
pub struct CruelRules;

/// `Rules::PYSOL`, known at compile time.
#[derive(Clone, Copy)]
pub struct PysolRules;

impl Variant for CruelRules {
    #[inline(always)]
    fn rules(self) -> Rules {
        Rules::CRUEL
    }
}

impl Variant for PysolRules {
    #[inline(always)]
    fn rules(self) -> Rules {
        Rules::PYSOL
    }
}

impl Variant for Rules {
    const IS_GENERAL: bool = true;

    #[inline(always)]
    fn rules(self) -> Rules {
        self
    }
}
