//! Lays out and draws the piece editor.

use ratatui::prelude::{Line, Rect, Span, Style};

use super::PieceEditor;
use super::choosers::drawn;
use super::grid::Grid;
use crate::grid::{Shape, Square};
use crate::piece::{Directions, Mark, Only, Path, Picture, UNLIMITED};
use crate::reach::DistanceMap;
use crate::session::{Marking, Setting};
use crate::text::{capitalised, fitted, pawns, quoted};
use crate::tui::dialog::{Page, Paragraph};
use crate::tui::heat_map::heat_rows;
use crate::tui::lines::{at_most, heading, labelled, wrapped};
use crate::tui::{Action, AfterSave, Canvas, KeyBar, KeyMap, Notice, Theme, draw_info};

const SMALLEST: (u16, u16) = (28, 11);
/// The settings take a heading and one row each.
const SETTING_ROWS: u16 = 5;
const NARROWEST_PANE: u16 = 20;
/// A narrower pane has no map and no TOML.
const WHOLE_PANE: u16 = 44;
const MAP_WIDTH: u16 = 24;

/// Where a setting's value starts in its row.
const INDENT: u16 = 11;

pub(super) struct Parts {
    title: Rect,
    pub(super) grid: Grid,
    settings: Rect,
    /// This is empty if there is no room for a pane.
    pane: Rect,
    info: Rect,
    keys: Rect,
}

impl Parts {
    pub(super) fn new(area: Rect, cursor: (i32, i32)) -> Option<Parts> {
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            return None;
        }
        let (width, height, cell_width) =
            ((area.width - 2).min(124), area.height.min(34), if area.width >= 100 { 3 } else { 2 });
        let (x, y, info_rows) =
            ((area.width - width) / 2, (area.height - height) / 2, if height >= 24 { 2 } else { 1 });
        let (left, body) = (Grid::SIDE.min(width / cell_width) * cell_width, height - 2 - info_rows);
        let grid = Rect::new(x, y + 1, left, Grid::SIDE.min(body - SETTING_ROWS));
        let beside = Some((width - left).saturating_sub(2)).filter(|&beside| beside >= NARROWEST_PANE).unwrap_or(0);
        let gap = u16::from(body > grid.height + SETTING_ROWS);
        Some(Parts {
            title: Rect::new(x, y, width, 1),
            grid: Grid::new(grid, cell_width, cursor),
            settings: Rect::new(x, grid.bottom() + gap, left, SETTING_ROWS),
            pane: Rect::new(x + left + 2, y + 1, beside, body),
            info: Rect::new(x, y + 1 + body, width, info_rows),
            keys: Rect::new(x, y + height - 1, width, 1),
        })
    }
}

pub(super) fn draw(editor: &PieceEditor, canvas: &mut Canvas, notices: &[Notice]) -> Rect {
    let Some(parts) = Parts::new(canvas.area(), editor.cursor) else { return canvas.too_small(SMALLEST) };
    let theme = canvas.theme;
    let state = match (editor.is_saved(), editor.has_unsaved_changes()) {
        (true, _) => "saved",
        (_, true) => "not saved",
        _ => "new",
    };
    let dot = Span::styled(" · ", theme.faint());
    let name = Span::styled(editor.design().kind.name(), theme.strong());
    canvas.line(parts.title, vec![Span::styled("make a piece", theme.accent()), dot.clone(), name, dot, state.into()]);
    parts.grid.draw(canvas, editor.draft(), editor.cursor);
    draw_settings(editor, canvas, parts.settings);
    let is_whole = parts.pane.width >= WHOLE_PANE && parts.pane.height >= 16;
    if is_whole {
        draw_pane(editor, canvas, parts.pane);
    } else if !parts.pane.is_empty() {
        draw_identity(editor, canvas, Rect { height: 5, ..parts.pane });
        let below = Rect { y: parts.pane.y + 6, height: parts.pane.height - 6, ..parts.pane };
        canvas.lines(below, at_most(wrapped(&words(editor), below.width, Style::new()), below.height.into()));
    }
    let legend =
        Line::styled(format!("On the grid, {}; forward is up", Mark::LEGEND.replace("  ", ", ")), theme.faint());
    let hint =
        [Line::raw(hint(editor)), legend].into_iter().take(usize::from(parts.info.height) - notices.len().min(1));
    draw_info(canvas, parts.info, hint.collect(), notices);
    let mut entries = vec![
        (Action::Save(AfterSave::Play), "play"),
        (Action::Save(AfterSave::Stay), "save"),
        (Action::Save(AfterSave::Sandbox), "sandbox"),
        (Action::Save(AfterSave::Playtest), "playtest"),
        (Action::Undo, "undo"),
        (Action::Design, "open"),
        (Action::Cycle(1), "next move"),
        (Action::Remove, "remove"),
    ];
    if editor.draft().movements().is_empty() {
        entries = vec![(Action::Confirm, "mark"), (Action::Design, "start from another piece"), (Action::Undo, "undo")];
    }
    entries.splice(..0, (!is_whole).then_some((Action::Details, "details")));
    KeyBar::fitting(KeyMap::Design, &entries, parts.keys.width).draw(canvas, parts.keys);
    parts.keys
}

