//! A board of numbers, each square coloured by its heat.

use ratatui::text::{Line, Span};

use super::{Theme, Tint, ansi};
use crate::grid::Square;
use crate::judge::HeatCell;

/// From rank 8 down, with `width` columns a square.
pub(super) fn heat_rows(theme: &Theme, width: usize, cell: HeatCell<'_>) -> Vec<Line<'static>> {
    let square = |square: Square| {
        let (text, heat) = cell(square);
        let style = heat.map_or(theme.faint(), |heat| theme.ink().bg(theme.square(true, Some(Tint::Heat(heat)))));
        Span::styled(format!("{text:>0$} ", width - 1), style)
    };
    (0..8).rev().map(|y| (0..8).map(|x| square(Square::at(x, y))).collect()).collect()
}

/// With its ranks and files, for a terminal's standard output.
pub(crate) fn heat_map(theme: &Theme, cell: impl Fn(Square) -> (String, Option<usize>)) -> String {
    let square = |span: &Span<'_>| format!("{0}{1}{0:#}", ansi(span.style), span.content);
    let ranks = heat_rows(theme, 4, &cell).into_iter().zip((1..=8).rev());
    let ranks = ranks.map(|(row, rank)| format!("  {rank} {}\n", row.spans.iter().map(square).collect::<String>()));
    ranks.chain(["      a   b   c   d   e   f   g   h\n".to_owned()]).collect()
}
