//! Boards of other sizes on the screen.

use super::*;
use crate::grid::Shape;

pub(super) const LARGEST: &str = "[[game]]\nname = 'vast'\nbase = 'chess'\nboard = '16x16'\ncastling = false\n\
    start = '4rnbqkbnr4/4pppppppp4/16/16/16/16/16/7**7/7**7/16/16/16/16/16/4PPPPPPPP4/4RNBQKBNR4'";

#[test]
fn a_game_on_10x10_is_complete_at_80x24() {
    insta::assert_snapshot!(Driver::playing("shako", "").moves("e5 j6 Cab1").text());
}

#[test]
fn a_game_on_16x16_is_played_by_keys_mouse_and_typing_at_80x24() {
    let mut driver = Driver::playing_own(LARGEST, "vast", "", Palette::None);
    driver.moves("l4 l15l13").keys("<Tab><Enter><Tab><Enter>").shows("Black to move");
    let text = driver.text();
    let (row, line) = text.lines().enumerate().find(|line| line.1.starts_with(" 15 ")).unwrap();
    let column = line.chars().position(|c| c == '♟').unwrap() as u16;
    driver.click(column, row as u16).click(column, row as u16 + 2);
    assert_eq!(driver.saved_game().game.history().last(), Some("e13"));
    insta::assert_snapshot!(driver.text());
    driver.resize(50, 24).shows("53");
}

#[test]
fn the_sandbox_changes_size_and_has_walls_and_both_are_saved_and_undone() {
    let mut driver = Driver::sandbox();
    driver.keys("b12x10<Enter>").keys(&"<Right><Up>".repeat(9)).keys("w").shows("l10 · a wall");
    driver.keys("<Left>a").moves("k10d10").keys("b5x5<Enter>").shows("would be off the board").keys("<Esc>");
    let [Saved::Sandbox(saved)] = &*driver.saves() else { panic!("one sandbox") };
    let (board, shape) = (saved.board(), Shape::new(12, 10).unwrap());
    assert!(
        board.shape() == shape && board.has_wall(shape.last()) && board.index_at(shape.square(3, 9).unwrap()).is_some()
    );
    driver.keys("uuuu").shows("h8 · empty");
}

#[test]
fn a_new_game_of_a_shuffled_one_is_dealt_and_castles_by_its_partner() {
    let mut driver = Driver::playing("chess960", "6kr/8/8/8/8/8/8/6KR w Kk");
    driver.keys("<Tab><Enter><Right><Enter>").shows("1. O-O");
    let mut starts = std::collections::HashSet::new();
    for _ in 0..4 {
        let text = driver.keys("mnew<Enter>chess960<Enter>").text();
        starts.insert(
            text.lines().find(|line| line.starts_with(" 8 ")).map(|line| line.chars().take(36).collect::<String>()),
        );
    }
    assert!(starts.len() > 1, "{starts:?}");
}
