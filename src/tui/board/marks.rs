//! The marks that say, without colour, what each highlight is.

use std::cmp::Reverse;

use itertools::Itertools;
use ratatui::prelude::{Modifier, Rect, Style};
use unicode_width::UnicodeWidthChar;

use super::{Geometry, Grid, Scene, Zones};
use crate::game::{BoardStyle, PieceStyle, Rules};
use crate::grid::{Square, SquareSet};
use crate::tui::{Canvas, Theme, Tint};

pub(crate) const WALL: char = '▓';
const STAR: char = '★';
const ZONE: char = '\'';
const BORDER: char = '~';

struct Marks {
    target: char,
    preview: char,
    /// Marks a piece that the one under the cursor could capture. `victim` does so for the selected piece.
    capturable: char,
    victim: char,
    goal: char,
}

impl Marks {
    /// In ASCII, no mark beside a piece may be a letter, and a plus on a point would be lost among the lines.
    fn of(theme: &Theme, board: BoardStyle, is_large: bool) -> Marks {
        let goal = if board == BoardStyle::Points { '=' } else { '+' };
        match (theme.ascii || theme.is_console, is_large) {
            (true, _) => Marks { target: '•', preview: '◦', capturable: ':', victim: '#', goal },
            (false, true) => Marks { target: '●', preview: '○', capturable: '○', victim: '×', goal: '·' },
            (false, false) => Marks { target: '•', preview: '◦', capturable: '◦', victim: '×', goal: '·' },
        }
    }

    /// Where the pieces are round, a large dot would look like one of them.
    fn at(theme: &Theme, geometry: &Geometry) -> Marks {
        Marks::of(theme, geometry.view.board, geometry.is_large() && geometry.view.pieces != PieceStyle::Discs)
    }
}

/// What the marks mean, for the help. The first three are those of the sandbox too.
pub(crate) fn legend(theme: &Theme, board: BoardStyle) -> Vec<(String, &'static str)> {
    let Marks { target, preview, capturable, victim, goal } = Marks::of(theme, board, false);
    let captures = format!("{victim} {victim}  {capturable} {capturable}");
    vec![
        ("[ ]  ( )  { }".to_owned(), "the cursor; the selected piece; both at once"),
        (format!("{target}  {preview}"), "moves of the selected piece; of the one pointed at"),
        (captures, "a piece that the selected one can capture; that the one pointed at can"),
        (format!("› ‹  {victim}"), "the last move; where it removed a piece"),
        ("» «".to_owned(), "the best move, or your premove"),
        ("! !  ^".to_owned(), "check; a threatened square"),
        (format!("{goal}  * *"), "a goal square; the pieces that won"),
    ]
}

/// The legend for the zones of a game, if it has any.
pub(crate) fn zone_legend(rules: &Rules) -> Option<(String, &'static str)> {
    let zones = Zones::of(rules);
    let has_zones = (zones.squares | zones.above_borders).any() || zones.diagonals().next().is_some();
    has_zones.then(|| match rules.presentation.look.board {
        BoardStyle::Points => {
            (format!("╲ ╱ {ZONE}  {BORDER}"), "a palace that pieces keep to; a river, if its gap does not fit")
        }
        _ => (format!("{ZONE}  {BORDER}"), "a zone that pieces keep to or promote in; a rank at its border"),
    })
}

