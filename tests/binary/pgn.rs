use crate::Home;

const AFTER_FOUR_MOVES: &str = "fen: r1bqkb1r/pppp1ppp/2n2n2/1B2p3/4P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 5 4\n";

#[test]
fn pgn_is_read_as_sites_and_programs_write_it() {
    let deep = format!(
        "1. e4 {}{} e5 2. Nf3 Nc6 3. Bb5 Nf6 4. O-O {{{}}}",
        "(".repeat(200_000),
        ")".repeat(200_000),
        "x".repeat(2_000_000)
    );
    let files: [&[u8]; 6] = [
        b"1.e4 e5 2.Nf3 Nc6 3.Bb5 Nf6 4.0-0",
        b"\xef\xbb\xbf[Event \"a \\\"b\\\" ] c\"]\r\n[Variant \"Standard\"]\r\n\r\n1. e4 {[%clk 0:03:00]} 1... e5 $1 2. Nf3!? (2. f4 {a ) here} (2. d4)) Nc6 ; rest (\r\n3. Bb5 +- Nf6 4. O-O *\r\n",
        b"[White \"R\xe9ti\"]\r[Black \"The \"Rock\"\"]\r%skipped\r1. e4 e5 {\xe9} 2. Nf3 Nc6 3. Bb5 Nf6 4. O-O",
        b"[Variant \"From Position\"]\n[FEN \"r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3\"]\n3... Nf6 4. O-O",
        b"[Variant \"King of the Hill\"] e2e4 e7e5 g1f3 b8c6 f1b5 g8f6 e1g1",
        deep.as_bytes(),
    ];
    for file in files {
        assert_eq!(Home::new().write("a.pgn", file).output("replay a.pgn"), format!("{AFTER_FOUR_MOVES}result: *\n"));
    }
}

#[test]
fn one_of_several_games_is_chosen_and_the_default_says_so() {
    let home = Home::new();
    home.write("a.pgn", "[Result \"0-1\"]\n1. d4 0-1\n\n[Event \"?\"]\n1. e4 e5 2. Nf3 Nc6 3. Bb5 Nf6 4. O-O\n[Event \"?\"]\n1. e4 e5\n2. Ke3 *");
    let ran = home.feed("replay a.pgn", "");
    assert!(ran.out.ends_with("result: 0-1 (as recorded)\n") && ran.err.contains("first of several"));
    assert!(home.output("replay a.pgn --game 2").starts_with(AFTER_FOUR_MOVES));
    home.refuses("replay a.pgn --game 3", 1, "line 8: move 2. `Ke3`");
    home.refuses("replay a.pgn --game 4", 1, "holds 3 games");
}

#[test]
fn games_with_no_tags_or_results_are_told_apart_by_their_numbers() {
    let home = Home::new();
    home.write("a.pgn", "1. d4 1. ... d5\n\n1.e4 e5 2. Nf3 Nc6 3. Bb5 Nf6 4. O-O\n1. c4");
    assert!(home.output("replay a.pgn --game 2").starts_with(AFTER_FOUR_MOVES));
}

#[test]
fn chess_with_a_replaced_kind_says_so_and_carries_its_definitions() {
    let text = Home::new()
        .write("pieces.toml", "piece = { name = 'knight', symbol = 'X', betza = 'C' }")
        .output("replay chess b1c4 --pgn");
    assert!(text.contains("[Variant \"chess\"]"));
    assert!(Home::new().write("a.pgn", text).output("replay a.pgn").contains("/2N5/"));
}

#[test]
fn a_game_may_go_on_past_a_draw_that_nobody_claimed() {
    let text = format!("{} e4 e5 1-0", "Nf3 Nf6 Ng1 Ng8 ".repeat(3));
    assert!(Home::new().write("a.pgn", text).output("replay a.pgn").ends_with("0 8\nresult: 1-0 (as recorded)\n"));
}

#[test]
fn broken_pgn_is_refused_with_the_cause() {
    for (text, cause) in [
        ("", "holds no game"),
        ("1. e4\n{ open", "line 2: this comment"),
        ("1. e4 (1. d4", "never closed"),
        ("[Event \"x", "not whole"),
        ("[Variant \"Bughouse\"]", "no game named `Bughouse`"),
        ("1. \x1b[2J", "line 1"),
        ("[Event \"a\"]\n1. e4 { open\n\n[Event \"b\"]\n1. d4 { shut } *", "a.pgn: line 2: this comment"),
        ("[Event \"a\"]\n[FEN \"8/8\"]\n*", "a.pgn: line 2: its FEN tag: the position has 2 ranks"),
        ("\n[Swap \"rok=camel\"]\n*", "line 2: its Swap tag"),
        ("1. e4 f6 2. Qh5+\n--", "line 2: move 2... `--`: Black is in check"),
        ("Dear Ann (and all,", "line 1 starts with `Dear`"),
    ] {
        Home::new().write("a.pgn", text).refuses("replay a.pgn", 1, cause);
    }
}

