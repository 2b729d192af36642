//! Hands, captures, turns and endings beyond those of chess, alone and combined.

use fairyboard::{Catalog, Game, Side};

use crate::{built_in, catalog, legal, played, result};

#[test]
fn each_rule_gives_its_own_reason_for_a_refused_move() {
    for (name, fen, moves, text, reason) in [
        ("crazyhouse", "", "", "N@f3", "White has no knight in hand"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[P] w", "", "P@a8", "a pawn cannot be dropped on a8"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/r3K3[P] w", "", "P@a4", "your king would be in check"),
        ("shogi", "4k4/9/9/9/9/9/P8/9/4K4[P] w", "", "P@a5", "on the 9-file already"),
        ("minishogi", "k4/2G2/1G3/5/4K[P] w", "", "P@a4", "may not be dropped to give checkmate"),
        ("four-in-a-row", "", "", "P@a3", "on rank 1 or on top of another piece"),
        ("reversi", "", "", "a1", "where it captures"),
        ("reversi", "", "", "--", "only when you have no move"),
        ("ataxx", "", "", "P@d4", "next to a piece of yours"),
        ("atomic", "4k3/8/8/8/8/8/3p4/3QK3 w", "", "Qxd2", "blow up your own king"),
        ("racingkings", "8/8/8/8/8/8/k7/6RK w", "", "Rg2", "would give check"),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/4K4 w", "", "e1d1", "face each other"),
        ("checkers", "7p/8/5p2/8/3p4/2P5/8/P7 w", "c3e5", "a1b2", "the piece on 15 must go on"),
        ("checkers", "7p/8/8/8/8/2P5/8/8 w", "", "c3e5", "must pass over an enemy"),
        ("duck", "", "e2e4 e4d5 e7e5", "e5d5", "the wall must move"),
        ("amazons", "", "d1d2", "d2a3", "a square that the piece could now move to"),
    ] {
        let refusal = built_in(name, fen, moves).read_move(text).expect_err(text).to_string();
        assert!(refusal.contains(reason), "{name} {text}: {refusal}");
    }
}

#[test]
fn games_end_by_their_own_rules() {
    let (shuffle, checks) = ("e1e2 e9e8 e2e1 e8e9 ".repeat(3), "a9a10 d10d9 a10a9 d9d10 ".repeat(2));
    for (name, fen, moves, expected) in [
        ("3check", "4k3/8/8/8/8/8/8/4K2R w - - 1+3 0 1", "Rh8", "1-0 (three checks)"),
        ("atomic", "", "Nf3 a6 Ne5 a5 Nxf7", "1-0 (royal blown up)"),
        ("horde", "4k3/3P4/8/8/8/8/8/8 b", "Kxd7", "0-1 (no pieces left)"),
        ("racingkings", "8/k5K1/8/8/8/8/8/8 w", "Kg8", "*"),
        ("racingkings", "8/k5K1/8/8/8/8/8/8 w", "Kg8 Ka8", "1/2-1/2 (both sides met a goal)"),
        ("racingkings", "8/k5K1/8/8/8/8/8/8 w", "Kg8 Ka6", "1-0 (goal reached)"),
        ("racingkings", "8/k5K1/8/8/8/8/8/8 b", "Ka8", "0-1 (goal reached)"),
        ("xiangqi", "3k5/R8/9/9/9/9/9/9/9/5K3 w", &checks, "0-1 (perpetual check)"),
        ("shogi", "", &shuffle, "1/2-1/2 (fourfold repetition)"),
        ("reversi", "8/8/8/8/8/8/8/Pp5p w", "c1", "1-0 (more pieces)"),
        ("tictactoe", "", "b2 a1 a2 c2 b1 b3 c1 a3 c3", "1/2-1/2 (stalemate)"),
    ] {
        assert_eq!(result(&built_in(name, fen, moves)), expected, "{name}: {moves}");
    }
}

