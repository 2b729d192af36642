//! A small board with a few words, to tell games apart in a list.

use ratatui::prelude::{Line, Rect, Style};

use super::board::{Face, WALL};
use super::lines::{rows_from, wrapped};
use super::{Canvas, Theme};
use crate::board::Board;
use crate::catalog::Catalog;
use crate::game::{BoardStyle, Game, Look, PieceStyle};
use crate::grid::{Side, Square};

/// What stands on a square.
#[derive(Clone, Copy)]
enum Mark {
    Wall,
    Figure(char, Side),
    /// The symbol on a disc or a wedge.
    Plate(char, Side),
}

#[derive(Default)]
pub(crate) struct Preview {
    /// This is empty if the preview has no board.
    squares: Vec<(Square, Option<Mark>)>,
    /// Lines of text that are drawn in place of a board.
    figure: Vec<String>,
    text: String,
    look: Look,
}

impl Preview {
    pub(crate) const WIDTH: u16 = 24;

    pub(crate) fn of_text(text: impl ToString) -> Preview {
        Preview::of_figure(Vec::new(), text)
    }

    pub(crate) fn of_figure(figure: Vec<String>, text: impl ToString) -> Preview {
        Preview { figure, text: text.to_string(), ..Preview::default() }
    }

    pub(crate) fn of_board(board: &Board, faces: &[Face], text: impl ToString) -> Preview {
        Preview::with_look(board, faces, Look::default(), text)
    }

    pub(crate) fn of_game(game: &Game, catalog: &Catalog, theme: &Theme, text: impl ToString) -> Preview {
        let (faces, look) = (Face::in_game(game.rules(), catalog, theme), game.rules().presentation.look.clone());
        Preview::with_look(game.board(), &faces, look, text)
    }

    fn with_look(board: &Board, faces: &[Face], look: Look, text: impl ToString) -> Preview {
        let mark = |square| {
            let piece = board.piece_at(square).map(|piece| {
                let (face, side) = (&faces[piece.slot()], piece.side());
                let is_bare = look.pieces == PieceStyle::Figures || face.is_stone || face.is_chess();
                if is_bare { Mark::Figure(face.symbol(side), side) } else { Mark::Plate(face.symbol(side), side) }
            });
            (square, piece.or(board.has_wall(square).then_some(Mark::Wall)))
        };
        Preview { squares: board.shape().squares().map(mark).collect(), look, ..Preview::of_text(text) }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if area.width < Self::WIDTH * 2 / 3 {
            return;
        }
        let (theme, last) = (
            canvas.theme.with_look(&self.look),
            self.squares.last().map(|last| (last.0.x() as u16 + 1, last.0.y() as u16 + 1)),
        );
        let size = last.filter(|&(_, ranks)| area.width >= Self::WIDTH && area.height >= ranks);
        for (&(square, mark), (files, ranks)) in self.squares.iter().zip(size.into_iter().cycle()) {
            let width = (Self::WIDTH / files).min(3);
            let row = if self.look.has_rank_1_at_top { square.y() as u16 } else { ranks - 1 - square.y() as u16 };
            let (left, y) = (area.x + width * square.x() as u16, area.y + row);
            canvas.put(left, y, &" ".repeat(width.into()), Style::new().bg(theme.square(square.is_light(), None)));
            let x = left + (width - 1) / 2;
            match mark {
                Some(Mark::Plate(symbol, side)) => canvas.put_char(x, y, symbol, theme.solid(side)),
                Some(Mark::Figure(symbol, side)) => {
                    let filled = if theme.has_colour() { Face::filled(symbol) } else { symbol };
                    canvas.put_char(x, y, filled, Style::new().fg(theme.side(side)).bold());
                }
                Some(Mark::Wall) => canvas.put(left, y, &WALL.to_string().repeat(width.into()), theme.ink()),
                None => match self.look.board {
                    BoardStyle::Chequered if theme.is_rich() => {}
                    BoardStyle::Chequered => canvas.put_char(x, y, '·', Style::new()),
                    BoardStyle::Points if !theme.ascii => {
                        canvas.put(left, y, &"─".repeat(width.into()), theme.lines());
                        canvas.put_char(x, y, '┼', theme.lines());
                    }
                    BoardStyle::Frame if theme.draws_curves() => {
                        canvas.put_char(x, y, '●', Style::new().fg(theme.hole(None)))
                    }
                    _ => canvas.put_char(x, y, '·', theme.lines()),
                },
            }
        }
        let figure =
            self.figure.iter().map(|row| Line::raw(row.clone())).chain(self.figure.first().map(|_| Line::default()));
        let rows = size.map_or(0, |(_, ranks)| area.height.min(ranks + 1));
        canvas.lines(rows_from(area.y + rows, area), figure.chain(wrapped(&self.text, area.width, Style::new())));
    }
}
