use crate::Home;

const GAME: &str =
    "[White \"Ann\"]\n{ A trap. } 1. e4 e5 2. Bc4 $1 { Eyes f7. [%clk 0:03:00] } Nc6 3. Qh5!? Nf6 4. Qxf7# 1-0";

#[test]
fn it_marks_the_blunder_and_names_a_better_move() {
    let home = Home::new();
    let report: serde_json::Value =
        serde_json::from_str(&home.write("a.pgn", GAME).output("analyse a.pgn --json")).unwrap();
    let moves = report["moves"].as_array().unwrap();
    assert_eq!([&moves[5]["move"], &moves[5]["mark"], &moves[6]["best"]], ["Nf6", "??", "Qxf7#"]);
    assert!(moves.len() == 7 && moves[0]["mark"].is_null() && moves[6]["mark"].is_null() && moves[5]["mate"] == 1);
    assert!(moves[0]["score"].as_i64().unwrap().abs() < 100 && moves[5]["best"] != "Nf6");
    let text = home.output("analyse a.pgn");
    assert!(text.contains("3... Nf6??") && text.contains("Black: 0 inaccuracies, 0 mistakes and 1 blunder"), "{text}");
}

#[test]
fn annotating_keeps_what_people_wrote_and_adds_nothing_twice() {
    let home = Home::new();
    let once = home.feed("analyse - --pgn", GAME).out;
    let text = once.replace('\n', " ");
    assert!(
        ["{ A trap. } 1. e4", "Bc4 $1 { Eyes f7. [%clk 0:03:00] [%eval ", "Qh5 $5", "Nf6 $4 { Blunder ("]
            .iter()
            .all(|part| text.contains(part)),
        "{once}"
    );
    assert_eq!(home.feed("analyse - --pgn", &once).out, once);
    assert_eq!(home.feed("replay - --pgn", &once).out, once);
}

#[test]
fn it_sees_a_thrown_race_in_a_game_of_lines() {
    let text = Home::new().feed("analyse -", "[Variant \"lineup\"] 1. Rab4 Rab5 *").out;
    assert!(text.contains("Rab4??") && text.contains("Blunder (#5 to #-5)"), "{text}");
}

#[test]
fn the_best_defence_is_not_blamed_for_what_a_deeper_search_sees_coming() {
    let game = "[FEN \"rn2kb1r/p3qppp/5n2/1B2p1B1/4P3/1Q6/PPP2PPP/R3K2R b KQkq - 0 11\"] 11... Nbd7 *";
    let text = Home::new().feed("analyse -", game).out;
    assert!(
        text.contains("11... Nbd7 ") && text.contains("Black: 0 inaccuracies, 0 mistakes and 0 blunders"),
        "{text}"
    );
}
