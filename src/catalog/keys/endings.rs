use super::Key;
use crate::catalog::write::keyword;
use crate::game::NoMoves;

pub(super) const NO_MOVES: Key = Key {
    name: "no_moves",
    read: |reader, value, terms| {
        reader.keyword("no_moves", value, &NoMoves::NAMES).map(|fate| terms.no_moves = Some(fate))
    },
    replace: |base, child| base.no_moves = child.no_moves,
    write: |terms| terms.no_moves.map(|fate| keyword(&NoMoves::NAMES, fate)),
    requirements: &[],
};

pub(super) const QUIET_LIMIT: Key = Key {
    name: "quiet_limit",
    read: |reader, value, terms| {
        reader.integer("quiet_limit", value, 0..=i32::MAX).map(|moves| terms.quiet_limit = moves.unsigned_abs())
    },
    replace: |base, child| base.quiet_limit = child.quiet_limit,
    write: |terms| Some(terms.quiet_limit.to_string()),
    requirements: &[],
};
