use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;

use crate::Home;

#[test]
fn two_people_play_the_first_game_to_a_win_by_keys_mouse_and_typing() {
    let home = Home::new();
    let mut terminal = home.open("");
    terminal.sees("muster").sees("24 pieces share 6 types").sees("White to move").sees("Press m");
    terminal.send("\r\x1b[C\r").sees("1. Rab4").sees("Black to move");
    terminal.click(9, 2).click(9, 4).sees("Cb7");
    terminal.moves("b4f4 g8g7 h4c4 b7b8 b1b4 g7g8 d1d4 b8b7 e1e4").sees("White wins: 5 in a line");
    terminal.send("n").sees("White to move").send("q");
    assert!(terminal.exit().success() && terminal.is_restored());
}

#[test]
fn the_welcome_card_is_for_the_first_run() {
    let home = Home::new();
    home.open("").sees("Welcome to muster").moves("a4b4").sees("1. Rab4").send("q").exit();
    assert!(!home.open("").sees("? help").text().contains("Welcome"));
}

#[test]
fn a_game_is_played_by_dragging_then_stepped_through_undone_and_reviewed() {
    let home = Home::new();
    let mut terminal = home.open("play chess --clock 5+0");
    // f2 to f3: the button goes down, moves and comes up.
    terminal.sees("to move").send("\x1b[<0;31;15M\x1b[<32;31;14M\x1b[<32;31;13M\x1b[<0;31;13m").sees("1. f3");
    terminal.moves("e5 g4").send("Qh4\r").sees("GAME OVER");
    terminal.send(",").sees("after 2. g4").send("\x1b[H").sees("the start").send("\x1b[<65;9;9M").sees("after 1. f3");
    terminal
        .send("\x1b[F")
        .sees("GAME OVER")
        .send("uu")
        .sees("The clocks wait")
        .send("UU")
        .sees("Black wins: checkmate");
    terminal.send("v").sees("g4??").send("\x1b[F[").sees("was better").send("q").exit();
}

#[test]
fn five_lines_make_a_piece_and_each_save_of_the_file_shows() {
    let home = Home::new();
    let mine = "[[piece]]\nname = 'mine'\nsymbol = 'M'\ndx = 0\ndy = 2\nrange = 1\n";
    let mut sandbox = home.open("sandbox");
    sandbox.sees("0 pieces");
    home.write("pieces.toml", mine);
    sandbox.sees("new kind mine").send("a").sees("(0,2)×1");
    home.open("play --swap jumper=mine")
        .sees("M  mine")
        .moves("a2a4")
        .sees("a4 is occupied")
        .moves("a4b4 b8b7 a2a4")
        .sees("2. Ma4");
    home.write("saving", mine.replace("dy = 2", "dy = 3"));
    std::fs::rename(home.path("saving"), home.path("pieces.toml")).unwrap();
    sandbox.sees("changed kind mine").sees("(0,3)×1");
    home.write("pieces.toml", mine.replace("range", "rnage"));
    sandbox.sees("did you mean `range`?").send("\r").sees("(0,3)×1");
}

#[test]
fn quitting_an_unfinished_game_says_how_to_go_on() {
    let home = Home::new();
    home.open("play chess --computer --level 1")
        .sees("level 1")
        .moves("e4")
        .sees("1. e4")
        .send("q")
        .sees("fairyboard resume");
}

#[test]
fn every_way_out_restores_the_terminal() {
    let home = Home::new();
    for (keys, signal, code) in [
        ("q", None, 0),
        ("m\x03", None, 0),
        ("", Some(Signal::TERM), 143),
        ("", Some(Signal::INT), 130),
        ("", Some(Signal::HUP), 129),
    ] {
        let mut terminal = home.open("play chess --white computer --black computer --level 8");
        assert!(!terminal.sees("to move").is_restored());
        terminal.send(keys);
        signal.map(|signal| terminal.signal(signal));
        assert_eq!((terminal.exit().code(), terminal.is_restored()), (Some(code), true));
    }
}

#[test]
#[cfg(debug_assertions)]
fn a_panic_on_any_thread_restores_the_terminal_and_is_shown() {
    for thread in ["main", "thread"] {
        let home = Home::new();
        let mut terminal = home.open_in_shell(&format!("FAIRYBOARD_PANIC={thread} exec \"$0\""));
        assert_eq!((terminal.exit().code(), terminal.is_restored()), (Some(101), true));
        terminal.sees("asked to panic");
    }
}

#[test]
fn closing_the_terminal_ends_the_process_with_or_without_a_signal() {
    // In the last, the signal goes to the shell alone, which ignores it.
    for script in ["exec \"$0\"", "trap '' HUP; exec \"$0\"", "trap '' HUP; \"$0\"; exit $?"] {
        let home = Home::new();
        assert_eq!(
            home.open_in_shell(script).sees("White to move").moves("a4b4").sees("Black to move").close().exit().code(),
            Some(129),
            "{script}"
        );
        home.open("resume").sees("1. Rab4");
    }
}

#[test]
fn ctrl_z_and_fg() {
    let home = Home::new();
    let mut terminal = home.open_in_shell("set -m; \"$0\"; echo in the shell; read line; fg");
    assert!(terminal.sees("White to move").send("\x1a").sees("in the shell").is_restored());
    assert!(!terminal.send("\n").sees("White to move").moves("a4b4").sees("Black to move").is_restored());
    assert!(terminal.send("q").exit().success() && terminal.is_restored());
}

