//! `import`, and a variants.ini wherever a pieces.toml will do.

use crate::Home;

const MIXED: &str = "[slow:chess]\ndoubleStep = false\n\n[paired:chess]\ntwoBoards = true\n";

fn home() -> Home {
    let home = Home::new();
    home.write("v.ini", MIXED);
    home
}

#[test]
fn what_is_printed_plays_as_the_file_does() {
    let home = home();
    let ran = home.feed("import v.ini", "");
    assert_eq!(
        (ran.code, &*ran.err),
        (
            0,
            "v.ini:5: `paired` is left out: `twoBoards`: fairyboard has no game on two boards\nv.ini: 1 variant imported, 1 left out\n"
        )
    );
    let direct = home.output("--pieces v.ini moves slow");
    assert_eq!(direct.lines().count(), 12);
    assert_eq!(home.write("pieces.toml", &ran.out).output("moves slow"), direct);
    assert_eq!(home.feed("import -", MIXED).out, ran.out);
}

#[test]
fn it_fails_if_a_named_variant_is_left_out_or_none_comes() {
    let home = home();
    assert_eq!(home.feed("import v.ini slow", "").err, "v.ini: 1 variant imported, 0 left out\n");
    assert_eq!(home.feed("import v.ini slow paired", "").code, 1);
    home.refuses("import v.ini slwo", 1, "did you mean `slow`?");
    home.write("none.ini", "[paired:chess]\ntwoBoards = true").refuses("import none.ini", 1, "0 variants imported");
}

#[test]
fn check_reports_in_the_files_own_terms() {
    let ran = home().feed("check v.ini", "");
    assert_eq!((ran.code, &*ran.out), (0, "v.ini: 1 variant imported, 1 left out\n"));
    assert!(ran.err.starts_with("v.ini:5: `paired` is left out"), "{}", ran.err);
}

#[test]
fn playing_a_variant_that_is_left_out_says_why() {
    home().refuses("--pieces v.ini moves paired", 1, "v.ini:5");
}

#[test]
fn other_files_are_refused_with_the_remedy() {
    let home = home();
    home.write("p.toml", "[[game]]\nname = 'g'\nbase = 'chess'").refuses("import p.toml", 1, "with --pieces");
    home.write("big.ini", MIXED.to_owned() + &"# padding\n".repeat(110_000)).refuses("import big.ini", 1, "1 MiB");
    home.write("odd.ini", "[a\x1b[2J:chess]").refuses("import odd.ini", 1, "odd.ini");
}

#[test]
fn anyway_imports_what_would_play_otherwise_and_says_so_in_a_comment() {
    let home = home();
    let ran = home.feed("import --anyway v.ini paired", "");
    assert!(ran.code == 0 && ran.err.contains("`paired` is imported, but it plays otherwise"), "{}", ran.err);
    assert!(ran.out.starts_with("# This plays otherwise") && ran.out.contains("no game on two boards"), "{}", ran.out);
    assert_eq!(home.write("a.toml", ran.out).output("--pieces a.toml moves paired").lines().count(), 20);
}
