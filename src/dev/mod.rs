//! Tools for working on fairyboard itself. None of them is part of the library's promises.

#[cfg(any(fuzzing, test))]
pub mod fuzzing;
#[cfg(feature = "tuning")]
pub mod tuning;
