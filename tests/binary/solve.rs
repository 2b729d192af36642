use crate::Home;

pub const SMALL_GAMES: &str = r#"
piece = { name = "stone", symbol = "P", betza = "cW" }
game = [
  { name = "clobber-4x5", pieces = "stone", capture = "replace", start = "8/8/8/8/pPpPp3/PpPpP3/pPpPp3/PpPpP3" },
  { name = "hexapawn", pieces = "slow-pawn", capture = "replace", start = "8/8/8/8/8/ppp5/8/PPP5", win = { reach = { white = "a3-c3", black = "a1-c1" } } },
]
"#;

#[test]
fn it_proves_wins_with_a_line_that_replays_to_them() {
    let home = Home::new();
    home.write("pieces.toml", SMALL_GAMES);
    for (game, verdict, result) in [
        ("lineup", "White wins in 5", "1-0 (5 in a line)"),
        ("clobber-4x5", "White wins in 8", "1-0 (no moves left)"),
        ("hexapawn", "Black wins in 3", "0-1"),
        ("chess --fen 'r5rk/5p1p/5R2/4B3/8/8/7P/7K'", "White wins in 3", "1-0 (checkmate)"),
        ("chess --fen 'kbK5/pp6/1P6/8/8/8/8/R7'", "White wins in 2", "1-0 (checkmate)"),
        ("chess --swap knight=amazon --fen '7k/8/8/5K2/8/8/8/A7 b'", "White wins in 1", "1-0 (checkmate)"),
    ] {
        let output = home.output(&format!("solve {game} --seconds 900"));
        let [first, line] = output.lines().collect::<Vec<_>>()[..] else { panic!("{game}: {output}") };
        assert_eq!(first, verdict, "{game}");
        assert!(home.output(&format!("replay {game} '{line}'")).contains(&format!("result: {result}")), "{line}");
    }
}

#[test]
fn it_proves_draws_and_says_what_it_has_ruled_out() {
    let home = Home::new();
    for (arguments, verdict) in [
        ("chess --fen '4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w'", "Draw"),
        ("chess --fen '7k/8/5K2/8/8/8/8/R7 w - - 99 90'", "Draw"),
        ("chess --fen '7k/8/5K2/8/8/8/8/R7 w - - 97 90'", "White wins in 2"),
        ("chess --fen '7k/5Q2/6K1/8/8/8/8/8 b'", "Draw"),
        ("lineup --moves 4", "Unknown: no forced win within 4 moves"),
        ("quintet --moves 3", "Unknown: no forced win within 3 moves"),
    ] {
        assert_eq!(
            home.output(&format!("solve {arguments} --seconds 900")).lines().next(),
            Some(verdict),
            "{arguments}"
        );
    }
    assert!(home.output("solve chess --seconds 0.05").starts_with("Unknown: "));
    home.refuses("solve chess --seconds 0", 2, "seconds above 0");
    home.refuses("solve chess --moves 0", 2, "1..=125");
}

#[cfg(unix)]
#[test]
fn it_shows_progress_and_ctrl_c_prints_what_it_has() {
    let home = Home::new();
    let mut terminal = home.open("solve chess --seconds 900");
    terminal.sees("moves; Ctrl-C reports so far").send("\x03");
    assert!(terminal.exit().success());
    terminal.sees("Unknown: no forced win within");
}

#[test]
fn go_mate_uses_it() {
    let input = "setoption name UCI_Variant value lineup\nposition startpos\ngo mate 5\ngo mate 2\n";
    let output = Home::new().converse(input, 2);
    let (first, second) = output.split_once("bestmove").unwrap();
    assert!(first.contains("score mate 5 ") && first.split_once(" pv ").unwrap().1.split_whitespace().count() == 9);
    assert!(!second.contains("score mate 2 ") && !second.contains("bestmove 0000"), "{second}");
}
