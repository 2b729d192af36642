//! The squares around the piece. Where they do not all fit, those around the cursor show.

use ratatui::prelude::{Position, Rect, Style};

use crate::grid::Side;
use crate::piece::Mark;
use crate::session::PieceDraft;
use crate::text::fitted;
use crate::tui::{Canvas, Tint};

pub(super) struct Grid {
    area: Rect,
    cell_width: u16,
    /// The offset of its top left square.
    corner: (i32, i32),
}

impl Grid {
    /// The most squares shown along a side, which covers every leap on an 8x8 board.
    pub(super) const SIDE: u16 = 15;

    pub(super) fn new(area: Rect, cell_width: u16, cursor: (i32, i32)) -> Grid {
        // The grid is centred on the piece as far as keeping the cursor visible allows.
        let first = |cursor: i32, count: u16| (-i32::from(count / 2)).min(cursor).max(cursor + 1 - i32::from(count));
        Grid { area, cell_width, corner: (first(cursor.0, area.width / cell_width), -first(-cursor.1, area.height)) }
    }

    pub(super) fn offset_at(&self, at: Position) -> Option<(i32, i32)> {
        let at = self.area.contains(at).then_some(at)?;
        let (column, row) = ((at.x - self.area.x) / self.cell_width, at.y - self.area.y);
        Some((self.corner.0 + i32::from(column), self.corner.1 - i32::from(row)))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, draft: &PieceDraft, cursor: (i32, i32)) {
        let (theme, kind) = (canvas.theme, &draft.design.kind);
        for at in self.area.positions().filter(|at| (at.x - self.area.x).is_multiple_of(self.cell_width)) {
            let Some((dx, dy)) = self.offset_at(at) else { continue };
            let stop = draft.move_to(dx, dy).map(|(place, steps)| (place == draft.selected, steps));
            let tint = match stop {
                _ if (dx, dy) == cursor => Some(Tint::Cursor),
                Some((true, 1)) => Some(Tint::Selected),
                Some((true, _)) => Some(Tint::Target),
                Some((false, _)) => Some(Tint::LastMove),
                None => None,
            };
            let (symbol, mut style) = match kind.mark_at(dx, dy) {
                _ if (dx, dy) == (0, 0) => {
                    (if theme.letters { kind.initial().character } else { kind.symbol() }, theme.solid(Side::White))
                }
                Mark::Nothing if theme.is_rich() => (' ', Style::new()),
                mark => (mark.symbol(), theme.mark_ink(tint)),
            };
            if theme.has_colour() && (style.bg.is_none() || (dx, dy) == cursor) {
                style = style.bg(theme.square((dx + dy) % 2 != 0, tint));
            } else if !theme.has_colour() {
                style = match tint {
                    Some(Tint::Cursor) => Style::new().reversed(),
                    Some(Tint::Selected | Tint::Target) => Style::new().underlined(),
                    _ => Style::new(),
                };
            }
            let text =
                fitted(&format!("{}{symbol}", if self.cell_width > 2 { " " } else { "" }), self.cell_width.into());
            canvas.put(at.x, at.y, &text, if symbol == '·' { style } else { style.bold() });
        }
    }
}
