//! Draws one grid and the state of its fleet.

use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};

use super::layout::Port;
use super::{OWN, Pointer};
use crate::battleship::{Berth, Cell, Report, Shot, View};
use crate::grid::Side;
use crate::text::fitted;
use crate::tui::canvas::Canvas;
use crate::tui::lines::{at_most, wrapped};
use crate::tui::theme::Tint;

pub(super) const MARKS: [(&str, &str); 4] = [
    ("[ ]  › ‹", "the cursor; the last shots"),
    ("C  B  …", "a ship, by the letter in its fleet's list"),
    ("X  o  #", "a hit; a miss; sunk"),
    ("+  !", "the ship in hand where it fits, and where it does not"),
];

/// One side's waters, as far as the viewer knows them.
pub(super) struct Waters<'a> {
    view: &'a View,
    berths: &'a [Option<Berth>],
    chart: Vec<Option<usize>>,
    shots: Vec<Option<&'a Shot>>,
    last: &'a [Report],
    sunk: Vec<bool>,
    letters: Vec<char>,
}

impl<'a> Waters<'a> {
    pub(super) fn new(view: &'a View, grid: usize) -> Waters<'a> {
        let (berths, reports, last) = if grid == OWN {
            (&view.own, &view.received, view.last_received)
        } else {
            (&view.enemy, &view.fired, view.fired.len().min(1))
        };
        let mut shots = vec![None; view.size * view.size];
        reports.iter().for_each(|report| shots[report.cell.index(view.size)] = Some(&report.shot));
        let mut letters = Vec::new();
        for ship in &view.ships {
            let candidates =
                ship.name().chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_uppercase()).chain('A'..='Z');
            letters.push(candidates.filter(|c| !"XO".contains(*c)).find(|c| !letters.contains(c)).unwrap_or('S'));
        }
        let mut waters = Waters {
            view,
            berths,
            chart: view.chart(berths),
            shots,
            last: &reports[reports.len() - last..],
            sunk: view.enemy_sunk(),
            letters,
        };
        for ship in (0..berths.len()).filter(|&ship| grid == OWN || berths[ship].is_some()) {
            waters.sunk[ship] = waters.damage(ship).iter().all(|&hit| hit);
        }
        waters
    }

