use crate::grid::Square;
use crate::tui::{Theme, Tint, ansi};

/// A board of numbers, each square coloured by its `heat`, from 0 for the hottest.
pub(crate) fn heat_map(theme: &Theme, cell: impl Fn(Square) -> (String, Option<usize>)) -> String {
    let square = |square: Square| {
        let (text, heat) = cell(square);
        let style = ansi(heat.map_or(theme.faint(), |heat| theme.ink().bg(theme.square(true, Some(Tint::Heat(heat))))));
        format!("{style}{text:>3} {style:#}")
    };
    let ranks =
        (0..8).rev().map(|y| format!("  {} {}\n", y + 1, (0..8).map(|x| square(Square::at(x, y))).collect::<String>()));
    ranks.chain(["      a   b   c   d   e   f   g   h\n".to_owned()]).collect()
}
