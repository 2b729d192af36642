//! The main menu, and how much the screen says at once.

use ratatui::style::Color;

use super::*;

#[test]
fn typing_finds_listed_and_unlisted_commands() {
    let mut driver = Driver::playing("chess", "");
    driver.keys("m").shows("Invent").hides("Flip").keys("fli").shows("▸ Flip the board f").hides("Invent");
    driver.keys("<Enter>").hides("Menu").shows("h   g   f");
    driver.keys("mengine").shows("▸ Analysis").keys("zz").shows("No command fits").keys("<Enter>").shows("Menu");
    driver.keys("<Esc>m").send(Event::Paste("theme".to_owned())).keys("<Home><Delete>t<Enter>").shows("colour-blind");
    Driver::playing("chess", "").keys("mi").shows("▸ Hint");
}

#[test]
fn arrows_and_clicks_reach_every_group() {
    let mut driver = Driver::playing("chess", "");
    driver.keys("m<Right>").shows("▸ Study").keys("<Right><Down>").shows("▸ Sandbox").shows("a free board");
    driver.click_on("Battleship").shows("Salvo");
    Driver::playing("chess", "").resize(30, 12).keys("m<End>").shows("▸ Quit");
}

#[test]
fn it_lists_only_what_applies() {
    let mut driver = Driver::playing("chess", "");
    driver.keys("m").hides("Resign").hides("Review").hides("Comment").keys("<Esc>");
    driver.moves("e4").keys("m").shows("Resign").hides("Rematch").keys("resign<Enter>");
    driver.keys("m").hides("Resign").shows("Rematch").shows("Review").shows("Comment").hides("Next game");
}

#[test]
fn the_rules_and_the_table_give_way_but_the_counts_stay() {
    let mut driver = Driver::playing("chess", "");
    driver.moves("e4 e5 Nf3").shows("checkmate the king").shows("bishop");
    driver.moves("Nc6").hides("checkmate the king").hides("bishop").shows("32 pieces share 6 types").shows("8·8");
    driver.resize(60, 24).shows("32 pieces share 6 types").resize(80, 24).keys("s").shows("bishop");
}

#[test]
fn nothing_that_is_pointed_at_outshines_the_last_move() {
    let mut driver = Driver::playing_own("", "chess", "", Palette::TrueColour);
    let colours = |driver: &Driver| -> Vec<Color> { driver.app.render().content.iter().map(|cell| cell.bg).collect() };
    driver.moves("e4 e5 Qh5 Nc6 Qf3").hides("◦").keys("jk").shows("◦");
    let pointing = colours(&driver);
    assert_eq!(colours(driver.keys(",.").hides("◦")), pointing);
}

#[test]
fn small_faults_stay_mended() {
    Driver::playing("quintet", "").keys("?").hides("* both").keys("<PageDown>").hides("*");
    let mut driver = Driver::playing("reversi", "");
    driver.is_held = true;
    driver.keys("mopponent<Enter>w").shows("level 5 · 2 discs");
}

#[test]
fn a_forms_field_takes_a_paste_and_moves_its_cursor() {
    let mut driver = Driver::playing("chess", "");
    driver.keys("mnew<Enter><Tab><Tab>").send(Event::Paste("7+4".to_owned())).keys("<Home>1<Enter>").shows("17:00");
}