/// What Enter would do.
fn hint(editor: &PieceEditor) -> String {
    let (draft, (dx, dy)) = (editor.draft(), editor.cursor);
    if let Some(name) = &editor.awaited {
        return format!("Any {} of yours opens as soon as the file is mended.", quoted(name));
    }
    let effect = match draft.marking(dx, dy) {
        _ if (dx, dy) == (0, 0) => "the piece stands here".to_owned(),
        Marking::Add if draft.movements().is_empty() => {
            "point at a square that it should go to, and press Enter or click".to_owned()
        }
        Marking::Add => "Enter adds a leap to this square".to_owned(),
        Marking::Select(place) => format!("Enter takes move {} in hand; a adds another here", place + 1),
        Marking::Remove => "1 to 9 repeat this step, and 0 without end; Enter removes it".to_owned(),
        Marking::Range(range) => format!("Enter gives this move a range of {range}; a adds a leap of its own"),
    };
    format!("({dx},{dy}) · {effect}")
}

/// Draws a key, its label and a value. A click anywhere on the row presses the key.
fn keyed_row(canvas: &mut Canvas, row: Rect, action: Action, label: &str, value: Vec<Span<'_>>) {
    let key = KeyMap::Design.key_of(action).map(|key| key.to_string()).unwrap_or_default();
    let lead = vec![Span::styled(key, canvas.theme.accent()), Span::styled(format!(" {label}"), canvas.theme.faint())];
    canvas.line(row, [lead, value].concat());
    canvas.on_click(row, action);
}

fn draw_settings(editor: &PieceEditor, canvas: &mut Canvas, area: Rect) {
    let (theme, draft, movement) = (canvas.theme, editor.draft(), editor.draft().selected_move());
    let row = |place: u16| Rect { y: area.y + place, height: 1, ..area };
    let title = match draft.movements().len() {
        0 => "The first move".to_owned(),
        1 => format!("Move ({},{})", movement.dx, movement.dy),
        count => format!("Move {} of {count}: ({},{})", draft.selected + 1, movement.dx, movement.dy),
    };
    canvas.heading(row(0), &title);
    canvas.on_click(row(0), Action::Cycle(1));
    let mut digits = Vec::new();
    for (range, index) in Setting::RANGES.into_iter().zip(0..) {
        // A range that is not in the row takes the place of its last number.
        let range = if index == 6 && (8..UNLIMITED).contains(&movement.range) { movement.range } else { range };
        let text = if range == UNLIMITED { "any".to_owned() } else { range.to_string() };
        let left = area.x + INDENT + digits.iter().map(Span::width).sum::<usize>() as u16;
        canvas.on_click(Rect { x: left, width: text.len() as u16 + 1, ..row(1) }, Action::Set(Setting::Range(range)));
        let style = if range == movement.range { theme.chosen() } else { theme.faint() };
        digits.extend([Span::styled(text, style), " ".into()]);
    }
    let directions = Directions::MEANINGS[movement.directions as usize];
    let path = match movement.path {
        Path::Over => "over any piece",
        Path::Clear => "until blocked",
        Path::Lame => "if the way is empty",
        Path::Screen => "over exactly one",
        Path::Hop => "to just behind one",
    };
    let only = match movement.only {
        None => "moves and captures",
        Some(Only::Move) => "only moves",
        Some(Only::Capture) => "only captures",
    };
    let rows = [
        (Setting::NextRange, "range", digits),
        (Setting::NextDirections, "symmetry", vec![directions.into()]),
        (Setting::NextPath, "path", vec![path.into()]),
        (Setting::NextOnly, "action", vec![only.into()]),
    ];
    for ((setting, label, value), place) in rows.into_iter().zip(1..) {
        keyed_row(canvas, row(place), Action::Set(setting), &fitted(label, usize::from(INDENT) - 2), value);
    }
}

fn words(editor: &PieceEditor) -> String {
    capitalised(&editor.design().kind.moves_in_words(editor.board()).join("; ")) + "."
}

/// The distance map's heading and origin. On a large board, the origin is the middle of the visible corner.
fn map_start(editor: &PieceEditor) -> (String, Square) {
    let (shape, start) = (editor.board(), corner(editor).centre());
    let board = if shape == Shape::STANDARD { String::new() } else { format!(" on {shape}") };
    (format!("Fewest moves from {start}{board}"), start)
}

fn corner(editor: &PieceEditor) -> Shape {
    let shape = editor.board();
    Shape::new(shape.files().min(8) as usize, shape.ranks().min(8) as usize).unwrap_or(shape)
}

