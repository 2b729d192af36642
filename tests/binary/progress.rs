//! Ratings, puzzles and progress, through the commands.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::Home;

const PROGRESS: &str = ".local/state/fairyboard/progress.toml";
const FORMAT_1: &str = include_str!("../data/progress-1.toml");
const CSV: &str = include_str!("../data/puzzles.csv");

#[test]
fn progress_of_format_1_opens_whole() {
    let home = Home::new();
    assert!(home.output("progress").starts_with("Nothing is recorded yet"));
    insta::assert_snapshot!(home.write(PROGRESS, FORMAT_1).output("progress"));
    home.write(PROGRESS, &FORMAT_1[..200]).refuses("progress", 1, "your progress is damaged");
}

#[test]
fn each_printed_puzzle_can_be_replayed_and_a_seed_repeats_the_list() {
    let (home, line) = (Home::new(), "puzzles gardner --count 3 --seed 1 --json");
    let text = home.output(line);
    assert_eq!(text, home.output(line));
    let puzzles: Vec<Value> = serde_json::from_str(&text).unwrap();
    assert_eq!(puzzles.len(), 3);
    for puzzle in puzzles {
        let moves: Vec<&str> = puzzle["moves"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        home.output(&format!("replay gardner --fen '{}' {}", puzzle["fen"].as_str().unwrap(), moves.join(" ")));
        assert!((400..=2800).contains(&puzzle["rating"].as_u64().unwrap()) && moves.len() % 2 == 1, "{puzzle}");
    }
}

#[test]
fn a_file_of_puzzles_is_read_as_people_save_it() {
    let (home, line) = (Home::new(), "puzzles --from - --count 2");
    let expected = "6k1/5ppp/8/8/8/8/2r2PPP/3R2K1 w - - 1 2\td1d8\t600\n\
        q3k3/8/8/1N6/8/8/7P/4K3 w - - 1 2\tb5c7 e8d7 c7a8\t1100\n";
    let utf16 = format!("\u{feff}{CSV}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts =
        [CSV.to_owned(), format!("\u{feff}{}", CSV.replace('\n', "\r\n")), CSV.split_once('\n').unwrap().1.into()];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let ran = home.feed(line, bytes);
        assert_eq!((&*ran.out, &*ran.err), (expected, ""));
    }
    let ran = home.feed(line, CSV.replace("d1d8", "d1e8"));
    assert!(ran.out.lines().count() == 1 && ran.err.contains("row 2 is no puzzle of chess"), "{}", ran.err);
    home.write("a.csv", CSV.replace(',', ";")).refuses("puzzles --from a.csv --json", 1, "with commas");
    home.write("a.csv", "x".repeat(2 << 20)).refuses("puzzles --from a.csv --json", 1, "limit of 1 MiB");
}

#[test]
fn uci_limits_its_strength_only_when_asked() {
    let home = Home::new();
    let openings = |options: &str| {
        let input = format!("{options}{}", "ucinewgame\nposition startpos\ngo depth 4\n".repeat(12));
        let output = home.converse(&input, 12);
        output.lines().filter(|line| line.starts_with("bestmove")).map(str::to_owned).collect::<BTreeSet<_>>().len()
    };
    assert_eq!(openings("setoption name UCI_Elo value 900\n"), 1);
    assert!(openings("setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 900\n") > 1);
    assert!(home.feed("uci", "setoption name UCI_Elo value 9\n").out.contains("400 to 2800"));
    home.refuses("play chess --computer --rating 3000", 2, "400 to 2800");
}

#[cfg(unix)]
#[test]
fn a_rating_and_a_seed_repeat_a_game() {
    let moves = || {
        let home = Home::new();
        let mut game = home.open("play tictactoe --white computer --black computer --rating 500 --seed 3");
        game.sees("rated 500").sees("n rematch").send("q").exit();
        home.output(&format!("replay {}", home.save_paths()[0].display()))
    };
    assert_eq!(moves(), moves());
}

#[cfg(unix)]
#[test]
fn a_matched_game_of_format_9_opens_whole_and_is_rated() {
    let home = Home::new();
    home.write("game.toml", include_str!("../data/format-9/game.toml")).write(PROGRESS, FORMAT_1);
    home.open("resume game.toml").sees("rated 800").send("mresign\r").sees("Your rating in chess is now");
    assert!(home.output("progress").contains("5 games (1 unrated): 2 won, 1 drawn, 2 lost"));
    assert!(home.read(PROGRESS).contains(&FORMAT_1[FORMAT_1.find("[[game.attempt]]").unwrap()..]));
}

#[cfg(unix)]
#[test]
fn found_puzzles_are_cached() {
    let home = Home::new();
    let cached = || std::fs::read_dir(home.path(".cache/fairyboard/puzzles")).map_or(0, Iterator::count);
    home.open("puzzles gardner").sees("Your puzzle rating is 800").send("q").exit();
    assert_eq!(cached(), 1);
}