#[test]
fn ctrl_z_stops_a_script_that_started_the_game_too() {
    let home = Home::new();
    home.write("start.sh", "\"$1\"; echo script ended");
    let mut terminal = home.open_in_shell("set -m; sh start.sh \"$0\"; echo in the shell; read line; fg");
    assert!(terminal.sees("White to move").send("\x1a").sees("in the shell").is_restored());
    terminal.send("\n").sees("White to move").moves("a4b4").sees("Black to move").send("q").sees("script ended");
}

#[test]
fn ctrl_z_does_not_stop_where_no_shell_could_resume() {
    for script in ["exec \"$0\"", "\"$0\"; exit"] {
        Home::new().open_in_shell(script).sees("to move").send("\x1a").sees("no shell").moves("a4b4").sees("Black to");
    }
}

#[test]
fn the_console_gets_letters_and_no_dark_grey_and_an_old_locale_gets_ascii() {
    let home = Home::new();
    let mut console = home.open_in_shell("TERM=linux exec \"$0\" play chess");
    console.sees("K  king").moves("e4 e5").sees("e5").send("m").sees("┌ Menu");
    assert!(!String::from_utf8_lossy(&console.written).contains("\x1b[100m"));
    let mut latin = home.open_in_shell("LANG=en_GB.ISO-8859-1 exec \"$0\" play chess");
    assert!(latin.sees("? help").written.is_ascii());
}

#[test]
fn any_size_in_the_middle_of_a_dialog() {
    let home = Home::new();
    let mut terminal = home.open("play chess");
    terminal.sees("White to move").send("mfen\r8/8").sees("> 8/8");
    terminal
        .resize(1, 1)
        .resize(20, 5)
        .sees("Needs 28x11")
        .resize(500, 160)
        .sees("> 8/8")
        .resize(80, 24)
        .send("/8")
        .sees("> 8/8/8");
}

#[test]
fn a_long_paste_neither_stalls_nor_acts() {
    let home = Home::new();
    home.open("play chess")
        .sees("White to move")
        .send(&format!("\x1b[200~{}\x1b[201~", ":e4\rq".repeat(40_000)))
        .moves("d4")
        .sees("1. d4");
}

#[test]
fn nothing_is_written_while_nothing_changes() {
    let home = Home::new();
    let mut terminal = home.open("play chess");
    terminal.sees("? help");
    while terminal.listen() {}
    let before = terminal.written.len();
    terminal.send("ooo\x1b[<35;9;9M");
    assert!((0..40).all(|_| !terminal.listen()));
    assert_eq!(terminal.written.len(), before);
}

#[test]
fn the_palette_follows_the_terminal() {
    for (setting, flag, used) in [
        ("COLORTERM=truecolor", "", "48;2;"),
        ("", "", "48;5;"),
        ("TERM=xterm", "", "[100m ┼"),
        ("NO_COLOR=1", "", "┼"),
        ("COLORTERM=truecolor", "--theme slate,16", "[100m ┼"),
        ("", "--theme mono", "┼"),
    ] {
        let home = Home::new();
        let written = String::from_utf8_lossy(
            &home.open_in_shell(&format!("{setting} exec \"$0\" {flag}")).sees("? help").written,
        )
        .into_owned();
        assert_eq!(
            ["48;2;", "48;5;", "[100m", "┼"]
                .into_iter()
                .filter(|code| written.contains(code))
                .collect::<Vec<_>>()
                .join(" "),
            used,
            "{setting} {flag}"
        );
    }
}

#[test]
fn thousands_of_random_keys_clicks_and_resizes_never_panic_it() {
    // Without `/` and `.`, a file that it is asked to write stays in its folder.
    let keys: Vec<&str> =
        "\r \r \r \t \x1b[Z \x1b[27u \x1b[A \x1b[B \x1b[C \x1b[D \x7f a c x u U r t f n i e [ ] : ? m g o s b l p 3 王"
            .split(' ')
            .collect();
    for (seed, line) in (0..).zip([
        "play chess --black computer --clock 1+0",
        "play",
        "sandbox chess",
        "battleship",
        "battleship --computer --size 26 --salvo",
    ]) {
        let (home, mut random) = (Home::new(), Xoshiro256PlusPlus::seed_from_u64(seed));
        // The menu's Quit is an ordinary way out, after which it starts again.
        let mut terminal = home.open_in_shell(&format!("until [ -e done ]; do \"$0\" {line} || exit; done"));
        terminal.sees("help");
        for _ in 0..30 {
            let mut input = || {
                if random.random_bool(0.15) {
                    format!("\x1b[<0;{};{}M", random.random_range(1..130), random.random_range(1..40))
                } else {
                    (*keys.choose(&mut random).unwrap()).to_owned()
                }
            };
            terminal.send(&(0..50).map(|_| input()).collect::<String>()).listen();
            terminal.resize(random.random_range(1..130), random.random_range(1..40));
        }
        home.write("done", "");
        terminal.until("a restart to end", |terminal| !terminal.listen()).send("\x03");
        assert!(terminal.exit().success(), "{line}:\n{}", terminal.text());
    }
}

#[test]
fn ctrl_c_makes_a_playtest_report_what_it_has() {
    let home = Home::new();
    let mut terminal = home.open("playtest breakthrough --games 1000000");
    terminal.sees("/1000000 games").send("\x03").sees("Verdict: ");
    assert!(terminal.exit().success() && String::from_utf8_lossy(&terminal.written).contains("stopped early"));
}
