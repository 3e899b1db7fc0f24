//! Chooses the specialised code once, for a whole search or game.

use fearless_simd::Level;

/// The sets of instructions that this machine has, for tests and benchmarks to try each.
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

/// Evaluates `$body` with the fastest `Engine` for `$rules` at a `fearless_simd::Level`.
///
/// Functions that take the engine must be `#[inline(always)]`, or wrap their body in `Engine::outlined`,
/// to be compiled with its instructions. Each choice is another copy to compile, so there are two lesser
/// forms: `any rules` does not specialise on the rules, and `portable` not on the instructions either.
/// `common if` keeps the two specialised copies for when a condition holds.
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
                let simd = level.as_avx2().expect("it was just seen");
                $crate::with_engine!(using simd, $variant, $engine => $body)
            }
            _ => $crate::with_engine!(portable $variant, $engine => $body),
        }
    };
    (common if $is_common:expr, $level:expr, $rules:expr, $engine:ident => $body:expr) => {{
        use $crate::engine::{BottomUp, Rules, TopDown};
        let level: fearless_simd::Level = $level;
        // The few x86-64 machines without AVX2 share the general copy, which spares a third of the build.
        #[cfg(target_arch = "x86_64")]
        let simd = level.as_avx2().filter(|_| $is_common);
        #[cfg(target_arch = "aarch64")]
        let simd = level.as_neon().filter(|_| $is_common);
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        let value = match (simd, $rules) {
            (Some(simd), Rules::CRUEL) => $crate::with_engine!(using simd, BottomUp, $engine => $body),
            (Some(simd), Rules::PYSOL) => $crate::with_engine!(using simd, TopDown, $engine => $body),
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
