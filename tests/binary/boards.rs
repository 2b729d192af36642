//! The commands on boards of other sizes, and on shuffled games.

use crate::Home;

#[test]
fn reach_and_show_take_a_board() {
    let home = Home::new();
    assert_eq!(home.output("reach rook --board 3x2"), " 0  1  1\n 1  2  2\n");
    assert!(home.output("reach 9,0 --board 10x10 --from j10").starts_with(" 1 -- --"));
    assert!(home.output("show bishop --board 10x8").contains("40 of the 80 squares"));
    assert!(home.output("show shako").contains(" 10  c · · · · · · · · c\n"));
    home.refuses("reach rook --board 17x8", 2, "1 to 16 files");
    home.refuses("reach rook --board 5x5 --from f1", 1, "write a1 to e5");
    home.refuses("sandbox chess --board 5x5", 1, "do not fit");
}

#[test]
fn a_chess960_game_from_lichess_opens_and_is_exported_with_its_start() {
    let home = Home::new();
    let fen = "bnrnkbrq/pppppppp/8/8/8/8/PPPPPPPP/BNRNKBRQ w KQkq - 0 1";
    home.write(
        "a.pgn",
        format!("[Variant \"Chess960\"]\n[FEN \"{fen}\"]\n[SetUp \"1\"]\n\n1. Ne3 g6 2. O-O-O Bg7 3. g3 O-O *"),
    );
    assert!(
        home.output("replay a.pgn").starts_with("fen: bnrn1rkq/ppppppbp/6p1/8/8/4N1P1/PPPPPP1P/BNKR1BRQ w - - 1 4")
    );
    let exported = home.output("replay a.pgn --pgn");
    assert!(
        exported.contains("[Variant \"Chess960\"]") && exported.contains(fen) && !exported.contains("[[game]]"),
        "{exported}"
    );
}

#[test]
fn uci_chess960_has_castling_from_any_files_and_written_to_the_rook() {
    let search = "position fen 4k3/8/8/8/8/8/8/1RK5 w B - 0 1\ngo depth 1 searchmoves c1b1\n";
    let answer = Home::new().converse(&format!("uci\nsetoption name UCI_Chess960 value true\n{search}"), 1);
    assert!(answer.contains("option name UCI_Chess960 type check") && answer.contains("bestmove c1b1"), "{answer}");
    let answer = Home::new()
        .converse("setoption name UCI_Variant value shako\nposition startpos moves e3e5 a10b10\ngo depth 3\n", 1);
    assert!(!answer.contains("error") && !answer.contains("bestmove 0000"), "{answer}");
}

#[test]
fn each_game_of_a_playtest_is_dealt_its_own_start() {
    let home = Home::new();
    assert!(home.output("playtest chess960 --games 4 --nodes 30 --seed 1 --pgn a.pgn").contains("a deal of its own"));
    let games = home.read("a.pgn");
    assert_eq!(
        games.lines().filter(|line| line.starts_with("[FEN")).collect::<std::collections::HashSet<_>>().len(),
        4
    );
    home.refuses("balance chess960", 1, "none to balance");
}

#[test]
fn a_game_on_a_wide_board_is_solved_and_playtested() {
    let home = Home::new();
    assert!(home.output("solve shako --fen '9k/R9/10/10/10/10/10/10/10/KR8 w'").starts_with("White wins in 1"));
    assert!(home.output("playtest capablanca --games 2 --nodes 30 --seed 1 --json").contains("\"j8\""));
}

#[test]
fn check_notes_what_is_likely_not_meant() {
    for (text, warning) in [
        ("[[game]]\nname = 'g'\nbase = 'chess'\nboard = '4x4'\nstart = 'r2k/p3/3P/K2R'", "castling can never happen"),
        ("[[game]]\nname = 'g'\nbase = 'chess'\nshuffle = 'rank 1'", "in most deals"),
        (
            "[[game]]\nname = 'g'\nbase = 'chess'\nswap = { black = { queen = 'amazon' } }",
            "lets White promote to Black's amazon",
        ),
        ("[[piece]]\nname = 'rook'\nsymbol = '♖'\nbetza = 'W7'", "only on 8x8"),
    ] {
        let ran = Home::new().write("pieces.toml", text).feed("check", "");
        assert!(ran.err.contains(warning) && ran.out.contains("1 warning"), "{}", ran.err);
    }
}
