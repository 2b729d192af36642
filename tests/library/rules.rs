//! Single rules, each on a small position.

use fairyboard::{Catalog, Game, MoveError, Side};

use crate::{built_in, catalog, legal, played, result, targets};

/// Chess in which the queen is a kind X with these keys.
fn with_queen(keys: &str, fen: &str, moves: &str) -> Game {
    let text = format!(
        "[[piece]]\nname = 'x'\nsymbol = 'X'\n{keys}\n[[game]]\nname = 'g'\nbase = 'chess'\nswap = {{ queen = 'x' }}\nstart = '4k3/p7/8/8/8/8/P7/4K3'"
    );
    played(&catalog(&text), "g", fen, moves)
}

fn variant(keys: &str, fen: &str, moves: &str) -> Game {
    played(&catalog(&format!("[[game]]\nname = 'g'\n{keys}")), "g", fen, moves)
}

#[test]
fn a_rider_works_on_any_vector() {
    assert_eq!(targets(&with_queen("dx = 1\ndy = 3\nrange = 7", "7k/8/8/8/8/8/8/X6K", ""), "a1"), "b4 c7");
    assert_eq!(targets(&with_queen("betza = 'CC'", "7k/8/8/8/1p6/8/8/X6K", ""), "a1"), "b4 d2 g3");
}

#[test]
fn a_single_vector_goes_forward_and_left_for_both_sides() {
    let keys = "dx = -1\ndy = 2\ndirections = 'single'";
    assert_eq!(targets(&with_queen(keys, "7k/8/8/4x3/3X4/8/8/K7 w", ""), "d4"), "c6");
    assert_eq!(targets(&with_queen(keys, "7k/8/8/4x3/3X4/8/8/K7 b", ""), "e5"), "f3");
}

#[test]
fn a_move_only_step_gives_no_check_and_ranges_do_not_mix() {
    assert!(!with_queen("betza = 'mW'", "4k3/4X3/8/8/8/8/P7/4K3 b", "").is_check());
    assert!(with_queen("betza = 'cW'", "4k3/4X3/8/8/8/8/P7/4K3 b", "").is_check());
    assert_eq!(targets(&with_queen("betza = 'R2pR'", "7k/8/7K/8/8/8/8/X3P3", ""), "a1"), "a2 a3 b1 c1 f1 g1 h1");
}

#[test]
fn rights_that_a_position_cannot_have_are_dropped() {
    assert_eq!(built_in("chess", "r3k3/8/8/8/8/8/8/4K2N w KQkq e6 0 1", "").fen(), "r3k3/8/8/8/8/8/8/4K2N w q - 0 1");
    assert_eq!(
        built_in("antichess", "r3k3/8/8/8/8/8/8/4K2R w KQkq - 0 1", "").fen(),
        "r3k3/8/8/8/8/8/8/4K2R w - - 0 1"
    );
    assert_eq!(built_in("chess", "4k3/8/8/3Pn3/8/8/8/4K3 w - e6 0 1", "").fen(), "4k3/8/8/3Pn3/8/8/8/4K3 w - - 0 1");
}

#[test]
fn castling_is_no_capture() {
    assert_eq!(built_in("chess", "4k3/8/8/8/8/8/8/4K2R w K - 7 9", "e1h1").fen(), "4k3/8/8/8/8/8/8/5RK1 b - - 8 9");
    assert_eq!(legal(&variant("base = 'chess'\nmust_capture = true", "4k3/7p/8/8/8/8/8/4K2R w K", "")), ["h1h7"]);
}

#[test]
fn castling_is_written_to_the_corner_where_the_royal_could_simply_go_there() {
    let text = "[[piece]]\nname = 'king'\nsymbol = 'K'\nbetza = 'KD'";
    let game = played(&catalog(text), "chess", "4k3/8/8/8/8/8/8/4K2R w K", "");
    assert_eq!(targets(&game, "e1"), "c1 d1 d2 e2 e3 f1 f2 g1 h1");
    assert_eq!(game.read_move("O-O"), game.read_move("e1h1"));
    assert_ne!(game.read_move("O-O"), game.read_move("e1g1"));
}