#[test]
fn positions_are_read_as_lichess_writes_them() {
    let fen = |name, text| built_in(name, text, "").fen();
    assert_eq!(fen("crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3/Np w - - 0 1"), "4k3/8/8/8/8/8/8/Q~3K3[Np] w - - 0 1");
    assert_eq!(fen("3check", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +2+0"), "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1");
}

#[test]
fn a_promoted_piece_goes_to_the_hand_as_what_it_was() {
    let game = built_in("crazyhouse", "r3k3/1P6/8/8/8/8/8/4K3 w", "b8=Q Rxb8");
    assert!(game.fen().starts_with("1r2k3/8/8/8/8/8/8/4K3[p] w"), "{}", game.fen());
    let game = built_in("minishogi", "k4/1P3/5/5/4K w", "b4b5+ a5b5");
    assert!(game.fen().starts_with("1k3/5/5/5/4K[p] w"), "{}", game.fen());
}

#[test]
fn a_turn_of_several_parts_is_one_for_the_record_and_for_undo() {
    let mut game = built_in("checkers", "7p/8/5p2/8/3p4/2P5/8/8 w", "c3e5");
    assert_eq!((game.turn(), legal(&game)), (Side::White, vec!["e5g7".to_owned()]));
    assert_eq!(legal(&Game::from_fen(game.rules(), &game.fen()).unwrap()), ["e5g7"]);
    game.play(game.legal_moves()[0]).unwrap();
    assert_eq!((game.turn(), game.history().count(), game.board().piece_count()), (Side::Black, 1, 2));
    assert!(game.undo());
    assert_eq!((game.turn(), game.board().piece_count()), (Side::White, 4));
}

#[test]
fn atomic_crazyhouse_on_10x8_and_checkers_with_knights_are_a_few_lines() {
    let catalog = catalog(
        "[[game]]\nname = 'house'\nbase = 'capablanca'\ncapture = { by = 'replace', blast = true, spares = 'pawn' }\n\
         captured = 'hand'\ndrops = true\n\
         [[piece]]\nname = 'leaper'\nsymbol = 'N'\nbetza = 'mN cgN2'\n\
         [[game]]\nname = 'leaps'\nbase = 'checkers'\nswap = { crowned-checker = 'leaper' }",
    );
    let game = played(&catalog, "house", "9k/10/2pnb5/10/10/10/10/K2R6 w", "Rxd6");
    assert!(game.fen().starts_with("9k/10/2p7/10/10/10/10/K9[BNr] b"), "{}", game.fen());
    let game = played(&catalog, "leaps", "7p/8/4p3/8/8/1p6/8/N7 w", "a1c5 c5g7");
    assert!(game.fen().starts_with("7p/6N1/8/8/8/8/8/8 b"), "{}", game.fen());
}

#[test]
fn keys_that_cannot_work_together_are_refused_with_the_reason() {
    for (base, keys, reason) in [
        ("chess", "captured = 'flipped'", "a flipped piece stays on its square"),
        ("chess", "captured = 'hand'", "no `drops` to bring them back"),
        ("chess", "capture = 'touch'", "a `royal` needs"),
        ("chess", "capture = { by = 'replace', chain = true }", "`chain` belongs to"),
        ("chess", "drops = { endless = true }", "several royals"),
        ("crazyhouse", "drops = { needs = 'capture' }", "could never be made"),
        ("3check", "checks = false", "forbids them"),
        ("reversi", "facing = false", "needs a `royal`"),
        ("checkers", "repetition = { perpetual_check = 'loss' }", "needs a `royal`"),
        ("shatranj", "pass = true", "would never apply"),
        ("chess", "lose = { fewer_than = 2, reply = true }", "takes no `reply`"),
    ] {
        let text = format!("[[game]]\nname = 'g'\nbase = '{base}'\n{keys}");
        let refusal = Catalog::parse("test.toml", &text).expect_err(keys).to_string();
        assert!(refusal.split_whitespace().collect::<Vec<_>>().join(" ").contains(reason), "{refusal}");
    }
}
