//! Records that are not PGN: KIF, CSA, USI, SGF, transcripts and lone positions, and the export of KIF.

use std::path::Path;

use encoding_rs::{EUC_JP, GBK, SHIFT_JIS};

use crate::Home;

const HANDICAP: &str = include_str!("../data/records/handicap.kifu");
const AFTER_HANDICAP: &str =
    "fen: lnsgkgsn1/1r7/pppppp1pp/6p2/5b3/2P6/PP1PPPPPP/1S5R1/LN1GKGSNL[B] w - - 1 4\nresult: 0-1 (as recorded)\n";

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/records").join(name)).unwrap()
}

/// What a command prints for a record on its standard input, which has no name to go by.
#[track_caller]
fn printed(line: &str, record: impl AsRef<[u8]>) -> String {
    let ran = Home::new().feed(line, record);
    assert_eq!(ran.code, 0, "{line}: {}", ran.err);
    ran.out
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    let text = text.replace('\n', " ");
    parts.iter().for_each(|part| assert!(text.contains(part), "{part} is not in {text}"));
}

#[test]
fn other_programs_records_give_their_last_position() {
    for row in include_str!("../data/records/expected.tsv").lines() {
        let [name, command, board, turn] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let read = Home::new().write(name, sample(name)).output(command);
        assert!(read.starts_with(&format!("fen: {board} {turn} ")), "{row}: {read}");
        assert_eq!(printed(&command.replace(name, "-"), sample(name)), read, "{row}");
    }
}

#[test]
fn kif_keeps_its_handicap_players_comments_and_times() {
    let ran = Home::new().feed("replay - --pgn", HANDICAP);
    assert_holds(&ran.out, &["[White \"甲\"]", "[Black \"乙\"]", "[Date \"2024.03.09\"]", "[Event \"Club night\"]"]);
    assert_holds(&ran.out, &["{ Before the game. } 1... g6", "c4 { [%emt 0:01:05] An open diagonal. }"]);
    assert_holds(&ran.out, &["( 2. h4"]);
    assert_eq!(ran.err, "");
}

