//! A small board with a few words, to tell games apart in a list.

use ratatui::prelude::{Line, Rect, Style};

use super::board::{Face, WALL};
use super::lines::{rows_from, wrapped};
use super::{Canvas, Theme};
use crate::board::Board;
use crate::catalog::Catalog;
use crate::game::Game;
use crate::grid::{Side, Square};

/// A square's symbol, and its side unless it is a wall.
type Mark = (char, Option<Side>);

#[derive(Default)]
pub(crate) struct Preview {
    /// This is empty if the preview has no board.
    squares: Vec<(Square, Option<Mark>)>,
    /// Lines of text that are drawn in place of a board.
    figure: Vec<String>,
    text: String,
}

impl Preview {
    pub(crate) const WIDTH: u16 = 24;

    pub(crate) fn of_text(text: impl ToString) -> Preview {
        Preview::of_figure(Vec::new(), text)
    }

    pub(crate) fn of_figure(figure: Vec<String>, text: impl ToString) -> Preview {
        Preview { squares: Vec::new(), figure, text: text.to_string() }
    }

    pub(crate) fn of_board(board: &Board, faces: &[Face], text: impl ToString) -> Preview {
        let mark = |square| {
            let piece =
                board.piece_at(square).map(|piece| (faces[piece.slot()].symbol(piece.side()), Some(piece.side())));
            (square, piece.or(board.has_wall(square).then_some((WALL, None))))
        };
        Preview { squares: board.shape().squares().map(mark).collect(), ..Preview::of_text(text) }
    }

    pub(crate) fn of_game(game: &Game, catalog: &Catalog, theme: &Theme, text: impl ToString) -> Preview {
        Preview::of_board(game.board(), &Face::in_game(game.rules(), catalog, theme), text)
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if area.width < Self::WIDTH * 2 / 3 {
            return;
        }
        let (theme, last) =
            (canvas.theme, self.squares.last().map(|last| (last.0.x() as u16 + 1, last.0.y() as u16 + 1)));
        let size = last.filter(|&(_, ranks)| area.width >= Self::WIDTH && area.height >= ranks);
        for (&(square, mark), (files, ranks)) in self.squares.iter().zip(size.into_iter().cycle()) {
            let width = (Self::WIDTH / files).min(3);
            let (left, y) = (area.x + width * square.x() as u16, area.y + ranks - 1 - square.y() as u16);
            canvas.put(left, y, &" ".repeat(width.into()), Style::new().bg(theme.square(square.is_light(), None)));
            let x = left + (width - 1) / 2;
            match mark {
                Some((symbol, Some(side))) => {
                    let filled = if theme.has_colour() { Face::filled(symbol) } else { symbol };
                    canvas.put_char(x, y, filled, Style::new().fg(theme.side(side)).bold());
                }
                Some((wall, None)) => canvas.put(left, y, &wall.to_string().repeat(width.into()), theme.ink()),
                None if !theme.is_rich() => canvas.put_char(x, y, '·', Style::new()),
                None => {}
            }
        }
        let figure =
            self.figure.iter().map(|row| Line::raw(row.clone())).chain(self.figure.first().map(|_| Line::default()));
        let rows = size.map_or(0, |(_, ranks)| area.height.min(ranks + 1));
        canvas.lines(rows_from(area.y + rows, area), figure.chain(wrapped(&self.text, area.width, Style::new())));
    }
}
