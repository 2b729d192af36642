//! A drawing surface that clips everything and lets no control character through.

use crossterm::event::KeyCode;
use ratatui::buffer::{Buffer, Cell};
use ratatui::prelude::{Color, Line, Position, Rect, Span, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::lines::heading;
use super::{Action, Theme};
use crate::text::is_hidden;

/// What a click on a part of the screen stands for.
#[derive(Clone, Copy)]
pub(crate) enum Hotspot {
    Key(KeyCode),
    Act(Action),
}

pub(crate) struct Canvas {
    buffer: Buffer,
    pub(crate) hotspots: Vec<(Rect, Hotspot)>,
    pub(crate) theme: Theme,
}

impl Canvas {
    pub(crate) fn new(area: Rect, theme: Theme) -> Canvas {
        Canvas { buffer: Buffer::empty(area), hotspots: Vec::new(), theme }
    }

    pub(crate) fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Writes `text` from a cell. The cells keep whatever `style` does not set.
    pub(crate) fn put(&mut self, x: u16, y: u16, text: &str, style: Style) {
        if self.area().contains((x, y).into()) {
            let is_wide = text.width() > text.chars().count();
            let style = if is_wide { self.buffer[(x, y)].style().patch(style) } else { style };
            self.buffer.set_string(x, y, text, style);
        }
    }

    pub(crate) fn put_char(&mut self, x: u16, y: u16, c: char, style: Style) {
        // A board is thousands of narrow characters, and `put` would look for graphemes in each.
        if let Some(cell) = self.buffer.cell_mut((x, y)).filter(|_| c.width() == Some(1)) {
            cell.set_char(c).set_style(style);
        } else {
            self.put(x, y, c.encode_utf8(&mut [0; 4]), style);
        }
    }

    pub(crate) fn background(&self, at: Position) -> Color {
        self.buffer.cell(at).map_or(Color::Reset, |cell| cell.bg)
    }

    pub(crate) fn restyle(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// Colours the two halves of a cell. `Color::Reset` leaves one to the terminal's background.
    pub(crate) fn put_halves(&mut self, x: u16, y: u16, upper: Color, lower: Color) {
        let (symbol, style) = match (upper, lower) {
            _ if upper == lower || self.theme.ascii => (' ', Style::new().bg(lower)),
            (Color::Reset, _) => ('▄', Style::new().fg(lower)),
            _ => ('▀', Style::new().fg(upper).bg(lower)),
        };
        self.put_char(x, y, symbol, style);
    }

    /// Fades the text drawn so far. Boards keep their colours, so that a theme can be judged behind its menu.
    pub(crate) fn dim_text(&mut self) {
        let style = self.theme.dimmed();
        let is_text = |cell: &&mut Cell| cell.bg == Color::Reset && !["▀", "▄", "▐", "▌"].contains(&cell.symbol());
        for cell in self.buffer.content.iter_mut().filter(is_text) {
            cell.set_style(style);
        }
    }

    /// Writes lines from the top of `area`. One that is too long ends in an ellipsis.
    pub(crate) fn lines<'a>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
        let area = area.intersection(self.area());
        for (y, line) in (area.top()..area.bottom()).zip(lines).filter(|_| area.width > 0) {
            self.buffer.set_line(area.x, y, &line, area.width);
            if line.width() > area.width.into() {
                self.put(area.right() - 1, y, "…", Style::new());
            }
        }
    }

    pub(crate) fn line<'a>(&mut self, area: Rect, line: impl Into<Line<'a>>) {
        self.lines(area, [line.into()]);
    }

    pub(crate) fn heading(&mut self, area: Rect, text: &str) {
        self.line(area, heading(text, area.width, &self.theme));
    }

    pub(crate) fn on_click(&mut self, area: Rect, action: Action) {
        self.hotspots.push((area, Hotspot::Act(action)));
    }

    pub(crate) fn centred(&mut self, area: Rect, line: Line<'_>) {
        let indent = area.width.saturating_sub(line.width().min(1000) as u16) / 2;
        self.line(Rect { x: area.x + indent, width: area.width - indent, ..area }, line);
    }

    /// Blanks `area`, and a wide symbol that would reach into it.
    pub(crate) fn clear(&mut self, area: Rect) {
        for at in area.intersection(self.area()).positions() {
            self.buffer[at].reset();
            if at.x == area.x && at.x > 0 && self.buffer[(at.x - 1, at.y)].symbol().width() > 1 {
                self.buffer[(at.x - 1, at.y)].set_char(' ');
            }
        }
    }

    pub(crate) fn frame(&mut self, area: Rect, title: &str) {
        self.clear(Rect { x: area.x.saturating_sub(1), width: area.width + 2, ..area });
        self.outline(area, &format!(" {title} "));
    }

    pub(crate) fn outline(&mut self, area: Rect, title: &str) {
        use ratatui::widgets::{Block, BorderType, Widget};
        let title = Span::styled(title, self.theme.accent());
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.theme.faint())
            .title(title)
            .render(area, &mut self.buffer);
    }

    /// Says that the screen needs this size, and returns an empty row for the key bar.
    pub(crate) fn too_small(&mut self, (width, height): (u16, u16)) -> Rect {
        self.line(self.area(), format!("Needs {width}x{height}"));
        Rect::default()
    }

    pub(crate) fn finish(mut self) -> Buffer {
        for cell in self.buffer.content.iter_mut().filter(|cell| !matches!(cell.symbol().as_bytes(), [b' '..=b'~'])) {
            if cell.symbol().contains(is_hidden) {
                cell.set_char('\u{fffd}');
            }
            if self.theme.ascii || self.theme.is_console {
                cell.set_char(cell.symbol().chars().next().map_or(' ', |c| self.theme.glyph(c)));
            }
        }
        self.buffer
    }
}
