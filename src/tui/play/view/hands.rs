//! The pieces that each side holds, to be picked up with a click.

use ratatui::prelude::{Line, Rect, Span};
use unicode_width::UnicodeWidthStr;

use crate::grid::Side;
use crate::tui::board::Face;
use crate::tui::play::Play;
use crate::tui::{Action, Canvas};

/// Draws one side's hand in a row, after `label` if that fits.
pub(super) fn draw(play: &Play, side: Side, label: &str, faces: &[Face], canvas: &mut Canvas, row: Rect) {
    let (game, theme) = (play.shown(), canvas.theme);
    let held = game.rules().slots().map(|slot| (slot, game.board().held(slot, side))).filter(|kind| kind.1 > 0);
    let is_taken = |slot| side == game.turn() && play.in_hand == Some(slot);
    let entries = |gap: &str| -> Vec<(usize, String, String)> {
        let entry = |(slot, count): (usize, usize)| {
            let [left, right] = if is_taken(slot) { ["(", ")"] } else { [gap; 2] };
            let count =
                if count > 1 { format!("{}{count} ", if gap.is_empty() { "" } else { "×" }) } else { " ".to_owned() };
            (slot, format!("{left}{}{right}", faces[slot].on_a_plate(side, &theme)), count)
        };
        held.clone().map(entry).collect()
    };
    let width = |(label, entries): &(&str, Vec<(usize, String, String)>)| {
        label.width() + entries.iter().map(|entry| entry.1.width() + entry.2.width()).sum::<usize>()
    };
    let forms = [(label, entries(" ")), (label, entries(""))];
    let (label, entries) = forms.into_iter().find(|form| width(form) <= row.width.into()).unwrap_or(("", entries("")));

    let mut line = Line::from(Span::styled(label.to_owned(), theme.faint()));
    line.extend(entries.is_empty().then(|| Span::styled("empty", theme.faint())));
    for (slot, piece, count) in entries {
        let area = Rect { x: row.x + line.width() as u16, width: (piece.width() + count.width()) as u16, ..row };
        if side == game.turn() {
            canvas.on_click(area.intersection(row), Action::Hold(slot));
        }
        let style = if is_taken(slot) { theme.chosen() } else { theme.solid(side) };
        line.extend([Span::styled(piece, style), Span::raw(count)]);
    }
    canvas.line(row, line);
}
