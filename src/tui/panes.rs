//! The text beside and below a board, which games and the sandbox share.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::board::{Face, Hand};
use super::canvas::{Canvas, at_most, window_start, wrapped};
use super::theme::Theme;
use crate::board::Board;
use crate::grid::Side;
use crate::text::fitted;
use crate::text::printable;

/// Something said in answer to the last key, or a warning that stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub(crate) text: String,
    is_warning: bool,
}

impl Notice {
    pub(crate) fn news(text: impl ToString) -> Notice {
        Notice { text: printable(&text.to_string()), is_warning: false }
    }

    pub(crate) fn warning(text: impl ToString) -> Notice {
        Notice { is_warning: true, ..Notice::news(text) }
    }
}

fn notice_lines(notices: &[Notice], area: Rect, style: impl Fn(&Notice) -> Style) -> Vec<Line<'static>> {
    let rows_each = (usize::from(area.height) / notices.len().max(1)).max(1);
    notices
        .iter()
        .flat_map(|notice| at_most(wrapped(&notice.text, area.width, style(notice)), rows_each))
        .take(area.height.into())
        .collect()
}

pub(crate) fn notice_rows(notices: &[Notice], area: Rect) -> usize {
    notice_lines(notices, area, |_| Style::new()).len()
}

/// Fills `area` with `lines`, which give way to the notices below them.
pub(crate) fn draw_info(canvas: &mut Canvas, area: Rect, lines: Vec<Line<'static>>, notices: &[Notice]) {
    let (theme, rows) = (canvas.theme, usize::from(area.height));
    let said = notice_lines(notices, area, |notice| if notice.is_warning { theme.warning() } else { theme.accent() });
    let mut lines = at_most(lines, rows - said.len());
    lines.resize(rows - said.len(), Line::default());
    canvas.lines(area, lines.into_iter().chain(said));
}

pub(crate) fn heading(text: &str, width: u16, theme: &Theme) -> Line<'static> {
    let rule = "─".repeat(usize::from(width).saturating_sub(text.width() + 1));
    Line::from(vec![Span::styled(format!("{text} "), theme.accent()), Span::styled(rule, theme.faint())])
}

/// The board's factory and counts, in at most `rows` rows.
pub(crate) fn shared_types(
    board: &Board,
    faces: &[Face],
    hand: &Hand,
    width: u16,
    rows: usize,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let types = board.factory().types();
    let pointed = hand.subject(board).map(|square| board.slot_at(square));
    let held = board.by_type().iter().filter(|squares| squares.any()).count();
    let mut lines = vec![heading(&format!("{} pieces share {held} types", board.piece_count()), width, theme)];

    let (sides, count_width) = if width >= 42 { (["white", "black"], 6) } else { (["W", "B"], 3) };
    let id_width = types.len().to_string().len().max(2);
    let shared = usize::from(width).saturating_sub(id_width + 5 + 2 * count_width);
    let name_width =
        types.iter().map(|kind| kind.name().width() + 1).max().unwrap_or(0).clamp(5, shared.saturating_sub(8).max(5));
    let row = |id: &str, symbol: &str, name: &str, moves: &str, [white, black]: [&str; 2]| {
        let (symbol, name, moves) =
            (fitted(symbol, 2), fitted(name, name_width), fitted(moves, shared.saturating_sub(name_width)));
        format!("{id:>id_width$} {symbol} {name} {moves}{white:>count_width$}{black:>count_width$}")
    };
    lines.push(Line::styled(row("id", "", "kind", "moves", sides), theme.faint()));
    let room = rows.saturating_sub(lines.len());
    let shown = if types.len() > room { room.saturating_sub(1) } else { room };
    for (slot, kind) in
        types.iter().enumerate().skip(window_start(pointed.unwrap_or(types.len()), types.len(), shown)).take(shown)
    {
        let [white, black] = Side::BOTH.map(|side| board.of_type(slot, side).len().to_string());
        let style = if pointed == Some(slot) {
            theme.strong()
        } else if board.by_type()[slot].is_empty() {
            theme.faint()
        } else {
            Style::new()
        };
        let id = board.factory().id_of(kind).unwrap_or_default().to_string();
        lines.push(Line::styled(
            row(&id, &faces[slot].symbol(Side::White).to_string(), kind.name(), &kind.notation(), [&white, &black]),
            style,
        ));
    }
    if types.len() > shown {
        lines.push(Line::styled(format!("   and {} more", types.len() - shown), theme.faint()));
    }
    lines
}

pub(crate) fn describe_line(board: &Board, hand: &Hand, width: u16) -> Vec<Line<'static>> {
    let line = hand.subject(board).and_then(|square| board.index_at(square)).map(|index| board.describe(index));
    wrapped(&line.unwrap_or_default(), width, Style::new())
}

/// The square of the piece that the hand points at, and its moves in words.
pub(crate) fn piece_words(board: &Board, hand: &Hand) -> String {
    match hand.subject(board).and_then(|square| board.piece_at(square)) {
        Some(piece) if hand.shows_distances => format!(
            "{} · each number is the fewest moves that this {} needs; r hides them",
            piece.last_square(),
            piece.kind().name()
        ),
        Some(piece) => format!("{} · {}", piece.last_square(), piece.kind().moves_in_a_clause()),
        None if hand.shows_distances => format!("{} · point at a piece to see its distances; r ends this", hand.cursor),
        None => hand.cursor.to_string(),
    }
}
