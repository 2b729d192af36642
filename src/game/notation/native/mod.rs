//! The notations in which the players of a game write their moves. A move that one cannot express is written algebraically.

mod columns;
mod hodges;
mod iccf;
pub(crate) mod iccs;
mod korean;
pub(super) mod numbers;
#[cfg(test)]
mod tests;
pub(super) mod wxf;

use super::move_writing::joined;
use crate::game::{Move, MoveError, Position, Rules};
use crate::grid::{Shape, Square};
use crate::text::quoted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Notation {
    /// Chess's `Nf3`.
    #[default]
    Algebraic,
    /// Shogi's `P-7f`.
    Hodges,
    /// Xiangqi's `C2=5`.
    Wxf,
    /// Draughts' `11-15`.
    Numbers,
    /// Russian draughts' `c3-d4`.
    Squares,
    /// Janggi's `H02-83`.
    Korean,
    /// A column's number, for stones that fall.
    Columns,
}

impl Notation {
    /// The notation that alone writes a move in this form, whatever the position.
    pub(crate) fn of_move(text: &str) -> Option<Notation> {
        let forms = [
            (Notation::Numbers, numbers::has_form as fn(&str) -> bool),
            (Notation::Wxf, wxf::has_form),
            (Notation::Hodges, hodges::has_form),
            (Notation::Algebraic, iccf::has_form),
        ];
        forms.into_iter().find(|form| form.1(text)).map(|form| form.0)
    }

    /// Whether a move is written as the squares that its piece visits.
    pub(crate) fn is_of_draughts(self) -> bool {
        matches!(self, Notation::Numbers | Notation::Squares)
    }

    pub(crate) fn file_name(self, square: Square, shape: Shape) -> String {
        match self {
            Notation::Hodges => (shape.files() - square.x()).to_string(),
            Notation::Columns => (square.x() + 1).to_string(),
            Notation::Korean if korean::fits(shape) => (square.x() + 1).to_string(),
            Notation::Algebraic | Notation::Wxf | Notation::Numbers | Notation::Squares | Notation::Korean => {
                square.file_letter().to_string()
            }
        }
    }

    pub(crate) fn rank_name(self, square: Square, shape: Shape) -> String {
        match self {
            Notation::Hodges => char::from(b'a' + shape.opposite(square).y() as u8).to_string(),
            Notation::Korean if korean::fits(shape) => (shape.opposite(square).rank_number() % 10).to_string(),
            _ => square.rank_number().to_string(),
        }
    }

    pub(crate) fn square_name(self, square: Square, shape: Shape) -> String {
        match (self, numbers::number_of(square, shape)) {
            (Notation::Hodges, _) => self.file_name(square, shape) + &self.rank_name(square, shape),
            (Notation::Korean, _) if korean::fits(shape) => {
                self.rank_name(square, shape) + &self.file_name(square, shape)
            }
            (Notation::Numbers, Some(number)) => number.to_string(),
            _ => square.to_string(),
        }
    }
}

impl Rules {
    pub(crate) fn notation(&self) -> Notation {
        self.presentation.notation
    }

    /// What players call `square`, such as `e4`, `7f` or `15`.
    pub(crate) fn square_name(&self, square: Square) -> String {
        self.notation().square_name(square, self.shape())
    }
}

impl Position {
    /// The move in the game's own notation, without any sign for check. It is told apart from the `legal` moves.
    pub(crate) fn written(&self, mv: Move, legal: &[Move]) -> String {
        let own = match self.rules.notation() {
            _ if mv.gate().is_some() => None,
            Notation::Algebraic => None,
            Notation::Hodges => hodges::write(self, mv, legal),
            Notation::Wxf => wxf::write(self, mv, legal),
            Notation::Numbers | Notation::Squares => numbers::write(self, mv),
            Notation::Korean => korean::write(self, mv),
            Notation::Columns => columns::write(self, mv, legal),
        };
        own.unwrap_or_else(|| self.algebraic(mv, legal))
    }

    /// The text of a turn in the game's own notation, once `mv` is added to the parts in `begun`.
    pub(crate) fn written_after(&self, begun: &str, mv: Move, legal: &[Move]) -> String {
        let part = self.written(mv, legal);
        match part.find('x').filter(|_| self.rules.notation().is_of_draughts()) {
            // Each jump of a chain starts where the last one ended, so that square is written once.
            Some(jump) if begun.ends_with(&part[..jump]) => format!("{begun}{}", &part[jump..]),
            _ => joined(begun, &part),
        }
    }

    /// The sign for check after the move that led to this position, in the one notation that has such signs.
    pub(crate) fn written_check_mark(&self) -> &'static str {
        if self.rules.notation() == Notation::Algebraic { self.check_mark() } else { "" }
    }

    /// Reads a move in the game's own notation. It returns `None` if `text` does not have that form.
    pub(super) fn read_native(&self, text: &str, legal: &[Move]) -> Option<Result<Move, MoveError>> {
        match self.rules.notation() {
            Notation::Algebraic => iccf::read(self, text, legal),
            Notation::Hodges => hodges::read(self, text, legal),
            Notation::Wxf => wxf::read(self, text, legal),
            Notation::Numbers | Notation::Squares => numbers::read(self, text),
            Notation::Korean => korean::read(self, text, legal),
            Notation::Columns => columns::read(self, text, legal),
        }
    }

    /// Whether `text` has the form of a move in the game's own notation, legal or not.
    pub(crate) fn has_native_form(&self, text: &str) -> bool {
        self.read_native(text, &[]).is_some()
    }

    /// Replaces chess's moves by one of this game's in the refusal of a text that is no move.
    pub(crate) fn with_own_example(&self, error: MoveError) -> MoveError {
        let legal = self.legal_moves();
        match (error, legal.first()) {
            (MoveError::Unreadable(text), Some(&mv)) if self.rules.notation() != Notation::Algebraic => {
                MoveError::Illegal(format!(
                    "{} is not a move; write it like {}",
                    quoted(&text),
                    self.written(mv, &legal)
                ))
            }
            (error, _) => error,
        }
    }

    /// Chooses the one move that fits a text, or else refuses the text with the choices or with `why_none`.
    fn sole(&self, fitting: &[Move], legal: &[Move], why_none: impl Fn() -> String) -> Result<Move, MoveError> {
        match *fitting {
            [] => Err(MoveError::Illegal(why_none())),
            [only] => Ok(only),
            _ => Err(MoveError::Ambiguous(fitting.iter().map(|&mv| self.written(mv, legal)).collect())),
        }
    }
}
