//! The pane beside the board: the two players, and between them the table of types, any analysis, and the moves.

use crossterm::event::KeyCode;
use ratatui::prelude::{Line, Rect, Style};

use super::{annotation, coaching, hands, move_list, players, pointed_words, rules};
use crate::tui::board::Face;
use crate::tui::lines::{at_most, heading, rows_from, wrapped};
use crate::tui::panes::{folded_types, piece_summary, shared_types};
use crate::tui::play::{Play, WELCOME_KEYS};
use crate::tui::{Canvas, Hotspot, KeyBar, Layout, Theme};

/// The move list takes at least this many rows, including its heading.
const FEWEST_MOVE_ROWS: usize = 4;
const WELCOME_ROWS: usize = 7;
const DESCRIPTION_ROWS: usize = 3;
const MOST_ANNOTATION_ROWS: usize = 12;

/// The rows for each player: a line, and a hand unless that is beside the board.
fn edge_rows(play: &Play, layout: &Layout) -> u16 {
    1 + u16::from(play.shown().rules().has_hands() && !layout.board.view.has_corner_hands)
}

/// What goes between the players, around the moves.
pub(super) struct Plan {
    area: Rect,
    /// The blocks of text above the moves, starting with the types.
    sections: Vec<Vec<Line<'static>>>,
    review_rows: usize,
    /// The text below the moves. In a smaller layout, it is below the board.
    footer: Vec<Line<'static>>,
    /// The rows between sections.
    gap: usize,
    pub(super) is_folded: bool,
}

/// The comment on the move, or else the piece pointed at. The least height is fixed, so that the moves stay still.
fn footer(play: &Play, width: u16, most_rows: usize) -> Vec<Line<'static>> {
    let (words, most_rows) = match annotation(play) {
        Some(annotation) => (annotation, most_rows.max(DESCRIPTION_ROWS)),
        None => (pointed_words(play), DESCRIPTION_ROWS + 1),
    };
    let lines = at_most(wrapped(&words, width, Style::new()), most_rows);
    [vec![Line::default(); DESCRIPTION_ROWS.saturating_sub(lines.len())], lines].concat()
}

impl Plan {
    pub(super) fn new(play: &Play, faces: &[Face], layout: &Layout, theme: &Theme) -> Plan {
        let bar = u16::from(play.coach.is_analysing).min(layout.pane.width);
        let area = Rect { x: layout.pane.x + bar, width: layout.pane.width - bar, ..layout.pane };
        let (board, rules, width) = (play.shown().board(), Some(&**play.shown().rules()), area.width);
        let rows = usize::from(area.height.saturating_sub(2 * edge_rows(play, layout)));
        let footer = if layout.tall { footer(play, width, MOST_ANNOTATION_ROWS.min(rows / 3)) } else { Vec::new() };
        let (review_rows, mut sections) = (coaching::review_rows(play, layout.roomy), Vec::new());
        if play.coach.is_analysing {
            sections.push(coaching::best_lines(play, width, theme));
        } else if layout.roomy && play.is_opening() {
            sections.push(
                [vec![heading("Rules", width, theme)], rules::summary(play, play.shown(), width, 3, theme)].concat(),
            );
        }
        let described = piece_summary(board, rules, faces, &play.cursor, width, theme);
        let others = sections.iter().map(Vec::len).sum::<usize>() + review_rows + footer.len();
        let wanted = if play.shows_welcome { WELCOME_ROWS } else { FEWEST_MOVE_ROWS };
        // If the user has unfolded the table, only two rows are kept for the moves.
        let kept = if play.folds_types == Some(false) { 2 } else { FEWEST_MOVE_ROWS };
        let room = rows.saturating_sub(others + described.len() + kept).min(rows * 2 / 3).max(3);
        let table = shared_types(board, rules, faces, &play.cursor, width, room, theme);
        let is_cramped = layout.is_slim() || table.len() < 2 + faces.len();
        let is_folded = play.folds_types.unwrap_or(!play.shows_welcome && (is_cramped || !play.is_opening()));
        let mut types = if is_folded { folded_types(board, faces, width, theme) } else { table };
        if !is_folded || play.is_opening() {
            types.extend(described);
        }
        sections.insert(0, types);
        let gaps = sections.len() + 2 + usize::from(review_rows > 0);
        let gap = usize::from(layout.roomy && others + sections[0].len() + wanted + gaps <= rows);
        Plan { area, sections, review_rows, footer, gap, is_folded }
    }
}

pub(super) fn draw(play: &Play, faces: &[Face], canvas: &mut Canvas, layout: &Layout) {
    if layout.pane.is_empty() {
        return;
    }
    let theme = canvas.theme;
    let Plan { area, sections, review_rows, footer, gap, .. } = Plan::new(play, faces, layout, &theme);
    let near = layout.board.view.near_side();
    for (side, y) in [(!near, area.y), (near, area.bottom() - 1)] {
        canvas.line(Rect { y, height: 1, ..area }, players::line(play, side, faces, area.width, &theme));
    }
    let edge = edge_rows(play, layout);
    for (side, y) in [(!near, area.y + 1), (near, area.bottom().saturating_sub(2))].into_iter().filter(|_| edge > 1) {
        hands::draw(play, side, "  hand ", faces, canvas, Rect { y, height: 1, ..area });
    }
    if play.coach.is_analysing {
        coaching::draw_bar(play, near, canvas, Rect { x: area.x - 2, width: 1, ..layout.board.squares() });
    }
    let between = Rect { y: area.y + edge, height: area.height.saturating_sub(2 * edge), ..area };
    let mut rest = Rect { height: between.height.saturating_sub((footer.len() + gap) as u16), ..between };
    canvas.lines(rows_from(rest.bottom(), between), footer);
    let mut take = |rows: usize| {
        let (skipped, height) =
            ((gap as u16).min(rest.height), rows.min(usize::from(rest.height).saturating_sub(gap)) as u16);
        let taken = Rect { y: rest.y + skipped, height, ..rest };
        rest = Rect { y: taken.bottom(), height: rest.height - skipped - height, ..rest };
        taken
    };
    for (place, section) in sections.into_iter().enumerate() {
        let area = take(section.len());
        canvas.hotspots.extend((place == 0).then_some((area, Hotspot::Key(KeyCode::Char('s')))));
        canvas.lines(area, section);
    }
    if review_rows > 0 {
        coaching::draw_review(play, canvas, take(review_rows));
    }
    let last = take(usize::MAX);
    if play.shows_welcome { draw_welcome(play, canvas, last) } else { move_list::draw(play, canvas, last) }
}

fn draw_welcome(play: &Play, canvas: &mut Canvas, area: Rect) {
    let (rules, theme) = (play.session.game.rules(), canvas.theme);
    let keys = WELCOME_KEYS.map(|(key, word, _)| (KeyCode::Char(key), word));
    let shortcut_rows = keys.chunks(2).map(|keys| KeyBar::of(keys.to_vec()));
    let mut lines = vec![heading(&format!("Welcome to {}", rules.name()), area.width, &theme)];
    lines.extend(at_most(wrapped(rules.about(), area.width, theme.strong()), 2));
    lines.extend(wrapped(super::HOW_TO_MOVE, area.width, Style::new()));
    lines.truncate(usize::from(area.height).saturating_sub(shortcut_rows.len()));
    area.rows().skip(lines.len()).zip(shortcut_rows).for_each(|(row, shortcuts)| shortcuts.draw(canvas, row));
    canvas.lines(area, lines);
}
