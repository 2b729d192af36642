//! Turns that have several parts, such as a chain of jumps, and passes.

use itertools::Itertools;

use super::wall::WallSite;
use crate::game::{Move, NoMoves, Position, PositionError, Rules};
use crate::grid::{Shape, Square};

/// What the side to move has yet to do in a turn that it has begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub(crate) enum Pending {
    /// The piece on this square must jump again.
    #[display("{_0},")]
    Jump(Square),
    /// A wall must be raised. `origin` is the square just left, and is given only if the wall must go there.
    #[display("{landed},*{}", origin.iter().format(""))]
    Wall { landed: Square, origin: Option<Square> },
}

impl Pending {
    /// Where the piece that moved has landed.
    pub(crate) fn square(self) -> Square {
        let (Pending::Jump(square) | Pending::Wall { landed: square, .. }) = self;
        square
    }

    /// Reads its field of a FEN: `e5,` for a jump, `e4,*` for a wall, and `e4,*e2` for a wall on the square just left.
    pub(crate) fn read(field: &str, shape: Shape) -> Option<Pending> {
        let (landed, rest) = shape.split_square(field)?;
        Some(match rest {
            "," => Pending::Jump(landed),
            ",*" => Pending::Wall { landed, origin: None },
            _ => Pending::Wall { landed, origin: Some(shape.read_square(rest.strip_prefix(",*")?).ok()?) },
        })
    }

    pub(in crate::game) fn to_bits(self) -> u64 {
        let rest = match self {
            Pending::Jump(_) => 1,
            Pending::Wall { origin, .. } => origin.map_or(2, |origin| 3 + origin.index()),
        };
        (rest << 8 | self.square().index()) as u64
    }
}

impl Position {
    #[inline(always)]
    pub(crate) fn pending(&self) -> Option<Pending> {
        self.state.pending
    }

    #[inline(always)]
    pub(crate) fn is_mid_turn(&self) -> bool {
        self.state.pending.is_some()
    }

    /// What is left of the turn once the piece of `mv` has arrived. A goal that is met ends it.
    pub(in crate::game) fn rest_of_turn(&self, mv: Move, may_jump_on: bool) -> Option<Pending> {
        let rule_set = &self.rules.rule_set;
        let pending = if rule_set.capture_options.chain && may_jump_on && self.jump_landings(mv.to).any() {
            Pending::Jump(mv.to)
        } else {
            let origin = (rule_set.wall?.on == WallSite::Origin).then_some(mv.from);
            self.walls_after(mv.to, origin).next().map(|_| Pending::Wall { landed: mv.to, origin })?
        };
        (!self.meets_any_goal()).then_some(pending)
    }

    pub(in crate::game) fn add_next_parts(&self, pending: Pending, moves: &mut Vec<Move>) {
        match pending {
            Pending::Jump(piece) => self.add_moves_to(piece, self.jump_landings(piece), moves),
            Pending::Wall { landed, origin } => moves.extend(self.walls_after(landed, origin)),
        }
    }

    pub(in crate::game) fn check_pending(&self) -> Result<(), PositionError> {
        let Some(pending) = self.state.pending else { return Ok(()) };
        let (rule_set, is_own) = (&self.rules.rule_set, self.board.of_side(self.turn).has(pending.square()));
        let is_of_this_game = match pending {
            Pending::Jump(_) => rule_set.capture_options.chain && is_own,
            Pending::Wall { origin, .. } => {
                rule_set.wall.is_some_and(|rule| origin.is_some() == (rule.on == WallSite::Origin))
                    && (is_own || (rule_set.capture_options.blast && !self.board.pieces().has(pending.square())))
            }
        };
        if is_of_this_game && !self.meets_any_goal() && !self.legal_moves().is_empty() {
            return Ok(());
        }
        Err(PositionError::new(format!("`{pending}` is no turn that {} could go on with", self.turn), "remove it"))
    }

    /// Whether the side to move may pass, given whether it has any other move.
    pub(in crate::game) fn may_pass(&self, has_moves: bool) -> bool {
        let rule_set = &self.rules.rule_set;
        let is_stuck = !has_moves && rule_set.no_moves() == NoMoves::Pass;
        (rule_set.pass || is_stuck) && !self.is_in_check(self.turn) && (!is_stuck || self.other_side_can_move())
    }

    fn other_side_can_move(&self) -> bool {
        let (mut passed, mut moves) = (self.clone(), Vec::new());
        passed.null_move();
        passed.add_first_parts(&mut moves);
        !moves.is_empty()
    }

    pub(crate) fn why_no_pass(&self) -> String {
        match self.state.pending {
            Some(_) => "this turn is begun, and must be finished".to_owned(),
            None if !self.rules.has_passes() => format!("{} has no passing", self.rules.name()),
            None if self.is_in_check(self.turn) => "you may not pass while in check".to_owned(),
            None => "you may pass only when you have no move".to_owned(),
        }
    }
}

impl Rules {
    pub(crate) fn has_passes(&self) -> bool {
        self.properties.has_passes
    }

    /// Whether a turn can be several moves.
    pub(crate) fn has_parts(&self) -> bool {
        self.properties.has_parts
    }

    pub(super) fn pass_in_words(&self) -> String {
        format!("You may always pass{}.", if self.royal().is_some() { ", unless you are in check" } else { "" })
    }
}
