//! Variations, notes, files of several games, and learning from mistakes.

use std::fs;

use insta::assert_snapshot;

use super::*;
use crate::store::pgn;

const CLUB: &str = "[White \"Ann\"]\n[Black \"Bo\"]\n[Result \"1-0\"]\n[TimeControl \"300+0\"]\n\n\
    1.e4 {[%clk 0:04:58]} e5 {[%clk 0:04:41]} 2.Nf3 {[%clk 0:04:30]} Nc6 1-0\n\n\
    [White \"Cy\"]   [Black \"Dí\"]\n1.d4   d5 *\n\n[White \"Ed\"]\n1.c4 *";

impl Driver {
    fn opening(text: &str, choice: &str) -> Driver {
        let mut driver = Driver::playing("chess", "");
        fs::write(driver.path("club.pgn"), text).unwrap();
        let path = driver.path("club.pgn");
        driver.keys(&format!("mopen<Enter>Type a path<Enter>{}<Enter>{choice}", path.display()));
        driver
    }

    fn studying(name: &str, fen: &str) -> Driver {
        Driver::showing(Saved::Game(session(&Catalog::built_in(), name, fen).to_study().into()))
    }

    /// The saved game's moves as PGN, on one line.
    fn move_text(&self) -> String {
        let text = pgn::write(&self.saved_game());
        text.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
    }
}

#[test]
fn a_master_game_takes_nested_variations_and_a_comment_and_resumes_where_it_was() {
    let mut driver = Driver::opening(CLUB, "<Enter>");
    driver.keys(",,").shows("to start a variation").moves("Bc4 Nf6").keys(",").moves("Bc5");
    driver.keys(";Solid.<Enter>!5").shows("2... Bc5!? Solid.").keys(",");
    assert_snapshot!("study", driver.text());
    assert!(driver.move_text().contains("( 2. Bc4 Nf6 ( 2... Bc5 $5 { Solid. } ) ) 2... Nc6 1-0"));
    driver.app.close();
    let saved = driver.saves().remove(0);
    assert!(!saved.is_finished());
    Driver::showing(saved).shows("variation, 2. Bc4").keys(">.").shows("Solid.").keys("<").shows("variation, 2... Nf6");
}

#[test]
fn undo_and_redo_cover_every_edit() {
    let mut driver = Driver::studying("chess", "");
    let mut stages = vec![driver.moves("e4 e5").move_text()];
    for keys in [
        ",:c5<Enter>",
        ":Nf3<Enter>",
        ";a<Enter>",
        "!2",
        "!<Down><Down><Down><Down><Down><Down><Enter>",
        "+",
        ",<Delete>",
    ] {
        stages.push(driver.keys(keys).move_text());
    }
    assert_eq!(stages[6], "1. e4 c5 ( 1... e5 ) 2. Nf3 $2 $10 { a } *");
    assert_eq!(stages[7], stages[0]);
    stages.iter().rev().skip(1).for_each(|stage| assert_eq!(driver.keys("u").move_text(), *stage));
    stages.iter().skip(1).for_each(|stage| assert_eq!(driver.keys("U").move_text(), *stage));
}

#[test]
fn a_result_stays_with_the_line_that_it_ended() {
    let mut driver = Driver::opening(CLUB, "<Enter>");
    assert!(driver.moves("Bb5").move_text().ends_with("2... Nc6 ( 2... Nc6 3. Bb5 ) 1-0"));
    assert!(driver.keys(",,").moves("d6").keys("+").move_text().contains("d6 ( 2... Nc6 { 1-0 } )"));
    Driver::showing(driver.saves().remove(0)).keys(">+").shows("White wins");
}

#[test]
fn a_played_game_keeps_variations_but_its_moves_change_only_in_a_copy() {
    let mut driver = Driver::playing("chess", "");
    driver.moves("e4").keys(";").shows("still being played").moves("e5").keys("mresign<Enter>,").moves("c5");
    assert_eq!(driver.move_text(), "1. e4 e5 ( 1... c5 ) 0-1");
    driver.keys("+").shows("Change the moves of this game?").keys("y").shows("chess study");
    assert_eq!((driver.move_text(), driver.saves().len()), ("1. e4 c5 ( 1... e5 { 0-1 } ) *".to_owned(), 2));
}

