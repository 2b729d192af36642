//! Playing a game: moves, undo, clocks and the computer.

use std::fs;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::*;
use crate::Square;

#[test]
fn in_five_key_games_the_highlighted_squares_are_those_that_can_move_allows() {
    for (seed, name) in (0..6).flat_map(|seed| [(seed, "quintet"), (seed, "lineup")]) {
        let (mut random, mut game) =
            (Xoshiro256PlusPlus::seed_from_u64(seed), session(&Catalog::built_in(), name, "").game);
        let mut driver = Driver::playing(name, "");
        while game.outcome().is_none() && game.played().len() < 25 {
            let mv = *game.legal_moves().choose(&mut random).unwrap();
            let mut click = |square: Square| driver.click(6 + 4 * square.x() as u16, 16 - 2 * square.y() as u16).text();
            let screen = click(mv.from);
            let rows: Vec<&str> = screen.lines().filter(|line| line.contains(" │")).collect();
            let index = game.board().index_at(mv.from).unwrap();
            for square in crate::Shape::STANDARD.squares() {
                let cell = rows[7 - square.y() as usize].split('│').nth(1 + square.x() as usize).unwrap();
                assert_eq!(
                    cell.contains('•'),
                    game.board().can_move(index, square.x(), square.y()),
                    "{square}:\n{screen}"
                );
            }
            click(mv.to);
            game.play(mv).unwrap();
        }
        assert_eq!(driver.saved_game().game.fen(), game.fen());
    }
}

#[test]
fn keys_select_switch_cycle_and_give_reasons() {
    let mut driver = Driver::playing("lineup", "");
    driver.keys("<Up><Enter>").shows("the piece on a5 is Black's").keys("j k<Enter>").shows("a5 is occupied");
    driver.keys("jj<Enter>").shows("a runner moves along its rank").keys("jj<Enter>").shows("│{C}│");
    driver.keys("<Tab><Tab><BackTab><Enter>").shows("1. Ca2").shows("Black to move");
    driver.keys("u").shows("White to move").keys("u").shows("no move to undo").keys("U").shows("1. Ca2");
}

#[test]
fn a_piece_taken_away_from_the_arrival_is_named_and_its_square_marked() {
    let mut driver = Driver::playing("lineup", "");
    driver.moves("Jc3 Bxh3").shows("Black's move to h3 sandwiched the runner on h4.");
    assert_eq!(driver.square("h4"), "░×░");
    driver.keys("u").hides("sandwiched");
    let mut driver = Driver::playing("chess", "");
    driver.moves("e4 a6 e5 d5 exd6").shows("en passant, the pawn on d5").moves("Qxd6").hides("en passant");
}

#[test]
fn the_last_screen_shows_the_winning_line() {
    Driver::playing("lineup", "ccccc3/8/8/8/8/CCCC4/8/4C3").moves("e1e3").shows("White wins").shows("*C*");
}

#[test]
fn a_target_marks_what_it_would_take_and_the_counts_follow() {
    let mut driver = Driver::playing("lineup", "cccc4/8/8/8/Crr5/8/8/CC1C3C");
    driver.shows("11 pieces share 2 types").click(18, 16).keys("<Tab><Tab><Tab>");
    assert_eq!(["b4", "c4", "d4"].map(|name| driver.square(name)), ["×r×", "×r×", "[•]"]);
    driver.keys("<Enter>").shows("9 pieces share 1 type ").shows("White wins").shows("took r×2");
    driver.keys("<Enter>").shows("the game is over").keys("n").shows("11 pieces").shows("White to move");
}

#[test]
fn a_goal_of_captures_is_said_and_counted_as_captures() {
    let mut driver = Driver::playing("quintet", "");
    driver.shows("or capture five").shows("White  took 0 of 5").moves("b1b4 b8b5 c1c2 h7c7 g1g2 c7b7 c2c5");
    driver.moves("d8d5 h2h1 e8e6").shows("White  took 0 of 5").shows("Black  took C · 1 of 5");
    let mut driver = Driver::playing("quintet", "cccccc2/c7/8/8/Crr5/8/CC2CC2/1CCC4");
    driver.shows("or capture two").moves("d1d4").shows("took r×2 · 2 of 2").shows("White wins: two captured");
}

#[test]
fn clicking_a_flipped_board_leaves_the_cursor_there() {
    Driver::playing("chess", "")
        .keys("f")
        .click(6, 4)
        .shows("[pawn ♙] white at (7,1)")
        .shows("2 │{♙}│")
        .keys("<Right>")
        .shows("at (6,1)");
}

