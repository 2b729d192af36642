//! The face of a kind that has no picture: a round token, with its directions marked around its symbol.

use super::Geometry;
use crate::piece::{ConcretePieceType, Directions, Movement, Only};

/// A token's size, in pixels of half a cell. It is no larger than a picture in the same square.
#[derive(Clone, Copy)]
pub(super) struct Token {
    width: u16,
    height: u16,
}

impl Token {
    /// Returns `None` if the square is too small for a ring of direction marks.
    pub(super) fn fitting(geometry: &Geometry) -> Option<Token> {
        let (width, height) = match geometry.cell_height {
            ..4 => return None,
            4 => (7, 6),
            5..8 => (9, 8),
            _ => (15, 14),
        };
        Some(Token { width, height })
    }

    /// How many rows from the symbol its ring may go.
    pub(super) fn reach(self) -> i32 {
        if self.height >= 14 { 2 } else { 1 }
    }

    /// Each row's left edge, top edge and length, within the square.
    pub(super) fn rows(self, geometry: &Geometry) -> impl Iterator<Item = (u16, u16, u16)> {
        let corner: &[u16] = match self.height {
            ..8 => &[1],
            8..14 => &[2, 1],
            _ => &[4, 2, 1, 1],
        };
        let (left, top) = ((geometry.pixels().0 - self.width) / 2, (geometry.pixels().1 - self.height) / 2);
        (0..self.height).map(move |y| {
            let cut = corner.get(usize::from(y.min(self.height - 1 - y))).copied().unwrap_or(0);
            (left + cut, top + y, self.width - 2 * cut)
        })
    }

    /// Whether the token covers a cell, on a board of whole cells, where it is a rectangle around its ring.
    pub(super) fn covers_cell(self, column: u16, row: u16, geometry: &Geometry) -> bool {
        let (reach, (width, height)) = (self.reach() as u16, geometry.pixels());
        column.abs_diff((width - 1) / 2) <= 2 * reach && row.abs_diff(height / 4) <= reach
    }
}

/// A mark for each direction of a kind, at columns to the right and rows down from its symbol. `up` is 1 if it faces up.
pub(super) fn ring(kind: &ConcretePieceType, up: i32, reach: i32) -> Vec<(i32, i32, char)> {
    let mut marks: Vec<(i32, i32, char)> = Vec::new();
    let mut movements: Vec<&Movement> = kind.movements().iter().collect();
    // Later marks cover earlier ones, so the longer or more unusual move comes last.
    movements.sort_by_key(|movement| (movement.path.needs_hurdle(), movement.only.is_none(), movement.range));
    for movement in movements {
        let (long, short) = movement.legs();
        let special = match movement.only {
            _ if movement.path.needs_hurdle() => Some('^'),
            Some(Only::Move) => Some('o'),
            Some(Only::Capture) => Some('x'),
            None => None,
        };
        for (dx, dy) in movement.vectors() {
            let (right, down) = ((dx * up).signum(), -(dy * up).signum());
            // Cells are twice as tall as wide, so a diagonal is two columns a row.
            let places = match (short != 0 && short != long, dy.abs() > dx.abs()) {
                (true, true) => vec![(right * reach, down * reach, '•')],
                (true, false) => vec![(2 * right * reach, down, '•')],
                _ if long > 1 => vec![(2 * right * reach, down * reach, '•')],
                _ if movement.range == 1 => vec![(2 * right, down, '·')],
                _ => (1..=reach).map(|step| (2 * right * step, down * step, ray(right, down))).collect(),
            };
            for (x, y, plain) in places {
                let completes = |mark| marks.contains(&(x, y, if mark == 'o' { 'x' } else { 'o' })) && mark != '^';
                marks.push((x, y, special.filter(|&mark| !completes(mark)).unwrap_or(plain)));
            }
        }
    }
    marks
}

/// The marks left and right of the symbol of a kind that moves along one line, where no ring fits.
pub(super) fn line_beside(kind: &ConcretePieceType) -> Option<[char; 2]> {
    let [movement @ Movement { directions: Directions::Line, dx, dy, .. }] = kind.movements() else { return None };
    let (long, short) = movement.legs();
    Some(match (short != 0 && short != long, dx * dy > 0) {
        (true, true) => ['.', '\''],
        (true, false) => ['\'', '.'],
        _ => [ray(dx.signum(), -dy.signum()); 2],
    })
}

fn ray(right: i32, down: i32) -> char {
    match (right * down, down) {
        (0, 0) => '─',
        (0, _) => '│',
        (1, _) => '╲',
        _ => '╱',
    }
}