#[test]
fn exported_games_read_back() {
    let home = Home::new();
    home.write("pieces.toml", r#"game = { name = 'my "own" \ game', base = "lineup" }"#);
    for line in [
        "chess f3 e5 g4 Qh4",
        "chess --fen '7k/8/8/8/8/8/8/KQ6 b - - 0 9' Kg8 Qb8",
        "chess --swap white:queen=amazon Ac3",
        "berolina a2c4",
        r#"'my "own" \ game' a4d4"#,
    ] {
        home.write("a.pgn", home.output(&format!("replay {line} --pgn")));
        assert_eq!(home.output("replay a.pgn"), home.output(&format!("replay {line}")), "{line}");
    }
    assert_eq!(Home::new().write("a.pgn", home.read("a.pgn")).output("replay a.pgn"), home.output("replay a.pgn"));
    assert!(home.read("a.pgn").contains(r#"[Variant "my \"own\" \\ game"]"#));
    assert!(
        home.output("replay chess f3 e5 g4 Qh4 --pgn").ends_with("[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n")
    );
}

#[test]
fn an_export_names_the_players_that_its_source_named() {
    let home = Home::new();
    let tags = "[Event \"Club night\"]\n[Site \"?\"]\n[Date \"2001.02.03\"]\n[Round \"?\"]\n[White \"A \\\"B\\\"\"]\n";
    home.write("a.pgn", format!("{tags}[black \"C\x1b[2J\"]\n1. e4 *"));
    assert_eq!(
        home.output("replay a.pgn e5 --pgn"),
        format!("{tags}[Black \"C\u{fffd}[2J\"]\n[Result \"*\"]\n\n1. e4 e5 *\n\n")
    );
}

#[test]
fn a_save_has_no_second_game_to_choose() {
    Home::new().write("a.toml", include_str!("../data/format-1/game.toml")).refuses("replay a.toml --game 2", 1, "PGN");
}

#[test]
fn games_and_positions_as_people_write_them() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/written");
    for row in include_str!("../data/written/expected.tsv").lines() {
        let [name, fen, result, tag] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let (home, bytes) = (Home::new(), std::fs::read(folder.join(name)).unwrap());
        let ran = home.feed("replay -", &bytes);
        assert!(
            ran.out.starts_with(&format!("fen: {fen}\nresult: {result}")) && ran.err.is_empty(),
            "{name}: {}",
            ran.err
        );
        let export = home.write(name, bytes).output(&format!("replay {name} --pgn"));
        assert!(export.contains(tag), "{export}");
        assert_eq!(home.feed("replay -", export).out, ran.out, "{name}");
    }
}

#[test]
fn more_spellings_of_moves_tags_and_positions() {
    let home = Home::new();
    let position = |text: &str| home.feed("replay -", text).out;
    let promotion = |mv| format!("[FEN \"3r3k/4P3/8/8/8/8/8/K7 w\"] 1. {mv} Kh7 *");
    for mv in ["e×d8(Q)+", "exd8=♕", "e7–d8Q+−", "exd8Q ⩲"] {
        assert_eq!(position(&promotion(mv)), position(&promotion("exd8=Q")), "{mv}");
    }
    assert_eq!(
        position("*** Round 2 ***\n[Variant \"Giveaway\"] e3 Z0 *\nWhite left."),
        home.output("replay antichess e3 0000")
    );
    let tags = "[Site \"D:\\club\\\"] [White \"می\u{200c}خواهم\"] [ECO \"A00\"] [Variant \"kingofthehill\"] *";
    let export = home.feed("replay - --pgn", tags).out;
    for tag in
        ["[Site \"D:\\\\club\\\\\"]", "[White \"می\u{200c}خواهم\"]", "[ECO \"A00\"]", "[Variant \"King of the Hill\"]"]
    {
        assert!(export.contains(tag), "{export}");
    }
    for (game, written, standard) in [
        ("chess", "r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1;", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"),
        ("chess", "4k3/8/8/8/8/8/8/R3K3 b - - hmvc 7; fmvn 30; id \"a\";", "4k3/8/8/8/8/8/8/R3K3 b - - 7 30"),
        ("berolina", "4k3/8/8/2pP4/8/8/8/4K3 w - c5d6 0 2", "4k3/8/8/2pP4/8/8/8/4K3 w - d6c5 0 2"),
        ("berolina", "4k3/8/8/2pP4/8/8/8/4K3 w - d6 0 2", "4k3/8/8/2pP4/8/8/8/4K3 w - d6c5 0 2"),
    ] {
        assert_eq!(home.output(&format!("replay {game} --fen '{written}'")), format!("fen: {standard}\nresult: *\n"));
    }
}

#[test]
fn a_result_that_contradicts_the_board_gets_a_warning() {
    for (text, warning, result) in [
        ("1. f3 e5\n2. g4 Qh4# 1-0", "line 2: the result 1-0 contradicts the board, 0-1 (checkmate)", "0-1"),
        ("[Result \"0-1\"]\n1. e4 1-0", "line 1: the Result tag differs", "1-0"),
        ("[FEN \"4k3/4b3/8/8/3B4/8/8/4K3 b\"] 1... Kd7 2. Ke2 0-1", "dead position", "0-1"),
    ] {
        let ran = Home::new().feed("replay -", text);
        assert!(ran.err.starts_with("warning: standard input: ") && ran.err.contains(warning), "{}", ran.err);
        assert!(ran.code == 0 && ran.out.contains(&format!("result: {result}")));
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_is_read_once_wherever_a_file_is_taken() {
    let home = Home::new();
    let two = format!("1. e4 {{{}}} *\n\n1. d4 *", "x ".repeat(3000));
    for name in ["/dev/stdin", "-"] {
        assert_eq!(home.feed(&format!("replay {name}"), &two).out, home.output("replay chess e4"));
        assert!(
            home.feed(&format!("replay {name}"), include_str!("../data/format-1/game.toml"))
                .out
                .contains("resignation")
        );
        let mine = "game = { name = 'battleship', base = 'amazon' }";
        assert!(home.feed(&format!("check {name}"), mine).out.contains("1 game, no mistakes"));
        assert!(home.feed(&format!("--pieces {name} show battleship"), mine).out.contains("amazon"));
    }
    assert!(home.feed("--pieces - replay -", "").err.contains("only once"));
    home.open_in_shell("echo '1. e4 *' | \"$0\" resume -").sees("1.▸e4").moves("e5").sees("1. e4        ▸e5");
}

#[test]
fn long_games_odd_names_and_large_definitions_reopen() {
    let home = Home::new();
    let names: Vec<String> = ('A'..='Z').map(|letter| format!("{letter}; a kind with a long name")).collect();
    let kinds =
        names.iter().map(|name| format!("[[piece]]\nname = '{name}'\nsymbol = '{}'\nbetza = 'K'\n", &name[..1]));
    let rule = |n: usize| {
        format!(
            "{{ piece = '{}', on = 'a{}-h8 {}2', to = {:?} }}",
            names[0],
            3 + n % 6,
            char::from(b'a' + (n / 6 % 8) as u8),
            &names[n / 48..][..5]
        )
    };
    let goal = format!("{{ fewer_than = 1, piece = {:?} }}", &names[..25]);
    let game = format!(
        "[[game]]\nname = 'g'\npieces = {:?}\nstart = 'a7/8/8/8/8/8/8/A7'\npromotion = [{}]\nwin = [{}]\n",
        &names[..25],
        (0..1000).map(rule).collect::<Vec<_>>().join(","),
        vec![goal; 1000].join(",")
    );
    home.write("pieces.toml", kinds.collect::<String>() + &game);
    let large = home.feed(&format!("replay g --swap 'white:{}={}' a1b1 --pgn", names[0], names[25]), "");
    let long = home.feed("replay - --pgn", "Nf3 Nf6 Ng1 Ng8 ".repeat(5001));
    assert!(large.out.len() > 1 << 20, "{}: {}", large.out.len(), large.err);
    for (export, fen) in [(large, "a7/8/8/8/8/8/8/1Z6 b"), (long, " 10003\n")] {
        assert_eq!(export.err, "");
        assert!(Home::new().feed("replay -", export.out).out.contains(fen));
    }
}