#[test]
fn the_promotion_chooser_and_the_longest_move() {
    let mut driver = Driver::playing("chess", "1r5k/P7/8/8/8/8/8/K7");
    driver.click(6, 4).click(10, 2).shows("Promote to").keys("<Esc>").shows("White to move");
    driver.keys("<Enter>q").shows("axb8=Q+").shows("[queen ♕] white at (1,7)").shows("3 pieces share 2 types");
    let file = "[[game]]\nname = 'g'\nbase = 'chess'\npromotion = { piece = 'queen', on = 'd4-e5', to = 'rook' }";
    let mut driver = Driver::playing_own(file, "g", "3K4/7k/8/8/q2N4/8/8/q2q4 b - - 0 999", Palette::None);
    driver.moves("a1d4").shows("999. ...        Qa1xd4=R+");
}

#[test]
fn threats_are_marked_until_hidden() {
    let mut driver = Driver::playing("chess", "");
    assert_eq!(driver.keys("t").square("a6"), "^  ");
    assert_eq!(driver.square("a5"), "░░░");
    assert_eq!(driver.keys("t").square("a6"), "   ");
}

#[test]
fn after_undo_and_another_move_board_list_and_save_agree() {
    let mut driver = Driver::playing("chess", "");
    assert!(driver.keys("<Tab>f<Enter>").saves().is_empty());
    driver.moves("e4 e5 Nf3").keys("uu").moves("c5").shows("1. e4         c5").hides("Nf3");
    driver.keys("U").shows("no move to redo");
    let saved = driver.saved_game().game;
    assert_eq!((saved.history().collect::<Vec<_>>(), saved.undone().count()), (vec!["e4", "c5"], 0));
    assert_eq!(driver.saves().len(), 1);
}

#[test]
fn the_menu_resigns_draws_and_brings_back_each_game() {
    let mut driver = Driver::playing("chess", "");
    driver
        .moves("e4")
        .keys("mresign<Enter>")
        .shows("White wins: resignation")
        .keys("umdraw<Enter>")
        .shows("Draw: agreement");
    driver
        .keys("mnew<Enter>quintet<Enter>")
        .shows("quintet · White to move")
        .keys("msaved<Enter>")
        .shows("chess, 1 move, Draw: agreement");
    driver.keys("<Enter>u").shows("chess · Black to move").shows("1. e4");
}

#[test]
fn every_game_starts_from_the_menu() {
    for name in Catalog::built_in().game_names() {
        let game = Game::new(&Catalog::built_in().rules(name).unwrap());
        let keys = if game.position().stone().is_some() { "<Tab><Tab><Enter>" } else { "<Enter><Tab><Enter>" };
        let wall = if game.rules().wall().is_some() { "<Tab><Enter>" } else { "" };
        let gate = if game.rules().has_gates() { "-" } else { "" };
        Driver::playing("lineup", "")
            .keys(&format!("mnew<Enter>{name}<Enter>{keys}{wall}{gate}"))
            .shows(&format!("{name} · {} to move", game.rules().side_name(!game.turn())));
    }
}

#[test]
fn clocks_run_from_the_first_move_add_their_increment_and_are_saved() {
    let mut driver = Driver::playing("chess", "");
    driver.keys("mclock<Enter>jj<Enter>").wait(9000).shows("White  3:00");
    driver.moves("e4").wait(10_000).shows("White  3:02").shows("Black  2:50");
    driver.moves("e5").wait(2000).app.close();
    let saved = driver.saved_game();
    assert_eq!(crate::Side::BOTH.map(|side| saved.time_left(side).unwrap().as_secs()), [180, 172]);
    driver.wait(180_000).shows("Black wins: out of time").keys("uu").shows("Black  3:00");
}

#[test]
fn the_computer_answers_hints_and_yields_to_undo() {
    let mut driver = super::moving::against_the_computer("");
    driver.moves("e4").until("White to move");
    let first = driver.saved_game().game.fen();
    driver.keys("u").hides("1. e4").moves("a3").keys("u").hides("1. a3").moves("e4").wait_for_computer();
    assert_eq!(driver.saved_game().game.fen(), first);
    Driver::playing("chess", "7k/8/6K1/8/8/8/8/R7")
        .keys("mhint<Enter>")
        .wait_for_computer()
        .shows("Hint: Ra8#")
        .keys("<Enter>")
        .shows("checkmate");
}

