//! The moves of the game: in two columns while they fit, and otherwise as wrapped text, which shows more of them.

use ratatui::prelude::{Line, Rect, Span, Style};

use crate::tui::lines::{rows_from, window_start};
use crate::tui::play::Play;
use crate::tui::{Action, Canvas, Theme};

/// At most this many plies are laid out on each side of the current one, so that long games draw quickly.
const WINDOW: usize = 600;

/// A move in the list. `prefix` holds its move number, if that is shown. A click on it goes to the position after
/// `plies` plies.
struct ListedMove {
    prefix: String,
    text: String,
    plies: usize,
    is_side_line: bool,
}

type Row = Vec<ListedMove>;

impl ListedMove {
    fn width(&self) -> usize {
        self.prefix.len() + self.text.chars().count()
    }
}

/// How many rows the two columns take.
fn rows_in_columns(play: &Play) -> usize {
    let game = &play.session.game;
    (game.played().len() + usize::from(!game.opens_a_pair(0))).div_ceil(2) + usize::from(play.branch().is_some())
}

fn wrap_moves(entries: impl Iterator<Item = ListedMove>, width: usize) -> Vec<Row> {
    let (mut rows, mut used): (Vec<Row>, usize) = (Vec::new(), 0);
    for entry in entries {
        used += entry.width();
        match rows.last_mut().filter(|_| used <= width) {
            Some(row) => row.push(entry),
            None => {
                used = entry.width();
                rows.push(vec![entry]);
            }
        }
    }
    rows
}

fn rows(play: &Play, area: Rect) -> Vec<Row> {
    let (game, notes, in_columns) =
        (&play.session.game, &play.session.notes, rows_in_columns(play) <= area.height.into());
    let entry = |(index, text): (usize, &str)| {
        let (number, note) = (game.move_number(index), notes.get(&(index + 1)));
        let comment_sign =
            if note.is_some_and(|note| note.judgement().is_empty() && !note.in_words().is_empty()) { "*" } else { "" };
        let text = format!(" {text}{}{comment_sign}", note.map_or("", |note| note.judgement()));
        let prefix = match (in_columns, game.opens_a_pair(index)) {
            (true, true) => format!("{number:>4}"),
            (true, _) if index == 0 => format!("{:>4} {:<10}", number.trim_end_matches('.').to_owned() + ".", "..."),
            (false, opens) if opens || index == 0 => format!(" {number}"),
            _ => String::new(),
        };
        let text = if in_columns && game.opens_a_pair(index) { format!("{text:<11}") } else { text };
        ListedMove { prefix, text, plies: index + 1, is_side_line: false }
    };
    let entries =
        game.written_history().enumerate().skip(play.ply().saturating_sub(WINDOW)).take(2 * WINDOW).map(entry);
    let mut rows: Vec<Row> = Vec::new();
    if in_columns {
        entries.for_each(|entry| match rows.last_mut().filter(|_| entry.prefix.is_empty()) {
            Some(row) => row.push(entry),
            None => rows.push(vec![entry]),
        });
    } else {
        rows = wrap_moves(entries, area.width.into());
    }
    if let Some(branch) = play.branch() {
        let after =
            rows.iter().position(|row| row.iter().any(|entry| entry.plies > branch)).map_or(rows.len(), |row| row + 1);
        rows.splice(after..after, wrap_moves(side_line(play, branch), area.width.into()));
    }
    rows
}

fn side_line(play: &Play, branch: usize) -> impl Iterator<Item = ListedMove> {
    let game = play.shown();
    let moves = game.written_history().chain(game.undone().map(|played| &*played.written));
    moves.enumerate().skip(branch).map(move |(index, text)| {
        let prefix = match game.opens_a_pair(index) {
            _ if index == branch => format!("   or {}", game.move_number(index)),
            true => format!(" {}", game.move_number(index)),
            false => String::new(),
        };
        ListedMove { prefix, text: format!(" {text}"), plies: index + 1, is_side_line: true }
    })
}

fn is_current(play: &Play, entry: &ListedMove) -> bool {
    entry.plies == play.ply() && entry.is_side_line == play.ply_in_game().is_none()
}

fn spans(play: &Play, entry: &ListedMove, theme: &Theme) -> [Span<'static>; 4] {
    let (text, is_browsing) = (entry.text.trim(), play.browser.is_some());
    let style = match is_current(play, entry) {
        true if is_browsing => theme.chosen(),
        true => theme.strong(),
        false if text.ends_with('?') || text.ends_with("?!") => theme.warning(),
        false if entry.is_side_line => theme.accent(),
        false => Style::new(),
    };
    [
        Span::styled(entry.prefix.clone(), theme.faint()),
        Span::styled(if is_browsing && is_current(play, entry) { "▸" } else { " " }, theme.accent()),
        Span::styled(text.to_owned(), style),
        Span::raw(" ".repeat(entry.text.len() - text.len() - 1)),
    ]
}

/// `area` includes the heading.
pub(super) fn draw(play: &Play, canvas: &mut Canvas, area: Rect) {
    let (theme, list) = (canvas.theme, rows_from(area.y + 1, area));
    let rows = rows(play, list);
    let here = rows.iter().position(|row| row.iter().any(|entry| is_current(play, entry))).unwrap_or(0);
    let first = window_start(here, rows.len(), list.height.into());
    let more = [(first > 0, " ↑"), (first + usize::from(list.height) < rows.len(), " ↓")]
        .map(|(is_so, sign)| if is_so { sign } else { "" });
    canvas.heading(area, &format!("Moves{}", more.concat()));
    if rows.is_empty() {
        canvas.line(list, Line::styled("Drag, click, or arrows and Enter.", theme.faint()));
    }
    for (line, row) in list.rows().zip(&rows[first..]) {
        canvas.line(line, row.iter().flat_map(|entry| spans(play, entry, &theme)).collect::<Line<'_>>());
        let mut x = line.x;
        for entry @ &ListedMove { plies, is_side_line, .. } in row {
            let width = entry.width() as u16;
            canvas.on_click(Rect { x, width, ..line }.intersection(line), Action::GoTo { plies, is_side_line });
            x += width;
        }
    }
}
