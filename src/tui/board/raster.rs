//! Draws curves and slopes. Each cell is sampled, and gets the block character that is most like it.

use std::sync::LazyLock;

use itertools::Itertools;
use ratatui::prelude::{Color, Position, Rect, Style};

use crate::tui::Canvas;

/// A cell's samples across and down. They are evenly spaced, since a cell is twice as tall as it is wide.
const ACROSS: usize = 4;
const DOWN: usize = 8;
type Samples = [Option<Color>; ACROSS * DOWN];

/// Each block character, with a bit for each sample that it covers. The rest are these with their colours exchanged.
static BLOCKS: LazyLock<Vec<(char, u32)>> = LazyLock::new(|| {
    let eighths = (" ▁▂▃▄▅▆▇".chars().zip(0..)).map(|(block, rows)| (block, !(u32::MAX >> (ACROSS * rows))));
    let quarters = [('▌', 0x3333_3333), ('▘', 0x3333), ('▝', 0xcccc), ('▖', 0x3333_0000), ('▗', 0xcccc_0000)];
    eighths.chain(quarters).collect()
});

/// A point in columns and half rows, which are equally long.
pub(super) type Point = (f32, f32);

pub(super) fn middle_of(area: Rect) -> Point {
    (f32::from(area.x) + f32::from(area.width) / 2.0, f32::from(2 * area.y + area.height))
}

pub(super) struct Raster {
    area: Rect,
    cells: Vec<Samples>,
}

impl Raster {
    pub(super) fn new(area: Rect) -> Raster {
        Raster { area, cells: vec![[None; _]; area.area() as usize] }
    }

    /// Colours the points in and just around `cells` that `covers` accepts. It is given them from the middle.
    pub(super) fn fill(&mut self, cells: Rect, colour: Color, covers: impl Fn(Point) -> bool) {
        let (area, middle) = (self.area, middle_of(cells));
        let around = Rect::new(cells.x.saturating_sub(1), cells.y.saturating_sub(1), cells.width + 2, cells.height + 2);
        for at in around.intersection(area).positions() {
            let cell =
                &mut self.cells[usize::from(at.y - area.y) * usize::from(area.width) + usize::from(at.x - area.x)];
            for (index, sample) in cell.iter_mut().enumerate() {
                let [right, down] = [index % ACROSS, index / ACROSS].map(|step| (step as f32 + 0.5) / ACROSS as f32);
                if covers((f32::from(at.x) + right - middle.0, f32::from(2 * at.y) + down - middle.1)) {
                    *sample = Some(colour);
                }
            }
        }
    }

    pub(super) fn fill_disc(&mut self, cells: Rect, colour: Color, diameter: f32) {
        self.fill(cells, colour, |(x, y)| 2.0 * x.hypot(y) < diameter);
    }

    /// Draws over the canvas, whose backgrounds show wherever nothing was filled.
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        for (at, samples) in self.area.positions().zip(&self.cells).filter(|cell| cell.1.iter().any(Option::is_some)) {
            draw_cell(canvas, at, samples);
        }
    }
}

fn draw_cell(canvas: &mut Canvas, at: Position, samples: &Samples) {
    let mut colours: Vec<(Option<Color>, u32)> = Vec::new();
    for (index, &sample) in samples.iter().enumerate() {
        match colours.iter_mut().find(|entry| entry.0 == sample) {
            Some(entry) => entry.1 |= 1 << index,
            None => colours.push((sample, 1 << index)),
        }
    }
    // A cell has two colours, so the commonest two are kept.
    let mut commonest = colours.into_iter().sorted_by_key(|entry| entry.1.count_zeros());
    let Some(first) = commonest.next() else { return };
    let second = commonest.next().unwrap_or((first.0, 0));
    let choices = BLOCKS.iter().flat_map(|&block| [(block, first, second), (block, second, first)]);
    // Of equally good blocks, the one that paints less wins, which keeps shapes symmetrical.
    let best = choices.min_by_key(|&((_, mask), ink, paper)| {
        let painted = ink.0.map_or(0, |_| mask) | paper.0.map_or(0, |_| !mask);
        ((ink.1 & !mask).count_ones() + (paper.1 & mask).count_ones(), painted.count_ones())
    });
    if let Some(((block, _), (ink, _), (paper, _))) =
        best.filter(|&((block, _), _, paper)| block != ' ' || paper.0.is_some())
    {
        let under = canvas.background(at);
        canvas.put_char(at.x, at.y, block, Style::reset().fg(ink.unwrap_or(under)).bg(paper.unwrap_or(under)));
    }
}
