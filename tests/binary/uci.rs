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
    assert!(ran.out.contains("default chess var mine var muster var chess") && ran.out.contains("\nuciok\n"));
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
    let mut input = b"\xff\x1b[2J\nsetoption\nsetoption name Hash value 0\nsetoption name UCI_Variant value x\nsetoption name UCI_Variant value chess\nposition fen 8\nposition startpos moves e2e5\ngo depth 1\n".to_vec();
    input.extend(format!("{}\nposition startpos moves e2e4\ngo depth x searchmoves a7a6\ngo wtime -5 btime 99999999999999999999\nisready\n", "x".repeat(3 << 20)).bytes());
    let ran = Home::new().feed("uci", input);
    assert_eq!((ran.code, &best_moves(&ran.out)[..2]), (0, &["0000", "a7a6"][..]));
    assert!(ran.out.contains("readyok") && !ran.out.contains('\x1b'));
    assert_eq!(ran.out.matches("info string error").count(), 10, "{}", ran.out);
}

#[test]
fn a_client_that_gives_no_arguments_gets_the_engine() {
    let home = Home::new();
    home.write("pieces.toml", "game = [{ name = 'x var y', base = 'amazon' }, { name = 'x y', base = 'chess' }]");
    let ran = home.feed(
        "",
        "uci\r\njoho setoption name UCI_Variant value x_var_y\nposition startpos moves d1c3 0000\ngo nodes 1\n",
    );
    assert!(
        ran.out.contains("default chess var x_var_y var x y var muster ") && !ran.out.contains("error"),
        "{}",
        ran.out
    );
    assert!(ran.out.contains("info depth 1 multipv 1 score cp ") && best_moves(&ran.out)[0] != "0000");
    assert!(home.feed("", "hello\n").err.contains("needs a terminal"));
}

#[test]
fn several_lines_are_given_best_first() {
    let input = "setoption name MultiPV value 3\nsetoption name Move Overhead value 50\nposition fen 6k1/5ppp/6q1/8/8/8/8/R3K2N w - - bm Ra8#;\ngo depth 4\n";
    let output = Home::new().converse(input, 1);
    let last: Vec<&str> = output.lines().filter(|line| line.starts_with("info depth 4")).collect();
    let first_moves: Vec<&str> = last.iter().map(|line| &line.split_once(" pv ").unwrap().1[..4]).collect();
    assert!(last[0].contains("multipv 1 score mate 1 ") && last[2].contains("multipv 3 score cp -"), "{output}");
    assert!(first_moves.len() == 3 && first_moves[0] == "a1a8" && first_moves[1] != first_moves[2], "{output}");
}

#[test]
fn a_finished_position_has_a_score_and_no_move() {
    for (fen, score) in [("R5k1/5ppp/8/8/8/8/8/4K3 b", "mate 0"), ("7k/5Q2/6K1/8/8/8/8/8 b", "cp 0")] {
        let output = Home::new().converse(&format!("position fen {fen}\ngo depth 5\n"), 1);
        assert_eq!(output, format!("info depth 0 score {score}\nbestmove 0000\n"));
    }
}

