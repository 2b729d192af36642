//! Fits the weights of the evaluation to games of the computer against itself.

pub(crate) mod fit;
pub(crate) mod games;
pub(crate) mod sample;
pub(crate) mod trainer;
