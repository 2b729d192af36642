//! The sandbox screen.

use std::fs;

use super::*;

const DRAGON: &str = "[[piece]]\nname = 'dragon'\nsymbol = 'R'\nbetza = 'W'\n";

#[test]
fn ten_more_runners_add_ten_pieces_and_no_type() {
    let mut driver = Driver::sandbox();
    driver.keys("a").shows("1 piece shares 1 type").keys("a").shows("d4 is occupied");
    driver.keys("lalalalakahahahahaha").shows("11 pieces share 1 type ");
    driver.keys("x]ca").shows("11 pieces share 2 types").shows("[climber C] black at (2,4)");
    driver.keys("x").shows("10 pieces share 1 type ").shows("climber  (0,1)×7               0  0");
    driver.keys("uuu").shows("11 pieces share 1 type ").hides("(0,1)×7").keys("UU").shows("share 2 types");
}

#[test]
fn pieces_move_by_their_rule_and_are_saved_with_their_history() {
    let mut driver = Driver::sandbox();
    driver.keys("a<Enter>k<Enter>").shows("a runner moves along its rank").keys("jl<Enter>").moves("e4h4").keys("u");
    let saved = driver.saves().remove(0);
    Driver::showing(saved).keys("l").shows("white at (4,3)").keys("Ulll").shows("white at (7,3)");
}

#[test]
fn the_palette_and_the_pieces_follow_the_file_and_outlive_its_mistakes() {
    let mut driver = Driver::sandbox();
    driver.reload(DRAGON).shows("new kind dragon").keys("a").shows("moves one square along its rank or file");
    driver.reload(&DRAGON.replace("'W'", "'F'")).shows("changed kind dragon").shows("moves one square diagonally");
    driver.reload(&DRAGON.replace("'W'", "'z'")).shows("pieces.toml:4:10");
    driver.keys("<Esc>").shows("has mistakes").shows("one square diagonally");
    driver.keys("e").shows("pieces.toml:4:10");
    driver.reload("").hides("mistakes").shows("removed kind dragon").shows("[dragon R] white");
}

#[test]
fn play_from_here_joins_extra_kinds_and_refuses_what_is_over() {
    let mut driver = Driver::sandbox();
    driver.reload(DRAGON).keys("mplay from<Enter><Enter>").shows("already over").keys("<Esc><Esc>");
    driver
        .keys("ala/king<Enter>jjakkkkkcacmplay from<Enter>chess<Enter>")
        .shows("chess · White to move")
        .shows("4 pieces share 2 types");
    driver.reload(&format!("{DRAGON}# no change")).hides("n restarts");
    driver.reload(&DRAGON.replace("'W'", "'N'")).shows("n restarts");
    driver.keys("n").moves("e4g5").shows("4 pieces").shows("1. Dg5");
}

#[test]
fn keep_as_a_game_appends_in_the_files_own_encoding() {
    let text = format!("\u{feff}# mine\r\n{}", DRAGON.replace('\n', "\r\n").trim_end());
    for before in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let mut driver = Driver::sandbox();
        let path = driver.path("pieces.toml");
        fs::write(&path, &before).unwrap();
        driver
            .reload(DRAGON)
            .keys("aka/king<Enter>jjjakkkkkkcacmkeep<Enter>chess<Enter>chess<Enter>")
            .shows("already a game");
        driver.keys(" \"2\"<Enter>").shows("Kept as");
        assert!(fs::read(&path).unwrap().starts_with(&before));
        let rules = Catalog::load(&path).unwrap().rules("chess \"2\"").unwrap();
        assert_eq!(Game::new(&rules).fen(), "3k4/8/8/3D4/3D4/8/3K4/8 w - - 0 1");
    }
}
