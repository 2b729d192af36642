//! Drops, chains, walls and passes, by keys, mouse and typing.

use super::*;

fn last_turn(driver: &Driver) -> String {
    driver.saved_game().game.turns().next_back().unwrap().coordinates.clone()
}

#[test]
fn a_piece_in_hand_is_dropped_by_key_by_menu_and_by_typing() {
    let mut driver = Driver::playing("crazyhouse", "4k3/8/8/8/8/8/8/4K3[NNPbq] w");
    insta::assert_snapshot!(driver.keys("d").shows("Choose a square for the knight").text());
    driver.keys("<Up><Enter>");
    assert!(last_turn(&driver).starts_with("N@"));
    driver.keys("<Up><Up><Enter>").shows("Drop on").keys("b");
    assert!(last_turn(&driver).starts_with("B@"));
    driver.moves("Q@a3").shows("White has no queen in hand");
}

#[test]
fn a_piece_in_hand_is_picked_up_with_a_click() {
    let mut driver = Driver::playing("crazyhouse", "4k3/8/8/8/8/8/8/4K3[NN] w");
    driver.click_on("×2").shows("Choose a square for the knight").keys("<Esc>").hides("Choose a square");
}

#[test]
fn enter_on_any_square_of_a_column_drops_a_stone_to_its_foot() {
    let mut driver = Driver::playing("four-in-a-row", "");
    driver.keys("<Up><Up><Enter>");
    assert!(last_turn(&driver).ends_with('1'));
    driver.keys("<Enter>");
    assert!(last_turn(&driver).ends_with('2'));
}

#[test]
fn a_chain_is_asked_for_step_by_step_saved_half_way_and_undone_whole() {
    let mut driver = Driver::playing("checkers", "7p/8/3p1p2/8/3p4/2P5/8/8 w");
    driver.moves("c3e5").shows("Jump on from 15").shows("White to move");
    let mut resumed = Driver::showing(driver.saves().remove(0));
    resumed.shows("Jump on from 15").keys("<Tab><Enter>").shows("Black to move");
    assert!(last_turn(&resumed).starts_with("c3e5,e5"));
    resumed.keys("u").shows("White to move").shows("5 pieces");
}

#[test]
fn a_wall_is_asked_for_and_a_pass_is_one_key() {
    let mut driver = Driver::playing("duck", "");
    driver.moves("e4").shows("Now move the wall to any empty square").keys("<Up><Enter>").shows("Black to move");
    let mut driver = Driver::playing("reversi", "8/8/8/8/8/8/8/Pp6 b");
    driver.shows("Black has no move. Enter passes.").keys("<Enter>").shows("Black passed.").keys("p");
    driver.shows("only when you have no move");
}

#[test]
fn pointing_at_a_target_says_what_it_would_do() {
    let mut driver = Driver::playing("reversi", "");
    driver.shows("2 discs").keys("<Tab>").shows("would flip");
    let mut driver = Driver::playing("atomic", "7k/8/8/8/8/1b6/n7/R6K w");
    driver
        .keys(&"<Left><Down>".repeat(8))
        .keys("<Enter><Up>")
        .shows("a2 would blow up the knight on a2 and the bishop");
    Driver::playing("3check", "").moves("e4 f5 Qh5").shows("check 1 of 3");
}
