//! Turns that have several parts, such as a chain of jumps.

use itertools::Itertools;

use super::wall::WallSite;
use crate::game::{Chain, Move, Position, PositionError, Rule, Rules, Turn, Turning};
use crate::grid::{Shape, Square, SquareSet};

/// What the side to move has yet to do in a turn that it has begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub(crate) enum Pending {
    /// The piece jumps on. `from` is the square that it came from, and is given only if that limits where it may go.
    #[display("{}{piece},", from.iter().format(""))]
    Jump { piece: Square, from: Option<Square> },
    /// A wall must be raised. `origin` is the square just left, and is given only if the wall must go there.
    #[display("{landed},*{}", origin.iter().format(""))]
    Wall { landed: Square, origin: Option<Square> },
    /// Any piece may make the next move of a turn of several.
    #[display("{made},")]
    Moves { made: u8 },
}

impl Pending {
    /// Where the piece that moved has landed, if the rest of the turn belongs to it.
    #[inline(always)]
    pub(crate) fn square(self) -> Option<Square> {
        match self {
            Pending::Jump { piece: square, .. } | Pending::Wall { landed: square, .. } => Some(square),
            Pending::Moves { .. } => None,
        }
    }

    /// Reads its field of a FEN: `e5,` or `c3e5,` for a jump, `e4,*` for a wall, and `e4,*e2` for a wall on the square just left.
    /// `1,` says that one move of several is made.
    pub(crate) fn read(field: &str, shape: Shape) -> Option<Pending> {
        if let Some(made) = field.strip_suffix(',').and_then(|made| made.parse().ok()) {
            return Some(Pending::Moves { made });
        }
        let (landed, rest) = shape.split_square(field)?;
        Some(match rest {
            "," => Pending::Jump { piece: landed, from: None },
            _ if let Some((piece, ",")) = shape.split_square(rest) => Pending::Jump { piece, from: Some(landed) },
            ",*" => Pending::Wall { landed, origin: None },
            _ => Pending::Wall { landed, origin: Some(shape.read_square(rest.strip_prefix(",*")?).ok()?) },
        })
    }

    pub(in crate::game) fn to_bits(self) -> u64 {
        let rest = match self {
            Pending::Jump { from, .. } => from.map_or(1, |from| 259 + from.index()),
            Pending::Wall { origin, .. } => origin.map_or(2, |origin| 3 + origin.index()),
            Pending::Moves { made } => 515 + usize::from(made),
        };
        (rest << 8 | self.square().map_or(0, Square::index)) as u64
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

    /// Whether the last move is not complete, since its piece must jump on or raise a wall.
    #[inline(always)]
    pub(crate) fn is_mid_move(&self) -> bool {
        self.state.pending.and_then(Pending::square).is_some()
    }

    /// What is left of the turn once the piece of `mv` has arrived.
    pub(in crate::game) fn rest_of_turn(&self, mv: Move, may_jump_on: bool) -> Option<Pending> {
        may_jump_on.then(|| self.next_jump(mv)).flatten().or_else(|| {
            let origin = (self.rules.rule_set.wall?.on == WallSite::Origin).then_some(mv.from);
            self.walls_after(mv.to, origin).next().map(|_| Pending::Wall { landed: mv.to, origin })
        })
    }

    pub(in crate::game) fn add_next_parts(&self, pending: Pending, moves: &mut Vec<Move>) {
        match pending {
            Pending::Jump { piece, .. } => {
                let first = moves.len();
                self.add_jumps(piece.set(), moves);
                self.apply_constraints(.., moves, first);
                moves.extend(self.may_stop_chain().then_some(Move::PASS));
            }
            Pending::Wall { landed, origin } => moves.extend(self.walls_after(landed, origin)),
            Pending::Moves { .. } => self.add_first_parts(moves),
        }
    }

    pub(in crate::game) fn check_pending(&self) -> Result<(), PositionError> {
        let Some(pending) = self.state.pending else { return Ok(()) };
        let (rule_set, landed) = (&self.rules.rule_set, pending.square().map_or(SquareSet::EMPTY, Square::set));
        let is_own = (self.board.of_side(self.turn) & landed).any();
        let is_of_this_game = match pending {
            Pending::Jump { from, .. } => {
                self.rules.has(Rule::Turn(Turn::Chain))
                    && is_own
                    && from.is_some() == (self.rules.jumps().turning != Turning::Any)
            }
            Pending::Wall { origin, .. } => {
                rule_set.wall.is_some_and(|rule| origin.is_some() == (rule.on == WallSite::Origin))
                    && (is_own || (rule_set.capture_options.blast && (self.board.pieces() & landed).is_empty()))
            }
            Pending::Moves { made } => (1..self.turn_length()).contains(&made) && !self.is_in_check(!self.turn),
        };
        let has_strays = (self.jumped - self.board.of_side(!self.turn).when(self.rules.jumps().removes_last)).any();
        if is_of_this_game
            && !has_strays
            && !self.meets_any_goal()
            && self.legal_moves().iter().any(|&mv| mv != Move::PASS)
        {
            return Ok(());
        }
        Err(PositionError::new(format!("`{pending}` is no turn that {} could go on with", self.turn), "remove it"))
    }

    /// Whether a pass would end a chain of jumps early.
    pub(crate) fn may_stop_chain(&self) -> bool {
        matches!(self.state.pending, Some(Pending::Jump { .. })) && self.rules.jumps().chain == Chain::Optional
    }
}

impl Rules {
    /// Whether a turn can be several moves.
    pub(crate) fn has_parts(&self) -> bool {
        self.properties.has_parts
    }
}
