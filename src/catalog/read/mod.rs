//! From the text of a pieces.toml to definitions, with kinds and games still known only by name.

pub(super) mod betza;
mod block;
pub(super) mod document;
pub(super) mod game;
pub(super) mod kind;
pub(super) mod picture;
pub(super) mod start;
pub(super) mod syntax;
