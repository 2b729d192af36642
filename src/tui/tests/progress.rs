//! Match me, puzzles, and the progress that they leave.

use std::fs;

use super::*;
use crate::progress::{GameProgress, PuzzleScore, Score};
use crate::session::Player;
use crate::store::{ProgressFile, PuzzleFile};
use crate::tui::Exercises;

const PUZZLES: &str = "PuzzleId,FEN,Moves,Rating\n\
    a,2r3k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 1,c8c2 d1d8,800\n\
    b,8/7k/R7/1R6/8/8/8/K7 b - - 0 1,h7h8 b5b7 h8g8 a6a8,400\n\
    c,q2k4/8/8/1N6/8/8/7P/4K3 b - - 0 1,d8e8 b5c7 e8d7 c7a8,2000\n";

impl Driver {
    fn progress(&self, name: &str) -> GameProgress {
        ProgressFile::new(&Driver::folders(&self.home)).of_game(name).unwrap()
    }

    fn against_match_me() -> Driver {
        let Session { game, choice, .. } = session(&Catalog::built_in(), "chess", "");
        let seating = Seating { players: [Player::Human, Player::Computer], seed: 1, ..Seating::hot_seat() };
        Driver::showing(Saved::Game(Session::begin(game, choice, seating, None).into()))
    }

    fn solving_a_file() -> Driver {
        let (folder, rules) = (TempDir::new().unwrap(), Catalog::built_in().rules("chess").unwrap());
        let path = folder.path().join("puzzles.csv");
        fs::write(&path, PUZZLES).unwrap();
        Driver::exercising("chess", Exercises::Puzzles(Some(PuzzleFile::open(&path, &rules).unwrap().into()), 1))
    }
}

#[test]
fn match_me_starts_gently_and_follows_the_result_once() {
    let mut driver = Driver::against_match_me();
    driver.shows("rated 800").moves("e4").until("White to move").keys("mresign<Enter>");
    driver.shows("Your rating in chess is now 5").keys("umresign<Enter>");
    let results = driver.progress("chess").results;
    assert_eq!((results.len(), results[0].score, results[0].opponent), (1, Score::Loss, "800".parse().ok()));
    driver.keys("n").shows("rated 4").keys("mprogress<Enter>").shows("1 game: 0 won, 0 drawn, 1 lost; rating 5");
}

#[test]
fn a_game_with_help_is_not_rated() {
    for help in ["i", "t", "aa", "uU"] {
        let mut driver = Driver::against_match_me();
        driver.moves("e4").until("White to move").keys(help).keys("mresign<Enter>").hides("Your rating");
        assert_eq!(driver.progress("chess").results[0].opponent, None, "{help}");
    }
}

#[test]
fn a_failed_puzzle_is_refuted_lowers_the_rating_and_comes_back() {
    let mut driver = Driver::solving_a_file();
    driver.shows("Win in 1 move").moves("Rd3");
    driver
        .wait_for_computer()
        .wait(400)
        .shows("Not Rd3.")
        .shows("Your first try missed")
        .shows("(-242)")
        .keys("<Enter>");
    driver.moves("Rd8").shows("Yes!").keys("<Enter>");
    // The lower rating chooses the easier puzzle, in which another mate is as good.
    driver.shows("Win in 2 moves").moves("Ra7").wait_for_computer().wait(400).moves("Rb8").shows("Yes!");
    driver.keys("<Enter>").shows("Find the best move").follow_hints().hides("is now").keys("<Enter>");
    driver.shows("You missed this one before").moves("Rd8").hides("is now");
    let scores: Vec<_> = driver.progress("chess").attempts.iter().map(|attempt| attempt.score).collect();
    assert_eq!(scores, [PuzzleScore::Failed, PuzzleScore::Solved, PuzzleScore::Helped, PuzzleScore::Solved]);
    assert_eq!(driver.progress("chess").unsolved.len(), 1);
}

#[test]
fn a_puzzle_opens_in_study_before_its_answer() {
    let mut driver = Driver::solving_a_file();
    driver.keys("s").shows("chess study").shows("Rd8#").shows("after 1... Rc2");
    assert_eq!(driver.progress("chess").attempts[0].score, PuzzleScore::Helped);
}

#[test]
fn puzzles_are_found_for_the_game_on_the_screen() {
    let mut driver = Driver::playing("four-in-a-row", "");
    driver.keys("mpuzzles<Enter><Enter>").until("Your puzzle rating is 800").follow_hints().shows("rated about");
}
