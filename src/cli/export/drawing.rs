//! A game's board and pieces as SVG, in the game's look.

use maud::{Markup, html};
use ratatui::prelude::Color;

use crate::catalog::Catalog;
use crate::game::{BoardStyle, Game, Look, Notation, PieceStyle, Rules};
use crate::grid::{Side, Square};
use crate::store::Settings;
use crate::tui::{BoardView, Capabilities, Face, Palette, Theme, Tint, Zones};

/// The side of a square, in SVG units.
pub(super) const SIDE: i32 = 10;
const HALF: i32 = SIDE / 2;

pub(super) struct Drawing<'a> {
    rules: &'a Rules,
    view: BoardView,
    theme: Theme,
    faces: Vec<Face>,
    zones: Zones,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(rules: &'a Rules, catalog: &Catalog) -> Drawing<'a> {
        let theme = Theme::new(&Settings::default(), Capabilities::with(Palette::TrueColour));
        let theme = theme.with_look(&rules.presentation.look);
        let (view, faces) = (BoardView::of(rules, &theme, false), Face::in_game(rules, catalog, &theme));
        Drawing { rules, view, theme, faces, zones: Zones::of(rules) }
    }

    fn look(&self) -> &Look {
        &self.rules.presentation.look
    }

    /// The colours that the screen uses, as the variables of the style sheet.
    pub(super) fn colours(&self) -> String {
        let theme = &self.theme;
        let mut colours = vec![
            ("light".to_owned(), Some(theme.square(true, None))),
            ("dark".to_owned(), Some(theme.square(false, None))),
            ("zone".to_owned(), Some(theme.square(true, Some(Tint::Zone)))),
            ("grid".to_owned(), theme.lines().fg),
            ("hole".to_owned(), Some(theme.hole(None))),
        ];
        for side in Side::BOTH {
            let parts = [
                ("", theme.plate(side).bg),
                ("-ink", theme.plate(side).fg),
                ("-red", theme.promoted(side).fg),
                ("-crown", theme.crown(side).fg),
            ];
            colours.extend(parts.map(|(part, colour)| (format!("{}{part}", side.owner()), colour)));
        }
        let variable = |(name, colour)| match colour {
            Some(Color::Rgb(r, g, b)) => format!("--{name}: #{r:02x}{g:02x}{b:02x}; "),
            _ => String::new(),
        };
        format!(":root {{ {}}}\n", colours.into_iter().map(variable).collect::<String>())
    }

    /// The middle of a square.
    fn middle(&self, square: Square) -> (i32, i32) {
        let (column, row) = self.view.place(square);
        (SIDE * i32::from(column) + HALF, SIDE * i32::from(row) + HALF)
    }

    pub(super) fn board(&self, game: &Game) -> Markup {
        let (rules, shape) = (self.rules, self.view.shape);
        let ([left, right], [top, bottom]) = (self.view.rank_edges(), self.view.file_edges());
        let [left, right, top, bottom] = [left, right, top, bottom].map(|is_labelled| HALF * i32::from(is_labelled));
        let (width, height) = (SIDE * shape.files(), SIDE * shape.ranks());
        let occupant = |at: Square| {
            html! {
                @if game.board().has_wall(at) { title { "A wall, " (rules.square_name(at)) } rect.wall width=(SIDE) height=(SIDE) {} }
                @if let Some(piece) = game.board().piece_at(at) {
                    title { (rules.side_name(piece.side())) " " (rules.kind_name(piece.slot())) ", " (rules.square_name(at)) }
                    (self.piece(piece.slot(), piece.side(), piece.side() != self.view.near_side()))
                }
                @if let Ok(number) = Notation::Numbers.square_name(at, shape).parse::<u8>() {
                    @if self.view.notation == Notation::Numbers { text.number x="1.3" y="1.1" { (number) } }
                }
            }
        };
        let placed = |at: Square, contents| {
            let (column, row) = self.view.place(at);
            placed(column.into(), row.into(), contents)
        };
        html! {
            svg viewBox={ (-left) " " (-top) " " (left + width + right) " " (top + height + bottom) } role="img" aria-label=(game.fen()) {
                @for at in shape.squares() { (placed(at, self.ground(at))) }
                @if self.view.board == BoardStyle::Points { (self.lines()) }
                @for (x, y) in self.zones.stars.into_iter().map(|at| self.star(at)) { circle.star cx=(x) cy=(y) r="1" {} }
                @for at in shape.squares() { (placed(at, occupant(at))) }
                (self.labels(width, height))
            }
        }
    }

    fn ground(&self, at: Square) -> Markup {
        let is_zone = self.view.board != BoardStyle::Chequered && self.zones.squares.has(at);
        let shade = if is_zone {
            "zone"
        } else if at.is_light() {
            "light"
        } else {
            "dark"
        };
        html! {
            rect.(shade).ruled[self.view.board == BoardStyle::Ruled] width=(SIDE) height=(SIDE) {}
            @if self.view.board == BoardStyle::Frame { circle.hole cx=(HALF) cy=(HALF) r="4" {} }
        }
    }

    /// A star is on its point, or at its square's first corner.
    fn star(&self, at: Square) -> (i32, i32) {
        let ((x, y), down) = (self.middle(at), if self.view.is_upside_down { -HALF } else { HALF });
        if self.view.board == BoardStyle::Points { (x, y) } else { (x - HALF, y + down) }
    }

    /// The lines between points. Only the outermost files cross a river.
    fn lines(&self) -> Markup {
        let (shape, banks) = (self.view.shape, self.zones.above_borders);
        let is_cut =
            |from: Square, to: Square| to.y() > from.y() && banks.has(to) && (1..shape.files() - 1).contains(&to.x());
        let neighbours =
            |at| [(1, 0), (0, 1)].into_iter().filter_map(move |(dx, dy)| Some((at, shape.offset(at, dx, dy)?)));
        let segments = shape.squares().flat_map(neighbours).filter(|&(from, to)| !is_cut(from, to));
        let segment = |(from, to)| {
            let ((x, y), (to_x, to_y)) = (self.middle(from), self.middle(to));
            format!("M{x} {y}L{to_x} {to_y}")
        };
        html! {
            path.lines d=(segments.chain(self.zones.diagonals()).map(segment).collect::<String>()) {}
            @if let Some(bank) = banks.first() {
                @let y = i32::midpoint(self.middle(bank).1, self.middle(Square::at(0, bank.y() - 1)).1);
                @for (gap, character) in self.look().river_characters(shape.files()) { text.river x=(SIDE * (gap + 1)) y=(y) { (character) } }
            }
        }
    }

    fn labels(&self, width: i32, height: i32) -> Markup {
        let (view, near) = (self.view, self.view.near_side());
        let beside = |length: i32| [-2.5, f64::from(length) + 2.5];
        html! {
            @for (x, _) in beside(width).into_iter().zip(view.rank_edges()).filter(|edge| edge.1) {
                @for rank in (0..view.shape.ranks()).map(|y| Square::at(0, y)) {
                    text.label x=(x) y=(self.middle(rank).1) { (view.notation.rank_name(rank, view.shape)) }
                }
            }
            @for ((y, side), _) in beside(height).into_iter().zip([!near, near]).zip(view.file_edges()).filter(|edge| edge.1) {
                @for file in (0..view.shape.files()).map(|x| Square::at(x, 0)) {
                    text.label x=(self.middle(file).0) y=(y) { (view.file_label(file, side, &self.theme)) }
                }
            }
        }
    }

    /// Draws a piece in a square at the origin. A wedge that `is_far` is turned round, with its symbol.
    pub(super) fn piece(&self, slot: usize, side: Side, is_far: bool) -> Markup {
        let face = &self.faces[slot];
        let shown = if face.is_chess() || face.symbol(side).is_ascii() { Side::White } else { side };
        let symbol = |y: f64| html! { text.symbol.promoted[face.is_promoted] x=(HALF) y=(y) { (face.symbol(shown)) } };
        let emblem = |size: f64, y: f64| match picture(face, size) {
            _ if face.is_stone => html! {},
            Some(path) => html! { g.emblem.crown[face.is_crowned].promoted[face.is_promoted] { (path) } },
            None => symbol(y),
        };
        html! {
            @match self.view.pieces {
                PieceStyle::Figures => g.(side.owner()) {
                    (picture(face, 8.0).unwrap_or_else(|| html! { circle cx=(HALF) cy=(HALF) r="4" {} (symbol(5.0)) }))
                },
                PieceStyle::Discs => g.(side.owner()) {
                    circle.rimmed cx=(HALF) cy=(HALF) r=(if self.view.board == BoardStyle::Points { 4.6 } else { 4.1 }) {}
                    @if !face.is_stone { circle.ring cx=(HALF) cy=(HALF) r="3.7" {} }
                    (emblem(5.0, 5.0))
                },
                PieceStyle::Wedges => g.(side.owner()) transform=[is_far.then_some("rotate(180 5 5)")] {
                    path.rimmed d="M5 .7L7.9 2L8.8 9.2H1.2L2.1 2z" {}
                    (emblem(5.0, 5.6))
                },
            }
        }
    }
}

