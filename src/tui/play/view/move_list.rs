//! The moves of the game, with each variation indented on rows of its own. The main line is in two columns while it
//! fits, and otherwise wrapped as text, which shows more of it.

use ratatui::prelude::{Line, Rect, Span, Style};
use unicode_width::UnicodeWidthStr;

use crate::session::{NodeId, Step};
use crate::tui::lines::{rows_from, window_start, wrapped};
use crate::tui::play::Play;
use crate::tui::{Action, Canvas, Theme};

/// Only this many moves are laid out on each side of the current one, so that large trees draw quickly.
const WINDOW: usize = 400;
const COLUMN_WIDTH: usize = 10;

/// A move, and where it stands among the lines.
#[derive(Clone, Copy)]
struct Placed {
    node: NodeId,
    /// How many variations it lies within.
    depth: usize,
    /// What came just before it. The first move counts as following a variation.
    after: Step,
}

/// A move as it is written. `prefix` holds any indent and move number.
struct ListedMove {
    node: NodeId,
    prefix: String,
    text: String,
    padding: usize,
}

type Row = Vec<ListedMove>;

impl ListedMove {
    fn width(&self) -> usize {
        self.prefix.width() + 1 + self.text.width() + self.padding
    }
}

/// The moves around the current one. A running game has no variations, and practice hides what came next.
fn placed_moves(play: &Play) -> Vec<Placed> {
    let (tree, mut depth, mut after, mut moves) = (&play.session.tree, 0, Step::EndVariation, Vec::new());
    let last_ply = if play.practice.is_some() { play.here().ply } else { play.session.game.turns().count() };
    let shows_variations = play.is_study_or_over() && play.practice.is_none();
    let (current, mut place) = (play.node(), (play.node() == NodeId::ROOT).then_some(0));
    for step in tree.steps() {
        place = place.or((step == Step::Move(current)).then_some(moves.len()));
        match step {
            _ if place.is_some_and(|place| moves.len() >= place + WINDOW) => break,
            Step::BeginVariation => depth += 1,
            Step::EndVariation => depth -= 1,
            Step::Move(node) if depth == 0 && tree[node].ply > last_ply => break,
            Step::Move(node) if depth == 0 || shows_variations => moves.push(Placed { node, depth, after }),
            Step::Move(_) => {}
        }
        if shows_variations || matches!(step, Step::Move(_)) {
            after = step;
        }
    }
    // The window moves in strides, since its first move decides where the rows break.
    moves.split_off((place.unwrap_or(0) / WINDOW).saturating_sub(1) * WINDOW)
}

/// A move with its marks. A star stands for a comment, unless a mark of the move is there already.
fn text_of(play: &Play, id: NodeId) -> String {
    let node = &play.session.tree[id];
    let (judgement, assessment) = (node.note.judgement(), node.note.assessment());
    let star = if judgement.is_empty() && !node.note.prose().is_empty() { "*" } else { "" };
    format!("{}{judgement}{star} {assessment}", node.turn.written).trim_end().to_owned()
}

fn rows(play: &Play, moves: &[Placed], width: usize, in_columns: bool) -> Vec<Row> {
    let (game, mut rows, mut used) = (&play.session.game, Vec::<Row>::new(), 0);
    for &Placed { node, depth, after } in moves {
        let (index, text) = (play.session.tree[node].ply - 1, text_of(play, node));
        let (opens_a_pair, starts_line) = (game.opens_a_pair(index), !matches!(after, Step::Move(_)));
        let number = if opens_a_pair || starts_line { game.move_number(index) } else { String::new() };
        let mut listed = ListedMove { node, prefix: String::new(), text, padding: 0 };
        let starts_row = if in_columns && depth == 0 {
            let short = number.replace("...", ".");
            match (opens_a_pair, starts_line) {
                (true, _) => {
                    (listed.prefix, listed.padding) =
                        (format!("{short:>4}"), COLUMN_WIDTH.saturating_sub(listed.text.width()))
                }
                (_, true) => listed.prefix = format!("{short:>4} {:<COLUMN_WIDTH$}", "..."),
                _ => {}
            }
            opens_a_pair || starts_line
        } else {
            listed.prefix = format!(" {number}").trim_end().to_owned();
            starts_line || used + listed.width() > width
        };
        match rows.last_mut().filter(|_| !starts_row) {
            Some(row) => {
                used += listed.width();
                row.push(listed);
            }
            None => {
                if depth > 0 {
                    let corner = if after == Step::BeginVariation { '└' } else { ' ' };
                    listed.prefix = format!(
                        "{:1$}{corner}{2}",
                        "",
                        (2 * depth + 2 * usize::from(in_columns)).min(width / 2 - width / 8),
                        listed.prefix
                    );
                }
                used = listed.width();
                rows.push(vec![listed]);
            }
        }
    }
    rows
}

