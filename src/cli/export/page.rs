//! A game as one HTML page, which loads nothing and runs nothing. The templates escape whatever is put into them.

use std::sync::Arc;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::catalog::Catalog;
use crate::computer::values_in_game;
use crate::game::{Game, Rules};
use crate::grid::{Side, Square};
use crate::piece::Mark;
use crate::store::Settings;
use crate::text::{capitalised, pawns};
use crate::tui::{Capabilities, Face, Palette, Theme};

const STYLE: &str = include_str!("../../../assets/page.css");
/// The side of a square, in SVG units.
const SIDE: i32 = 10;

pub(super) fn page(rules: &Arc<Rules>, catalog: &Catalog) -> String {
    let faces =
        Face::in_game(rules, catalog, &Theme::new(&Settings::default(), Capabilities::with(Palette::TrueColour)));
    let (game, values) = (Game::new(rules), values_in_game(rules));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (rules.name()) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { (rules.name()) }
                p { (rules.about()) }
                div.columns {
                    figure { (board(&game, &faces)) figcaption { "The start. " (game.turn().to_string()) " moves first." } }
                    dl { @for (topic, text) in rules.by_topic(&rules.start) { dt { (topic) } dd { (capitalised(&text)) } } }
                }
                h2 { "The pieces" }
                p { small { "A white dot is a move, and a black ring a capture. Forward is up, and turned for Black." } }
                div.columns { @for slot in rules.slots() { (kind(rules, slot, &faces[slot], values[slot], catalog)) } }
                h2 { "The definition" }
                p { "To play it in fairyboard, put this in " code { "pieces.toml" } ", and choose it under New game." }
                pre { (catalog.export(rules)) }
            }
        }
    };
    page.into_string() + "\n"
}

fn kind(rules: &Rules, slot: usize, face: &Face, value: i32, catalog: &Catalog) -> Markup {
    let kind = rules.kind_in_play(slot);
    let radius = kind.diagram_radius().max(2);
    let side = (2 * radius + 1) * SIDE;
    let worth = if rules.royal() == Some(slot) { "royal".to_owned() } else { format!("about {} pawns", pawns(value)) };
    let cell = |dx: i32, dy: i32| {
        let mark = kind.mark_at(dx, dy);
        let contents = html! {
            @if (dx, dy) == (0, 0) { (piece(face, Side::White)) }
            @if matches!(mark, Mark::Move | Mark::Both) { circle.move cx="5" cy="5" r="2.2" {} }
            @if matches!(mark, Mark::Capture | Mark::Both) { circle.capture cx="5" cy="5" r="3" {} }
        };
        square(radius + dx, radius - dy, (dx + dy) % 2 == 0, contents)
    };
    html! {
        section.kind {
            svg viewBox={ "0 0 " (side) " " (side) } role="img" aria-label={ "The moves of the " (kind.name()) } {
                @for dy in -radius..=radius { @for dx in -radius..=radius { (cell(dx, dy)) } }
            }
            div {
                h3 { bdi { (kind.name()) } " " small { (rules.letter(slot)) ", " (worth) } }
                (catalog.about(rules.kind(slot)))
                ul { @for phrase in rules.moves_in_words(slot) { li { (capitalised(&phrase)) "." } } }
            }
        }
    }
}

fn board(game: &Game, faces: &[Face]) -> Markup {
    let shape = game.rules().shape();
    let occupant = |at: Square| {
        html! {
            @if game.board().has_wall(at) { title { "A wall, " (at.to_string()) } rect.wall width=(SIDE) height=(SIDE) {} }

            @if let Some(occupant) = game.board().piece_at(at) {
                title { (occupant.side().to_string()) " " (occupant.kind().name()) ", " (at.to_string()) }
                (piece(&faces[occupant.slot()], occupant.side()))
            }
        }
    };
    html! {
        svg viewBox={ "-5 0 " (SIDE * shape.files() + 5) " " (SIDE * shape.ranks() + 5) } role="img" aria-label=(game.fen()) {
            @for at in shape.squares() { (square(at.x(), shape.opposite(at).y(), at.is_light(), occupant(at))) }
            @for row in 0..shape.ranks() { text.label x="-2.5" y=(SIDE * row + 5) { (shape.ranks() - row) } }
            @for x in 0..shape.files() {
                text.label x=(SIDE * x + 5) y={ (SIDE * shape.ranks() + 2) ".5" } { (Square::at(x, 0).file_letter()) }
            }
        }
    }
}

fn square(column: i32, row: i32, is_light: bool, contents: Markup) -> Markup {
    html! {
        g transform={ "translate(" (SIDE * column) " " (SIDE * row) ")" } {
            rect class=(if is_light { "light" } else { "dark" }) width=(SIDE) height=(SIDE) {}
            (contents)
        }
    }
}

/// Draws the piece's largest picture, or else its symbol on a token.
fn piece(face: &Face, side: Side) -> Markup {
    let Some(rows) = face.picture.as_ref().and_then(|picture| picture.sizes().last()) else {
        return html! { g class=(side.owner()) { circle cx="5" cy="5" r="4" {} text.symbol x="5" y="5" { (face.symbol(Side::White)) } } };
    };
    let filled = rows.iter().enumerate().flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (x, y)));
    let path: String = filled.map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect();
    let (width, height) = (rows[0].len() as f64, rows.len() as f64);
    let scale = 8.0 / width.max(height);
    let placing =
        format!("translate({:.2} {:.2}) scale({scale:.3})", 5.0 - scale * width / 2.0, 5.0 - scale * height / 2.0);
    html! { path class=(side.owner()) transform=(placing) d=(path) {} }
}
