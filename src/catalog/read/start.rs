//! The key `start`: a whole position, or White's half and a symmetry.

use crate::catalog::reader::{Reader, Value};
use crate::game::{PositionError, Setup};
use crate::grid::{Shape, Side, Square};

/// How Black's pieces follow from White's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Symmetry {
    /// Each is on the same file, as in chess.
    Mirrored,
    /// The board is given half a turn, as in shogi.
    Rotated,
}

/// A start as it is written. It stays text until the board's size is known.
#[derive(Debug)]
pub(crate) enum WrittenStart {
    Whole(String),
    /// White's ranks, if there are any pieces, and the side that moves first.
    Half(Option<(String, Symmetry)>, Side),
}

impl WrittenStart {
    pub(super) fn read(reader: &mut Reader<'_>, value: Value<'_>) -> Option<WrittenStart> {
        let lines = |reader: &mut Reader<'_>, value| Some(reader.list(value, Reader::text)?.join("\n"));
        if !value.get_ref().is_table() {
            return lines(reader, value).map(WrittenStart::Whole);
        }
        let fields = reader.fields(value, &["white", "black", "first"], "")?;
        let first = fields.optional("first", |value| reader.one_of("first", value, &Side::BOTH, Side::owner, &[]));
        let mut half = None;
        if fields.get("white").or(fields.get("black")).is_some() {
            let ranks =
                reader.required(&fields, "white", "\"PPPPPPPP/RNBQKBNR\"").and_then(|value| lines(reader, value));
            let symmetry =
                reader.required(&fields, "black", "\"mirrored\"").and_then(|value| reader.keyword("black", value));
            half = Some(ranks.zip(symmetry)?);
        }
        Some(WrittenStart::Half(half, first?.unwrap_or(Side::White)))
    }
}

impl Symmetry {
    fn image(self, square: Square, shape: Shape) -> Square {
        if self == Symmetry::Mirrored { shape.opposite(square) } else { shape.turned(square) }
    }

    /// The position with `ranks` at the bottom of the board, and their image for Black.
    pub(crate) fn completed(self, ranks: &str, shape: Shape) -> Result<Setup, PositionError> {
        let rows: Vec<&str> = ranks.split(['/', '\n']).map(str::trim).filter(|row| !row.is_empty()).collect();
        let empty = ".".repeat(shape.files() as usize);
        let missing = vec![&*empty; (shape.ranks() as usize).saturating_sub(rows.len())];
        // Without its spaces, a rank cannot run into the other fields of a FEN.
        let half = Setup::read(&[missing, rows].concat().join("/").replace(' ', ""), shape)?;
        let mut setup = half.clone();
        if half.pieces().any(|piece| piece.2 == Side::Black) || half.hands.iter().any(|held| held.side() == Side::Black)
        {
            return Err(PositionError::new("`white` has a small letter", "write White's pieces alone, in capitals"));
        }
        setup.walls |= half.walls.into_iter().map(|wall| self.image(wall, shape)).collect();
        for (square, letter, _) in half.pieces() {
            let image = self.image(square, shape);
            if setup.mark_at(image).is_some() {
                let cause = format!("Black's copy of the piece on {square} would stand on {image}, which is taken");
                return Err(PositionError::new(cause, "clear one of the two, or write the whole position"));
            }
            setup.put(image, letter, Side::Black);
        }
        setup.hands.extend(half.hands.iter().map(|held| held.of(Side::Black)));
        Ok(setup)
    }
}
