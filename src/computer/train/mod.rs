//! Fits the weights of the evaluation, and then a network, to games of the computer against itself.

mod backprop;
pub(crate) mod fit;
pub(crate) mod games;
pub(crate) mod sample;
mod symmetries;
pub(crate) mod trainer;