    /// Which of a ship's squares are known to be hit.
    fn damage(&self, ship: usize) -> Vec<bool> {
        let size = self.view.ships[ship].size();
        self.berths[ship].map_or_else(
            || vec![false; size],
            |berth| berth.cells(size).map(|cell| self.shots[cell.index(self.view.size)].is_some()).collect(),
        )
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, port: &Port, pointer: &Pointer, shows_cursor: bool) {
        let (theme, view) = (canvas.theme, self.view);
        let cursor =
            (shows_cursor && pointer.grid == port.grid && !pointer.on_ready).then_some(pointer.cursors[port.grid]);
        let berth = Berth { bow: pointer.cursors[OWN], horizontal: pointer.horizontal };
        let preview: Vec<Cell> =
            pointer.in_hand.into_iter().flat_map(|ship| berth.cells(view.ships[ship].size())).collect();
        let fits = pointer.in_hand.is_some_and(|ship| view.check_berth(ship, berth).is_ok());
        for cell in port.visible() {
            let (index, area) = (cell.index(view.size), port.area_of(cell));
            let water = |tint| theme.water((cell.row + cell.col) % 2 == 0, tint);
            let (light, dark) = (theme.side(Side::White), theme.side(Side::Black));
            let (mark, ink, ground) = match (self.shots[index], self.chart[index]) {
                _ if preview.contains(&cell) => {
                    if fits {
                        ('+', dark, water(Some(Tint::Selected)))
                    } else {
                        ('!', light, water(Some(Tint::Danger)))
                    }
                }
                (Some(Shot::Miss), _) => ('o', light, water(None)),
                (Some(shot), ship) if ship.map_or(shot.sunk().is_some(), |ship| self.sunk[ship]) => {
                    ('#', light, theme.colour([0x58, 0x24, 0x24], Color::Magenta))
                }
                (Some(_), _) => ('X', light, water(Some(Tint::Danger))),
                (None, Some(ship)) => (self.letters[ship], dark, theme.colour([0xb4, 0xba, 0xc2], Color::Gray)),
                (None, None) => ('·', theme.colour([0x78, 0xa4, 0xc8], Color::Cyan), water(None)),
            };
            let is_cursor = cursor == Some(cell);
            let style = if is_cursor && !preview.contains(&cell) {
                Style::new().fg(dark).bg(water(Some(Tint::Cursor)))
            } else {
                Style::new().fg(ink).bg(ground)
            };
            let (middle, y) = (area.x + area.width / 2, area.y + (area.height - 1) / 2);
            area.positions().for_each(|at| canvas.put_char(at.x, at.y, ' ', style));
            canvas.put_char(middle, y, mark, if mark == '·' { style } else { style.add_modifier(Modifier::BOLD) });
            if is_cursor || self.last.iter().any(|report| report.cell == cell) {
                canvas.put(
                    middle - 1,
                    y,
                    &if is_cursor { format!("[{mark}]") } else { format!("›{mark}‹") },
                    style.add_modifier(Modifier::BOLD),
                );
            }
            let label = |on_cursor: bool| if on_cursor { theme.accent() } else { theme.faint() };
            canvas.put_char(port.column.x, y, cell.row_letter(), label(cursor.is_some_and(|at| at.row == cell.row)));
            canvas.put(
                middle - 1,
                port.cells.y - 1,
                &format!("{:>2}", cell.col + 1),
                label(cursor.is_some_and(|at| at.col == cell.col)),
            );
        }
        self.draw_fleet(canvas, port.below(), pointer.in_hand, port.grid == OWN);
    }

    fn draw_fleet(&self, canvas: &mut Canvas, area: Rect, in_hand: Option<usize>, is_own: bool) {
        let (theme, ships) = (canvas.theme, &self.view.ships);
        if usize::from(area.height) < ships.len() {
            let is_listed = |ship: &usize| !self.sunk[*ship] && (self.berths[*ship].is_none() || in_hand.is_none());
            let names: Vec<String> = (0..ships.len())
                .filter(is_listed)
                .map(|ship| format!("{}\u{a0}{}", ships[ship].name(), ships[ship].size()))
                .collect();
            let text = format!(
                "{} {}: {}",
                names.len(),
                if in_hand.is_some() { "to place" } else { "afloat" },
                names.join(", ")
            );
            return canvas.lines(area, at_most(wrapped(&text, area.width, Style::new()), area.height.into()));
        }
        let name_width = ships.iter().map(|ship| Span::raw(ship.name()).width()).max().unwrap_or(0).min(14);
        let hull_width = ships.iter().map(|ship| ship.size()).max().unwrap_or(0).min(8);
        let line = |ship: usize| {
            let hull: String = self
                .damage(ship)
                .iter()
                .map(|&hit| {
                    if self.sunk[ship] {
                        '#'
                    } else if hit {
                        'X'
                    } else {
                        '■'
                    }
                })
                .collect();
            let hull = if hull.chars().count() > hull_width { format!("{} long", ships[ship].size()) } else { hull };
            let (state, style) = match self.berths[ship] {
                _ if self.sunk[ship] => ("sunk", theme.warning()),
                None if in_hand == Some(ship) => ("in hand", theme.accent()),
                None if is_own => ("to place", theme.faint()),
                _ => ("", Style::new()),
            };
            Line::styled(
                format!(
                    "  {} {} {} {state}",
                    self.letters[ship],
                    fitted(ships[ship].name(), name_width),
                    fitted(&hull, hull_width)
                ),
                style,
            )
        };
        canvas.lines(area, (0..ships.len()).map(line));
    }
}
