//! The face of a kind that has no picture: a round token, with its directions marked around its symbol.

use super::Geometry;
use crate::piece::{ConcretePieceType, Movement};

/// In pixels of half a cell. It leaves a pixel of its square all round, for the square's tint and marks.
#[derive(Clone, Copy)]
pub(super) struct Token {
    width: u16,
    height: u16,
}

impl Token {
    /// None on a ruled board, or where it would be too small to hold a ring.
    pub(super) fn fitting(geometry: &Geometry) -> Option<Token> {
        (!geometry.ruled && geometry.cell_height >= 4)
            .then(|| Token { width: geometry.cell_width - 2, height: 2 * geometry.cell_height - 2 })
    }

    /// How many rows from the symbol its ring may go.
    pub(super) fn reach(self) -> i32 {
        if self.height >= 14 { 2 } else { 1 }
    }

    /// Each row's left edge, top edge and length, within the square.
    pub(super) fn rows(self) -> impl Iterator<Item = (u16, u16, u16)> {
        let corner: &[u16] = match self.height {
            ..8 => &[1],
            8..14 => &[2, 1],
            _ => &[4, 2, 1, 1],
        };
        (0..self.height).map(move |y| {
            let cut = corner.get(usize::from(y.min(self.height - 1 - y))).copied().unwrap_or(0);
            (1 + cut, 1 + y, self.width - 2 * cut)
        })
    }
}

/// A mark for each direction of a kind, at columns to the right and rows down from its symbol. `up` is 1 if it faces up.
pub(super) fn ring(kind: &ConcretePieceType, up: i32, reach: i32) -> Vec<(i32, i32, char)> {
    let mut marks = Vec::new();
    let mut movements: Vec<&Movement> = kind.movements().iter().collect();
    // Later marks cover earlier ones, and the longer move says more.
    movements.sort_by_key(|movement| movement.range);
    for movement in movements {
        let (long, short) = movement.legs();
        for (dx, dy) in movement.vectors() {
            let (right, down) = ((dx * up).signum(), -(dy * up).signum());
            // Cells are twice as tall as wide, so a diagonal is two columns a row.
            match (short != 0 && short != long, dy.abs() > dx.abs()) {
                (true, true) => marks.push((right * reach, down * reach, '•')),
                (true, false) => marks.push((2 * right * reach, down, '•')),
                _ if long > 1 => marks.push((2 * right * reach, down * reach, '•')),
                _ if movement.range == 1 => marks.push((2 * right, down, '·')),
                _ => marks.extend((1..=reach).map(|step| (2 * right * step, down * step, ray(right, down)))),
            }
        }
    }
    marks
}

fn ray(right: i32, down: i32) -> char {
    match (right * down, down) {
        (0, 0) => '─',
        (0, _) => '│',
        (1, _) => '╲',
        _ => '╱',
    }
}