fn spans(play: &Play, listed: &ListedMove, theme: &Theme) -> [Span<'static>; 4] {
    let (tree, is_current) = (&play.session.tree, listed.node == play.node());
    let is_pointed = is_current && (play.browser.is_some() || play.session.is_study);
    let style = match is_current {
        true if is_pointed => theme.chosen(),
        true => theme.strong(),
        false if tree[listed.node].note.judgement().starts_with('?') => theme.warning(),
        false if !tree.is_main(listed.node) => theme.accent().not_bold(),
        false => Style::new(),
    };
    [
        Span::styled(listed.prefix.clone(), theme.faint()),
        Span::styled(if is_pointed { "▸" } else { " " }, theme.accent()),
        Span::styled(listed.text.clone(), style),
        Span::raw(" ".repeat(listed.padding)),
    ]
}

/// Draws the moves to choose from at a fork, starting far enough along that the chosen one shows.
pub(super) fn draw_fork(play: &Play, canvas: &mut Canvas, row: Rect) {
    let (theme, choices, next) = (canvas.theme, play.continuations(), play.next_node());
    let texts: Vec<String> = choices.iter().map(|&node| text_of(play, node)).collect();
    let (mut line, chosen) = (Line::styled("Next", theme.faint()), choices.iter().position(|&node| Some(node) == next));
    let fits = |first: &usize| {
        let shown = &texts[*first..=chosen.unwrap_or(0)];
        shown.iter().map(|text| text.width() + 2).sum::<usize>() + line.width() < row.width.into()
    };
    let first = (0..=chosen.unwrap_or(0)).find(fits).or(chosen).unwrap_or(0);
    for (&node, text) in choices.iter().zip(texts).skip(first).take(row.width.into()) {
        let (is_next, x) = (Some(node) == next, row.x + line.width().min(row.width.into()) as u16);
        canvas.on_click(Rect { x, width: text.width() as u16 + 2, ..row }.intersection(row), Action::GoTo(node));
        line.push_span(Span::styled(if is_next { " ▸" } else { "  " }, theme.accent()));
        line.push_span(Span::styled(text, if is_next { theme.accent() } else { Style::reset() }));
    }
    canvas.line(row, line);
}

/// `area` includes the heading.
pub(super) fn draw(play: &Play, canvas: &mut Canvas, area: Rect) {
    let (theme, mut list, moves) = (canvas.theme, rows_from(area.y + 1, area), placed_moves(play));
    let (width, height) = (usize::from(list.width), usize::from(list.height));
    let in_columns = (play.session.game.played().len() <= 2 * height).then(|| rows(play, &moves, width, true));
    let rows = in_columns.filter(|rows| rows.len() <= height).unwrap_or_else(|| rows(play, &moves, width, false));
    if play.is_at_fork() && list.height > 1 {
        list.height = (list.height - 1).min(rows.len() as u16 + 1);
        draw_fork(play, canvas, Rect { y: list.bottom(), height: 1, ..list });
    }
    let here = rows.iter().position(|row| row.iter().any(|listed| listed.node == play.node())).unwrap_or(0);
    let first = window_start(here, rows.len(), list.height.into());
    let more = [(first > 0, " ↑"), (first + usize::from(list.height) < rows.len(), " ↓")]
        .map(|(is_so, sign)| if is_so { sign } else { "" });
    canvas.heading(area, &format!("Moves{}", more.concat()));
    if rows.is_empty() && play.practice.is_none() {
        canvas.lines(list, wrapped("Drag, click, or arrows and Enter.", list.width, theme.faint()));
    }
    for (line, row) in list.rows().zip(&rows[first..]) {
        canvas.line(line, row.iter().flat_map(|listed| spans(play, listed, &theme)).collect::<Line<'_>>());
        let mut x = line.x;
        for listed in row {
            let width = listed.width() as u16;
            canvas.on_click(Rect { x, width, ..line }.intersection(line), Action::GoTo(listed.node));
            x = x.saturating_add(width);
        }
    }
}
