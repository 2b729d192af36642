//! A small board with a few words, to tell games apart in a list.

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::Line;

use super::board::Face;
use super::canvas::Canvas;
use super::lines::wrapped;
use super::theme::Theme;
use crate::board::Board;
use crate::catalog::Catalog;
use crate::game::Game;
use crate::grid::{Side, Square};

#[derive(Default)]
pub(crate) struct Preview {
    /// By square; empty for no board.
    pieces: Vec<Option<(char, Side)>>,
    /// In place of a board.
    figure: Vec<String>,
    text: String,
}

impl Preview {
    pub(crate) const WIDTH: u16 = 24;

    pub(crate) fn of_text(text: impl ToString) -> Preview {
        Preview::of_figure(Vec::new(), text)
    }

    pub(crate) fn of_figure(figure: Vec<String>, text: impl ToString) -> Preview {
        Preview { pieces: Vec::new(), figure, text: text.to_string() }
    }

    pub(crate) fn of_board(board: &Board, faces: &[Face], text: impl ToString) -> Preview {
        let piece =
            |square| board.piece_at(square).map(|piece| (faces[piece.slot()].symbol(piece.side()), piece.side()));
        Preview { pieces: Square::all().map(piece).collect(), ..Preview::of_text(text) }
    }

    pub(crate) fn of_game(game: &Game, catalog: &Catalog, theme: &Theme, text: impl ToString) -> Preview {
        Preview::of_board(game.board(), &Face::in_game(game.rules(), catalog, theme), text)
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if area.width < Self::WIDTH * 2 / 3 {
            return;
        }
        let (theme, has_board) =
            (canvas.theme, !self.pieces.is_empty() && area.width >= Self::WIDTH && area.height >= 8);
        for (square, piece) in Square::all().zip(&self.pieces).filter(|_| has_board) {
            let (x, y) = (area.x + 3 * square.x() as u16, area.y + 7 - square.y() as u16);
            let is_light = (square.x() + square.y()) % 2 == 1;
            canvas.put(x, y, "   ", Style::new().bg(theme.square(is_light, None)));
            match *piece {
                Some((symbol, side)) => {
                    let filled = if theme.has_colour() { Face::filled(symbol) } else { symbol };
                    canvas.put_char(x + 1, y, filled, Style::new().fg(theme.side(side)).add_modifier(Modifier::BOLD));
                }
                None if !theme.is_rich() => canvas.put_char(x + 1, y, '·', Style::new()),
                None => {}
            }
        }
        let figure =
            self.figure.iter().map(|row| Line::raw(row.clone())).chain(self.figure.first().map(|_| Line::default()));
        let rows = if has_board { 9.min(area.height) } else { 0 };
        canvas.lines(
            Rect { y: area.y + rows, height: area.height - rows, ..area },
            figure.chain(wrapped(&self.text, area.width, Style::new())),
        );
    }
}
