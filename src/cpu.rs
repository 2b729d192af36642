//! Uses the processor's bit instructions where it has them, in a build that runs everywhere.

/// Runs `work`. Whatever is inlined into it is also compiled with `popcnt`, BMI and AVX2.
#[inline(always)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    // A second copy of all hot code would double the time that a debug build takes.
    #[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
    {
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
        fn with_bit_instructions<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        static HAS_THEM: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("avx2")
        });
        if *HAS_THEM {
            // SAFETY: each of the features was detected.
            #[expect(unsafe_code, reason = "the gain is measured in docs/performance.md")]
            return unsafe { with_bit_instructions(work) };
        }
    }
    work()
}

/// Runs `work` [`accelerated`] and out of line, so that its hot caller stays small.
#[inline(never)]
pub(crate) fn apart<T>(work: impl FnOnce() -> T) -> T {
    accelerated(work)
}

/// Runs `work` in line for narrow sets, and [`apart`] for wide ones, whose code is too long to repeat.
#[inline(always)]
pub(crate) fn apart_if_wide<const N: usize, T>(work: impl FnOnce() -> T) -> T {
    if N == crate::grid::NARROW { work() } else { apart(work) }
}

/// Evaluates `$work` with `$N` as the number of words that a board of `$shape` needs.
macro_rules! in_width {
    ($shape:expr, $N:ident => $work:expr) => {
        if $shape.is_narrow() {
            const $N: usize = $crate::grid::NARROW;
            $work
        } else {
            const $N: usize = $crate::grid::WIDE;
            $crate::cpu::apart(
                #[inline(always)]
                || $work,
            )
        }
    };
}
pub(crate) use in_width;
