//! The colours that a game's look gives its board and its pieces.

use ratatui::prelude::{Color, Style};

use super::{INK, PAPER, Rgb, Theme, Tint, blend};
use crate::game::{BoardStyle, Colour, Look, PieceStyle};
use crate::grid::Side;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Colours {
    /// With `None`, the board has the theme's colours.
    pub(super) board: Option<Colour>,
    /// Whether all squares have one colour.
    pub(super) is_plain: bool,
    /// With `None`, a side has the dark wood that sets Black's wedges apart.
    pub(super) pieces: [Option<Colour>; 2],
}

impl Default for Colours {
    fn default() -> Colours {
        Colours { board: None, is_plain: false, pieces: [Some(Colour::White), Some(Colour::Black)] }
    }
}

pub(super) fn is_dark([r, g, b]: Rgb) -> bool {
    30 * u32::from(r) + 59 * u32::from(g) + 11 * u32::from(b) < 100 * 125
}

impl Colours {
    /// A board is duller than a piece of the same colour, so that any piece shows on any board.
    pub(super) fn board(&self) -> Option<(Rgb, Color)> {
        Some(match self.board? {
            Colour::White => ([0xc8, 0xc4, 0xbc], Color::Gray),
            Colour::Black => ([0x3a, 0x3c, 0x44], Color::DarkGray),
            Colour::Red => ([0x87, 0x28, 0x28], Color::Red),
            Colour::Yellow => ([0xc8, 0xac, 0x40], Color::Yellow),
            Colour::Green => ([0x14, 0x80, 0x4c], Color::Green),
            Colour::Blue => ([0x18, 0x54, 0xc8], Color::Blue),
            Colour::Wood => ([0xd8, 0xac, 0x64], Color::Yellow),
        })
    }

    pub(super) fn piece(&self, side: Side) -> (Rgb, Color) {
        match self.pieces[side.index()] {
            Some(Colour::White) => (PAPER, Color::White),
            Some(Colour::Black) => (INK, Color::Black),
            Some(Colour::Red) => ([0xd4, 0x24, 0x20], Color::LightRed),
            Some(Colour::Yellow) => ([0xff, 0xd4, 0x20], Color::LightYellow),
            Some(Colour::Green) => ([0x50, 0xd0, 0x70], Color::LightGreen),
            Some(Colour::Blue) => ([0x30, 0x84, 0xf4], Color::LightBlue),
            Some(Colour::Wood) => ([0xff, 0xf0, 0xd0], Color::White),
            None => ([0x54, 0x38, 0x24], Color::Black),
        }
    }

    pub(super) fn is_light(&self, side: Side) -> bool {
        !is_dark(self.piece(side).0)
    }
}

impl Theme {
    /// This theme with a game's own colours.
    pub(crate) fn with_look(self, look: &Look) -> Theme {
        let usual =
            if look.pieces == PieceStyle::Wedges { [Some(Colour::Wood), None] } else { Colours::default().pieces };
        let pieces = look.piece_colours.map_or(usual, |colours| colours.map(Some));
        Theme { colours: Colours { board: look.colour, is_plain: look.board != BoardStyle::Chequered, pieces }, ..self }
    }

    /// The style of a board's lines.
    pub(crate) fn lines(&self) -> Style {
        let board = self.square_shades(true, None).0;
        match self.colours.board {
            _ if !self.has_colour() => self.faint(),
            Some(Colour::Black) => self.text(blend(board, PAPER, 25), Color::Black),
            _ if self.colours.is_plain => self.text(blend(board, INK, 60), Color::Black),
            _ => self.ink(),
        }
    }

    /// The colour of an empty hole in a frame, with a hint of any stone that is about to fall there.
    pub(crate) fn hole(&self, falling: Option<Side>) -> Color {
        let board = self.square_shades(true, None).0;
        let has_dark_stones = self.colours.pieces.iter().any(|colour| matches!(colour, None | Some(Colour::Black)));
        let (empty, basic) = if has_dark_stones {
            (blend(board, PAPER, 40), Color::Gray)
        } else {
            (blend(board, INK, 80), Color::Black)
        };
        falling.map_or(self.colour(empty, basic), |side| {
            self.colour(blend(empty, self.colours.piece(side).0, 40), Color::DarkGray)
        })
    }

    /// The style of a crown on a disc.
    pub(crate) fn crown(&self, side: Side) -> Style {
        if self.colours.is_light(side) {
            self.text([0xb8, 0x70, 0x00], Color::Red)
        } else {
            self.text([0xff, 0xc8, 0x30], Color::LightYellow)
        }
    }

    /// The style of a square's number, which is fainter than a mark.
    pub(crate) fn number_ink(&self, tint: Option<Tint>) -> Style {
        if self.is_rich() && tint.is_none() { self.text([0xf0, 0xe0, 0xc8], Color::White) } else { self.mark_ink(tint) }
    }

    /// A side's colour on the terminal's own background, where black or white might not show.
    pub(crate) fn side_in_text(&self, side: Side) -> Style {
        match self.colours.pieces[side.index()] {
            None | Some(Colour::White | Colour::Black | Colour::Wood) => self.accent(),
            _ => Style::new().fg(self.side(side)),
        }
    }
}
