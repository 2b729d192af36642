//! A game as one HTML page, which loads nothing and runs nothing. The templates escape whatever is put into them.

use std::sync::Arc;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::drawing::{Drawing, SIDE, placed};
use crate::catalog::Catalog;
use crate::computer::values_in_game;
use crate::game::{BoardStyle, Game, Rules};
use crate::grid::Side;
use crate::piece::Mark;
use crate::text::{capitalised, pawns};

const STYLE: &str = include_str!("../../../assets/page.css");

pub(super) fn page(rules: &Arc<Rules>, catalog: &Catalog) -> String {
    let drawing = Drawing::new(rules, catalog);
    let (game, values) = (Game::new(rules), values_in_game(rules));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (rules.name()) }
                style { (PreEscaped(drawing.colours())) (PreEscaped(STYLE)) }
            }
            body {
                h1 { (rules.name()) }
                p { (rules.about()) }
                div.columns {
                    figure { (drawing.board(&game)) figcaption { "The start. " (rules.side_name(game.turn())) " moves first." } }
                    dl { @for (topic, text) in rules.by_topic(&rules.start) { dt { (topic) } dd { (capitalised(&text)) } } }
                }
                h2 { "The pieces" }
                p { small { "A white dot is a move, and a black ring a capture. Forward is up, and turned for " (rules.side_name(Side::Black)) "." } }
                div.columns { @for slot in rules.slots() { (kind(rules, slot, &drawing, values[slot], catalog)) } }
                h2 { "The definition" }
                p { "To play it in fairyboard, put this in " code { "pieces.toml" } ", and choose it under New game." }
                pre { (catalog.export(rules)) }
            }
        }
    };
    page.into_string() + "\n"
}

fn kind(rules: &Rules, slot: usize, drawing: &Drawing<'_>, value: i32, catalog: &Catalog) -> Markup {
    let kind = rules.kind_in_diagram(slot);
    let radius = kind.diagram_radius().max(2);
    let side = (2 * radius + 1) * SIDE;
    let worth = if rules.is_royal(slot) { "royal".to_owned() } else { format!("about {} pawns", pawns(value)) };
    let is_ruled = rules.presentation.look.board != BoardStyle::Chequered;
    let cell = |dx: i32, dy: i32| {
        let mark = kind.mark_at(dx, dy);
        let contents = html! {
            rect.(if (dx + dy) % 2 == 0 { "light" } else { "dark" }).ruled[is_ruled] width=(SIDE) height=(SIDE) {}
            @if (dx, dy) == (0, 0) { (drawing.piece(slot, Side::White, false)) }
            @if matches!(mark, Mark::Move | Mark::Both) { circle.move cx="5" cy="5" r="2.2" {} }
            @if matches!(mark, Mark::Capture | Mark::Both) { circle.capture cx="5" cy="5" r="3" {} }
        };
        placed(radius + dx, radius - dy, contents)
    };
    html! {
        section.kind {
            svg viewBox={ "0 0 " (side) " " (side) } role="img" aria-label={ "The moves of the " (rules.kind_name(slot)) } {
                @for dy in -radius..=radius { @for dx in -radius..=radius { (cell(dx, dy)) } }
            }
            div {
                h3 { bdi { (rules.kind_name(slot)) } " " small { (rules.letter(slot)) ", " (worth) } }
                (catalog.about(rules.kind(slot)))
                ul { @for phrase in rules.moves_in_words(slot) { li { (capitalised(&phrase)) "." } } }
            }
        }
    }
}
