//! Definitions from several places: the config folder's file under the working folder's, and joined exports.

use crate::Home;

const FAR: &str = ".config/fairyboard/pieces.toml";
const YAK: &str = "[[piece]]\nname = 'yak'\nsymbol = 'Y'\ndx = 0\ndy = 1\nrange = 2\n";
const HERD: &str =
    "[[game]]\nname = 'herd'\npieces = ['yak']\nstart = 'y7/8/8/8/8/8/8/7Y'\nwin = { reach = 'a8-h8' }\n";

#[test]
fn both_files_are_read_and_the_nearer_wins_by_name() {
    let home = Home::new();
    home.write(FAR, format!("{YAK}{HERD}")).output("init");
    assert!(["yak (added)", "herd (added)", "dragon (added)"].iter().all(|name| home.output("list").contains(name)));
    home.refuses("--pieces pieces.toml show yak", 1, "yak");

    home.write("pieces.toml", "[[game]]\nname = 'near'\nbase = 'herd'\n");
    assert_eq!(home.output("moves near"), "h1h2\nh1h3\n");
    let checked = home.output("check");
    assert!(
        checked.contains(&format!("{FAR}: 1 kind and 1 game")) && checked.contains("\npieces.toml: 0 kinds and 1 game")
    );
    assert_eq!(home.output("check pieces.toml"), checked);

    // The farther game keeps its letter for the kind.
    home.write("pieces.toml", YAK.replace("'Y'", "'Z'").replace("range = 2", "range = 1"));
    assert_eq!(home.output("moves herd"), "h1h2\n");
    assert!(home.output("check").contains("replaces `yak`") && home.output("list").contains("yak (added)"));
}

#[test]
fn one_file_in_both_places_is_read_once() {
    let home = Home::new();
    let mut check = home.write(FAR, YAK).command("check");
    let out = check.current_dir(home.path(".config/fairyboard")).output().unwrap().stdout;
    assert_eq!(out, b"pieces.toml: 1 kind and 0 games, no mistakes, 0 warnings\n");
}

#[test]
fn a_mistake_is_shown_in_its_own_file() {
    let home = Home::new();
    for (old, new, place) in [("range", "rnage", "6:1"), ("dx = 0", "dx = 99", "4:6"), ("'Y'", "Y", "3:10")] {
        let broken = YAK.replace(old, new);
        home.write(FAR, &broken).write("pieces.toml", HERD).refuses("list", 1, &format!("{FAR}:{place}"));
        home.write(FAR, YAK).write("pieces.toml", &broken).refuses("list", 1, &format!(" pieces.toml:{place}"));
    }
    home.write("pieces.toml", YAK.replace("dx = 0", "dx = 99")).refuses("list", 1, "`dx` cannot be `99`");
}

#[test]
fn a_farther_game_that_the_nearer_file_breaks_hinders_no_other() {
    let home = Home::new();
    home.write(FAR, format!("{YAK}{HERD}[[game]]\nname = 'child'\nbase = 'herd'\nswap = {{ yak = 'rook' }}"));
    home.write("pieces.toml", "[[game]]\nname = 'herd'\nbase = 'chess'\n");
    let ran = home.feed("check", "");
    assert!(ran.code == 0 && ran.err.contains("breaks your other file's game `child`"), "{}", ran.err);
    assert!(ran.err.contains(" pieces.toml:2:8"), "{}", ran.err);
    assert_eq!(home.output("perft herd 1"), "20\n");
    home.refuses("perft child 1", 1, "cannot be played");
}

#[cfg(unix)]
#[test]
fn the_screens_watch_both_files_and_change_a_kind_where_it_is_defined() {
    let home = Home::new();
    let mut terminal = home.write(FAR, YAK).write("pieces.toml", HERD).open("design yak");
    terminal.sees("yak · saved").send("3s");
    terminal.until("the change", |_| home.read(FAR) == YAK.replace("range = 2", "range = 3"));
    assert_eq!(home.read("pieces.toml"), HERD);
    terminal.send("ncalf\rs").until("the new kind", |_| home.read("pieces.toml").contains("calf"));
    assert!(!home.read(FAR).contains("calf"));
    home.write(FAR, format!("{YAK}{}", YAK.replace("yak", "ox")));
    terminal.sees("new kind ox");
}

#[test]
fn the_exports_of_all_games_can_be_joined() {
    let (home, other, built_in) = (Home::new(), Home::new(), fairyboard::Catalog::built_in());
    let names = built_in.game_names();
    let joined: String = names.iter().chain(&names[..3]).map(|name| home.output(&format!("export {name}"))).collect();
    assert!(other.write("pieces.toml", &joined).output("check").contains("no mistakes"));
    let catalog = fairyboard::Catalog::parse("", &joined).unwrap();
    for name in names {
        let [one, two] = [&catalog, &built_in].map(|catalog| fairyboard::Game::new(&catalog.rules(name).unwrap()));
        assert_eq!((one.fen(), one.perft(1)), (two.fen(), two.perft(1)), "{name}");
    }
}

#[test]
fn two_meanings_of_one_name_are_refused() {
    let home = Home::new();
    let export = home.write("pieces.toml", format!("{YAK}{HERD}")).output("export herd");
    home.write("pieces.toml", format!("{YAK}{export}")).output("check");
    for (first, cause) in [
        (YAK.replace("range = 2", "range = 3"), "`yak` is defined twice, with different moves"),
        (format!("{YAK}letter = 'Z'\n"), "`yak` is defined twice, with different letters"),
        (HERD.replace("7Y", "Y7"), "`herd` is defined twice, with different keys"),
    ] {
        home.write("pieces.toml", first + &export).refuses("list", 1, cause);
    }
}
