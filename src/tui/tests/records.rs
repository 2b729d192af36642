//! Opening and exporting records in formats other than PGN.

use std::fs;

use super::Driver;
use crate::encoding::decode;

#[test]
fn a_record_that_names_no_game_asks_for_it_and_then_offers_its_games() {
    let mut driver = Driver::playing("chess", "");
    let path = driver.path("club.txt");
    fs::write(&path, "f5d6c3d3c4\nf5f6e6f4e3c5\n").unwrap();
    driver
        .keys(&format!("mopen<Enter>Type a path<Enter>{}<Enter>", path.display()))
        .shows("Which game is in club.txt?");
    driver.keys("reversi<Enter>").shows("Games in club.txt").keys("<Down><Enter>").shows("reversi").shows("c5");
}

#[test]
fn only_the_games_that_read_a_record_are_offered_with_the_current_one_first() {
    for current in ["reversi", "gomoku"] {
        let mut driver = Driver::playing(current, "");
        let path = driver.path("a.pgn");
        fs::write(&path, "1. c4 c3").unwrap();
        driver
            .keys(&format!("mopen<Enter>Type a path<Enter>{}<Enter>", path.display()))
            .shows("Which game is in a.pgn?");
        driver
            .shows("reversi")
            .shows("gomoku")
            .hides("muster")
            .shows("move 1... `c3`")
            .keys("<Enter>")
            .hides("Which game");
        driver.shows(current).shows("c3");
    }
}

#[test]
fn a_record_that_no_game_reads_shows_its_error() {
    for (text, error) in [("1. 32-28 19-22", "19-22"), ("f5f5f5f5f5", "found")] {
        let mut driver = Driver::playing("chess", "");
        let path = driver.path("a.pdn");
        fs::write(&path, text).unwrap();
        driver
            .keys(&format!("mopen<Enter>Type a path<Enter>{}<Enter>", path.display()))
            .hides("Which game")
            .shows(error);
    }
}

#[test]
fn kif_is_exported_in_the_encoding_that_its_name_implies_and_is_never_added_to() {
    let mut driver = Driver::playing("shogi", "");
    driver.keys(":7g7f<Enter>");
    for (name, encoding) in [("a.kif", "Shift_JIS"), ("a.kifu", "UTF-8")] {
        let path = driver.path(name);
        driver.keys("m").shows("Export KIF").keys(&format!("kif<Enter>{}<Enter>", path.display()));
        let bytes = fs::read(&path).unwrap();
        let (text, found, _) = decode(&bytes);
        assert!(found.name() == encoding && text.contains(encoding) && text.ends_with("1 ７六歩(77)\n"), "{text}");
        driver
            .keys(&format!("mexport<Enter>{}<Enter>", path.display()))
            .shows("Replace")
            .shows("It holds a record (KIF).");
        driver.keys("<Esc><Esc><Esc>");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn draughts_is_exported_as_pdn() {
    let mut driver = Driver::playing("checkers", "");
    driver.keys(":11-15<Enter>");
    let path = driver.path("a.pdn");
    driver.keys("m").shows("Export PDN").keys(&format!("pdn<Enter>{}<Enter>", path.display()));
    assert!(fs::read_to_string(path).unwrap().contains("1. 11-15"));
}
