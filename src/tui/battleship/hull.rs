//! The shapes of ships and of shots, at any size of square.

use ratatui::prelude::{Color, Rect};

use crate::battleship::{Berth, Shot};
use crate::tui::{Canvas, Theme};

/// One square of a ship.
#[derive(Clone, Copy)]
pub(super) struct Section {
    horizontal: bool,
    is_bow: bool,
    is_stern: bool,
}

impl Section {
    pub(super) fn of(berth: Berth, place: usize, size: usize) -> Section {
        Section { horizontal: berth.horizontal, is_bow: place == 0, is_stern: place + 1 == size }
    }

    /// The characters left and right of the ship's letter, when it is not drawn in pixels.
    pub(super) fn outline(self) -> [char; 2] {
        match self {
            Section { horizontal: true, is_bow, is_stern } => {
                [if is_bow { '<' } else { '=' }, if is_stern { ')' } else { '=' }]
            }
            Section { is_bow: true, .. } => ['/', '\\'],
            Section { is_stern: true, .. } => ['(', ')'],
            _ => ['|', '|'],
        }
    }

    /// Whether the hull covers a point, each coordinate running from -1 to 1 across the square.
    fn covers(self, (x, y): (f32, f32), pixels_high: u16) -> bool {
        if self.horizontal && pixels_high <= 4 {
            return self.covers_in_profile((x, y));
        }
        let (along, across) = if self.horizontal { (x, y) } else { (y, x) };
        let bow = if self.is_bow { 0.62 * (along + 0.95) } else { 1.0 };
        let stern = if self.is_stern { 1.55 - 1.3 * along } else { 1.0 };
        across.abs() <= bow.min(stern).min(0.7)
    }

    /// Too low to taper when seen from above, a ship is drawn from the side: a funnel, a deck and a keel.
    fn covers_in_profile(self, (x, y): (f32, f32)) -> bool {
        match y {
            ..-0.5 => !self.is_bow && (-0.5..0.1).contains(&x),
            _ => (!self.is_bow || x > y - 0.8) && (!self.is_stern || x < 1.2 - y),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Impact {
    Splash,
    Fire,
}

/// What one square shows, in layers.
#[derive(Clone, Copy)]
pub(super) struct Scene {
    pub(super) water: Color,
    pub(super) hull: Option<(Section, Color)>,
    pub(super) impact: Option<Impact>,
}

impl Scene {
    /// The colour of a pixel of half a cell, in a square of `size` such pixels.
    pub(super) fn pixel(&self, (x, y): (u16, u16), (width, height): (u16, u16), theme: &Theme) -> Color {
        let unit = |at: u16, length: u16| f32::from(2 * at + 1) / f32::from(length) - 1.0;
        let (x, y) = (unit(x, width), unit(y, height));
        let (radius, is_ray) = (x.hypot(y), x.abs().min(y.abs()) < 0.2 || (x.abs() - y.abs()).abs() < 0.15);
        match (self.impact, self.hull) {
            (Some(Impact::Splash), _) if (0.55..0.9).contains(&radius) => theme.colour([0x9c, 0xcc, 0xec], Color::Cyan),
            (Some(Impact::Fire), _) if radius < 0.45 => theme.colour([0xf8, 0xc8, 0x40], Color::Yellow),
            (Some(Impact::Fire), _) if radius < if is_ray { 1.0 } else { 0.68 } => {
                theme.colour([0xe0, 0x50, 0x28], Color::Red)
            }
            (_, Some((section, colour))) if section.covers((x, y), height) => colour,
            _ => self.water,
        }
    }
}

/// Draws a shot's result alone, on open water.
pub(super) fn draw_large_shot(canvas: &mut Canvas, area: Rect, shot: &Shot) {
    let theme = canvas.theme;
    let impact = Some(if *shot == Shot::Miss { Impact::Splash } else { Impact::Fire });
    let scene = Scene { water: theme.water(true, None), hull: None, impact };
    for at in area.positions().filter(|_| theme.has_colour() && !theme.ascii) {
        let [upper, lower] = [0, 1].map(|half| {
            scene.pixel((at.x - area.x, 2 * (at.y - area.y) + half), (area.width, 2 * area.height), &theme)
        });
        canvas.put_halves(at.x, at.y, upper, lower);
    }
}