#[test]
fn kif_is_read_in_any_encoding_and_with_any_line_ends() {
    let utf_16: Vec<u8> = format!("\u{feff}{HANDICAP}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let legacy = [SHIFT_JIS, EUC_JP].map(|encoding| encoding.encode(&HANDICAP.replace('\n', "\r\n")).0.into_owned());
    let typed = [HANDICAP.to_owned(), HANDICAP.replace('\n', "\r"), HANDICAP.replace('：', ":").replace('　', " ")];
    for bytes in legacy.into_iter().chain([utf_16]).chain(typed.map(String::into_bytes)) {
        assert_eq!(printed("replay -", bytes), AFTER_HANDICAP);
    }
    assert_holds(&printed("replay -", SHIFT_JIS.encode("1 ７六歩(77)").0), &["/2P6/"]);
    assert_eq!(printed("replay - --game 2", HANDICAP.repeat(2)), AFTER_HANDICAP);
}

#[test]
fn a_diagram_gives_the_start_and_its_size_gives_the_game() {
    let read = printed("replay -", sample("diagram.kifu"));
    assert_holds(&read, &["fen: 4k/4G/+b2+S1/5/4K[rpp] b", "1-0 (checkmate)"]);
    assert_holds(&printed("replay -", "手合割：五々将棋\n1 ５三歩(54)"), &["rbsgk/4p/P4/5/KGSBR[] b"]);
}

#[test]
fn each_ending_speaks_of_the_side_to_move() {
    for (kif, csa, result) in [
        ("投了", "%TORYO", "1-0 (as recorded)"),
        ("切れ負け", "%TIME_UP", "1-0 (out of time)"),
        ("反則負け", "%ILLEGAL_MOVE", "1-0 (as recorded)"),
        ("反則勝ち", "%+ILLEGAL_ACTION", "0-1 (as recorded)"),
        ("入玉勝ち", "%KACHI", "0-1 (as recorded)"),
        ("千日手", "%SENNICHITE", "1/2-1/2 (as recorded)"),
        ("持将棋", "%JISHOGI", "1/2-1/2 (as recorded)"),
        ("中断", "%CHUDAN", "*"),
    ] {
        for record in [format!("1 ７六歩(77)\n2 {kif}"), format!("PI\n+\n+7776FU\n{csa}")] {
            let export = printed("replay - --kif", &record);
            assert!(printed("replay -", &record).ends_with(&format!("result: {result}\n")), "{record}");
            assert_eq!(printed("replay -", &export), printed("replay -", &record), "{export}");
            assert!(result == "*" || !record.contains(kif) || export.contains(&format!("2 {kif}\n")), "{export}");
        }
    }
}

#[test]
fn an_illegal_last_move_is_accepted_only_where_it_lost_the_game() {
    let moves = "1 ７六歩(77)\n2 ３五歩(33)\n";
    let ran = Home::new().feed("replay -", format!("{moves}3 反則勝ち"));
    assert_holds(&(ran.out + &ran.err), &["[] b", "result: 1-0", "line 2: the last move, `P3c-3e`, is illegal"]);
    Home::new().write("a", format!("{moves}3 投了")).refuses("replay a", 1, "line 2: move 2 `P3c-3e`");
}

#[test]
fn csa_has_handicaps_commas_lists_of_pieces_and_several_games() {
    let first = printed("replay - --pgn", sample("two-games.csa"));
    assert_holds(
        &first,
        &["[White \"Ann, the elder\"]", "lnsgkgsnl/9/ppp", "0:01:05] An open diagonal.", "Bxi9=+B 1-0"],
    );
    let second = printed("replay - --game 2", sample("two-games.csa"));
    let rest = format!("[rrbbgggssssnnnnllll{}] b", "p".repeat(16));
    assert_holds(&second, &["4k4/4G4/4P4/9/9/9/9/9/+P8", &rest, "1-0 (checkmate)"]);
    Home::new().write("a", sample("two-games.csa")).refuses("replay a --game 3", 1, "holds 2 games");
}

#[test]
fn sgf_has_setup_stones_variations_escapes_and_other_sizes() {
    let ran = Home::new().feed("replay - --pgn", sample("two-games.sgf"));
    assert_holds(&ran.out, &["[Black \"Ann ] Lee\"]", "[Date \"2024.03.09\"]", "e5 { A long line. }"]);
    assert_holds(&ran.out, &["e6 ( 1... e4 { (not here] } )", "( 2. f4 g3 ( 2... h2 ) ) 1-0"]);
    assert_holds(&ran.err, &["first of several"]);
    assert_holds(&printed("replay -", &ran.out), &["fen: ppp6/9/9/3Pp4/4P4/9/9/9/8P b"]);
    assert_holds(&printed("replay - --game 2", sample("two-games.sgf")), &["/7p7/15/15/15/15/15/15/p14 w"]);
    // The second byte of this name is a backslash.
    assert_holds(&printed("replay - --pgn", SHIFT_JIS.encode("(;GM[4]CA[Shift_JIS]PB[能];B[hh])").0), &["\"能\""]);
    assert_holds(&printed("replay - --pgn", GBK.encode("(;GM[4]CA[gb2312]PB[王];B[hh])").0), &["\"王\""]);
    let deep = format!("(;GM[4];B[hh](;W[aa]){}{})", "(;W[bb]".repeat(100_000), ")".repeat(100_000));
    assert_holds(&printed("replay -", deep), &["fen: P14/15/"]);
}

#[test]
fn a_transcript_may_write_its_passes_and_be_wrapped_or_hold_a_game_a_line() {
    let expected = Home::new().output("replay reversi d3 c3 b3 b2 f5 a3 a1 c1 pass e3");
    for text in
        ["d3c3b3b2f5a3a1c1e3", "D3C3B3B2F5A3A1C1PAE3", "d3, c3, b3, b2, f5, a3, a1, c1, --, e3", "d3c3b3b2\nf5a3a1c1e3"]
    {
        assert_eq!(printed("replay othello -", text), expected, "{text}");
    }
    assert_eq!(printed("replay connect4 - --game 2", "4453\n1122\n"), Home::new().output("replay connect4 1 1 2 2"));
}

#[test]
fn usi_and_uci_commands_give_a_game_each() {
    let lines = "position startpos moves 7g7f\n3c3d resign\nsfen 4k/5/5/5/K4 w 2P 2 moves 1a2a\n";
    assert_holds(&printed("replay -", lines), &["/6p2/9/2P6/", "result: 0-1"]);
    assert_holds(&printed("replay - --game 2", lines), &["fen: 3k1/5/5/5/K4[PP] w"]);
    assert_eq!(printed("replay chess -", "position startpos moves e2e4"), Home::new().output("replay chess e4"));
}

#[test]
fn a_position_may_be_pdns_or_have_a_line_for_each_rank() {
    assert_holds(&printed("replay draughts -", "W:W21,22,K5:B9-12"), &["fen: 8/K7/1p1p1p1p/8/8/P1P5/8/8 w"]);
    assert_holds(&printed("replay tictactoe -", "P2\n1p1\n3\n"), &["fen: P2/1p1/3 w"]);
}

#[test]
fn a_file_that_does_not_name_its_game_is_refused_with_the_remedy() {
    for name in ["e-four-in-a-row.txt", "e-reversi-lower.txt", "e-ataxx.fen", "c-xiangqi-red-to-move.fen"] {
        let home = Home::new();
        home.write("a", sample(name)).refuses("replay a", 1, "name its game, as in `fairyboard replay GAME a`");
        home.refuses("resume a", 1, "`fairyboard resume GAME a`");
    }
    Home::new().write("a", "1. f5 d6").refuses("analyse a", 1, "`fairyboard analyse GAME a`");
    assert_holds(&printed("analyse tictactoe -", "b2a1"), &["tictactoe (unfinished)"]);
}

#[test]
fn a_move_comes_before_a_file_of_its_name_and_moves_may_follow_a_file() {
    let (home, expected) = (Home::new(), Home::new().output("replay reversi f5 d6 c3"));
    home.write("f5", "d3").write("game", "f5d6");
    assert_eq!([home.output("replay reversi f5 d6 c3"), home.output("replay reversi game c3")], [&*expected; 2]);
    home.refuses("replay reversi gone.txt", 1, "cannot open gone.txt");
}

#[test]
fn a_bad_record_is_refused_with_its_line_and_the_cause() {
    for (game, text, refusal) in [
        ("", "手合割：平手\n1 ７六金(77)", "line 2: move 1 `G7g-7f`"),
        ("", "手合割：平手\n\n1 ７六象(77)", "line 3: `７六象(77)` is not a move"),
        ("", "1 ７六歩(77)\n4 ３四歩(33)", "line 2: move 4 stands where move 2 is due"),
        ("", "1 ７六歩(77)\n2 投了\n2 ３四歩(33)", "line 3: this move comes after the game's end"),
        ("", "手合割：その他\n1 ７六歩(77)", "line 1: `その他` is no known handicap"),
        ("", "手合割：平手\n▲７六歩 △３四歩", "line 2: these moves are in KI2"),
        ("", "先手の持駒：象", "line 1: `先手の持駒：象` is not a hand"),
        ("", "手合割：平手\n| ・ ・|一\n| ・|二", "line 3: this rank has 1 squares"),
        ("chess", "手合割：平手", "line 1: its position: the position has 9 ranks"),
        ("", "PI\n+\n+7776FU\n+2726FU", "line 4: the same side moves twice"),
        ("", "PI\n+\n+7776TO", "line 3: move 1 `P7g-7f+`"),
        ("", "PI\n+\n+77FU", "line 3: `+77FU` is not a move"),
        ("", "PI82KA\n-", "line 1: `PI82KA` is not a list of pieces"),
        ("", "V2.2\n+7776FU", "the game has no position"),
        ("", "position startpos moves 7g7f\n7g7f", "line 2: move 2 `7g7f`"),
        ("", "sfen 4k/5/5/5/K4 w 2P 8 moves 1a2a 1a2a", "line 1: move 9 `1a2a`"),
        ("", "31 ７六歩(77)\n32 ３四歩(33)\n33 ７四歩(76)", "line 3: move 33 `P7f-7d`"),
        ("", "\nsfen 4k/5/5/5/K4 b X 1", "line 2: its position"),
        ("", "(;GM[1]SZ[19];B[pd])", "line 1: this is a record of Go"),
        ("", "(;SZ[15];B[hh])", "it has no GM property"),
        ("", "(;GM[4]\nSZ[19])", "line 2: the board's size is `19`, and the limit is 16x16"),
        ("", "(;GM[4];B[hh]\n;W[hh])", "line 2: move 2. `h8`"),
        ("", "(;GM[4];B[hh]\n;B[aa])", "line 2: Black moves twice"),
        ("", "(;GM[4];B[hz])", "`hz` is not a point"),
        ("", "(;GM[4];B[hh]\nC[open", "line 2: this value is never closed"),
        ("", "(;GM[4];B[hh]", "line 1: this game is never closed"),
        ("reversi", "f5d6\na1", "line 2: move 2. `a1`"),
        ("connect4", "4444444", "column 4 is full"),
    ] {
        Home::new().write("a", text).refuses(&format!("replay {game} a"), 1, refusal);
    }
    Home::new().write("a", format!("PI\n{}", " ".repeat(16 << 20))).refuses("replay a", 1, "over the limit of 16 MiB");
}

#[test]
fn exported_kif_reads_back_with_its_start_comments_and_result() {
    let export = printed("replay - --kif", HANDICAP);
    assert_holds(
        &export,
        &["手合割：香落ち 下手：甲 上手：乙", "( 1:05/00:01:05)+ *An open diagonal.", "4 同　銀(79)"],
    );
    assert!(export.contains("   6 投了\nまで5手で上手の勝ち\n\n変化：2手\n   2 ２六歩(27)"), "{export}");
    for name in ["handicap.kifu", "diagram.kifu", "two-games.csa", "b-shogi-from-sfen.usi", "b-minishogi.usi"] {
        let export = printed("replay - --kif", sample(name));
        assert_eq!(printed("replay -", &export), printed("replay -", sample(name)), "{export}");
    }
    let out_of_turn = printed("replay - --kif", "[Variant \"shogi\"] 1. c4 0-1");
    assert!(out_of_turn.ends_with("   1 ７六歩(77)\nまで1手で後手の勝ち\n"), "{out_of_turn}");
}

#[test]
fn an_export_that_would_not_be_the_same_game_is_refused() {
    let home = Home::new();
    home.refuses("replay chess e4 --kif", 1, "KIF holds only shogi and minishogi");
    home.refuses("replay shogi 7g7f Z0 --kif", 1, "KIF cannot hold move 1... --");
    home.refuses("replay shogi --kif --pgn", 2, "cannot be used with");
    home.refuses("replay chess e4 --pdn", 1, "PDN");
    assert_holds(&home.output("replay checkers 11-15 --pdn"), &["1. 11-15"]);
}

#[test]
fn a_record_that_names_no_game_is_refused_with_the_games_that_read_it() {
    let long = "[Event \"?\"]\n1. F5 D6\n".repeat(2000);
    for (text, game) in [
        ("5254", "four-in-a-row"),
        ("Game 1\n5254 4745", "four-in-a-row"),
        ("4453", "four-in-a-row"),
        ("4 4 5 3", "four-in-a-row"),
        ("1. 4 4 2. 5 3", "four-in-a-row"),
        ("[Black \"A\"]\n1. F5 D6", "reversi"),
        ("1. c4 c3", "reversi"),
        ("7g7f 3c3d 8h2b+", "shogi"),
        (&long, "reversi"),
    ] {
        let ran = Home::new().feed("replay -", text);
        let (cause, games) = ran.err.split_once("; it can be read as ").expect(&ran.err);
        assert_holds(games, &[game, "; name its game, as in `fairyboard replay GAME -`"]);
        assert!(ran.code == 1 && cause.matches("no game").count() <= 1 && !games.contains("checkers"), "{}", ran.err);
        printed(&format!("replay {game} -"), text);
    }
    assert_eq!(printed("replay chess -", "5254 5755"), printed("replay -", "1. 5254 5755"));
    assert_eq!(printed("replay -", "1858\nd3 c5"), Home::new().output("replay chess d3 c5"));
}

#[test]
fn no_name_is_asked_for_where_none_can_help() {
    let cut_off = format!("1. e4 e5\n{}2. Ke3", "\n".repeat(20_000));
    for text in ["1. 32-28 19-22", "1. Ke9", "[Variant \"chess\"] 1. c4 c3", &cut_off] {
        let ran = Home::new().feed("replay -", text);
        assert!(ran.code == 1 && !ran.err.contains("GAME"), "{}", ran.err);
    }
}

#[test]
fn a_count_of_discs_is_a_result_with_the_first_players_first() {
    for (text, result, score) in [
        ("[Result \"40-24\"] 1. F5 D6", "0-1", "40-24"),
        ("[Result \"32-32\"] 1. F5 D6", "1/2-1/2", "32-32"),
        ("1. F5 D6 0-64", "1-0", "0-64"),
    ] {
        let export = printed("replay reversi - --pgn", text);
        assert_holds(&export, &[&format!("[Result \"{result}\"]"), &format!("[Score \"{score}\"]")]);
        assert_eq!(printed("replay - --pgn", &export), export);
    }
    let ran = Home::new().feed("replay - --pgn", "[Result \"40-24\"] 1. e4");
    assert_holds(&(ran.out + &ran.err), &["[Result \"*\"]", "[Score \"40-24\"]", "line 1: 40-24 is no result"]);
}

#[test]
fn a_mating_problem_may_give_one_side_all_the_other_pieces() {
    let board = format!("| ・ ・v玉 ・ ・|\n| と ・ ・ ・ ・|\n{}", "| ・ ・ ・ ・ ・|\n".repeat(2));
    for rest in ["残り全部", "残り駒全部"] {
        let problem = format!("後手の持駒：{rest}\n{board}| 玉 ・ ・ ・ ・|\n先手の持駒：金");
        assert_holds(&printed("replay -", problem), &["[Grrbbgssp]"]);
    }
}

#[test]
fn kif_keeps_the_lines_of_a_comment() {
    let record = "1 ７六歩(77) ( 0:01/00:00:01)\n*One.\n*Two.";
    assert!(printed("replay - --kif", record).ends_with(")\n*One.\n*Two.\n"));
    assert_holds(&printed("replay - --pgn", record), &["] One. Two. }"]);
}

#[test]
fn kif_is_refused_by_a_games_rules_and_not_by_its_moves() {
    let home = Home::new();
    home.write(
        "pieces.toml",
        "game = [{ name = 'leaping', base = 'shogi', swap = { shogi-knight = 'knight' } },
            { name = 'older', base = 'shogi', impasse = false },
            { name = 'small', base = 'minishogi', repetition = { count = 4, perpetual_check = 'loss' } }]",
    );
    home.refuses("replay leaping 7g7f --kif", 1, "KIF cannot hold the rules of leaping");
    assert_eq!(home.output("replay older 7g7f --kif"), home.output("replay shogi 7g7f --kif"));
    assert_eq!(home.output("replay small 5d5c --kif"), home.output("replay minishogi 5d5c --kif"));
    home.write("saved.toml", include_str!("../data/format-6/shogi.toml"));
    assert_holds(&home.output("replay saved.toml --kif"), &["#KIF"]);
}

#[test]
fn a_transcript_may_be_pasted_as_an_argument() {
    let home = Home::new();
    assert_eq!(home.output("replay connect4 4453 1"), home.output("replay connect4 4 4 5 3 1"));
    let expected = home.output("replay reversi d3 c3 b3 b2 f5 a3 a1 c1 pass e3");
    assert_eq!(home.output("replay othello D3c3b3b2f5a3a1c1e3"), expected);
    home.refuses("replay othello f5d6a1", 1, "move 3 of those given, `a1`");
}
