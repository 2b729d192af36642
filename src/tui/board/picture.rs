//! The block pictures that stand for chess symbols on a large board, in pixels of half a cell.

use std::sync::LazyLock;

use super::{Face, Geometry};
use crate::grid::Side;

/// Each picture's hollow chess symbol and its rows of pixels, smallest first.
static PICTURES: LazyLock<Vec<(char, Vec<&str>)>> = LazyLock::new(|| {
    let mut pictures: Vec<(char, Vec<&str>)> = Vec::new();
    for line in include_str!("../../../assets/pictures.txt").lines() {
        match (line.chars().next(), pictures.last_mut()) {
            (Some('.' | '#'), Some(picture)) => picture.1.push(line),
            (Some(symbol), _) => pictures.push((symbol, Vec::new())),
            (None, _) => {}
        }
    }
    pictures
});

/// A picture as it stands in a square.
#[derive(Clone, Copy)]
pub(super) struct Picture {
    rows: &'static [&'static str],
    scale: u16,
    margin: u16,
    headroom: u16,
}

impl Picture {
    /// The largest that leaves a margin for the square's marks.
    pub(super) fn fitting(face: Face, geometry: &Geometry) -> Option<Picture> {
        let rule = u16::from(geometry.ruled);
        let (width, height) = (geometry.cell_width - rule, 2 * (geometry.cell_height - rule));
        let scale = if height >= 16 { 2 } else { 1 };
        PICTURES.iter().rev().filter(|picture| picture.0 == face.symbol(Side::White)).find_map(|(_, rows)| {
            let margin = width.checked_sub(scale * rows[0].len() as u16)? / 2;
            let headroom = height.checked_sub(scale * rows.len() as u16)?.div_ceil(2);
            (margin > 0 && headroom > 0).then_some(Picture { rows, scale, margin, headroom })
        })
    }

    /// Whether it fills a pixel, counted from the top left of its square.
    pub(super) fn covers(self, x: u16, y: u16) -> bool {
        let within = |at: u16, start: u16| at.checked_sub(start).map(|at| usize::from(at / self.scale));
        let pixel = || self.rows.get(within(y, self.headroom)?)?.as_bytes().get(within(x, self.margin)?);
        pixel() == Some(&b'#')
    }
}
