//! Dragging, premoves, typed moves and clicks on keys.

use super::*;
use crate::session::Player;

impl Driver {
    /// Drags between two squares of the unflipped grid at 80x24.
    fn drag(&mut self, from: &str, to: &str) -> &mut Driver {
        let [from, at] = [from, to].map(|name| name.parse::<crate::Square>().unwrap());
        let [from, at] = [from, at].map(|square| Position::new(6 + 4 * square.x() as u16, 16 - 2 * square.y() as u16));
        self.send(Event::Click(from)).send(Event::Drag { at, is_dropped: false });
        self.send(Event::Drag { at, is_dropped: true })
    }
}

pub(super) fn against_the_computer(fen: &str) -> Driver {
    let mut game = session(&Catalog::built_in(), "chess", fen);
    game.seating.players[1] = Player::Computer;
    Driver::showing(Saved::Game(game.into()))
}

#[test]
fn a_piece_is_dragged_and_a_bad_drop_is_refused() {
    let mut driver = Driver::playing("chess", "");
    driver.drag("e2", "e5").shows("Illegal move").shows("White to move").drag("e2", "e4").shows("1. e4");
    driver.drag("g8", "g8").shows("{♞}").drag("f6", "f6").shows("Nf6");
    Driver::playing("chess", "7k/P7/8/8/8/8/8/K7").drag("a7", "a8").shows("Promote to");
    Driver::sandbox().keys("a").drag("d4", "g4").shows("white at (6,3)");
}

#[test]
fn a_premove_is_played_if_it_is_legal_by_then() {
    for (premove, result) in [("a4", "2. a4"), ("Kf7", "Your premove, Kf7, is not legal now")] {
        // The king can only take the rook, so the answers do not hang on the search.
        let mut driver = against_the_computer("7k/7p/5K2/8/8/8/P7/6R1");
        driver.is_held = true;
        driver.moves("Rg8").moves(premove).shows("Premove").until(result);
    }
    let mut driver = against_the_computer("");
    driver.is_held = true;
    driver.moves("e4").drag("g1", "f3").shows("Premove: g1f3").keys("<Esc>").hides("Premove");
    driver.drag("b1", "c3").until("2. Nc3");
}

#[test]
fn a_capital_or_a_square_starts_a_typed_move_and_a_bare_promotion_asks() {
    let mut driver = Driver::playing("chess", "");
    driver.keys("Nf3<Enter>f5<Enter>e4<Enter>fxe4<Enter>a3<Enter>").shows("3. a3").shows("a   b   c").hides("Analysis");
    Driver::playing("chess", "7k/P7/8/8/8/8/8/K7").moves("a7a8").shows("Promote to").keys("r").shows("a8=R+");
}

#[test]
fn the_footers_keys_are_clicked() {
    let mut driver = Driver::playing("chess", "");
    driver.moves("e4").click_on("u undo").hides("1. e4").click_on("m menu").shows("New game");
}

fn last_move(driver: &Driver) -> String {
    driver.saved_game().game.written_history().last().unwrap().to_owned()
}

#[test]
fn a_square_starts_a_typed_move_even_if_its_file_is_a_key() {
    let mut driver = Driver::playing("gomoku", "");
    for square in ["j10", "i9", "k1", "l15", "m3", "n12", "o7", "h8"] {
        assert_eq!(last_move(driver.keys(square).keys("<Enter>").hides("Hint")), square);
    }
    driver.keys("j1<Esc>").shows("h8 · ").keys("j").shows("h7 · ").keys("mexport<Enter>").shows("Name a file");
    assert_eq!(last_move(Driver::playing("xiangqi", "").keys("i0i1<Enter>")), "R1+1");
    assert_eq!(last_move(Driver::playing("capablanca", "").keys("j2j4<Enter>")), "j4");
    // Where the board numbers its files, a digit after a key begins a move of its own.
    assert_eq!(last_move(Driver::playing("shogi", "").keys("i7g7f<Enter>")), "P-7f");
    assert_eq!(last_move(Driver::playing("four-in-a-row", "").keys("h2")), "2");
}

#[test]
fn a_pass_or_a_new_game_is_taken_back_if_its_key_began_a_square() {
    let file =
        "[[game]]\nname = 'g'\nbase = 'gomoku'\nboard = '16x3'\nstart = '16/16/16'\npass = true\nno_moves = false";
    let mut driver = Driver::playing_own(file, "g", "", Palette::None);
    driver.keys("a1<Enter>p2<Enter>pp3<Enter>");
    assert_eq!(driver.saved_game().game.written_history().collect::<Vec<_>>(), ["a1", "p2", "--", "p3"]);

    let mut driver = Driver::playing("gomoku", "");
    driver.moves("a1 a2 b1 b2 c1 c2 d1 d2 e1").keys("n8<Enter>").shows("the game is over");
    driver.keys(",n8<Enter>").shows("variation").keys("g7<Enter>").shows("variation").shows("g7");
    assert_eq!((driver.saves().len(), &*last_move(&driver)), (1, "e1"));
    driver.keys("<End>n").shows("to move").hides("e1");
}

#[test]
fn a_hodges_move_with_no_sign_asks_whether_to_promote() {
    let opened = |keys| {
        let mut driver = Driver::playing("shogi", "");
        driver.moves("P-7f P-3d").keys(keys);
        driver
    };
    assert_eq!(last_move(opened("Bx2b<Enter>").shows("Promote to").keys("<Enter>")), "Bx2b+");
    for (keys, played) in
        [("Bx2b+<Enter>", "Bx2b+"), ("Bx2b=<Enter>", "Bx2b="), ("8h2b<Enter>", "Bx2b="), ("b2h8<Enter>", "Bx2b=")]
    {
        assert_eq!(last_move(opened(keys).hides("Promote to")), played);
    }
    let mut game = session(&Catalog::built_in(), "shogi", "k8/9/9/8P/9/9/9/9/4K4 b - 1");
    game.seating.players[1] = Player::Computer;
    let mut driver = Driver::showing(Saved::Game(game.into()));
    driver.is_held = true;
    driver.moves("K-5h P-1c").shows("Premove").until("P-1c+");
}