impl Scene<'_> {
    /// Draws a line along each border, and a mark beside the ranks that it divides.
    pub(super) fn draw_borders(&self, canvas: &mut Canvas, geometry: &Geometry) {
        let (theme, above) = (canvas.theme, self.highlights.zones.above_borders);
        // Between points, a border is a gap in the lines.
        if geometry.grid == Grid::Points && geometry.cell_height > 1 {
            return;
        }
        for inside in self.over_borders(geometry).into_iter().map(|square| geometry.inside(square)) {
            if geometry.grid == Grid::Boxed {
                canvas.put(inside.x, inside.bottom(), &"═".repeat(inside.width.into()), Style::new());
            } else if !geometry.in_halves || geometry.cell_height == 1 {
                canvas.restyle(Rect { y: inside.bottom() - 1, height: 1, ..inside }, Style::new().underlined());
            }
        }
        let (squares, labelled) = (geometry.squares(), geometry.labelled());
        let x = if labelled.x < squares.x { squares.x - 1 } else { squares.right() };
        for square in (above | above.stepped(0, -1)) & SquareSet::file(0) {
            canvas.put_char(x, geometry.centre(square).y, BORDER, theme.accent());
        }
    }

    pub(super) fn draw_wall(&self, canvas: &mut Canvas, geometry: &Geometry, square: Square) {
        let ink = if canvas.theme.is_dark(None) { canvas.theme.lines() } else { canvas.theme.ink() };
        geometry.inside(square).positions().for_each(|at| canvas.put_char(at.x, at.y, WALL, ink));
    }

    pub(super) fn draw_empty(&self, canvas: &mut Canvas, geometry: &Geometry, square: Square) {
        let (marked, centre, theme) = (&self.highlights, geometry.centre(square), canvas.theme);
        let (mut ink, bold) = (theme.mark_ink(self.tint(square, &theme)), Modifier::BOLD);
        if geometry.grid == Grid::Holes {
            ink = ink.bg(self.hole(square, &theme));
        }
        if let Some(distance) = self.distance(square) {
            return canvas.put(centre.x - u16::from(distance > 9), centre.y, &distance.to_string(), ink.bold());
        }
        let (marks, is_plain) = (Marks::at(&theme, geometry), self.distances.is_none());
        let marks = [
            (marked.stars, STAR, bold),
            (marked.targets, marks.target, bold),
            (marked.emptied.when(is_plain), marks.victim, bold),
            (marked.preview, marks.preview, Modifier::empty()),
            (marked.goals.when(is_plain && !(marked.is_goal_shared && theme.is_rich())), marks.goal, Modifier::empty()),
            (marked.zones.squares.when(is_plain && !theme.is_rich()), ZONE, Modifier::empty()),
        ];
        if let Some((_, mark, weight)) = marks.into_iter().find(|mark| mark.0.has(square)) {
            canvas.put_char(centre.x, centre.y, mark, ink.add_modifier(weight));
        }
    }

    /// A square's brackets, after their place in the order of importance.
    fn brackets(&self, square: Square, marks: &Marks) -> Option<(usize, [char; 2])> {
        let (marked, cursor, occupied) = (&self.highlights, self.cursor.square.set(), self.board.pieces());
        let selected = self.cursor.selected.map_or(SquareSet::EMPTY, Square::set);
        let last_move = marked.last_move.when(self.distances.is_none());
        let pairs = [
            (cursor & selected, ['{', '}']),
            (cursor & marked.victims, ['[', marks.victim]),
            (cursor & marked.winners, ['[', '*']),
            (cursor & marked.planned, ['[', '«']),
            (cursor & last_move, ['[', '‹']),
            (cursor, ['[', ']']),
            (selected, ['(', ')']),
            (marked.victims, [marks.victim; 2]),
            (marked.check, ['!', '!']),
            (marked.winners, ['*', '*']),
            (marked.targets & occupied, [marks.target; 2]),
            (marked.planned, ['»', '«']),
            (marked.threats, ['^', ' ']),
            (last_move, ['›', '‹']),
            (marked.preview & occupied, [marks.capturable; 2]),
        ];
        pairs.into_iter().find_position(|pair| pair.0.has(square)).map(|(place, pair)| (place, pair.1))
    }

    pub(super) fn draw_brackets(&self, canvas: &mut Canvas, geometry: &Geometry) {
        let marks = Marks::at(&canvas.theme, geometry);
        let mut marked = self
            .board
            .shape()
            .squares()
            .filter_map(|square| Some((square, self.brackets(square, &marks)?)))
            .collect_vec();
        if geometry.has_outer_brackets() {
            // Neighbours share a column, which the more important bracket gets.
            marked.sort_by_key(|(_, (place, _))| Reverse(*place));
        }
        marked.into_iter().for_each(|(square, (_, pair))| self.draw_pair(canvas, geometry, square, pair));
    }

    fn draw_pair(&self, canvas: &mut Canvas, geometry: &Geometry, square: Square, [left, right]: [char; 2]) {
        let (theme, marked) = (canvas.theme, &self.highlights);
        let (inside, centre, tint) = (geometry.inside(square), geometry.centre(square), self.tint(square, &theme));
        let symbol = self.board.piece_at(square).map(|piece| self.faces[piece.slot()].symbol(piece.side()));
        let after = centre.x + symbol.and_then(UnicodeWidthChar::width).unwrap_or(1) as u16;
        // In a frame, brackets at the edges would cut into the disc, so they stand on it.
        if geometry.grid == Grid::Holes && geometry.is_large() {
            let side = self.board.piece_at(square).map(|piece| piece.side());
            let style =
                side.map_or(theme.mark_ink(None).bg(self.hole(square, &theme)), |side| theme.solid(side)).bold();
            canvas.put_char(inside.x + inside.width / 4, centre.y, left, style);
            return canvas.put_char(inside.right() - 1 - inside.width / 4, centre.y, right, style);
        }
        let outset = u16::from(geometry.has_outer_brackets());

        let background =
            if self.frames_cursor(square, &theme) { theme.cursor() } else { theme.square(square.is_light(), tint) };
        let ink = theme.mark_ink(if self.frames_cursor(square, &theme) && geometry.view.has_look() {
            Some(Tint::Cursor)
        } else {
            tint
        });
        let style = Style::reset().bg(background).patch(ink).bold();
        // A disc of two rows reaches both edges, and would be lopsided if only one row gave way.
        if geometry.cell_height == 2 && geometry.view.is_shaped() && matches!(geometry.grid, Grid::Plain | Grid::Holes)
        {
            [inside.x, inside.right() - 1].into_iter().for_each(|x| canvas.put_char(x, inside.y, ' ', style));
        }
        // On a large square with no tint to help, one row of these marks would be easy to lose.
        let is_urgent = self.cursor.square == square
            || self.cursor.selected == Some(square)
            || (marked.check | marked.victims).has(square);
        for y in if !theme.has_colour() && is_urgent { inside.top()..inside.bottom() } else { centre.y..centre.y + 1 } {
            if self.distance(square).is_none_or(|distance| distance < 10 || inside.width > 3) {
                canvas.put_char(inside.x - outset, y, left, style);
            }
            if right != ' ' {
                canvas.put_char((inside.right() - 1 + outset).max(after), y, right, style);
            }
        }
    }
}