#[test]
fn stop_quit_and_a_closed_pipe_end_any_search() {
    for between in ["", "ucinewgame\n", "setoption name Hash value 2\n", "go depth 90\n"] {
        let input = format!("go depth 90\n{between}isready\n");
        let searches = input.matches("go ").count();
        assert_eq!(best_moves(&Home::new().converse(&format!("{input}stop\n"), searches)).len(), searches);
        for end in ["quit\n", ""] {
            assert_eq!(best_moves(&Home::new().feed("uci", format!("{input}{end}")).out).len(), searches);
        }
    }
    assert_eq!(best_moves(&Home::new().feed("uci", "go mate 40\n").out).len(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_hash_that_cannot_be_had_is_an_error_line() {
    let script = "ulimit -v 1000000; printf 'setoption name Hash value 4096\\ngo depth 1\\n' | \"$0\" uci";
    Home::new().open_in_shell(script).sees("error: 4096 MiB cannot be had, so Hash stays at 16").sees("bestmove");
}

#[test]
fn several_threads_find_a_mate_and_too_many_are_refused() {
    let input = "uci\nsetoption name Threads value 0\nsetoption name Threads value 3\n\
                 position fen 5r1k/6pp/7N/3Q4/8/8/8/K7 w\ngo depth 12\nposition startpos\ngo nodes 30000\n";
    let out = Home::new().converse(input, 2);
    assert!(out.contains("option name Threads type spin default 1 min 1 max 256"), "{out}");
    assert!(out.contains("error: Threads is 1 to 256") && out.contains("score mate 2 "), "{out}");
    assert!(matches!(best_moves(&out)[..], ["d5g8", other] if other != "0000"), "{out}");
}

#[test]
fn an_unknown_variant_gets_no_move_until_a_known_one_is_set() {
    let go = "position startpos\ngo depth 1\n";
    let input = ["value x", "value", "value ?", "value Chinese Chess"]
        .map(|value| format!("setoption name UCI_Variant {value}\nsetoption name UCI_Chess960 value false\n{go}"));
    let output = Home::new().converse(&input.concat(), 4);
    assert!(matches!(best_moves(&output)[..], ["0000", "0000", "0000", other] if other != "0000"), "{output}");
}

#[test]
fn it_lists_and_takes_the_names_that_other_programs_use() {
    for (name, position, best) in [
        ("giveaway", "startpos moves e2e4 d7d5", "e4d5"),
        ("threecheck", "fen 7k/8/8/8/5N2/8/P7/K7 w - - 1+3 0 1", "f4g6"),
        ("fischerandom", "fen 4rkr1/4p1p1/8/8/8/8/8/4K2R w H - 0 1", "e1h1"),
    ] {
        let limit = if name == "fischerandom" { "depth 2 searchmoves e1h1" } else { "depth 2" };
        let input = format!("uci\nsetoption name UCI_Variant value {name}\nposition {position}\ngo {limit}\n");
        let output = Home::new().converse(&input, 1);
        assert!(output.contains(&format!(" var {name}")) && best_moves(&output) == [best], "{output}");
    }
}

#[test]
fn it_takes_a_bots_usual_options_and_shows_wins_draws_and_losses() {
    let input = "setoption name SyzygyPath value ./syzygy/\nsetoption name SyzygyPath value\n\
                 setoption name UCI_ShowWDL value true\nposition fen 7k/8/6K1/8/8/8/8/R7 w\ngo depth 1\n\
                 position fen 7k/5Q2/6K1/8/8/8/8/8 b\ngo depth 1\nposition fen 3qk3/pp6/8/8/8/8/PP6/4K3 w\ngo depth 1\n";
    let output = Home::new().converse(input, 3);
    assert!(!output.contains("error") && output.matches("tables are not used").count() == 1, "{output}");
    assert!(output.contains("score mate 1 wdl 1000 0 0 ") && output.contains("score cp 0 wdl 0 1000 0\n"), "{output}");
    let last = output.rsplit_once(" wdl ").unwrap().1.split(' ').map_while(|word| word.parse().ok());
    assert!(matches!(last.collect::<Vec<u32>>()[..], [w, d, l] if w + d + l == 1000 && w < d && l > 800), "{output}");
}

#[test]
fn passes_and_a_ducks_last_move_are_as_fairy_stockfish_writes_them() {
    let input = "setoption name UCI_Variant value ataxx\nposition fen 7/7/7/7/ppp4/ppp4/Ppp4 w 0 1 moves a1a1\ngo depth 1\n\
                 position startpos moves a1a1\ngo depth 1\n\
                 setoption name UCI_Variant value duck\nposition fen 4k3/8/8/7*/8/8/8/K3R3 w - - 0 1\ngo depth 2\n";
    let output = Home::new().converse(input, 3);
    assert!(matches!(best_moves(&output)[..], [reply, "0000", "e1e8,e8e1"] if reply != "0000"), "{output}");
    assert!(output.contains("pass only when you have no move") && output.contains(" pv e1e8,e8e1\n"), "{output}");
}

#[test]
fn a_position_may_go_on_from_the_last_or_leave_it() {
    let input = [
        "f2f3 e7e5",
        "f2f3 e7e5 g2g4",
        "f2f3 e7e5 g2g4 e1e1",
        "f2f3 e7e5 g2g4",
        "f2f3 e7e5 g2g4 d8h4",
        "f2f3 e7e6 g2g4",
    ]
    .map(|moves| format!("position startpos moves {moves}\ngo depth 1\n"));
    let output = Home::new().converse(&input.concat(), 6);
    assert_eq!(best_moves(&output)[1..], ["d8h4", "0000", "d8h4", "0000", "d8h4"]);
}
