//! Uses the processor's bit instructions where it has them, in a build that runs everywhere.

/// Runs `work`. Whatever is inlined into it is also compiled with `popcnt` and BMI.
#[inline(always)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "popcnt,bmi1,bmi2")]
        fn with_bit_instructions<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        if is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2") {
            // SAFETY: the three features were detected on the line above.
            #[expect(unsafe_code, reason = "the gain is measured in docs/performance.md")]
            return unsafe { with_bit_instructions(work) };
        }
    }
    work()
}
