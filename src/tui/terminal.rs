//! Taking the terminal over, painting it, and the one clean-up for exit, signal and panic.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

/// Whether the terminal is ours. Frames are written under this lock, so that none follows a clean-up by another thread.
static TAKEN: Mutex<bool> = Mutex::new(false);

pub(super) fn take_over() -> io::Result<()> {
    *TAKEN.lock().unwrap_or_else(PoisonError::into_inner) = true;
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap, EnableMouseCapture, EnableBracketedPaste)
}

/// Errors are ignored: the terminal may be gone, and then there is nowhere to report them.
pub(super) fn restore() {
    let mut taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
    if std::mem::take(&mut *taken) {
        let _ = execute!(
            io::stdout(),
            SetAttribute(Attribute::Reset),
            DisableBracketedPaste,
            DisableMouseCapture,
            EnableLineWrap,
            LeaveAlternateScreen,
            Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// Makes a panic on any thread restore the terminal, print its message and end the process.
pub(super) fn restore_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |info| {
        restore();
        report(info);
        std::process::exit(101);
    }));
}

pub(super) fn area() -> Rect {
    // A terminal that reports no size, such as a serial line, is taken to be the classic one.
    let (width, height) = terminal::size().ok().filter(|&(width, height)| width > 0 && height > 0).unwrap_or((80, 24));
    Rect::new(0, 0, width.min(1000), height.min(400))
}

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
        let taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
        if *taken && !bytes.is_empty() {
            write!(bytes, "{}", anstyle::Reset)?;
            io::stdout().write_all(&bytes)?;
        }
        io::stdout().flush()
    }
}

/// Crossterm would write the 16 basic colours in the codes of 256-colour terminals.
pub(crate) fn ansi(style: Style) -> anstyle::Style {
    use Color::{
        Black, Blue, Cyan, DarkGray, Gray, Green, LightBlue, LightCyan, LightGreen, LightMagenta, LightRed,
        LightYellow, Magenta, Red, White, Yellow,
    };
    const BASIC: [Color; 16] = [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ];
    let colour = |colour: Option<Color>| match colour? {
        Color::Rgb(r, g, b) => Some(anstyle::RgbColor(r, g, b).into()),
        Color::Indexed(index) => Some(anstyle::Ansi256Color(index).into()),
        basic => {
            anstyle::Ansi256Color(BASIC.iter().position(|&other| other == basic)? as u8).into_ansi().map(Into::into)
        }
    };
    let effects = [
        (Modifier::BOLD, anstyle::Effects::BOLD),
        (Modifier::REVERSED, anstyle::Effects::INVERT),
        (Modifier::UNDERLINED, anstyle::Effects::UNDERLINE),
    ];
    let plain = anstyle::Style::new().fg_color(colour(style.fg)).bg_color(colour(style.bg));
    effects
        .into_iter()
        .filter(|effect| style.add_modifier.contains(effect.0))
        .fold(plain, |style, effect| style | effect.1)
}
