//! A board of numbers, each square coloured by its heat.

use ratatui::prelude::{Line, Span};

use super::{Theme, Tint, ansi};
use crate::grid::{Shape, Square};
use crate::judge::HeatCell;

/// Draws the ranks from the top down, with `width` columns a square.
pub(super) fn heat_rows(theme: &Theme, shape: Shape, width: usize, cell: HeatCell<'_>) -> Vec<Line<'static>> {
    let square = |square: Square| {
        let (text, heat) = cell(square);
        let style = heat.map_or(theme.faint(), |heat| theme.ink().bg(theme.square(true, Some(Tint::Heat(heat)))));
        Span::styled(format!("{text:>0$} ", width - 1), style)
    };
    (0..shape.ranks()).rev().map(|y| (0..shape.files()).map(|x| square(Square::at(x, y))).collect()).collect()
}

/// Draws the map with rank and file labels, for a terminal's standard output.
pub(crate) fn heat_map(theme: &Theme, shape: Shape, cell: impl Fn(Square) -> (String, Option<usize>)) -> String {
    let square = |span: &Span<'_>| format!("{0}{1}{0:#}", ansi(span.style), span.content);
    let ranks = heat_rows(theme, shape, 4, &cell).into_iter().zip((1..=shape.ranks()).rev());
    let ranks = ranks.map(|(row, rank)| format!(" {rank:2} {}\n", row.spans.iter().map(square).collect::<String>()));
    let files: String = (0..shape.files()).map(|x| format!("   {}", Square::at(x, 0).file_letter())).collect();
    ranks.chain([format!("   {files}\n")]).collect()
}
