//! A game's aliases, and its names for sides, kinds and squares.

use crate::Home;

#[test]
fn games_answer_to_their_usual_names() {
    let home = Home::new();
    for (alias, name) in [
        ("othello", "reversi"),
        ("Connect4", "four-in-a-row"),
        ("draughts", "checkers"),
        ("'Chinese Chess'", "xiangqi"),
    ] {
        for command in ["replay", "moves", "show"] {
            assert_eq!(home.output(&format!("{command} {alias}")), home.output(&format!("{command} {name}")));
        }
    }
}

#[test]
fn the_rules_name_sides_and_ranks_as_the_board_does() {
    let shown = Home::new().output("show shogi");
    assert!(shown.contains("  a  l n s g k g s n l\n") && shown.contains("  9 8 7 6 5 4 3 2 1\n"), "{shown}");
    assert!(
        shown.contains("A rook that arrives on ranks a-c (Gote: ranks g-i)") && !shown.contains("Black"),
        "{shown}"
    );
}

#[test]
fn a_swap_takes_the_name_that_the_screen_gives_a_kind() {
    let home = Home::new();
    assert_eq!(
        home.output("moves xiangqi --swap horse=knight"),
        home.output("moves xiangqi --swap xiangqi-horse=knight")
    );
    home.refuses("moves xiangqi --swap red:horse=knight", 1, "write the side as `white:` or `black:`");
}

#[test]
fn names_add_to_those_of_the_base_unless_they_are_turned_off() {
    let home = Home::new();
    let games = "[[game]]\nname = 'a'\nbase = 'minishogi'\nnames = { shogi-pawn = 'peasant' }\n\
                 [[game]]\nname = 'b'\nbase = 'a'\nnames = false\nsides = false";
    home.write("pieces.toml", games);
    home.refuses("replay a P*3c", 1, "Sente has no peasant in hand");
    home.refuses("replay a G*3c", 1, "Sente has no gold in hand");
    home.refuses("replay b G*3c", 1, "White has no gold-general in hand");
}
