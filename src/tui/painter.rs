//! Turns frames into escape sequences.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::terminal::{Clear, ClearType};
use ratatui::buffer::Buffer;
use ratatui::prelude::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::terminal;

/// Writes what differs from the last frame, and nothing at all if nothing does.
#[derive(Default)]
pub(super) struct Painter {
    shown: Option<Buffer>,
}

impl Painter {
    pub(super) fn paint(&mut self, frame: Buffer) -> io::Result<()> {
        let mut bytes = Vec::new();
        let shown = match self.shown.take().filter(|shown| shown.area == frame.area) {
            Some(shown) => shown,
            None => {
                queue!(bytes, Clear(ClearType::All))?;
                Buffer::empty(frame.area)
            }
        };
        let (mut cursor, mut current) = (None, None);
        for (x, y, cell) in shown.diff(&frame) {
            if cursor != Some((x, y)) {
                queue!(bytes, MoveTo(x, y))?;
            }
            if current.replace(cell.style()) != Some(cell.style()) {
                write!(bytes, "{}{}", anstyle::Reset, ansi(cell.style()))?;
            }
            bytes.extend(cell.symbol().as_bytes());
            // Terminals disagree about wide symbols, so the next cell is addressed anew.
            cursor = (cell.symbol().width() == 1).then_some((x + 1, y));
        }
        self.shown = Some(frame);
        if !bytes.is_empty() {
            write!(bytes, "{}", anstyle::Reset)?;
        }
        terminal::write(&bytes)
    }
}

/// Crossterm would write the 16 basic colours in the codes of 256-colour terminals.
pub(crate) fn ansi(style: Style) -> anstyle::Style {
    use Color::{Black, Blue, Cyan, DarkGray, Gray, Green, Magenta, Red, White, Yellow};
    use Color::{LightBlue, LightCyan, LightGreen, LightMagenta, LightRed, LightYellow};
    const DARK: [Color; 8] = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
    const BRIGHT: [Color; 8] = [DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White];
    let index_of = |basic| DARK.into_iter().chain(BRIGHT).position(|other| other == basic);
    let colour = |colour: Option<Color>| match colour? {
        Color::Rgb(r, g, b) => Some(anstyle::RgbColor(r, g, b).into()),
        Color::Indexed(index) => Some(anstyle::Ansi256Color(index).into()),
        basic => anstyle::Ansi256Color(index_of(basic)? as u8).into_ansi().map(Into::into),
    };
    let effects = [
        (Modifier::BOLD, anstyle::Effects::BOLD),
        (Modifier::REVERSED, anstyle::Effects::INVERT),
        (Modifier::UNDERLINED, anstyle::Effects::UNDERLINE),
        (Modifier::DIM, anstyle::Effects::DIMMED),
    ];
    let plain = anstyle::Style::new().fg_color(colour(style.fg)).bg_color(colour(style.bg));
    let in_use = effects.into_iter().filter(|effect| style.add_modifier.contains(effect.0));
    in_use.fold(plain, |style, effect| style | effect.1)
}
