//! Styles by purpose. Text keeps the terminal's own colours or takes a middle tone, so it reads on dark and light alike.

mod look;

use ratatui::prelude::{Color, Style};

use super::ascii::{in_ascii, on_console};
use super::{Capabilities, Palette};
use crate::game::Colour;
use crate::grid::Side;
use crate::store::{Settings, ThemeName};

type Rgb = [u8; 3];

/// A reason to colour a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tint {
    Cursor,
    Selected,
    Target,
    Preview,
    Danger,
    Threat,
    LastMove,
    /// The best move, or a premove.
    Planned,
    Goal,
    Zone,
    /// The colour of a distance, counted from 0.
    Heat(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Theme {
    pub(crate) name: ThemeName,
    pub(crate) palette: Palette,
    pub(crate) ascii: bool,
    pub(crate) is_console: bool,
    pub(crate) letters: bool,
    pub(crate) draws_pictures: bool,
    pub(crate) prefers_pictures: bool,
    pub(crate) names_squares: bool,
    pub(super) colours: look::Colours,
}

const INK: Rgb = [0x14, 0x12, 0x10];
const PAPER: Rgb = [0xff, 0xff, 0xff];
/// The scale runs from warm to cool and from light to dark, so that it needs no colour vision.
const HEAT: [Rgb; 7] = [
    [0xfd, 0xe7, 0x6a],
    [0xf9, 0xbd, 0x5c],
    [0xf0, 0x95, 0x68],
    [0xd8, 0x7f, 0x8e],
    [0xb0, 0x7c, 0xb8],
    [0x88, 0x84, 0xcc],
    [0x6c, 0x84, 0xb4],
];
const BASIC_HEAT: [Color; 5] = [Color::LightYellow, Color::Yellow, Color::Green, Color::Gray, Color::LightRed];

fn blend(base: Rgb, over: Rgb, percent: u16) -> Rgb {
    [0, 1, 2].map(|i| ((u16::from(base[i]) * (100 - percent) + u16::from(over[i]) * percent) / 100) as u8)
}

impl Theme {
    pub(crate) fn new(settings: &Settings, Capabilities { palette, ascii, is_console }: Capabilities) -> Theme {
        let palette = if settings.theme == ThemeName::Mono { Palette::None } else { palette };
        let (letters, draws_pictures) = (settings.letters || ascii || is_console, !settings.letters && !ascii);
        let (prefers_pictures, names_squares) = (settings.pictures, settings.square_names);
        let (name, colours) = (settings.theme, look::Colours::default());
        Theme { name, palette, ascii, is_console, letters, draws_pictures, prefers_pictures, names_squares, colours }
    }

    /// Replaces the characters of `text` that the terminal lacks.
    pub(crate) fn transliterate(&self, text: &str) -> String {
        text.chars().map(|c| self.glyph(c)).collect()
    }

    pub(crate) fn glyph(&self, c: char) -> char {
        match self {
            Theme { ascii: true, .. } => in_ascii(c),
            Theme { is_console: true, .. } => on_console(c),
            _ => c,
        }
    }

    pub(crate) fn has_colour(&self) -> bool {
        self.palette != Palette::None
    }

    /// Whether the terminal has at least 256 colours.
    pub(crate) fn is_rich(&self) -> bool {
        matches!(self.palette, Palette::TrueColour | Palette::Indexed)
    }

    /// Whether the halves of a cell can have any two colours.
    pub(crate) fn has_halves(&self) -> bool {
        self.is_rich() && !self.ascii
    }

    /// Whether the terminal has the colours and all the block characters that round pieces are made of.
    pub(crate) fn draws_curves(&self) -> bool {
        self.has_colour() && !self.ascii && !self.is_console
    }

    pub(crate) fn colour(&self, [r, g, b]: Rgb, basic: Color) -> Color {
        match self.palette {
            Palette::TrueColour => Color::Rgb(r, g, b),
            Palette::Indexed => Color::Indexed(anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(r, g, b)).0),
            Palette::Basic => basic,
            Palette::None => Color::Reset,
        }
    }

    /// The Linux console shows a bright background as the dark one of that hue.
    fn background(&self, basic: Color) -> Color {
        match basic {
            _ if !self.is_console => basic,
            Color::LightYellow => Color::Yellow,
            Color::LightRed => Color::Red,
            _ => basic,
        }
    }

    fn text(&self, rgb: Rgb, basic: Color) -> Style {
        Style::new().fg(self.colour(rgb, basic))
    }

    pub(crate) fn strong(&self) -> Style {
        Style::new().bold()
    }

    pub(crate) fn faint(&self) -> Style {
        self.text([0x84, 0x84, 0x88], Color::Reset)
    }

    pub(crate) fn accent(&self) -> Style {
        self.text([0x2f, 0x8b, 0xd0], Color::Cyan).bold()
    }

    pub(crate) fn warning(&self) -> Style {
        self.text([0xdc, 0x5a, 0x2c], Color::Red).bold()
    }

    pub(crate) fn chosen(&self) -> Style {
        self.accent().reversed()
    }

    pub(crate) fn side(&self, side: Side) -> Color {
        let (rgb, basic) = self.colours.piece(side);
        self.colour(rgb, basic)
    }

    /// The style of a piece on a background of its side's colour.
    pub(crate) fn plate(&self, side: Side) -> Style {
        let ink = if self.colours.is_light(side) { self.ink() } else { self.text(PAPER, Color::White) };
        ink.bg(self.side(side))
    }

    /// The style of a piece's symbol. Without colour, Black's is reversed.
    pub(crate) fn solid(&self, side: Side) -> Style {
        if self.has_colour() { self.plate(side) } else { self.badge(side) }
    }

    /// The style of the shading that chequers a board when there are too few colours for two plain ones.
    pub(crate) fn shade(&self, is_light: bool) -> Option<Style> {
        match self.palette {
            Palette::None => (!is_light).then(Style::new),
            Palette::Basic if self.is_console => (!is_light).then(|| Style::new().fg(Color::Black)),
            Palette::Basic => is_light.then(|| Style::new().fg(Color::Gray)),
            _ => None,
        }
    }

    pub(crate) fn cursor(&self) -> Color {
        self.square(true, Some(Tint::Cursor))
    }

    /// Whether a square needs light marks: on the darker of the 16 colours, or on a look's dark board.
    pub(crate) fn is_dark(&self, tint: Option<Tint>) -> bool {
        let (rgb, basic) = self.square_shades(true, tint);
        match self.palette {
            Palette::Basic => {
                matches!(self.background(basic), Color::DarkGray | Color::Blue | Color::Red | Color::Magenta)
            }
            _ => self.colours.board.is_some() && look::is_dark(rgb),
        }
    }

    /// [`Theme::ink`], but light on a dark square.
    pub(crate) fn mark_ink(&self, tint: Option<Tint>) -> Style {
        if self.is_dark(tint) { self.text(PAPER, Color::White) } else { self.ink() }
    }

    /// The style of a side's name in text. It is off black or off white, so that it shows on any background.
    /// Without colour Black's is reversed, as its pieces are.
    pub(crate) fn badge(&self, side: Side) -> Style {
        if !self.has_colour() && side == Side::Black {
            return Style::new().reversed();
        }
        if !matches!(self.colours.pieces[side.index()], Some(Colour::White | Colour::Black)) {
            return self.plate(side);
        }
        let is_light = self.colours.is_light(side);
        let (shade, basic) =
            if is_light { ([0xe4, 0xe0, 0xd8], Color::Gray) } else { ([0x44, 0x42, 0x40], Color::DarkGray) };
        self.plate(side).bg(self.colour(shade, if self.is_console && !is_light { Color::Black } else { basic }))
    }

    /// The style of the direction marks on a token, which are fainter than its symbol.
    pub(crate) fn direction_marks(&self, side: Side) -> Style {
        match self.colours.pieces[side.index()] {
            _ if self.colours.is_light(side) => self.text([0x6a, 0x62, 0x58], Color::Black),
            Some(Colour::Black) => self.text([0xb0, 0xa8, 0x9c], Color::White),
            _ => self.text([0xf0, 0xd8, 0xc0], Color::White),
        }
    }

    /// The style of a promoted piece's symbol.
    pub(crate) fn promoted(&self, side: Side) -> Style {
        match self.colours.pieces[side.index()] {
            Some(Colour::Red) => self.text([0xff, 0xe0, 0x60], Color::LightYellow),
            _ if self.colours.is_light(side) => self.text([0xc0, 0x18, 0x10], Color::Red),
            _ => self.text([0xff, 0x80, 0x70], Color::LightRed),
        }
    }

    /// The colour of a river, or of the edge of a zone.
    pub(crate) fn border(&self) -> Color {
        self.colour([0x24, 0x5c, 0x8c], Color::Blue)
    }

    /// The style of text behind a dialog.
    pub(crate) fn dimmed(&self) -> Style {
        Style::reset().dim().patch(self.faint())
    }

    /// The style of marks on squares.
    pub(crate) fn ink(&self) -> Style {
        self.text(INK, Color::Black)
    }

    pub(crate) fn square(&self, light: bool, tint: Option<Tint>) -> Color {
        let (rgb, basic) = self.square_shades(light, tint);
        self.colour(rgb, self.background(basic))
    }

    fn square_shades(&self, light: bool, tint: Option<Tint>) -> (Rgb, Color) {
        let light = light || self.colours.is_plain;
        if let Some((rgb, basic)) = self.colours.board() {
            // In many palettes of 16 colours, a light piece would be lost on yellow.
            let hides_piece = basic == Color::Yellow && Side::BOTH.into_iter().any(|side| self.colours.is_light(side));
            let basic = if hides_piece && !self.is_console { Color::DarkGray } else { basic };
            return self.tinted(if light { rgb } else { blend(rgb, INK, 25) }, basic, tint);
        }
        // The 256 colours are coarse, and the nearest to a brown is a mauve, so they get shades of their own.
        let coarse = self.palette == Palette::Indexed;
        let shades: [Rgb; 2] = match self.name {
            ThemeName::Wood if coarse => [[0xaf, 0x87, 0x5f], [0xd7, 0xaf, 0x87]],
            ThemeName::Slate if coarse => [[0x5f, 0x87, 0xaf], [0x87, 0xaf, 0xd7]],
            ThemeName::Wood | ThemeName::Mono => [[0x94, 0x68, 0x44], [0xbe, 0x98, 0x6c]],
            ThemeName::Forest => [[0x5c, 0x80, 0x54], [0x9c, 0xb2, 0x82]],
            ThemeName::Slate => [[0x62, 0x76, 0x90], [0x96, 0xa8, 0xbc]],
            ThemeName::ColourBlind => [[0x78, 0x78, 0x78], [0xa8, 0xa8, 0xa8]],
        };
        self.tinted(shades[usize::from(light)], if self.is_console { Color::Gray } else { Color::DarkGray }, tint)
    }

    pub(crate) fn water(&self, light: bool, tint: Option<Tint>) -> Color {
        let (rgb, basic) = self.tinted(if light { [0x24, 0x5c, 0x8c] } else { [0x1e, 0x50, 0x7c] }, Color::Blue, tint);
        self.colour(rgb, self.background(basic))
    }

    fn tinted(&self, base: Rgb, plain: Color, tint: Option<Tint>) -> (Rgb, Color) {
        // Blue against orange survives every common colour blindness; green against red does not.
        let safe = self.name == ThemeName::ColourBlind;
        let (go, basic_go) = match self.name {
            ThemeName::ColourBlind => ([0x30, 0x90, 0xe8], Color::Cyan),
            _ if self.colours.board == Some(Colour::Green) => ([0x10, 0xb4, 0xd0], Color::Cyan),
            ThemeName::Forest => ([0x10, 0xb4, 0xd0], Color::Green),
            _ => ([0x40, 0xb0, 0x78], Color::Green),
        };
        let stop = if safe { [0xe0, 0x68, 0x00] } else { [0xe0, 0x40, 0x38] };
        let (over, percent, basic) = match tint {
            None => (base, 0, plain),
            Some(Tint::Cursor) if matches!(self.colours.board, Some(Colour::Wood | Colour::Yellow)) => {
                ([0xc8, 0x70, 0xe8], 95, Color::Yellow)
            }
            Some(Tint::Cursor) => ([0xdc, 0xa4, 0x10], 95, Color::Yellow),
            Some(Tint::Selected) => (go, 100, basic_go),
            Some(Tint::Target) => (go, 55, basic_go),
            Some(Tint::Preview) => (go, 25, plain),
            Some(Tint::Danger) => (stop, 85, Color::Red),
            Some(Tint::Threat) => (stop, 40, Color::Red),
            Some(Tint::LastMove) => (if safe { [0xcc, 0x79, 0xa7] } else { [0x68, 0x90, 0xf0] }, 78, Color::Blue),
            Some(Tint::Planned) => ([0x20, 0xc0, 0xd0], 42, Color::Cyan),
            Some(Tint::Goal) => ([0xc8, 0xd0, 0xc0], 36, plain),
            Some(Tint::Zone) => ([0x50, 0x30, 0x70], 28, plain),
            Some(Tint::Heat(distance)) => (HEAT[distance.min(HEAT.len() - 1)], 100, BASIC_HEAT[distance.min(4)]),
        };
        // Among 16 colours, a look's board may be the very colour of a mark.
        let is_lost = self.colours.board.is_some() && basic == plain && percent >= 40;
        (blend(base, over, percent), if is_lost { Color::Magenta } else { basic })
    }
}
