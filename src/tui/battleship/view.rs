//! Draws a Battleship match and the hand-over screen.

use ratatui::prelude::{Line, Margin, Rect, Span, Style};

use super::chart::Chart;
use super::layout::{Layout, Viewport};
use super::news::{news, shots};
use super::{OWN, Pointer, grid, hull};
use crate::battleship::{Cell, Phase, Report, View};
use crate::text::counted;
use crate::tui::lines::{heading, wrapped};
use crate::tui::{Action, Canvas, KeyBar, KeyMap, Notice, draw_info};

/// Draws the hand-over screen. It is given no view, so it cannot reveal a fleet.
pub(super) fn draw_hand_over(canvas: &mut Canvas, player: usize, last_shots: &[Report], notices: &[Notice]) -> Rect {
    let (area, theme) = (canvas.area(), canvas.theme);
    let row = |y: u16| Rect { y, height: 1, ..area };
    let splash = last_shots.last().filter(|_| area.height >= 20);
    let middle = (area.height + if splash.is_some() { 5 } else { 0 }).saturating_sub(8) / 2;
    if let Some(report) = splash {
        hull::draw_large_shot(canvas, Rect::new(area.width.saturating_sub(13) / 2, middle - 7, 13, 6), &report.shot);
    }
    let waves = |shift: usize| Line::styled(&"~  ~   ~  ~   ~  ~   ~  ~   ~  ~   ~  ~"[shift..][..32], theme.faint());
    let lines = [
        if last_shots.is_empty() { waves(0) } else { shots(&format!("Player {}", 2 - player), last_shots, &theme) },
        Line::default(),
        Line::styled(format!("Pass to Player {}", player + 1), theme.accent()),
        Line::styled("Both fleets are hidden.", theme.faint()),
        Line::default(),
        Line::raw(format!("Player {}: press Enter", player + 1)),
        Line::default(),
        waves(3),
    ];
    (middle..).zip(lines).for_each(|(y, line)| canvas.centred(row(y), line));
    let keys = row(area.height.saturating_sub(1));
    let bar = KeyBar::fitting(KeyMap::Battleship, &[(Action::Quit, "quit")], area.width);
    bar.draw(canvas, keys.inner(Margin::new(area.width.saturating_sub(bar.width()) / 2, 0)));
    draw_info(canvas, Rect { y: middle + 8, height: keys.y.saturating_sub(middle + 8), ..area }, Vec::new(), notices);
    keys
}

pub(super) fn draw(canvas: &mut Canvas, view: &View, pointer: &Pointer, has_chat: bool, notices: &[Notice]) -> Rect {
    let theme = canvas.theme;
    let Some(layout) = Layout::new(canvas.area(), view, pointer) else { return canvas.too_small(Layout::SMALLEST) };
    let (state, mut keys) = state_and_keys(view, pointer);
    if has_chat {
        keys.insert(keys.len().min(2), (Action::Chat, "chat"));
    }
    let dot = Span::styled(" · ", theme.faint());
    let mut title = vec![Span::styled("Battleship", theme.accent()), dot, Span::styled(state, theme.strong())];
    title.drain(..if layout.title.width < 44 { 2 } else { 0 });
    canvas.line(layout.title, title);
    for viewport in &layout.grids {
        canvas.heading(viewport.column, &caption(view, viewport));
        let is_settled = viewport.is_whole(view) && matches!(view.phase, Phase::Won(_));
        grid::draw(canvas, &Chart::new(view, viewport.grid), viewport, pointer, !is_settled);
    }
    if view.phase == Phase::Placing(view.player) {
        draw_guide(canvas, &layout, pointer);
    }
    canvas.lines(layout.info, news(view, pointer, &theme));
    if !notices.is_empty() {
        // Several notices, such as an offer and a line of chat, take the rows of the last shots too.
        let several = Rect { y: layout.info.y - 1, height: notices.len().min(3) as u16, ..layout.info };
        let area = if notices.len() > 1 { several } else { layout.notice };
        canvas.clear(area);
        draw_info(canvas, area, Vec::new(), notices);
    }
    KeyBar::fitting(KeyMap::Battleship, &keys, layout.keys.width).draw(canvas, layout.keys);
    layout.keys
}

fn state_and_keys(view: &View, pointer: &Pointer) -> (String, Vec<(Action, &'static str)>) {
    let (quit, random) = ((Action::Quit, "quit"), (Action::RandomFleet, "random fleet"));
    let other_grid = (Action::Cycle(1), "other grid");
    match view.phase {
        Phase::Placing(player) if player != view.player => {
            (format!("{} is placing a fleet", view.names[player]), vec![quit])
        }
        Phase::Placing(player) => {
            let keys = if pointer.on_ready {
                vec![(Action::Confirm, "ready"), random, quit]
            } else {
                vec![(Action::Confirm, "place or pick up"), (Action::Turn, "turn"), random, quit]
            };
            (format!("{}, place your fleet", view.names[player]), keys)
        }
        Phase::Firing { player, shots_left } => {
            let salvo = if view.salvo { format!(", {} left", counted(shots_left, "shot")) } else { String::new() };
            let firing = [(Action::Confirm, "fire"), (Action::Type, "type a square")];
            let keys = firing.into_iter().filter(|_| player == view.player).chain([other_grid, quit]).collect();
            (format!("{} to fire{salvo}", view.names[player]), keys)
        }
        Phase::Won(player) => {
            let how = if view.resigner.is_some() { " by resignation" } else { "" };
            (format!("{} wins{how}", view.names[player]), vec![(Action::Restart, "rematch"), other_grid, quit])
        }
    }
}

fn caption(view: &View, viewport: &Viewport) -> String {
    let owner = if viewport.grid == OWN { view.player } else { 1 - view.player };
    let whose = match view.phase {
        Phase::Won(_) => format!("{}'s fleet", view.names[owner]),
        _ if viewport.grid == OWN => "Your waters".to_owned(),
        _ => "Target".to_owned(),
    };
    let first = Cell { row: viewport.rows.start, col: viewport.cols.start };
    let last = Cell { row: viewport.rows.end - 1, col: viewport.cols.end - 1 };
    if viewport.is_whole(view) { whose } else { format!("{whose}, {first}-{last} of {0}x{0}", view.size) }
}

fn draw_guide(canvas: &mut Canvas, layout: &Layout, pointer: &Pointer) {
    let (theme, width) = (canvas.theme, layout.guide.width);
    let button = match pointer.in_hand {
        Some(_) => Line::styled("  Ready, once all are placed", theme.faint()),
        None if pointer.on_ready => Line::styled("[ Ready ]", theme.chosen()),
        None => Line::styled("  Ready  ", theme.accent()),
    };
    let text = match pointer.in_hand {
        Some(_) => {
            "Move the ship in hand with the arrows, turn it with r, and place it with Enter. Ships may touch. Or press a for a random fleet."
        }
        None => "To move a ship, go to it with the arrows and press Enter. Enter on open water, or on Ready, begins.",
    };
    let top = [heading("Placing", width, &theme), Line::default(), button, Line::default()];
    canvas.lines(layout.guide, top.into_iter().chain(wrapped(text, width, Style::new())));
}
