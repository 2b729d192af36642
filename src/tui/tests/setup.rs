//! Setting up a position.

use insta::assert_snapshot;

use super::*;

fn setting_up(name: &str) -> Driver {
    let mut driver = Driver::playing(name, "");
    driver.keys("mset up<Enter>t");
    driver
}

#[test]
fn a_position_is_built_from_the_games_own_kinds_and_then_studied() {
    let mut driver = setting_up("chess");
    assert_snapshot!("setup", driver.hides("runner").text());
    driver
        .keys("a")
        .shows("Not ready")
        .keys("s")
        .shows("Not possible: White has more than one king")
        .keys("0")
        .shows("The board is empty");
    driver.keys("ljjja]]llla[[chhhkkkkkkka").shows("Ready, with White to move").keys("2").shows("not on their squares");
    driver.keys("1").shows("[x] White may play O-O").keys("t").shows("Black moves first");
    let Saved::Setup(draft) = driver.saves().remove(0) else { panic!("not a position") };
    assert_eq!(draft.setup.to_string(), "4k3/8/8/8/8/8/8/4K2R b K - 0 1");
    driver.keys("uU").keys("s").shows("chess study").moves("Kd7 O-O").shows("2.▸O-O");
    assert_eq!(driver.saves().len(), 1);
}

#[test]
fn hands_hold_only_what_the_game_drops() {
    let mut driver = setting_up("crazyhouse");
    driver.keys("+").shows("no king is ever held").keys("]+++-c-").shows("Black holds no queen").keys("gp");
    assert!(driver.moves("Q@e4").saved_game().game.fen().contains("[Q]"));
}

#[test]
fn moving_a_rook_takes_its_castling_and_a_pasted_fen_may_be_mended() {
    let mut driver = setting_up("chess");
    driver.keys("jjjllll<Enter>kk<Enter>").shows("[ ] White may play O-O").shows("[x] White may play O-O-O");
    driver.send(Event::Paste("8/8/8/8/8/8/8/KK6 w".to_owned())).shows("2 pieces share").shows("Not ready");
    driver.send(Event::Paste("8/8/8/8/8/8/8/Z7 w".to_owned())).shows("Not possible").keys("u").shows("32 pieces");
}

#[test]
fn every_built_in_start_can_be_set_up_and_played() {
    for name in Catalog::built_in().game_names() {
        let mut driver = setting_up(name);
        driver.keys("tt").shows("Ready, with").keys("gp").shows(" to move");
    }
}

#[test]
fn a_sandbox_from_a_game_starts_on_its_kinds_and_offers_its_rules() {
    let mut driver = Driver::playing("chess", "");
    driver.keys("msandbox<Enter>p").shows("White  king").keys("mplay from<Enter>").shows("▸ chess");
    driver.keys("<Esc>keep<Enter>chess<Enter>mine<Enter>").shows("Kept as").keys("mplaytest<Enter>g").shows("▸ mine");
}
