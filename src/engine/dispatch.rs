//! Chooses which compiled copy of the engine to run.
//!
//! Code that takes an `Engine` is generic over the vector instructions and the rules, so the
//! compiler makes several copies of it. `with_engine!` picks one at run time, once for a whole
//! search or game. A `fearless_simd::Level` says which instructions it may use, and
//! `Level::new()` is the best that the machine has. SSE2, SSE4.2 and AVX2 are sets of vector instructions on
//! x86-64, from the oldest to the newest, and NEON is the set on ARM.

use fearless_simd::Level;

/// The levels that this machine can run, with their names, so that tests and benchmarks can try each.
pub fn levels() -> Vec<(&'static str, Level)> {
    let levels = [
        Some(("baseline", Level::baseline())),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_sse4_2().map(|token| ("SSE4.2", Level::Sse4_2(token))),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_avx2().map(|token| ("AVX2", Level::Avx2(token))),
    ];
    levels.into_iter().flatten().collect()
}

/// Makes an `Engine` for some rules, and evaluates an expression with it:
///
/// ```text
/// let moves = with_engine!(Level::new(), rules, engine => engine.moves(&tableau));
/// ```
///
/// The expression is compiled once for each engine that may be chosen. More copies run faster but take longer
/// to build, so the macro has four forms:
///
/// | Form | Copies |
/// | --- | --- |
/// | `portable rules, ...` | One, for any rules, with the instructions that every machine has |
/// | `any rules level, rules, ...` | That one, and one for any rules with AVX2 |
/// | `level, rules, ...` | Those two, and one each for the `cruel` and `pysol` rules with AVX2 or NEON |
/// | `common if test, level, rules, ...` | The same four, but the last two are used only if `test` holds |
///
/// The `using` form is a step of the others, and is not for callers.
///
/// A function that takes the engine is compiled with the engine's vector instructions only if it is
/// `#[inline(always)]`, or if it wraps its body in `Engine::outlined`.
#[macro_export]
macro_rules! with_engine {
    (portable $variant:expr, $engine:ident => $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let value = {
            let simd = fearless_simd::Level::baseline().as_sse2().expect("x86-64 has SSE2");
            $crate::with_engine!(using simd, $variant, $engine => $body)
        };
        #[cfg(not(target_arch = "x86_64"))]
        let value = fearless_simd::dispatch!(fearless_simd::Level::baseline(), simd => {
            $crate::with_engine!(using simd, $variant, $engine => $body)
        });
        value
    }};
    (any rules $level:expr, $variant:expr, $engine:ident => $body:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            level if level.as_avx2().is_some() => {
                let simd = level.as_avx2().expect("the guard checked for AVX2");
                $crate::with_engine!(using simd, $variant, $engine => $body)
            }
            _ => $crate::with_engine!(portable $variant, $engine => $body),
        }
    };
    (common if $is_common:expr, $level:expr, $rules:expr, $engine:ident => $body:expr) => {{
        use $crate::engine::{CruelRules, PysolRules, Rules};
        let level: fearless_simd::Level = $level;
        // The few x86-64 machines without AVX2 use the portable copy for all rules, which saves a third
        // of the build time.
        #[cfg(target_arch = "x86_64")]
        let simd = level.as_avx2().filter(|_| $is_common);
        #[cfg(target_arch = "aarch64")]
        let simd = level.as_neon().filter(|_| $is_common);
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        let value = match (simd, $rules) {
            (Some(simd), Rules::CRUEL) => $crate::with_engine!(using simd, CruelRules, $engine => $body),
            (Some(simd), Rules::PYSOL) => $crate::with_engine!(using simd, PysolRules, $engine => $body),
            (_, rules) => $crate::with_engine!(any rules level, rules, $engine => $body),
        };
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let value = $crate::with_engine!(any rules level, $rules, $engine => $body);
        value
    }};
    (using $simd:ident, $variant:expr, $engine:ident => $body:expr) => {{
        let $engine = $crate::engine::Engine::new($simd, $variant);
        $engine.outlined(
            #[inline(always)]
            || $body,
        )
    }};
    ($level:expr, $rules:expr, $engine:ident => $body:expr) => {
        $crate::with_engine!(common if true, $level, $rules, $engine => $body)
    };
}
