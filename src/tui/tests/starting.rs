//! The welcome card, the form for a new game, and the lists of saves and files.

use std::fs;

use insta::assert_snapshot;

use super::*;
use crate::session::Player;

const TWO_GAMES: &str = "[White \"Ann\"]\n[Black \"Bo\"]\n\n1. d4 (1. c4) d5 *\n\n\
    [White \"Cy\"]\n[Black \"Di\"]\n[Result \"0-1\"]\n\n1. f3? {Airy.} e5 2. g4?? (2. e4 (2. d4)) Qh4# 0-1\n";

fn first_run() -> Driver {
    let catalog = Catalog::built_in();
    let opening = Saved::Game(session(&catalog, catalog.default_game(), "").into());
    Driver::launch_with(opening, catalog, |launch| launch.is_first_run = true)
}

#[test]
fn the_welcome_card_has_its_shortcuts_and_goes_with_the_first_move() {
    assert_snapshot!("welcome", first_run().text());
    first_run().keys("g").shows("New game");
    first_run().click_on("your own piece").shows("Never moves");
    first_run().keys("b").shows("Salvo");
    first_run().keys("<Enter><Right><Enter>").shows("1. Rab4").hides("Welcome");
}

#[test]
fn one_form_sets_game_sides_level_clock_and_swap() {
    let mut driver = Driver::playing("muster", "");
    driver.keys("mnew<Enter>ches<Tab><Right><Tab>2<Tab>7+<Enter>").shows("That is no clock").keys("4<Tab>q<Tab>amaz");
    assert_snapshot!("new-game", driver.text());
    let session = driver.keys("<Enter>").shows("7:00").moves("e4").saved_game();
    assert_eq!(session.choice.to_string(), "chess, queen=amazon");
    assert_eq!(
        (session.seating.players, &*session.seating.difficulty.to_string()),
        ([Player::Human, Player::Computer], "level 2")
    );
    assert_eq!(session.control().unwrap().to_string(), "7+4");
    Driver::playing("chess", "").keys("mnew<Enter>zzz<Enter>").shows("Nothing fits");
}

#[test]
fn saves_are_searched_previewed_and_deleted_after_a_question() {
    let mut driver = Driver::playing("chess", "");
    driver
        .moves("e4")
        .keys("mnew<Enter>amazon<Enter>")
        .moves("d4")
        .keys("msaved<Enter>")
        .shows("1 of 2")
        .shows("two people · open now");
    driver.keys("<Delete>").shows("That game is open now").keys("chess").shows("1 of 1");
    driver.keys("<Delete>").shows("Delete this save?").keys("<Enter>");
    assert_eq!(driver.saves().len(), 2);
    driver.keys("chess<Delete>y").hides("chess, 1 move");
    assert_eq!(driver.saves().iter().map(Saved::title).collect::<Vec<_>>(), ["amazon, 1 move, Black to move"]);
}

#[test]
fn a_file_of_several_games_offers_them_and_keeps_their_comments() {
    let mut driver = Driver::playing("muster", "");
    let (path, export) = (driver.path("club.pgn"), driver.path("out.pgn"));
    fs::write(&path, TWO_GAMES).unwrap();
    driver.keys(&format!("mopen<Enter>Type a path<Enter>{}<Enter>", path.display()));
    assert_snapshot!("pgn-chooser", driver.shows("1. Ann - Bo").keys("cy").text());
    driver.keys("<Enter>").shows("└ 2. e4").shows("White  Cy").shows("Black  Di").shows("g4??");
    driver.keys("<Home>.").shows("1. f3? Airy.");
    driver.keys(&format!("mexport<Enter>{}<Enter>", export.display()));
    let text = fs::read_to_string(export).unwrap();
    assert!(["[Black \"Di\"]", "f3 $2 { Airy. }", "g4 $4"].iter().all(|part| text.contains(part)), "{text}");
}
