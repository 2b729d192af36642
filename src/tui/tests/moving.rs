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
