//! What decides a board's proportions and its labels.

use unicode_width::UnicodeWidthChar;

use crate::game::{BoardStyle, Notation, PieceStyle, Rules};
use crate::grid::{Shape, Square};
use crate::tui::Theme;

/// A board as its player sees it, at any size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoardView {
    pub(crate) shape: Shape,
    pub(crate) board: BoardStyle,
    pub(crate) pieces: PieceStyle,
    pub(crate) notation: Notation,
    /// Whether the first file is on the right.
    pub(crate) is_mirrored: bool,
    /// Whether the first rank is at the top.
    pub(crate) is_upside_down: bool,
    /// Whether discs or wedges bear characters that are two cells wide.
    pub(crate) has_wide_symbols: bool,
    pub(crate) has_only_stones: bool,
    pub(crate) has_corner_hands: bool,
    pub(crate) has_falling_stones: bool,
}

impl BoardView {
    pub(crate) fn chequered(shape: Shape, flipped: bool) -> BoardView {
        BoardView {
            shape,
            board: BoardStyle::Chequered,
            pieces: PieceStyle::Figures,
            notation: Notation::Algebraic,
            is_mirrored: flipped,
            is_upside_down: flipped,
            has_wide_symbols: false,
            has_only_stones: false,
            has_corner_hands: false,
            has_falling_stones: false,
        }
    }

    pub(crate) fn of(rules: &Rules, theme: &Theme, flipped: bool) -> BoardView {
        let (look, has_falling_stones) = (&rules.presentation.look, rules.has_falling_stones());
        let symbols = || rules.slots().flat_map(|slot| look.symbols_for(rules.kind(slot).symbol()));
        let shows_characters = look.pieces != PieceStyle::Figures && !theme.letters && !theme.prefers_pictures;
        BoardView {
            shape: rules.shape(),
            board: look.board,
            pieces: look.pieces,
            notation: rules.notation(),
            is_mirrored: flipped,
            // Stones fall downwards from whichever side they are seen.
            is_upside_down: (flipped && !has_falling_stones) != look.has_rank_1_at_top,
            has_wide_symbols: shows_characters && symbols().any(|symbol| symbol.width() == Some(2)),
            has_only_stones: symbols().all(|symbol| matches!(symbol, '●' | '○')),
            has_corner_hands: look.pieces == PieceStyle::Wedges && rules.has_hands(),
            has_falling_stones,
        }
    }

    /// Whether the pieces are discs or wedges.
    pub(crate) fn is_shaped(&self) -> bool {
        self.pieces != PieceStyle::Figures
    }

    /// Whether the board or the pieces differ from those of chess.
    pub(crate) fn has_look(&self) -> bool {
        self.is_shaped() || self.board != BoardStyle::Chequered
    }

    /// The column and row of a square, from the top left.
    pub(crate) fn place(&self, square: Square) -> (u16, u16) {
        let (x, y) = (square.x(), square.y());
        let column = if self.is_mirrored { self.shape.files() - 1 - x } else { x };
        let row = if self.is_upside_down { y } else { self.shape.ranks() - 1 - y };
        (column as u16, row as u16)
    }
}
