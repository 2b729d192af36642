use std::io::{BufRead, BufReader, Write};

use crate::Home;

fn best_moves(output: &str) -> Vec<&str> {
    output.lines().filter_map(|line| line.strip_prefix("bestmove ")).collect()
}

#[test]
fn it_lists_every_game_and_obeys_each_limit() {
    let home = Home::new();
    home.write("pieces.toml", "game = { name = 'mine', base = 'amazon' }");
    let goes = ["depth 3", "nodes 2000", "movetime 300", "wtime 9000 btime 1 winc 10", "mate 1"]
        .map(|limit| format!("go {limit}\n"))
        .concat();
    let ran = home.feed("uci", format!("uci\nsetoption name Hash value 1\nsetoption name UCI_Variant value mine\nucinewgame\nposition fen 6k1/8/8/8/8/8/8/K1A5 w - - 0 1 moves c1c2 g8h8\n{goes}"));
    assert!(ran.out.contains("default chess var mine var quintet var chess") && ran.out.contains("\nuciok\n"));
    assert!(ran.out.contains("score mate 1 "), "{}", ran.out);
    assert_eq!(best_moves(&ran.out), ["c2g6"; 5]);
}

#[test]
fn it_answers_during_a_search_and_stops_when_told() {
    let mut child = Home::new().command("uci").spawn().unwrap();
    let (mut input, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap));
    writeln!(input, "position fen 7k/8/6K1/8/8/8/8/R7 w\ngo infinite").unwrap();
    assert!(lines.any(|line| line.contains("score mate 1") && line.ends_with("pv a1a8")));
    writeln!(input, "isready").unwrap();
    assert_eq!(lines.find(|line| !line.starts_with("info")).unwrap(), "readyok");
    writeln!(input, "stop\nquit").unwrap();
    assert_eq!(lines.find(|line| !line.starts_with("info")).unwrap(), "bestmove a1a8");
    assert!(child.wait().unwrap().success());
}

#[test]
fn bad_input_never_ends_it_or_gets_a_move_for_another_position() {
    let mut input = b"\xff\x1b[2J\nsetoption\nsetoption name Hash value 0\nsetoption name UCI_Variant value x\nposition fen 8\nposition startpos moves e2e5\ngo depth 1\n".to_vec();
    input.extend(format!("{}\nposition startpos moves e2e4\ngo depth x searchmoves a7a6\ngo wtime -5 btime 99999999999999999999\nisready\n", "x".repeat(3 << 20)).bytes());
    let ran = Home::new().feed("uci", input);
    assert_eq!((ran.code, &best_moves(&ran.out)[..2]), (0, &["0000", "a7a6"][..]));
    assert!(ran.out.contains("readyok") && !ran.out.contains('\x1b'));
    assert_eq!(ran.out.matches("info string error").count(), 10, "{}", ran.out);
}
