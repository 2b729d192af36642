//! Whether pieces and marks can be told apart.

use insta::assert_snapshot;

use super::*;
use crate::grid::Side;
use crate::tui::board::Face;
use crate::tui::theme::Theme;
use unicode_width::UnicodeWidthChar;

#[test]
fn in_every_built_in_chess_relative_each_kind_has_a_picture_of_its_own() {
    let catalog = Catalog::built_in();
    let theme = Theme::new(&Default::default(), Capabilities::with(Palette::TrueColour));
    for name in catalog.game_names() {
        let rules = catalog.rules(name).unwrap();
        // A picture that another kind of the game has is dropped, so a picture is always a kind's own.
        // A set with characters of its own is drawn by those, which must then differ.
        let faces = Face::in_game(&rules, &catalog, &theme);
        let has_characters = faces.iter().all(|face| face.symbol(Side::White).width() == Some(2));
        let has_pictures = has_characters || faces.iter().all(|face| face.picture.is_some());
        assert!(has_pictures || rules.royal().is_none(), "{name}");
    }
}

#[test]
fn a_saved_game_keeps_its_pictures() {
    let knight = "[[piece]]\nname = 'knight'\nsymbol = '♘'\nletter = 'N'\nbetza = 'N'\npicture = ['#.#', '.#.', '#.#']";
    let mut driver = Driver::playing_own(knight, "chess", "", Palette::None);
    let board = |driver: &mut Driver| -> Vec<String> {
        driver.resize(120, 36).text().lines().take(4).map(|row| row.chars().skip(57).take(9).collect()).collect()
    };
    let drawn = board(driver.moves("e4"));
    assert_eq!(board(&mut Driver::showing(driver.saves().remove(0))), drawn);
    assert_ne!(board(Driver::playing("chess", "").moves("e4")), drawn);
}

#[test]
fn a_token_shows_hops_and_what_only_moves_or_only_captures() {
    let knight = "[[piece]]\nname = 'knight'\nsymbol = 'Z'\nletter = 'N'\nbetza = 'mfW cbW gsR'";
    let text = Driver::playing_own(knight, "chess", "7k/p7/8/8/8/8/8/KN6", Palette::TrueColour).resize(120, 36).text();
    let rows: Vec<Vec<char>> = text.lines().map(|row| row.chars().collect()).collect();
    let y = text.lines().position(|row| row.contains("^ Z ^")).unwrap();
    let x = rows[y].iter().position(|&c| c == 'Z').unwrap();
    assert_eq!((rows[y - 1][x], rows[y + 1][x]), ('o', 'x'));
}

#[test]
fn the_cursor_leaves_the_last_move_marked() {
    let mut driver = Driver::playing("chess", "");
    assert_eq!(driver.moves("e4").square("e4"), "[♙‹");
}

#[test]
fn the_rules_say_what_is_special_and_the_help_draws_each_kind() {
    let mut driver = Driver::playing("berolina", "");
    driver.shows("Special").shows("diagonally");
    assert_snapshot!("help-diagrams", driver.resize(100, 70).keys("?").text());
}
