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
    let endless = "Nf3 Nf6 Ng1 Ng8 ".repeat(5001);
    for (text, cause) in [
        ("", "holds no game"),
        ("1. e4\n{ open", "line 2: this comment"),
        ("1. e4 (1. d4", "never closed"),
        ("[Event \"x", "not whole"),
        ("[Variant \"Atomic\"]", "no game named `Atomic`"),
        ("1. \x1b[2J", "line 1"),
        (&endless, "10,000 moves"),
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
    assert!(home.output("replay chess f3 e5 g4 Qh4 --pgn").ends_with("[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n"));
}

#[test]
fn an_export_names_the_players_that_its_source_named() {
    let home = Home::new();
    let tags = "[Event \"Club night\"]\n[Site \"?\"]\n[Date \"2001.02.03\"]\n[Round \"?\"]\n[White \"A \\\"B\\\"\"]\n";
    home.write("a.pgn", format!("{tags}[black \"C\x1b[2J\"]\n1. e4 *"));
    assert_eq!(
        home.output("replay a.pgn e5 --pgn"),
        format!("{tags}[Black \"C\u{fffd}[2J\"]\n[Result \"*\"]\n\n1. e4 e5 *\n")
    );
}

#[test]
fn a_save_has_no_second_game_to_choose() {
    Home::new().write("a.toml", include_str!("../data/format-1/game.toml")).refuses("replay a.toml --game 2", 1, "PGN");
}