#[test]
fn a_fen_is_shown_and_pasted_and_a_paste_is_never_keys() {
    let mut driver = Driver::playing("chess", "");
    driver
        .send(Event::Paste("q:e4\r".repeat(100_000)))
        .shows("White to move")
        .shows("pasted text is not taken as keys");
    driver.keys("mfen<Enter>").shows("RNBQKBNR w KQkq");
    driver.send(Event::Paste("8/8\n".to_owned())).keys("<Enter>").shows("has 2 ranks");
    driver
        .keys("<Esc>mfen<Enter>")
        .send(Event::Paste("7k/8/8/8/8/8/8/KQ6 b\n".to_owned()))
        .keys("<Enter>")
        .shows("3 pieces")
        .shows("Black to move");
}

#[test]
fn save_as_asks_before_it_replaces() {
    let mut driver = Driver::playing("chess", "");
    let path = driver.path("mine.toml");
    fs::write(&path, "precious").unwrap();
    driver.moves("e4").keys(&format!("msave as<Enter>{}<Enter>", path.display())).shows("Replace").keys("<Enter>");
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    driver.keys(&format!("{}<Enter>y", path.display())).shows("Saved as");
    assert_eq!(Saved::load(&path).unwrap().title(), "chess, 1 move, Black to move");
    let pgn = driver.path("mine.pgn");
    driver.keys(&format!("mexport<Enter>{}<Enter>", pgn.display()));
    assert!(fs::read_to_string(pgn).unwrap().ends_with("\n\n1. e4 *\n\n"));
}

#[test]
fn play_goes_on_under_a_warning_while_saving_fails() {
    let mut driver = Driver::playing("chess", "");
    fs::write(driver.path("state"), "in the way").unwrap();
    driver.moves("e4 e5").shows("1. e4         e5").keys("j").shows("Not saved");
    fs::remove_file(driver.path("state")).unwrap();
    driver.moves("d4").hides("Not saved");
    assert_eq!(driver.saved_game().game.played().len(), 3);
}

#[test]
fn settings_are_remembered_beside_comments_and_a_broken_file_is_left_alone() {
    let mut driver = Driver::playing("chess", "");
    let path = driver.path("config/settings.toml");
    fs::create_dir(driver.path("config")).unwrap();
    fs::write(&path, "# mine\nletters = false # for now").unwrap();
    driver.keys("mtheme<Enter>3la<Esc><Esc>").moves("e4").shows("1 │ R │ N │ B │ K │ Q │");
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        "# mine\nletters = true # for now\ntheme = \"slate\"\nauto_flip = true\n"
    );
    fs::write(&path, "thmee = 1").unwrap();
    driver.keys("mtheme<Enter>l").shows("Not remembered");
    assert_eq!(fs::read_to_string(&path).unwrap(), "thmee = 1");
}

#[test]
fn a_game_keeps_its_rules_through_a_reload_and_offers_the_new_ones() {
    let mut driver = Driver::playing("chess", "");
    driver
        .moves("e4")
        .reload("[[piece]]\nname = 'knight'\nsymbol = 'N'\nbetza = 'C'")
        .shows("changed kind knight")
        .shows("n restarts it");
    driver.moves("Nf6").shows("1. e4         Nf6").keys("n").moves("Nc4").shows("1. Nc4");
    let mut driver = Driver::playing("chess", "7k/p7/8/8/8/8/8/KN6");
    driver.reload("[[piece]]\nname = 'knight'\nsymbol = 'N'\nbetza = 'C'").keys("n").shows("4 pieces");
    driver.moves("Nc4").shows("1. Nc4");
}

#[test]
fn auto_flip_faces_the_side_to_move_as_a_game_opens() {
    let mut driver = Driver::playing("chess", "");
    driver.keys("mtheme<Enter>a<Esc><Esc>mfen<Enter>4k3/8/8/8/8/8/P7/4K3 b<Enter>").shows("h   g   f");
}

#[test]
fn the_menu_warns_that_a_draw_may_be_declined_only_where_it_can_be() {
    let mut driver = Driver::playing("chess", "");
    driver.is_held = true;
    driver.moves("e4").keys("mdraw").shows("Agree a draw").hides("declines");
    driver.keys("<Esc>mopponent<Enter>bmdraw").shows("the computer declines");
    driver.keys("<Esc>mopponent<Enter>cmdraw").shows("Agree a draw").hides("declines");
}