#[test]
fn en_passant_is_named_only_when_legal_and_with_the_piece_when_it_changed_file() {
    assert_eq!(built_in("chess", "", "e4").fen(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
    assert_eq!(built_in("chess", "8/8/8/8/k2p3R/8/4P3/4K3", "e4").fen(), "8/8/8/8/k2pP2R/8/8/4K3 b - - 0 1");
    assert_eq!(built_in("berolina", "4k3/8/8/8/3p4/8/2P5/4K3", "c2e4").fen(), "4k3/8/8/8/3pP3/8/8/4K3 b - d3e4 0 1");
    assert_eq!(
        built_in("berolina", "4k3/8/8/8/3pP3/8/8/4K3 b - d3e4 0 1", "d4d3").fen(),
        "4k3/8/8/8/8/3p4/8/4K3 w - - 0 2"
    );
}

#[test]
fn a_position_is_dead_only_if_no_placement_is_mate() {
    for (game, fen, expected) in [
        ("chess", "4k3/8/8/8/8/8/8/4K3", "1/2-1/2 (dead position)"),
        ("chess", "4k3/8/8/8/8/8/8/4KN2", "1/2-1/2 (dead position)"),
        ("chess", "4kb2/8/8/8/8/8/8/4K3", "1/2-1/2 (dead position)"),
        ("chess", "4kn2/8/8/8/8/8/8/4KN2", "*"),
        ("chess", "4k3/8/8/8/8/8/8/4KR2", "*"),
        ("chess", "4k3/8/8/8/8/8/P7/4K3", "*"),
        ("kingofthehill", "4k3/8/8/8/8/8/8/4K3", "*"),
    ] {
        assert_eq!(result(&built_in(game, fen, "")), expected, "{fen}");
    }
}

#[test]
fn every_way_for_a_game_to_end() {
    for (game, fen, moves, expected) in [
        ("chess", "", "f3 e5 g4 Qh4", "0-1 (checkmate)"),
        ("chess", "7k/8/6K1/8/8/8/8/5Q2", "Qf7", "1/2-1/2 (stalemate)"),
        ("chess", "", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", "*"),
        ("chess", "", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "1/2-1/2 (threefold repetition)"),
        ("chess", "7k/8/6K1/8/8/8/P7/1R6 w - - 99 80", "Rb2", "1/2-1/2 (quiet-move limit)"),
        ("chess", "7k/8/6K1/8/8/8/P7/1R6 w - - 99 80", "a3", "*"),
        ("chess", "7k/8/6K1/8/8/8/P7/1R6 w - - 99 80", "Rb8", "1-0 (checkmate)"),
        ("kingofthehill", "7k/8/8/8/8/4K3/8/8", "Ke4", "1-0 (goal reached)"),
        ("antichess", "8/8/8/8/8/8/r7/R7 b", "Rxa1", "1-0 (no moves left)"),
        ("breakthrough", "8/8/8/8/8/P7/p7/8 b", "a1", "0-1 (goal reached)"),
        ("lineup", "ccccc3/8/8/8/8/CCCC4/8/4C3", "e1e3", "1-0 (5 in a line)"),
        ("lineup", "ccccc3/8/8/8/8/8/CCCC4/4C3", "e1e2", "*"),
        ("lineup", "cccc4/8/8/8/Ccc5/8/8/CC1C3C", "d1d4", "1-0 (fewer than 5 pieces left)"),
    ] {
        assert_eq!(result(&built_in(game, fen, moves)), expected, "{game} {fen} {moves}");
    }
}

#[test]
fn the_quiet_limit_may_name_the_kinds_that_restart_it() {
    let cases = [
        ("'pawn'", "7k/8/8/8/8/8/P7/KR6", "a3", "*"),
        ("[]", "7k/8/8/8/8/8/P7/KR6", "a3", "1/2-1/2 (quiet-move limit)"),
        ("'rook'", "7k/8/8/8/8/8/P7/KR6", "Rb2", "1/2-1/2 (quiet-move limit)"),
        ("[]", "8/P6k/8/8/8/8/8/KR6", "a8=Q", "*"),
        ("[]", "7k/8/8/8/8/8/8/KR6[N]", "N@e4", "*"),
    ];
    for (kinds, board, mv, expected) in cases {
        let keys = format!("base = 'crazyhouse'\nquiet_limit = {{ moves = 5, piece = {kinds} }}");
        assert_eq!(result(&variant(&keys, &format!("{board} w - - 9 20"), mv)), expected, "{kinds} {mv}");
    }
}

#[test]
fn progress_restarts_the_default_quiet_limit_in_a_race_without_captures() {
    let race = "pieces = 'king'\nstart = 'k7/8/8/8/8/8/8/7K'\nwin = { reach = 'last rank' }";
    let drawn = "1/2-1/2 (quiet-move limit)";
    for (keys, mv, expected) in [
        ("", "Kd5", "*"),
        ("", "Ke4", drawn),
        ("", "Kd3", drawn),
        ("quiet_limit = true", "Kd5", "*"),
        ("quiet_limit = 50", "Kd5", drawn),
        ("capture = 'replace'", "Kd5", drawn),
    ] {
        let game = variant(&format!("{race}\n{keys}"), "k7/8/8/8/3K4/8/8/8 w - - 99 70", mv);
        assert_eq!(result(&game), expected, "{keys} {mv}");
    }
}

#[test]
fn false_removes_the_quiet_limit() {
    assert_eq!(result(&variant("base = 'chess'\nquiet_limit = false", "7k/8/8/8/8/8/8/KR6 w - - 300 200", "")), "*");
}

#[test]
fn moving_in_between_enemies_is_safe() {
    assert_eq!(built_in("lineup", "ccc5/8/8/8/2c1c3/8/8/CCCC3C", "d1d4").board().piece_count(), 10);
}

#[test]
fn a_finished_game_takes_no_move_until_it_is_undone() {
    let mut game = built_in("chess", "", "e4");
    let reply = game.read_move("e5").unwrap();
    game.resign(Side::Black);
    assert!(matches!(game.play(reply), Err(MoveError::Over(_))));
    assert!(game.undo() && game.play(reply).is_ok());
    assert!(matches!(game.play(reply), Err(MoveError::Illegal(_))));
    game.agree_draw();
    assert_eq!(result(&game), "1/2-1/2 (agreement)");
}

#[test]
fn swaps_happen_at_once_and_may_be_for_one_side() {
    assert!(
        variant("base = 'chess'\nswap = { knight = 'bishop', bishop = 'knight' }", "", "")
            .fen()
            .starts_with("rbnqknbr/")
    );
    let keys = "base = 'chess'\nswap = { black = { queen = 'amazon' } }";
    assert_eq!(variant(keys, "", "").fen(), "rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    assert_eq!(targets(&variant(keys, "7k/P7/8/8/8/8/8/K7", ""), "a7"), "a8a a8b a8n a8q a8r");
}

#[test]
fn a_taken_letter_gives_way_and_an_inherited_start_follows_new_letters() {
    assert!(variant("base = 'chess'\nswap = { queen = 'runner' }", "", "").fen().starts_with("rnbukbnr/"));
    assert!(variant("base = 'chess'\nletters = { knight = 'S' }", "", "").fen().starts_with("rsbqkbsr/"));
}

#[test]
fn a_replaced_kind_plays_in_built_in_games_under_their_letter() {
    let game = played(&catalog("[[piece]]\nname = 'Knight'\nsymbol = 'H'\nbetza = 'C'"), "chess", "", "");
    assert!(game.fen().starts_with("rnbqkbnr/"));
    assert_eq!(targets(&game, "b1"), "a4 c4");
}

#[test]
fn a_game_may_be_based_on_the_built_in_one_that_it_replaces() {
    let catalog = catalog("[[game]]\nname = 'chess'\nbase = 'chess'\ncastling = false");
    assert!(played(&catalog, "amazon", "", "").fen().ends_with("w - - 0 1"));
}

#[test]
fn optional_promotion_and_thousands_of_moves() {
    let keys = "base = 'chess'\npromotion = [{ piece = 'pawn', on = 'a7-h8', to = 'queen' }, { piece = 'pawn', on = 'a7-h7', to = 'pawn' }]";
    assert_eq!(targets(&variant(keys, "7k/8/1P6/8/8/8/8/K7", ""), "b6"), "b7p b7q");
    let keys = "pieces = ['amazon', 'rook', 'bishop', 'knight', 'wazir', 'ferz', 'alfil', 'dabbaba', 'camel', 'zebra']\nstart = 'w7/8/A6A/2A2A2/A6A/2A2A2/A6A/3AA3'\n\
        promotion = { piece = 'amazon', on = 'a1-h8', to = ['amazon', 'rook', 'bishop', 'knight', 'wazir', 'ferz', 'alfil', 'dabbaba', 'camel', 'zebra'] }";
    assert!(variant(keys, "", "").legal_moves().len() > 2000);
}

#[test]
fn bad_positions_are_refused_with_the_cause() {
    let rules = Catalog::built_in().rules("chess").unwrap();
    for (fen, cause) in [
        ("8/8/8", "has 3 ranks"),
        ("4k4/8/8/8/8/8/8/4K3", "rank 8 (`4k4`) is 9 squares long"),
        ("4k3/8/8/8/8/8/8/4KX2", "the letter `X` on f1"),
        ("4k3/8/8/8/8/8/8/4KK2", "more than one king"),
        ("4k3/4R3/8/8/8/8/8/4K3 w", "Black has just moved"),
        ("4k3/8/8/8/8/8/8/4K3 x", "not a side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w - é", "not an en passant square"),
    ] {
        let error = Game::from_fen(&rules, fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn pieces_that_can_never_mate_or_meet_draw() {
    for (name, fen, is_dead) in [
        ("chess", "4k3/4b3/8/8/3B4/8/1B6/4K3", true),
        ("chess", "4k3/8/8/8/3B4/8/1B6/4K3", true),
        ("chess", "4k3/3b4/8/8/3B4/8/8/4K3", false),
        ("chess", "4k3/8/8/8/3B4/8/2B5/4K3", false),
        ("chess", "4k3/4b3/8/8/3B4/8/P7/4K3", false),
        ("hoppelpoppel", "4k3/4b3/8/8/3B4/8/8/4K3", false),
        ("kingofthehill", "4k3/4b3/8/8/8/8/1B6/4K3", false),
        ("antichess", "2b5/8/8/8/3B4/8/1B6/8", true),
        ("antichess", "3b4/8/8/8/3B4/8/8/8", false),
        ("antichess", "2b5/8/8/8/3B4/8/P7/8", false),
    ] {
        assert_eq!(result(&built_in(name, fen, "")) == "1/2-1/2 (dead position)", is_dead, "{name} {fen}");
    }
}
