//! The commands on games with hands, blasts and turns of several parts.

use crate::Home;

#[test]
fn lichess_exports_of_its_variants_open_and_are_exported_under_its_names() {
    for (variant, moves, end) in [
        ("Crazyhouse", "1. e4 d5 2. exd5 Qxd5 3. @e4 P@e5 *", "4P3/8/PPPP1PPP/RNBQKBNR[] w KQkq - 2 4\nresult: *"),
        ("Three-check", "1. e4 e5 2. Bc4 a6 3. Bxf7+ Kxf7 4. Qh5+ g6 5. Qxg6# 1-0", "1-0 (three checks)"),
        ("Atomic", "1. Nf3 a6 2. Ne5 a5 3. Nxf7# 1-0", "1-0 (king blown up)"),
        ("Horde", "1. e5 d6 2. exd6 *", "PPPPPPPP b kq - 0 2\nresult: *"),
        ("Racing Kings", "1. Kh3 Ka3 *", "8/8/8/8/8/k6K/1rbnNBR1/qrbnNBRQ w - - 2 2\nresult: *"),
    ] {
        let home = Home::new();

        home.write("a.pgn", format!("[Variant \"{variant}\"]\n\n{moves}"));
        assert!(home.output("replay a.pgn").trim_end().ends_with(end), "{}", home.output("replay a.pgn"));
        let exported = home.output("replay a.pgn --pgn");
        assert!(exported.contains(&format!("[Variant \"{variant}\"]")) && !exported.contains("%fairy"), "{exported}");
    }
}

#[test]
fn turns_of_several_parts_and_passes_come_back_from_pgn() {
    for line in ["duck e2e4,e4d5 e5,h6", "amazons d1d5,d5i5", "reversi --fen '8/8/8/8/8/8/Pp6/Pp6 w' c1 0000 c2"] {
        let home = Home::new();
        home.write("a.pgn", home.output(&format!("replay {line} --pgn")));
        assert_eq!(home.output("replay a.pgn"), home.output(&format!("replay {line}")));
    }
}

#[test]
fn uci_spells_drops_promotions_and_whole_turns_as_fairy_stockfish_does() {
    for (variant, position, best) in [
        ("crazyhouse", "fen 6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1", "N@f7\n"),
        ("minishogi", "fen k4/1P3/2G2/5/KR3[-] w 0 1 moves b4b5+ a5a4", ""),
        ("checkers", "fen 7p/8/5p2/8/3p4/2P5/8/8 w", "c3e5,e5g7\n"),
        ("duck", "fen 7k/8/8/8/8/8/8/K5R1 w moves g1h1,h1a5 h8h7,h7a6", "h1h7"),
        ("reversi", "fen 8/8/8/8/8/8/8/Pp6 b", "0000\n"),
    ] {
        let input = format!("setoption name UCI_Variant value {variant}\nposition {position}\ngo depth 3\n");
        let answer = Home::new().converse(&input, 1);
        assert!(answer.contains(&format!("bestmove {best}")) && !answer.contains("error"), "{answer}");
    }
}

#[test]
fn moves_lists_the_next_part_and_perft_counts_whole_turns() {
    let (home, fen) = (Home::new(), "--fen '7p/8/3p1p2/8/3p4/2P5/8/8 w'");
    assert_eq!(home.output(&format!("moves checkers {fen}")), "c3e5\n");
    assert_eq!(home.output(&format!("moves checkers {fen} c3e5")), "e5c7\ne5g7\n");
    assert!(home.output(&format!("perft checkers 1 --divide {fen}")).starts_with("c3e5,e5c7: 1\nc3e5,e5g7: 1\n"));
}

#[test]
fn tictactoe_is_solved_as_a_draw_and_other_games_are_playtested() {
    let home = Home::new();
    assert!(home.output("solve tictactoe").starts_with("Draw\n"));
    let won = home.output("solve checkers --fen '8/8/5p2/8/3p4/2P5/8/8 w'");
    assert!(won.starts_with("White wins in 1\n1... 22x15x8"), "{won}");
    assert!(home.output("playtest checkers --games 2 --nodes 30 --seed 1 --json").contains("crowned-checker"));
}

#[test]
fn show_has_words_for_each_rule() {
    let home = Home::new();
    for (name, words) in [
        ("crazyhouse", "from the hand"),
        ("atomic", "every piece that touches its square"),
        ("racingkings", "No move may give check"),
        ("duck", "the one wall must move"),
        ("xiangqi", "given check throughout loses"),
        ("shogi", "without giving checkmate"),
        ("four-in-a-row", "on top of another piece"),
    ] {
        let shown = home.output(&format!("show {name}")).split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(shown.contains(words), "{shown}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn perft_gives_turns_as_it_finds_them_where_chains_make_more_than_memory_holds() {
    let home = Home::new();
    home.write(
        "pieces.toml",
        "piece = { name = 'm', symbol = 'M', betza = 'mW cgW2' }\n[[game]]\nname = 'g'\npieces = 'm'\nboard = '10x10'\n\
         capture = { by = 'jump', chain = true }\nmust_capture = true\n\
         start = '10/1m1m1m1m2/m1m1m1m1m1/1m1m1m1m2/m1m1m1m1m1/1m1m1m1m2/m1m1m1m1m1/1m1m1m1m2/m1m1m1m1m1/Mm1m1m1m2'",
    );
    let script = "ulimit -v 1000000; \"$0\" perft g 1 --divide --threads 1 | head -n 5000 | sort -u | grep -c ': 1$'";
    home.open_in_shell(script).sees("5000");
}
