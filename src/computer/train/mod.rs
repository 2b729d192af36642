//! Fits the weights of the evaluation, and then a network, to games of the computer against itself.

mod adam;
mod backprop;
pub(crate) mod fit;
pub(crate) mod games;
mod model;
pub(crate) mod sample;
mod symmetries;
pub(crate) mod trainer;
