//! A wall that follows each move.

use crate::game::{Move, MoveType, Position, PositionError};
use crate::grid::{Square, SquareSet};

/// Where the wall that follows a move may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum WallSite {
    Reach,
    Anywhere,
    Origin,
}

impl WallSite {
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            WallSite::Reach => "a square that the piece could now move to",
            WallSite::Anywhere => "any empty square",
            WallSite::Origin => "the square just left",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WallRule {
    pub(crate) on: WallSite,
    /// Whether there is one wall, which must move.
    pub(crate) moves: bool,
}

impl Position {
    /// The squares on which the wall may go, before the royal's safety is considered.
    fn wall_sites(&self, landed: Square, origin: Option<Square>) -> SquareSet {
        let sites = match self.rules.wall().map(|rule| rule.on) {
            Some(WallSite::Reach) if self.board.pieces().has(landed) => {
                self.role_at(landed).tables.targets(landed, self.board.blockers()).quiet
            }
            Some(WallSite::Anywhere) => self.rules.squares,
            _ => origin.map_or(SquareSet::EMPTY, Square::set),
        };
        sites - self.board.blockers()
    }

    /// The walls that may follow a move to `landed`.
    pub(in crate::game) fn walls_after(&self, landed: Square, origin: Option<Square>) -> impl Iterator<Item = Move> {
        let walls =
            self.wall_sites(landed, origin).into_iter().map(move |to| Move::new(landed, to).with(MoveType::Wall));
        walls.filter(|&mv| self.rules.royal().is_none() || self.respects_royals(mv))
    }

    /// The walls that come down when one is raised.
    pub(in crate::game) fn fallen_walls(&self) -> SquareSet {
        self.board.walls().when(self.rules.wall().is_some_and(|rule| rule.moves))
    }

    pub(in crate::game) fn why_no_wall(&self, landed: Square, origin: Option<Square>, to: Square) -> String {
        match self.rules.wall() {
            _ if self.fallen_walls().has(to) => format!("the wall must move, and is on {to} already"),
            _ if self.board.blockers().has(to) => format!("the wall needs an empty square, and {to} is not"),
            Some(rule) if !self.wall_sites(landed, origin).has(to) => {
                format!("the wall goes on {}, and {to} is not that", rule.on.in_words())
            }
            _ => self.refusal(Move::new(landed, to).with(MoveType::Wall)).unwrap_or_default(),
        }
    }

    pub(in crate::game) fn check_walls(&self) -> Result<(), PositionError> {
        if self.fallen_walls().has_several() {
            let cause = "there are several walls, and this game has one that moves";
            return Err(PositionError::new(cause, "keep one `*`"));
        }
        Ok(())
    }
}

impl WallRule {
    pub(super) fn in_words(self) -> String {
        let action = if self.moves { "the one wall must move to" } else { "a wall goes on" };
        format!("After each move {action} {}. If there is no room, the turn ends without.", self.on.in_words())
    }
}
