use serde_json::Value;

use crate::Home;
use crate::solve::SMALL_GAMES;

fn report(home: &Home, arguments: &str) -> Value {
    serde_json::from_str(&home.output(&format!("playtest {arguments} --seed 1 --json"))).unwrap()
}

#[test]
fn a_playtest_repeats_on_any_number_of_threads() {
    let home = Home::new();
    let [one, three] = [1, 3].map(|threads| {
        home.output(&format!("playtest chess --swap white:queen=wazir --games 12 --seed 7 --json --threads {threads}"))
    });
    assert_eq!(one, three);
    let report: serde_json::Value = serde_json::from_str(&one).unwrap();
    assert_eq!(
        ["white_wins", "black_wins", "draws", "unfinished"]
            .map(|key| report[key].as_u64().unwrap())
            .iter()
            .sum::<u64>(),
        12
    );
    assert_eq!(report["verdict"], "favours Black");
    insta::assert_snapshot!("playtest", home.output("playtest chess --swap white:queen=wazir --games 12 --seed 7"));
}

#[test]
fn a_proved_result_is_the_verdict_and_no_opening_throws_the_win_away() {
    let home = Home::new();
    home.write("pieces.toml", SMALL_GAMES);
    for (arguments, verdict, white_wins) in [
        ("chess --fen 'q5rk/6pp/8/4N3/8/8/6PP/7K w'", "White wins in 1", 10),
        ("lineup --nodes 200", "White wins in 5", 10),
        ("hexapawn", "Black wins in 3", 0),
    ] {
        let report = report(&home, &format!("{arguments} --games 10"));
        assert_eq!((&report["verdict"], &report["white_wins"]), (&verdict.into(), &white_wins.into()), "{arguments}");
    }
    assert!(report(&home, "clobber-4x5 --games 2")["verdict"].as_str().unwrap().starts_with("White wins"));
    home.refuses("playtest chess --fen '7k/5Q2/6K1/8/8/8/8/8 b'", 1, "over before it starts");
}

#[test]
fn its_games_are_written_in_order_and_the_shortest_is_among_them() {
    let home = Home::new();
    let report = report(&home, "breakthrough --fen 'pp6/pp6/8/8/8/8/6PP/5PPP b' --games 4 --pgn games.pgn");
    let (games, shortest) = (home.read("games.pgn"), &report["shortest_game"]);
    let rounds: Vec<&str> =
        games.lines().filter_map(|line| line.strip_prefix("[Round \"")?.strip_suffix("\"]")).collect();
    assert_eq!(rounds, ["1", "2", "3", "4", "5", "6"]);
    assert_eq!([&report["games"], &report["strengths"][1]["games"], &report["skill"]["games"]], [4, 2, 2]);
    let moves: Vec<&str> = shortest["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
    assert_eq!(
        home.output(&format!("replay games.pgn --game {}", shortest["number"])),
        home.output(&format!("replay breakthrough --fen 'pp6/pp6/8/8/8/8/6PP/5PPP b' {}", moves.join(" ")))
    );
    let kind = &report["kinds"]["breaker"];
    assert_eq!(kind["moves"], kind["white"]["moves"].as_u64().unwrap() + kind["black"]["moves"].as_u64().unwrap());
    assert!(kind["black"]["moves"].as_u64() > kind["white"]["moves"].as_u64());
    home.refuses("playtest chess --pgn missing/games.pgn", 1, "cannot write missing/games.pgn");
}
