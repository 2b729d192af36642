use crate::Home;

/// Its inventor's values are the wrong way round, so there is much to learn.
const MISJUDGED: &str = r#"
piece = [
  { name = "giant", symbol = "G", betza = "fW fF", value = 0.1 },
  { name = "dwarf", symbol = "D", betza = "mfW", value = 9 },
]

[[game]]
name = "mine"
pieces = ["giant", "dwarf"]
start = "ggggg/gdgdg/5/5/GDGDG/GGGGG"
board = "5x6"
capture = "replace"
win = [{ reach = "a6-e6", piece = "giant" }]
no_moves = "loss"
"#;
const WEIGHTS: &str = ".cache/fairyboard/weights";

fn kept(home: &Home) -> Vec<std::path::PathBuf> {
    std::fs::read_dir(home.path(WEIGHTS)).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn in_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What the engine makes of having giants where the other side has dwarfs.
fn score(home: &Home, game: &str) -> i32 {
    let position = "position fen ggggg/ddddd/5/5/GGGGG/GGGGG w";
    let out = home.converse(&format!("setoption name UCI_Variant value {game}\n{position}\ngo depth 1\n"), 1);
    out.split("score cp ").nth(1).and_then(|rest| rest.split(' ').next()?.parse().ok()).expect(&out)
}

#[test]
fn weights_that_win_their_match_are_kept_and_follow_the_rules() {
    let home = Home::new();
    home.write("pieces.toml", MISJUDGED);
    let before = score(&home, "mine");
    let report = in_one_line(&home.output("train mine --games 400 --seed 1"));
    assert!(report.contains("learned from 288 games, seed 1.") && report.contains("It is kept"), "{report}");
    assert!(matches!(&kept(&home)[..], [file] if report.ends_with(file.to_str().unwrap())), "{report}");
    let after = score(&home, "mine");
    assert!(after > before + 100, "{before} {after}");

    home.write("pieces.toml", MISJUDGED.replace("mine", "renamed"));
    assert_eq!(score(&home, "renamed"), after);
    home.write("pieces.toml", MISJUDGED.replace("gdgdg", "dgggd"));
    assert_eq!(score(&home, "mine"), before);
}

#[test]
fn weights_that_are_not_shown_to_be_better_are_not_kept() {
    let home = Home::new();
    let report = in_one_line(&home.output("train tictactoe --games 20 --seed 1"));
    assert!(report.contains("of 8 games") && report.contains("nothing is kept"), "{report}");
    assert!(kept(&home).is_empty());
    home.refuses("train chss", 1, "chess");
}

#[test]
fn a_damaged_file_of_weights_is_named_and_left_out() {
    let home = Home::new();
    home.write(&format!("{WEIGHTS}/one.txt"), "[00c0ffee00c0ffee] mine\ncentre \x1b[2J\n");
    let ran = home.feed("playtest tictactoe --games 2", "");
    assert_eq!(ran.code, 0, "{}", ran.err);
    assert!(ran.err.contains("one.txt is not used; delete it, or train again"), "{}", ran.err);
    assert!(ran.err.contains("is no weight of") && !ran.err.contains('\x1b'), "{}", ran.err);
}