pub(super) fn placed(column: i32, row: i32, contents: Markup) -> Markup {
    html! { @if !contents.0.is_empty() { g transform={ "translate(" (SIDE * column) " " (SIDE * row) ")" } { (contents) } } }
}

/// The face's largest picture, `size` units across, in the middle of a square.
fn picture(face: &Face, size: f64) -> Option<Markup> {
    let rows = face.picture.as_ref()?.sizes().last()?;
    let filled = rows.iter().enumerate().flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (x, y)));
    let path: String = filled.map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect();
    let (width, height) = (rows[0].len() as f64, rows.len() as f64);
    let scale = size / width.max(height);
    let placing =
        format!("translate({:.2} {:.2}) scale({scale:.3})", 5.0 - scale * width / 2.0, 5.0 - scale * height / 2.0);
    Some(html! { path transform=(placing) d=(path) {} })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn start_of(name: &str, catalog: &Catalog) -> String {
        let rules = catalog.rules(name).unwrap();
        Drawing::new(&rules, catalog).board(&Game::new(&rules)).into_string()
    }

    #[test]
    fn a_board_has_its_look_and_its_names() {
        let catalog = Catalog::built_in();
        for (name, part, count) in [
            ("shogi", "rotate(180", 20),
            ("shogi", "<title>Sente pawn, 7g<", 1),
            ("xiangqi", "帥", 1),
            ("xiangqi", "M45 85L55 75", 1),
            ("xiangqi", "M5 55L5 45", 1),
            ("xiangqi", "M15 55L15 45", 0),
            ("gomoku", "\"star\"", 5),
            ("four-in-a-row", "\"hole\"", 42),
            ("reversi", "translate(30 30)\"><title>White disc, d4<", 1),
            ("checkers", "\"number\"", 32),
            ("chess", "ruled", 0),
        ] {
            assert_eq!(start_of(name, &catalog).matches(part).count(), count, "{name}: {part}");
        }
    }

    #[test]
    fn the_words_of_a_river_stay_text() {
        let file = "[[game]]\nname = 'g'\nbase = 'xiangqi'\nlook = { board = 'points', river = '<&' }";
        let board = start_of("g", &Catalog::parse("", file).unwrap());
        assert!(board.contains(">&lt;</text>") && board.contains(">&amp;</text>"), "{board}");
    }
}
