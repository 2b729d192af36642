//! The README's picture, drawn from the real screen.

use std::fmt::Write;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};

use super::*;

const CELL: (u16, u16) = (9, 18);

fn colour(colour: Color, otherwise: &str) -> String {
    if let Color::Rgb(r, g, b) = colour { format!("#{r:02x}{g:02x}{b:02x}") } else { otherwise.to_owned() }
}

/// Block characters become rectangles, since fonts leave seams between them.
fn svg(frame: &Buffer) -> String {
    let (width, height) = CELL;
    let (mut shapes, mut letters) = (std::collections::BTreeMap::<(bool, String), String>::new(), String::new());
    for at in frame.area.positions() {
        let (cell, x, y) = (&frame[at], at.x * width, at.y * height);
        let ink = colour(cell.fg, "#d8d8d8");
        if cell.bg != Color::Reset {
            write!(shapes.entry((false, colour(cell.bg, ""))).or_default(), "M{x} {y}h{width}v{height}h-{width}z")
                .unwrap();
        }
        let block = [("▀", 0, 0, 9, 9), ("▄", 0, 9, 9, 9), ("▌", 0, 0, 5, 18), ("▐", 4, 0, 5, 18), ("─", 0, 9, 9, 1)]
            .into_iter()
            .find(|block| block.0 == cell.symbol());
        if let Some((_, left, top, wide, tall)) = block {
            write!(shapes.entry((true, ink)).or_default(), "M{} {}h{wide}v{tall}h-{wide}z", x + left, y + top).unwrap();
        } else if cell.symbol() != " " {
            let weight = if cell.modifier.contains(Modifier::BOLD) { " font-weight=\"bold\"" } else { "" };
            let symbol = cell.symbol().replace('&', "&amp;").replace('<', "&lt;");
            writeln!(letters, "<text x=\"{x}\" y=\"{}\" fill=\"{ink}\"{weight}>{symbol}</text>", y + 14).unwrap();
        }
    }
    let paths: String =
        shapes.iter().map(|((_, fill), path)| format!("<path fill=\"{fill}\" d=\"{path}\"/>\n")).collect();
    let (wide, tall) = (frame.area.width * width + 20, frame.area.height * height + 20);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-10 -10 {wide} {tall}\" width=\"{wide}\" height=\"{tall}\" font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" font-size=\"15\">\n\
         <rect x=\"-10\" y=\"-10\" width=\"{wide}\" height=\"{tall}\" rx=\"8\" fill=\"#181818\"/>\n<g shape-rendering=\"crispEdges\">\n{paths}</g>\n{letters}</svg>\n"
    )
}

#[test]
fn the_readme_shows_the_real_screen() {
    let mut driver = Driver::playing_own("", "amazon", "", Palette::TrueColour);
    driver.resize(120, 36).moves("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 Ae3 Bd6").keys("jjjl<Enter>kkk");
    let (picture, path) = (svg(&driver.app.render()), concat!(env!("CARGO_MANIFEST_DIR"), "/docs/screen.svg"));
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(path, &picture).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().replace('\r', "") == picture,
        "the screen has changed; run `INSTA_UPDATE=always cargo test`"
    );
}
