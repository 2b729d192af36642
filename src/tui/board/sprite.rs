//! A kind's picture as it stands in a square, in pixels of half a cell.

use crate::piece::Picture;

#[derive(Clone, Copy)]
pub(super) struct Sprite<'a> {
    rows: &'a [String],
    /// Its left and top edge within the square, and its width and height there.
    corner: (u16, u16),
    size: (u16, u16),
}

impl<'a> Sprite<'a> {
    /// The largest sprite that fits the square, with `margin` pixels at each side and `margin` spare rows in all.
    pub(super) fn fitting(picture: &'a Picture, (width, height): (u16, u16), margin: u16) -> Option<Sprite<'a>> {
        let room = (width.checked_sub(2 * margin)?, height.checked_sub(margin)?);
        let size_of = |rows: &[String]| (rows[0].len() as u16, rows.len() as u16);
        let enlarged = picture.sizes().iter().map(|rows| {
            let (wide, tall) = size_of(rows);
            let scale =
                (room.0 / wide).min(room.1 / tall).min(if picture.name().is_some() && height < 16 { 1 } else { 3 });
            (&rows[..], (wide * scale, tall * scale))
        });
        let shrunk = || {
            let rows = picture.sizes().first().filter(|_| room.1 >= 5)?;
            let (wide, tall) = size_of(rows);
            let (have, need) = if room.0 * tall < room.1 * wide { (room.0, wide) } else { (room.1, tall) };
            (2 * have >= need).then(|| (&rows[..], ((wide * have / need).max(1), (tall * have / need).max(1))))
        };
        let whole = enlarged.filter(|entry| entry.1.0 > 0 && room.1 >= 5).max_by_key(|entry| entry.1.0 * entry.1.1);
        let (rows, size) = whole.or_else(shrunk)?;
        Some(Sprite { rows, size, corner: ((width - size.0) / 2, (height - size.1).div_ceil(2)) })
    }

    /// The largest of a picture's own sizes that is at most `side` pixels each way, in the middle of the square.
    pub(super) fn within(picture: &'a Picture, (width, height): (u16, u16), side: u16) -> Option<Sprite<'a>> {
        let mut sizes = picture.sizes().iter().map(|rows| (&rows[..], (rows[0].len() as u16, rows.len() as u16)));
        let (rows, size) = sizes.rfind(|(_, size)| size.0 <= side.min(width) && size.1 <= side.min(height))?;
        Some(Sprite { rows, size, corner: ((width - size.0) / 2, (height - size.1) / 2) })
    }

    /// Whether a pixel of the square lies within `border` of its edges.
    pub(super) fn spans(self, x: u16, y: u16, border: u16) -> bool {
        let within = |at: u16, start: u16, length: u16| (start..start + length + 2 * border).contains(&(at + border));
        within(x, self.corner.0, self.size.0) && within(y, self.corner.1, self.size.1)
    }

    /// Whether it fills a pixel, counted from the top left of its square.
    pub(super) fn covers(self, x: u16, y: u16) -> bool {
        let source = |at: u16, length: u16, count: usize| (2 * usize::from(at) + 1) * count / (2 * usize::from(length));
        self.spans(x, y, 0) && {
            let row = &self.rows[source(y - self.corner.1, self.size.1, self.rows.len())];
            row.as_bytes()[source(x - self.corner.0, self.size.0, row.len())] == b'#'
        }
    }
}