fn distances(editor: &PieceEditor, shown: Shape, theme: &Theme) -> Vec<Line<'static>> {
    let map = DistanceMap::of_kind_on(editor.board(), &editor.design().kind.valued_at(None), map_start(editor).1);
    heat_rows(theme, shown, 3, &|square| {
        (map.distance(square).map_or("·".to_owned(), |moves| moves.to_string()), map.distance(square))
    })
}

/// The kind's value and type id, each with its label.
fn figures(editor: &PieceEditor) -> [(&'static str, String); 2] {
    let (kind, derived) = (&editor.design().kind, pawns(editor.derived_value));
    let value = kind.value.map_or(format!("{derived} pawns"), |value| format!("{} by key", pawns(value)));
    let id = editor.factory.id_of(kind).unwrap_or(0);
    [("value", value), ("type id", format!("{id} of {}", editor.factory.count()))]
}

fn draw_pane(editor: &PieceEditor, canvas: &mut Canvas, pane: Rect) {
    let (theme, block) = (canvas.theme, editor.design().block());
    let toml = |skipped: usize| -> Vec<Line<'static>> {
        let indented = |line: &str| {
            labelled(Span::raw(" ".repeat(line.len() - line.trim_start().len())), line.trim_start(), pane.width)
        };
        block.lines().skip(skipped).flat_map(indented).collect()
    };
    let (room, words) =
        (usize::from(pane.height).saturating_sub(11), wrapped(&words(editor), pane.width, Style::new()));
    // The words get a steady height, so that nothing below them jumps about.
    let word_rows = (room / 3).max(2);
    let is_cut = toml(0).len() > room.saturating_sub(word_rows);
    let title = |title: &str, is_cut: bool| {
        heading(&format!("{title}{}", if is_cut { " · v shows all" } else { "" }), pane.width, &theme)
    };
    let mut lines = [vec![title("Moves", words.len() > word_rows)], at_most(words, word_rows)].concat();
    lines.resize(1 + word_rows, Line::default());
    lines.push(title(&map_start(editor).0, corner(editor) != editor.board()));
    let top = pane.y + lines.len() as u16;
    lines.extend(distances(editor, corner(editor), &theme));
    lines.resize(usize::from(top - pane.y) + 8, Line::default());
    lines.push(title("In pieces.toml", is_cut));
    // When space is short, the first lines are skipped, since the pane shows their values already.
    lines.extend(at_most(toml(if is_cut { 3 } else { 0 }), room.saturating_sub(word_rows)));
    canvas.lines(pane, lines);
    let beside_map = Rect::new(pane.x + MAP_WIDTH + 1, top, pane.width - MAP_WIDTH - 1, 8);
    draw_identity(editor, canvas, beside_map.intersection(pane));
}

fn draw_identity(editor: &PieceEditor, canvas: &mut Canvas, area: Rect) {
    let (theme, kind) = (canvas.theme, &editor.design().kind);
    let row = |place: u16| Rect { y: area.y + place, height: 1, ..area }.intersection(area);
    for ((label, value), place) in figures(editor).into_iter().zip(0..) {
        let label = Span::styled(fitted(label, 10), theme.faint());
        canvas.line(row(place), vec![label, Span::styled(value, theme.strong())]);
    }
    let picture_name = kind.picture.as_ref().map_or("none", |picture| picture.name().unwrap_or("its own"));
    let rows = [
        (Action::Name, "name", kind.name().to_owned()),
        (Action::Symbol, "symbol", kind.symbol().to_string()),
        (Action::Picture, "picture", picture_name.to_owned()),
    ];
    for ((action, label, value), place) in rows.into_iter().zip(2..) {
        keyed_row(canvas, row(place), action, &fitted(label, 8), vec![value.into()]);
    }
    let picture = kind.picture.clone().or_else(|| Picture::of_symbol(kind.symbol()));
    let rows =
        picture.map(|picture| drawn(&picture.sizes()[0], &theme)).filter(|rows| rows.len() <= 3).unwrap_or_default();
    canvas.lines(Rect { x: area.x + 10, y: area.y + 5, ..area }.intersection(area), rows.into_iter().map(Line::raw));
}

/// A page with the pane's whole contents.
pub(super) fn details(editor: &PieceEditor, theme: &Theme) -> Page {
    let mut tab = vec![Paragraph::Text(words(editor))];
    tab.extend(figures(editor).map(|(label, value)| Paragraph::entry(label, value)));
    tab.push(Paragraph::Heading("In pieces.toml".to_owned()));
    tab.extend(editor.design().block().lines().map(|line| Paragraph::Verbatim(line.to_owned())));
    tab.push(Paragraph::Heading(map_start(editor).0));
    tab.extend(distances(editor, editor.board(), theme).into_iter().map(Paragraph::Row));
    Page::new(editor.design().kind.name(), tab)
}
