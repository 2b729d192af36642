//! Stepping through a game, variations, analysis and the review.

use insta::assert_snapshot;

use super::*;

const SCHOLARS_MATE: &str = "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7";
const TEN_MOVES: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7";

fn mated() -> Driver {
    let mut driver = Driver::playing("chess", "");
    driver.moves(SCHOLARS_MATE);
    driver
}

#[test]
fn keys_the_wheel_and_clicks_step_through_a_game_and_change_nothing() {
    let mut driver = Driver::playing("chess", "");
    let before = driver.moves("e4 e5 Nf3 Nc6").saved_game().game.fen();
    driver.keys(",").shows("after 2. Nf3").shows("▸Nf3").shows("Nc6").keys("<Home>").shows("the start");
    driver.keys(",.").shows("after 1. e4").send(Event::Scroll(1)).shows("after 1... e5");
    driver.click_on("Nf3").shows("after 2. Nf3").moves("a6").shows("this is an earlier position");
    driver.keys("uu").shows("after 1. e4").keys("<End>").hides("after").shows("White to move");
    assert_eq!(driver.saved_game().game.fen(), before);
}

#[test]
fn a_move_in_a_finished_game_starts_a_variation() {
    let mut driver = mated();
    driver.keys(",,").moves("g6 Qf3").shows("variation").shows("Qxf7#");
    assert_snapshot!("variation", driver.text());
    driver.keys(",,,,").shows("g6 4. Qf3").keys("..>.").shows("▸g6").keys("<Esc>").shows("after 3. Bc4");
    driver.keys(".").shows("after 3... Nf6");
    driver.moves("Qxf7").shows("GAME OVER");
    assert_eq!(driver.saved_game().game.history().count(), 7);
}

#[test]
fn undo_then_redo_restores_every_result() {
    let mut driver = Driver::playing("chess", "");
    driver.keys("mclock<Enter>j<Enter>").moves(SCHOLARS_MATE).keys("uu").wait(600_000).shows("The clocks wait");
    driver.keys("UU").shows("White wins: checkmate");
    for (keys, result) in [("mresign<Enter>", "Black wins: resignation"), ("mdraw<Enter>", "Draw: agreement")] {
        let mut driver = Driver::playing("chess", "");
        driver.moves("e4 e5").keys(keys).shows(result).keys("uu").hides(result);
        Driver::showing(driver.saves().remove(0)).keys("UU").shows(result);
        driver.keys("UU").shows(result);
    }
    let mut driver = Driver::playing("chess", "");
    driver
        .keys("mclock<Enter>j<Enter>")
        .moves("e4")
        .wait(61_000)
        .shows("out of time")
        .keys("u")
        .wait(5000)
        .hides("out of time");
    driver.keys("U").shows("White wins: out of time");
}

#[test]
fn a_timed_game_that_ends_after_an_undo_can_be_reopened() {
    for keys in ["mresign<Enter>", "mdraw<Enter>"] {
        let mut driver = Driver::playing("chess", "");
        driver.keys("mclock<Enter>j<Enter>").moves("e4 e5").keys("u").keys(keys);
        let text = std::fs::read_to_string(&SaveFolder::new(&Driver::folders(&driver.home)).saves()[0].0).unwrap();
        assert_eq!(text.matches("[60000, 60000]").count(), 2, "{text}");
        let with_a_spare_reading = text.replace("readings = [", "readings = [[60000, 60000], ");
        assert_eq!(Saved::from_text(&with_a_spare_reading).unwrap().to_text().unwrap(), text);
    }
}

#[test]
fn analysis_shows_three_lines_and_marks_the_best_move() {
    let mut driver = Driver::playing("chess", "7k/8/6K1/8/8/8/8/R7");
    driver.keys("a").until("#1 1. Ra8#").shows("Analysis, depth");
    assert_eq!(["a1", "a8"].map(|name| driver.square(name).contains('«')), [true; 2]);
    assert_eq!(driver.text().matches(" 1. ").count(), 3, "{}", driver.text());
    driver.resize(60, 20).shows("#1 1. Ra8#").resize(80, 24).keys("a").hides("Analysis");
    Driver::playing("quintet", "").keys("a").until("Analysis, depth").shows("24 pieces share 6 types");
}

#[test]
fn analysis_is_off_while_a_clock_decides() {
    let mut driver = Driver::playing("chess", "");
    driver
        .keys("a")
        .shows("Analysis")
        .keys("mclock<Enter>j<Enter>")
        .hides("Analysis")
        .keys("a")
        .shows("against the clock");
    driver.moves("e4").keys("mresign<Enter>a").shows("Analysis");
}

#[test]
fn the_review_marks_the_blunder_and_offers_another_try() {
    let mut driver = mated();
    assert_snapshot!("game-over", driver.text());
    driver.keys("v").until("Nf6??").keys("<End>[").shows("3... Nf6?? Blunder").shows("was better").shows("1 ??");
    let tree = driver.saved_game().tree;
    assert_eq!(tree[tree.main_at(6)].note.judgement(), "??");
    driver.keys("a").shows("Analysis").shows("1. e4").keys("a");
    driver.keys("g").shows("Black to move").hides("Nf6").moves("g6").shows("g6");
    assert_eq!(driver.saves().len(), 2);
    Driver::playing("chess", "").moves("e4").keys("v").shows("once it is over");
}

#[test]
fn a_hint_gives_its_purpose_and_t_warns_of_a_win() {
    Driver::playing("chess", "4k3/8/8/3q4/4P3/8/8/4K3").keys("i").until("Hint: exd5, which").shows("queen");
    let mut driver = Driver::playing("chess", "");
    driver.moves("e4 e5 Qh5 Nc6 Bc4").keys("t").shows("White threatens to win with Qxf7#");
    driver.moves("g6").hides("threatens");
}

#[test]
fn a_rematch_changes_colours_and_keeps_the_score() {
    let mut driver = mated();
    driver.shows("White 1, Black 0").keys("n").shows("Black  Player 1 (1)").shows("White  Player 2 (0)");
    driver.moves("e4").keys("mdraw<Enter>").shows("Player 2 0.5, Player 1 1.5");
    Driver::showing(driver.saves().remove(0)).keys("n").shows("White  Player 1 (1.5)");
}

#[test]
fn the_types_fold_for_the_moves_and_stay_in_sight() {
    let mut driver = Driver::playing("chess", "");
    driver.moves(TEN_MOVES);
    assert_snapshot!("folded", driver.shows("8·8").shows("1. e4").text());
    driver.keys("s").shows("bishop").hides("8·8").keys("s").shows("8·8");
    Driver::playing("chess", "").resize(120, 36).moves(TEN_MOVES).shows("8·8").shows("1. e4").shows("Nbd7");
    for name in Catalog::built_in().game_names() {
        let (mut driver, game) = (Driver::playing(name, ""), Game::new(&Catalog::built_in().rules(name).unwrap()));
        let pointed = if game.rules().has_falling_stones() {
            "room for 6".to_owned()
        } else if game.legal_moves().iter().all(|mv| mv.dropped().is_some()) {
            "empty".to_owned()
        } else {
            let bracket = if game.rules().notation() == crate::game::Notation::Algebraic { "(" } else { "" };
            format!("] {} at {bracket}", game.rules().side_name(game.turn()).to_lowercase())
        };
        driver.keys("a").shows(" pieces share ").shows(&pointed).hides(" more\n");
    }
}
