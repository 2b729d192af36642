//! Whether a royal is attacked, and which moves leave it safe. The rules and the move generator both build on this.

pub(super) mod safety;
pub(super) mod trial;
