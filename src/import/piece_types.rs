//! Fairy-Stockfish's piece types. Options refer to types, so they survive when a child changes a type's letter.

use crate::text::capitalised;

/// Each type's option, its moves and our built-in kind for it, in the order in which Fairy-Stockfish reads them.
const PREDEFINED: [(&str, &str, &str); 36] = [
    ("pawn", "mfWcfFimnfD", "pawn"),
    ("knight", "N", "knight"),
    ("bishop", "B", "bishop"),
    ("rook", "R", "rook"),
    ("queen", "Q", "queen"),
    ("fers", "F", "ferz"),
    ("alfil", "A", "alfil"),
    ("fersAlfil", "FA", "elephant"),
    ("silver", "FfW", "silver"),
    ("aiwok", "RNF", ""),
    ("bers", "RF", ""),
    ("archbishop", "BN", "archbishop"),
    ("chancellor", "RN", "chancellor"),
    ("amazon", "QN", "amazon"),
    ("knibis", "mNcB", "knibis"),
    ("biskni", "mBcN", "biskni"),
    ("kniroo", "mNcR", "kniroo"),
    ("rookni", "mRcN", "rookni"),
    ("shogiPawn", "fW", ""),
    ("lance", "fR", ""),
    ("shogiKnight", "fN", ""),
    ("gold", "WfF", ""),
    ("dragonHorse", "BW", ""),
    ("clobber", "cW", "clobberer"),
    ("breakthrough", "fmWfF", "breaker"),
    ("immobile", "", "stone"),
    ("cannon", "mRcpR", "cannon"),
    ("janggiCannon", "pR", ""),
    ("soldier", "fWsW", ""),
    ("horse", "nN", "horse"),
    ("elephant", "nA", ""),
    ("janggiElephant", "nZ", ""),
    ("banner", "RcpRnN", ""),
    ("wazir", "W", "wazir"),
    ("commoner", "K", "commoner"),
    ("centaur", "KN", ""),
];
const CUSTOM_SLOTS: usize = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PieceType(usize);

impl PieceType {
    pub(super) const PAWN: PieceType = PieceType(0);
    pub(super) const ROOK: PieceType = PieceType(3);
    pub(super) const KING: PieceType = PieceType(PREDEFINED.len() + CUSTOM_SLOTS);
    /// This stands for `*` in a list of types.
    pub(super) const ANY: PieceType = PieceType(Self::KING.0 + 1);

    pub(super) fn all() -> impl Iterator<Item = PieceType> {
        (0..=Self::KING.0).map(PieceType)
    }

    /// The option that gives this type a letter.
    pub(super) fn option(self) -> String {
        match PREDEFINED.get(self.0) {
            Some(row) => row.0.to_owned(),
            None if self == Self::KING => "king".to_owned(),
            None => format!("customPiece{}", self.0 + 1 - PREDEFINED.len()),
        }
    }

    /// The option for this type's mobility region, such as `mobilityRegionWhiteRook`.
    pub(super) fn mobility_option(self, side: impl std::fmt::Display) -> String {
        format!("mobilityRegion{side}{}", capitalised(&self.option()))
    }

    pub(super) fn is(self, option: &str) -> bool {
        PREDEFINED.get(self.0).is_some_and(|row| row.0 == option)
    }

    pub(super) fn is_custom(self) -> bool {
        (PREDEFINED.len()..Self::KING.0).contains(&self.0)
    }

    /// This type's moves, unless the file gives it others.
    pub(super) fn betza(self) -> &'static str {
        PREDEFINED.get(self.0).map_or(if self == Self::KING { "K" } else { "" }, |row| row.1)
    }

    pub(super) fn built_in_name(self) -> &'static str {
        PREDEFINED.get(self.0).map_or(if self == Self::KING { "king" } else { "" }, |row| row.2)
    }
}
