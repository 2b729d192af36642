//! One side's waters as far as the viewer knows them, and the state of its fleet in words.

use ratatui::prelude::{Line, Rect, Style};
use unicode_width::UnicodeWidthStr;

use super::OWN;
use super::hull::Section;
use crate::battleship::{Berth, Cell, Report, Shot, View};
use crate::piece::{Letter, free_letter};
use crate::text::fitted;
use crate::tui::Theme;
use crate::tui::lines::{at_most, wrapped};

/// What is known of one square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CellState {
    Water,
    /// A ship, with its letter.
    Ship(char),
    Miss,
    Hit,
    Sunk,
}

pub(super) struct Chart<'a> {
    pub(super) view: &'a View,
    is_own: bool,
    berths: &'a [Option<Berth>],
    squares: Vec<CellState>,
    /// The shots of the last turn.
    pub(super) last: &'a [Report],
    sunk: Vec<bool>,
    letters: Vec<char>,
}

impl<'a> Chart<'a> {
    pub(super) fn new(view: &'a View, grid: usize) -> Chart<'a> {
        let is_own = grid == OWN;
        let (berths, reports, last) = if is_own {
            (&view.own, &view.received, view.last_received)
        } else {
            (&view.enemy, &view.fired, view.fired.len().min(1))
        };
        let mut letters = Vec::new();
        for ship in &view.ships {
            // X and O would look like shots.
            let is_taken = |Letter { character, .. }| "XO".contains(character) || letters.contains(&character);
            letters.push(free_letter(ship.name(), is_taken).map_or('S', |letter| letter.character));
        }
        let ships_at = view.chart(berths);
        let mut squares: Vec<CellState> =
            ships_at.iter().map(|ship| ship.map_or(CellState::Water, |ship| CellState::Ship(letters[ship]))).collect();
        let wrecks = (!is_own).then(|| view.certain_wrecks());
        for Report { cell, shot } in reports {
            let index = cell.index(view.size);
            squares[index] = match shot {
                Shot::Miss => CellState::Miss,
                _ if shot.sunk().is_some() || wrecks.as_ref().is_some_and(|wrecks| wrecks[index]) => CellState::Sunk,
                _ => CellState::Hit,
            };
        }
        let sunk = if is_own { vec![false; berths.len()] } else { view.enemy_sunk() };
        let mut chart = Chart { view, is_own, berths, squares, last: &reports[reports.len() - last..], sunk, letters };
        for ship in (0..berths.len()).filter(|&ship| berths[ship].is_some()) {
            chart.sunk[ship] = chart.damage(ship).iter().all(|&hit| hit);
        }
        for (square, ship) in chart.squares.iter_mut().zip(ships_at) {
            if ship.is_some_and(|ship| chart.sunk[ship]) {
                *square = CellState::Sunk;
            }
        }
        chart
    }

    pub(super) fn at(&self, cell: Cell) -> CellState {
        self.squares[cell.index(self.view.size)]
    }

    /// The part of a known ship that lies on `cell`.
    pub(super) fn section_at(&self, cell: Cell) -> Option<Section> {
        self.berths.iter().zip(&self.view.ships).find_map(|(&berth, ship)| {
            let place = berth?.cells(ship.size()).position(|own| own == cell)?;
            Some(Section::of(berth?, place, ship.size()))
        })
    }

    /// Which of a ship's squares are known to be hit.
    fn damage(&self, ship: usize) -> Vec<bool> {
        let size = self.view.ships[ship].size();
        let is_hit = |cell| matches!(self.at(cell), CellState::Hit | CellState::Sunk);
        self.berths[ship].map_or_else(|| vec![false; size], |berth| berth.cells(size).map(is_hit).collect())
    }

    /// Lists one ship a row if `area` has room, or else names the remaining ships in a sentence.
    pub(super) fn fleet(&self, area: Rect, in_hand: Option<usize>, theme: &Theme) -> Vec<Line<'static>> {
        let ships = &self.view.ships;
        if usize::from(area.height) >= ships.len() {
            return (0..ships.len()).map(|ship| self.ship_row(ship, in_hand, theme)).collect();
        }
        let is_listed = |ship: &usize| !self.sunk[*ship] && (self.berths[*ship].is_none() || in_hand.is_none());
        let name = |ship: usize| format!("{}\u{a0}{}", ships[ship].name(), ships[ship].size());
        let names: Vec<String> = (0..ships.len()).filter(is_listed).map(name).collect();
        let state = if in_hand.is_some() { "to place" } else { "afloat" };
        let text = format!("{} {state}: {}", names.len(), names.join(", "));
        at_most(wrapped(&text, area.width, Style::new()), area.height.into())
    }

    fn ship_row(&self, ship: usize, in_hand: Option<usize>, theme: &Theme) -> Line<'static> {
        let ships = &self.view.ships;
        let name_width = ships.iter().map(|ship| ship.name().width()).max().unwrap_or(0).min(14);
        let hull_width = ships.iter().map(|ship| ship.size()).max().unwrap_or(0).min(8);
        let hull = match ships[ship].size() {
            size if size > hull_width => format!("{size} long"),
            size if self.sunk[ship] => "#".repeat(size),
            _ => self.damage(ship).into_iter().map(|hit| if hit { 'X' } else { '■' }).collect(),
        };
        let (state, style) = match self.berths[ship] {
            _ if self.sunk[ship] => ("sunk", theme.warning()),
            None if in_hand == Some(ship) => ("in hand", theme.accent()),
            None if self.is_own => ("to place", theme.faint()),
            _ => ("", Style::new()),
        };
        let (name, hull) = (fitted(ships[ship].name(), name_width), fitted(&hull, hull_width));
        Line::styled(format!("  {} {name} {hull} {state}", self.letters[ship]), style)
    }
}