#[test]
fn a_turn_of_several_parts_is_one_move_of_a_variation() {
    let mut driver = Driver::studying("checkers", "7p/8/3p1p2/8/3p4/2P5/8/8 w");
    driver.moves("c3e5 e5c7").keys(",").moves("c3e5").keys(",").hides("jump on").moves("c3e5,e5g7");
    assert_eq!(driver.move_text(), "1. cxe5,exc7 ( 1. cxe5,exg7 ) *");
}

#[test]
fn a_line_of_the_analysis_is_kept() {
    let mut driver = Driver::studying("chess", "7k/8/6K1/8/8/8/8/R7");
    driver.moves("Kf6").keys(",=").shows("a starts the analysis").keys("a").until("#1 1. Ra8#").keys("=<Enter>");
    assert_eq!(driver.move_text(), "1. Kf6 ( 1. Ra8# ) *");
}

#[test]
fn clocks_show_as_they_stood() {
    let mut driver = Driver::opening(CLUB, "<Enter>");
    driver.keys("<Home>").shows("White  5:00").keys("..").shows("White  4:58").shows("Black  4:41");
    let mut driver = Driver::playing("chess", "");
    driver.keys("mclock<Enter>j<Enter>").moves("e4").wait(7000).moves("e5").wait(20_000).moves("Nf3").wait(9000);
    driver.keys("mresign<Enter>").shows("Black  0:44").keys(",").shows("Black  0:53").shows("White  1:00");
    assert!(driver.move_text().contains("e5 { [%clk 0:00:53] } 2. Nf3 { [%clk 0:00:40] }"));
}

#[test]
fn a_files_games_are_searched_paged_through_and_written_back() {
    let mut driver = Driver::opening(CLUB, "<Enter>");
    driver.keys("<PageDown><PageDown>").shows("game 3").keys("<PageDown>").shows("last game");
    assert!(driver.saves().is_empty());
    driver
        .keys("mfind<Enter>di<Enter>")
        .shows("White  Cy")
        .keys(".")
        .moves("Nf6")
        .keys("<PageUp>")
        .shows("not in club.pgn");
    driver.keys("g<PageDown>").shows("changed this game before").keys("y").shows("Nf6");
    driver.keys("<PageUp>s").shows("5:00 Ann").keys("<PageDown>").hides("before").keys("<Esc>").shows("the start");
    driver.keys("<PageUp>");
    let text = fs::read_to_string(driver.path("club.pgn")).unwrap();
    let (before, after) =
        (CLUB.split("[White \"Cy").next().unwrap(), "1. d4 d5 ( 1... Nf6 ) *\n\n[White \"Ed\"]\n1.c4 *");
    assert!(text.starts_with(before) && text.ends_with(after), "{text}");
    fs::write(driver.path("club.pgn"), CLUB.replace("Nc6", "d6")).unwrap();
    driver.keys(";x<Enter>msave to<Enter>").shows("game 1 of the file has changed");
}

#[test]
fn a_review_gives_accuracy_and_a_better_line_and_asks_for_a_better_move() {
    let mut driver = Driver::playing("chess", "3r2k1/5ppp/8/8/8/8/5PPP/1R4K1 w");
    driver.moves("Rb7 Rd1").keys("z").until("1. Rb7?? was played. Find a better move for White.").hides("Rd1#");
    driver.shows("Black 100%").moves("Rb7").shows("the move of the game").moves("Rb2").until("Rb2 is not good enough");
    driver.moves("h3").until("Yes, h3 is good").keys("<Enter>").shows("You found 1 of 1");
    driver.keys("zi").shows("was better").keys("<Esc>]w").shows("variation, 1. ").keys(".").shows("variation, 1... ");
    assert!(!driver.move_text().contains("Rb2"));
}

#[test]
fn a_review_ends_when_the_game_changes_and_undo_outlasts_a_change_of_opponent() {
    let mut driver = Driver::playing("chess", "");
    driver.moves("f3 e5 g4 Qh4").keys("v").until("%").keys("uuu").hides("%").keys("mresign<Enter>").hides("%");
    driver.keys(";Why?<Enter>mopponent<Enter>l3<Esc><Esc>").keys("u").shows("Undone: a comment");
}
