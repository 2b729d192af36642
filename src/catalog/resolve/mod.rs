//! From definitions to rules: bases, swaps and letters are applied, and the result is checked.

pub(super) mod compile;
pub(super) mod draft;
pub(super) mod inherit;
pub(super) mod resolver;
mod start;
