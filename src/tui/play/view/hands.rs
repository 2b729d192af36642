//! The pieces that each side holds, to be picked up with a click.

use std::ops::Range;

use ratatui::prelude::{Line, Rect, Size, Span, Style};
use unicode_width::UnicodeWidthStr;

use crate::grid::Side;
use crate::tui::board::{Face, Geometry, ShapedPiece};
use crate::tui::play::Play;
use crate::tui::{Action, Canvas, Theme, Tint};

/// The size of a piece on a stand.
const ON_STAND: Size = Size::new(4, 2);

/// The slot and the count of each kind that `side` holds.
fn held(play: &Play, side: Side) -> impl Iterator<Item = (usize, usize)> + Clone {
    let game = play.shown();
    game.rules().slots().map(move |slot| (slot, game.board().held(slot, side))).filter(|kind| kind.1 > 0)
}

/// Draws a hand at the corner of the board that is on its owner's right.
pub(super) fn draw_at_corner(play: &Play, side: Side, faces: &[Face], canvas: &mut Canvas, geometry: &Geometry) {
    let (area, is_near) = (geometry.hand(side), side == geometry.view.near_side());
    if geometry.has_stands() {
        return draw_stand(play, side, faces, canvas, geometry);
    }
    let label = format!("{}'s hand ", play.shown().rules().side_name(side));
    let width = (line(play, side, &label, faces, &canvas.theme, area.width).0.width() as u16).min(area.width);
    draw(
        play,
        side,
        &label,
        faces,
        canvas,
        Rect { x: if is_near { area.right() - width } else { area.x }, width, ..area },
    );
}

fn draw_stand(play: &Play, side: Side, faces: &[Face], canvas: &mut Canvas, geometry: &Geometry) {
    let (theme, room, is_near) = (canvas.theme, geometry.hand(side), side == geometry.view.near_side());
    let kinds = held(play, side).count() as u16;
    let size =
        if theme.draws_curves() && kinds * ON_STAND.height + 2 <= room.height { ON_STAND } else { Size::new(3, 1) };
    let height = (2 + kinds * size.height).max(2 * room.height / 5).min(room.height);
    let stand = Rect { y: if is_near { room.bottom() - height } else { room.y }, height, ..room };
    let ink = theme.mark_ink(None).bg(theme.square(true, None));
    canvas.restyle(stand, ink);
    if !theme.has_colour() {
        canvas.outline(stand, "");
    }
    let (mut pieces, is_to_move) = (Vec::new(), side == play.shown().turn());
    let rows = (stand.y + 1..stand.bottom().saturating_sub(size.height)).step_by(size.height.into());
    for ((slot, count), y) in held(play, side).zip(rows) {
        let (entry, text_y) = (Rect { y, height: size.height, ..stand }, y + u16::from(is_near) * (size.height - 1));
        if is_to_move {
            canvas.on_click(entry, Action::Hold(slot));
        }
        if is_to_move && play.in_hand == Some(slot) {
            canvas.restyle(entry, theme.ink().bg(theme.square(true, Some(Tint::Selected))));
            canvas.put(entry.x, text_y, &format!("({:1$})", "", usize::from(entry.width) - 2), Style::new().bold());
        }
        if count > 1 {
            canvas.put(entry.x + 1 + size.width, text_y, &format!("×{count}"), Style::new().bold());
        }
        pieces.push(ShapedPiece {
            face: &faces[slot],
            side,
            cells: Rect { x: entry.x + 1, width: size.width, ..entry },
        });
    }
    ShapedPiece::draw_all(&pieces, canvas, &Geometry { cell_height: size.height, ..*geometry }, stand);
}

/// Draws one side's hand in a row, after `label` if that fits.
pub(super) fn draw(play: &Play, side: Side, label: &str, faces: &[Face], canvas: &mut Canvas, row: Rect) {
    let (line, places) = line(play, side, label, faces, &canvas.theme, row.width);
    for (slot, columns) in places.into_iter().filter(|_| side == play.shown().turn()) {
        let area = Rect { x: row.x + columns.start, width: columns.end - columns.start, ..row };
        canvas.on_click(area.intersection(row), Action::Hold(slot));
    }
    canvas.line(row, line);
}

/// A hand as a line, and the columns of each slot in it.
fn line(
    play: &Play,
    side: Side,
    label: &str,
    faces: &[Face],
    theme: &Theme,
    room: u16,
) -> (Line<'static>, Vec<(usize, Range<u16>)>) {
    let (game, held) = (play.shown(), held(play, side));
    let is_taken = |slot| side == game.turn() && play.in_hand == Some(slot);
    let entries = |gap: &str| -> Vec<(usize, String, String)> {
        let entry = |(slot, count): (usize, usize)| {
            let [left, right] = if is_taken(slot) { ["(", ")"] } else { [gap; 2] };
            let count =
                if count > 1 { format!("{}{count} ", if gap.is_empty() { "" } else { "×" }) } else { " ".to_owned() };
            (slot, format!("{left}{}{right}", faces[slot].on_a_plate(side, theme)), count)
        };
        held.clone().map(entry).collect()
    };
    let width = |(label, entries): &(&str, Vec<(usize, String, String)>)| {
        label.width() + entries.iter().map(|entry| entry.1.width() + entry.2.width()).sum::<usize>()
    };
    let forms = [(label, entries(" ")), (label, entries(""))];
    let (label, entries) = forms.into_iter().find(|form| width(form) <= room.into()).unwrap_or(("", entries("")));

    let mut line = Line::from(Span::styled(label.to_owned(), theme.faint()));
    line.extend(entries.is_empty().then(|| Span::styled("empty", theme.faint())));
    let mut places = Vec::new();
    for (slot, piece, count) in entries {
        let start = line.width() as u16;
        let style = if is_taken(slot) { theme.chosen() } else { theme.solid(side) };
        line.extend([Span::styled(piece, style), Span::raw(count)]);
        places.push((slot, start..line.width() as u16));
    }
    (line, places)
}
