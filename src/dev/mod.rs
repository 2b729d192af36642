//! Tools for working on fairyboard itself. None of them is part of the library's promises.

#[cfg(any(fuzzing, test))]
pub mod fuzzing;
#[cfg(any(test, fuzzing))]
mod samples;
#[cfg(feature = "tuning")]
pub mod tuning;
