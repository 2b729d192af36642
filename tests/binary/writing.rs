//! What every write keeps: links, permissions, and whatever the file held that is not ours to replace.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use rustix::process::Signal;

use crate::Home;

const SETTINGS: &str = ".config/fairyboard/settings.toml";

impl Home {
    fn mode(&self, name: &str) -> u32 {
        self.path(name).metadata().unwrap().permissions().mode() & 0o777
    }

    pub fn chmod(&self, name: &str, mode: u32) -> &Home {
        fs::set_permissions(self.path(name), Permissions::from_mode(mode)).unwrap();
        self
    }
}

#[test]
fn a_link_is_written_through_even_if_it_leads_to_no_file_yet() {
    let home = Home::new();
    home.write("real/usual", "").write(".config/fairyboard/other", "");
    let links = [("pieces.toml", "real/pieces"), ("a.toml", "real/a"), (SETTINGS, "../../real/settings")];
    links.iter().for_each(|(link, target)| symlink(target, home.path(link)).unwrap());
    home.output("init");
    home.open("play chess")
        .sees("to move")
        .moves("e4")
        .send("msave as\ra.toml\r")
        .sees("Saved as")
        .send("mtheme\rl\x03")
        .exit();
    for (link, _) in links {
        assert!(home.path(link).is_symlink() && !home.read(link).is_empty(), "{link}");
        assert_eq!(home.mode(link), home.mode("real/usual"), "{link}");
    }
    home.chmod(SETTINGS, 0o600).open("play chess").sees("to move").send("mtheme\rl\x03").exit();
    assert_eq!((&*home.read("real/settings"), home.mode(SETTINGS)), ("letters = false\n", 0o600));
}

#[test]
fn a_read_only_file_is_never_replaced() {
    let home = Home::new();
    let names = [SETTINGS, "pieces.toml", "a.pgn"];
    for name in names {
        home.write(name, "# Mine.\n").chmod(name, 0o444);
    }
    home.open("play chess").sees("to move").send("mtheme\rl").sees("Not remembered").sees("read-only");
    home.open("play chess").sees("to move").send("mexport\ra.pgn\r").sees("read-only");
    home.open("design").sees("Never moves").send("\rs\r").sees("read-only");
    assert!(names.iter().all(|name| home.read(name) == "# Mine.\n"));
}

#[test]
fn a_playtest_replaces_only_the_games_of_an_earlier_one() {
    let home = Home::new();
    let playtest = |games: u32| format!("playtest tictactoe --games {games} --nodes 50 --pgn a.pgn");
    for games in [3, 2] {
        home.output(&playtest(games));
        assert_eq!(home.read("a.pgn").matches("[Event").count(), games as usize);
    }
    let own = home.read("a.pgn");
    let annotated = own.replacen("2. ", "{ Good. } 2. ", 1);
    for text in ["1. e4 *\n", "[[piece]]\n", &annotated, &format!("{own}1. e4 *\n\n"), &format!("{own}A note.\n")] {
        home.write("a.pgn", text).refuses(&playtest(2), 1, "other than a playtest's games");
        assert_eq!(home.read("a.pgn"), text);
    }
    home.write("a.pgn", &own).chmod("a.pgn", 0o444).refuses(&playtest(2), 1, "read-only");
    home.output("playtest tictactoe --games 2 --pgn /dev/null");
}

#[test]
fn a_playtest_that_is_stopped_or_killed_keeps_the_earlier_games_and_its_own() {
    let home = Home::new();
    home.output("playtest tictactoe --games 2 --pgn a.pgn");
    for signal in [Signal::INT, Signal::KILL] {
        let before = home.read("a.pgn");
        let mut terminal = home.open("playtest tictactoe --games 1000000 --threads 1 --pgn a.pgn");
        terminal.until("a write", |_| home.read("a.pgn") != before).signal(signal).exit();
        let after = home.read("a.pgn");
        assert!(after.starts_with(&before) && after.ends_with("\n\n"), "{after}");
    }
}

#[test]
fn an_export_says_what_the_file_holds_and_adds_to_its_games() {
    let home = Home::new();
    let games = "1. d4 *\r\n\r\n1. c4 *\r\n\r\n1. b4";
    let utf_16: Vec<u8> = format!("\u{feff}{games}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    home.write("a.pgn", games).write("b.pgn", &utf_16).write("cut.pgn", "1. d4 { Cut").output("init");
    let mut terminal = home.open("play chess");
    terminal.sees("to move").moves("e4");
    for (name, before) in [("a.pgn", games.as_bytes()), ("b.pgn", &utf_16)] {
        terminal.send(&format!("mexport\r{name}\r")).sees("It holds 3 games.").send("\r");
        terminal.sees(&format!("Added as game 4 of {name}"));
        assert!(fs::read(home.path(name)).unwrap().starts_with(before));
        assert_eq!(home.output(&format!("replay {name} --game 4")), home.output("replay chess e4"));
    }
    terminal.send("mexport\ra.pgn\r").sees("It holds 4 games.").send("r").sees("Saved as a.pgn");
    assert_eq!(home.read("a.pgn").matches("1. ").count(), 1);
    terminal.send("mexport\rcut.pgn\ra").sees("could not be read back");
    assert_eq!(home.read("cut.pgn"), "1. d4 { Cut");
    home.open("play chess").sees("to move").send("msave as\rpieces.toml\r").sees("It holds the definitions of");
}
